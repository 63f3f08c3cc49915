"""A long piece of a player's writing, with its dice rolled once and for all."""

from bot import prose
from bot.dice import inline
from bot.dice.parsing.parser import Saved
from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.words import Words
from bot.text import length

POST_LENGTH = 2000
_MOST_SHOWN = 3700
"""What a message has room for under a heading, once the text is escaped and quoted."""
_MOST_WORKING = 150


class Writing(Model):
    words: Words
    """As it was typed, so that its author can edit it."""
    rolls: list[Words] = []
    """What each `[[...]]` in it came to, as Discord text. A roll can carry its player's comment."""

    def markdown(self, limit: int | None = None) -> str:
        """The writing as Discord text. With a limit, only about that much of its start."""
        text = inline.with_rolls_marked(self.words.text, prose.ROLL_MARK) if self.rolls else self.words.text
        rolls = [roll.text for roll in self.rolls]
        if limit is not None and len(text) > limit:
            return prose.excerpt(text, rolls, limit)
        return prose.as_markdown(text, rolls)


def write(typed: str, by: int, limit: int, saved: Saved | None, old: Writing | None = None) -> Writing | None:
    """Clean a text and roll its dice, or return None if it is blank. An edit keeps the rolls of `old`."""
    text = prose.paragraphs(typed)
    if not text:
        return None
    if len(text) > limit:
        raise Refusal(f"That can be {limit:,} characters long here, and it is {len(text):,}.")
    notations = inline.notations_in(text)
    rolled = inline.notations_in(old.words.text) if old else []
    if notations[: len(rolled)] != rolled:
        raise Refusal(
            "Dice that have been rolled must stay as they are, in order. New ones can go after them."
        )
    new_rolls = inline.roll_each(notations[len(rolled) :], saved, _MOST_WORKING)
    rolls = [*(old.rolls if old else []), *(Words(text=shown, by=by) for shown in new_rolls)]
    writing = Writing(words=Words(text=text, by=by), rolls=rolls)
    if length(prose.quoted(writing.markdown())) > _MOST_SHOWN:
        raise Refusal("With all of its symbols, lines and dice, that won't fit in a message. Shorten it.")
    return writing
