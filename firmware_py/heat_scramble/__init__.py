"""Heat Scramble at the table."""

from firmware_py.heat_scramble.gestures import HeatGestures

GESTURES = HeatGestures
