"""The screens of Light d20."""

from bot.screens.light_d20 import cards, fighting, story  # Importing them registers them with `present`.

__all__ = ["cards", "fighting", "story"]
