"""What the narrator has said."""

from bot.rules.model import Model
from bot.rules.words import Words


class Narrated(Model):
    """A line of the narrator's. Names stay outside its text, where they can be struck out or forgotten."""

    text: str
    """It has a gap, such as `{friend}`, for each name. Whoever shows the line supplies `{name}`."""
    names: dict[str, Words] = {}


def familiar(name: Words) -> Words:
    """What the narrator calls a character. The bot's own names go by their first word."""
    return name if name.by or name.is_erased else Words(text=name.text.partition(" ")[0])
