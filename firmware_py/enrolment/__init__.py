"""Binding a deck's tags by tapping each card in turn."""
