"""Dice: the notation, rolling it, and its exact odds."""

from bot.dice.chances import Odds, odds
from bot.dice.errors import DiceError
from bot.dice.inline import roll_inline
from bot.dice.reading import read
from bot.dice.rolling import Result, roll

__all__ = ["DiceError", "Odds", "Result", "odds", "read", "roll", "roll_inline"]
