"""Heat Scramble: two commanders race to bank five energon."""

from engine.heat_scramble.game import HeatScramble

GAME = HeatScramble
