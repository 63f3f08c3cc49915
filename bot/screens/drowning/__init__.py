"""The screens of Drowning and Falling."""

from bot.screens.drowning import cards, story  # Importing them registers them with `present`.

__all__ = ["cards", "story"]
