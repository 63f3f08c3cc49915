"""A whole story as one Markdown document."""

import re
from collections.abc import Iterable

from bot.rules.words import Model
from bot.screens.present import Post, tell


def document(events: Iterable[Model]) -> str:
    paragraphs = []
    for told in map(tell, events):
        boxes = (told.box,) if isinstance(told, Post) else told.boxes
        for line in (line for box in boxes for text in box.texts for line in text.split("\n")):
            # Discord breaks lines where they are typed, and has small print. Markdown does neither.
            paragraphs.append(re.sub(r"^-# (.*)", r"*\1*", line))
    return "\n\n".join(paragraphs) + "\n"
