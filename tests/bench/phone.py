"""What a phone shows after each press, in live games of one, four and eight.

The host watches in Chromium and presses there. The others' presses, and all forms, go through simcord. Set
PHONE_PICTURES to a folder to keep pictures of each game's first screens, and of any with a miss.
"""

import asyncio
import os
import random
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from bot.cli import simcord_patches
from bot.rules.drowning.content.loader import LINE_LENGTH
from bot.rules.drowning.content.vocabulary import Trait
from bot.rules.drowning.events import Attempted, RoomOpened
from bot.rules.drowning.play import Ask
from bot.screens.drowning import routes
from tests.bench import Figure, scratch_database
from tests.bench._phone_screen import phone_screen
from tests.server import BUTTON, Channel, blurple, leading_to, mentioned, parts, running

CARDS = {1: 24, 4: 12, 8: 8}
QUICK_CARDS = {1: 6, 4: 8, 8: 8}
QUICK_PRESSES = 60
WRITTEN = 1 / 3
OTHER_TRAIT = 1 / 3
MOST_CONTROLS = 7
PICTURED = 40

MOMENTS = {
    "rolls": r"(?:🎲 \d \+ \d = |Charmed, with|or less · )[^✅❌]*[✅❌]",
    "new rooms": r"Room \d+ · ",
    "deaths": r"💀 [^💀]{1,32} (?:drowns|falls, for good)|💀 It is fatal",
    "gravestones": r"🪦 Here lies",
    "replacements": r" brings [^,]+, an? (?:good|evil)",
    "written lines": r"Line \d+:",
}
"""How each kind of moment reads. The chat ends below it, so whatever follows it is on screen too."""
TARGETED = ("rolls", "new rooms", "deaths")
_WORDS = "and then grabs the rope with both hands while shouting something rude about everybody's footwear"


def written_line(chance, number):
    """Anything from a few words to the longest line allowed."""
    words = " ".join(chance.choices(_WORDS.split(), k=40))
    return f"Line {number}: {words}"[: chance.randint(30, LINE_LENGTH)].strip()


class Watcher:
    """Counts the moments, and those that were on screen with a question when they first appeared."""

    def __init__(self, c, screen):
        self.c = c
        self.screen = screen
        self.tally = Counter()

    async def look(self):
        tally = self.tally
        has_question, found = await self.screen.look(MOMENTS)
        tally["screens"] += 1
        tally["questions seen"] += has_question
        missed = [] if has_question else ["question"]
        story = self.c.story.replace("**", "")
        for name, pattern in MOMENTS.items():
            # A long scene may drop its older lines for a while, so only a higher count is news.
            told = re.findall(pattern, story)
            count = int(re.search(r"\d+", told[-1])[0]) if told and name == "written lines" else len(told)
            if (new := count - tally[name]) > 0:
                seen = sum(found[name][-new:]) if has_question else 0
                tally[name] += new
                tally[f"{name} seen"] += seen
                missed += [name] * (seen < new)
        if missed:
            print(f"Off screen at a table of {len(self.c.players)}: {', '.join(missed)}", flush=True)
        if (folder := os.environ.get("PHONE_PICTURES")) and (missed or tally["screens"] <= PICTURED):
            name = "-".join([str(len(self.c.players)), f"{tally['screens']:04}", *missed])
            await self.screen.save_picture(Path(folder) / f"{name}.png")


async def press(c, screen, person, message, button):
    """Return the panel that the press opened or changed, if any."""
    if person is not c.ann:
        answer = (await person.click(message, custom_id=button["custom_id"])).response
        return answer if answer and answer.ephemeral else None
    if leading_to(message, routes.OpenSecret) or message.ephemeral:
        return await c.go(person, message)
    await screen.press(message, button["label"])
    return None


def _choice(button):
    return routes.Answer.parse(button["custom_id"]).choice


async def take_turn(c, screen, chance, tally):
    stage = c.newest
    person = next(each for each in c.players if each.id == mentioned(stage)[0])
    [button] = blurple(stage)
    if leading_to(stage, routes.Continue):
        tally["Continue"] += 1
    elif (await c.table()).awaited[0].ask is Ask.PICK:
        tally["most controls"] = max(tally["most controls"], len(parts(stage, BUTTON)))
        traits = [each for each in leading_to(stage, routes.Answer) if _choice(each) in set(Trait)]
        if chance.random() < OTHER_TRAIT:
            button = chance.choice(traits)
        if chance.random() < WRITTEN:
            tally["lines"] += 1
            form = await c.use(person, stage, routes.OpenAnswerForm)
            trait = _choice(button if button in traits else traits[0])
            await c.submit(person, form, choice=[trait], text=written_line(chance, tally["lines"]))
            await screen.refresh()
            return
    panel = await press(c, screen, person, stage, button)
    if panel or person is not c.ann:
        while panel and blurple(panel):
            panel = await c.go(person, panel)
        await screen.refresh()


async def _count_in_journal(c):
    """The moments that really happened, so that any which no screen showed count as missed."""
    table = await c.table()
    events = list(await c.env.bot.services.tables.events(table.channel, 1, table.entries))
    return {
        "rolls": sum(len(event.attempt.tests) for event in events if isinstance(event, Attempted)),
        "new rooms": sum(isinstance(event, RoomOpened) for event in events),
        "deaths": table.game.buried,
    }


async def play(people, quick):
    chance = random.Random(people)
    async with running() as env:
        c = Channel(env)
        await c.use(
            c.ann, await c.open(people, cards=(QUICK_CARDS if quick else CARDS)[people]), routes.Start
        )
        async with phone_screen(c, c.ann) as screen:
            watcher = Watcher(c, screen)
            while not c.over and not (quick and watcher.tally["screens"] >= QUICK_PRESSES):
                await watcher.look()
                await take_turn(c, screen, chance, watcher.tally)
        if c.over:
            for name, count in (await _count_in_journal(c)).items():
                watcher.tally[name] = max(watcher.tally[name], count)
        return watcher.tally


def _share(tally, *names):
    return 100 * sum(tally[f"{name} seen"] for name in names) / max(1, sum(tally[name] for name in names))


def game(people, quick):
    simcord_patches.end_quotes_at_their_line()
    with scratch_database():
        return asyncio.run(play(people, quick))


def run(quick):
    with ProcessPoolExecutor(len(CARDS)) as pool:
        tallies = list(pool.map(partial(game, quick=quick), CARDS))
    figures = []
    for people, tally in zip(CARDS, tallies, strict=True):
        table = f"table of {people}"
        seen = ", ".join(f"{tally[f'{name} seen']} of {tally[name]} {name}" for name in MOMENTS)
        print(
            f"A {table}: {tally['screens']} screens, {tally['Continue']} with Continue. On screen: {seen}",
            flush=True,
        )
        figures += [
            Figure(f"Most controls on a pick, {table}", tally["most controls"], at_most=MOST_CONTROLS),
            Figure(
                f"Questions on screen, {table}",
                100 * tally["questions seen"] / tally["screens"],
                "%",
                at_least=100,
            ),
            Figure(
                f"Rolls, new rooms and deaths on screen, {table}", _share(tally, *TARGETED), "%", at_least=95
            ),
        ]
    return figures
