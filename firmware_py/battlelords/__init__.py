"""Battlelords at the table."""

from firmware_py.battlelords.gestures import BattlelordsGestures

GESTURES = BattlelordsGestures
