"""Settling a dispute: evidence, answers, corrections, and records that leave the board."""
