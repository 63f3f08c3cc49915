"""How large a long campaign's story is, and how long it takes to make from its journal's JSON."""

import time

from bot.games import CODEC, PRESENTERS
from bot.rules.drowning.content.vocabulary import Pace
from bot.screens.shared.story import files, reader
from bot.tables.shared.stories import Address
from tests.bench import Figure
from tests.tales import Tale


def measure(name, tale):
    """Print one campaign's figures, and return its page's size in MiB."""
    source = tale.source
    stored = [event.to_json() for event in source.events]
    began = time.process_time()
    source.events = list(map(CODEC.read_event, stored))
    story = PRESENTERS.story(source)
    reader.page(story, Address(0, 1), 1, 0, has_others=False)
    opened = time.process_time()
    for chapter in range(len(story.chapters)):
        reader.page(story, Address(0, 1), chapter + 1, 0, has_others=False)
    read = time.process_time()
    markdown, page = files.both(story)
    written = time.process_time()
    print(
        f"{name}: {len(stored):,} entries, {len(story.chapters)} chapters, {len(tale.written):,} posts.",
        f"Opening it takes {opened - began:.2f} s,",
        f"a page turn {1000 * (read - opened) / len(story.chapters):.1f} ms on average,",
        f"and the files {opened - began + written - read:.2f} s.",
        f"Markdown {len(markdown.data) / 2**20:.2f} MiB, HTML {len(page.data) / 2**20:.2f} MiB",
        f"with {page.data.count(b'<img')} pictures.",
        "It is cut short." if b"too long to send" in page.data else "",
    )
    return len(page.data) / 2**20


def run(quick):
    dungeons = 3 if quick else 30
    measure("One short dungeon", Tale("short", Pace.LIVE, cards=9, writing=0).play())
    quiet = Tale("quiet", Pace.LIVE, cards=20, people=4, writing=0).play(dungeons)
    wordy = Tale("wordy", cards=20, people=4).play(dungeons)
    largest = max(measure("Nobody writes", quiet), measure("Every pick is a post", wordy))
    return [Figure(f"The page of {dungeons} dungeons", largest, "MiB", at_most=10)]
