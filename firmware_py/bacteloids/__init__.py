"""Bacteloids at the table."""

from firmware_py.bacteloids.gestures import BacteloidsGestures

GESTURES = BacteloidsGestures
