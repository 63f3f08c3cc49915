"""The screens of Drowning and Falling."""

from bot.screens.drowning import cards, casts, notices, story  # Importing them registers them with `present`.

__all__ = ["cards", "casts", "notices", "story"]
