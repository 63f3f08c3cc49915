"""Regrouping cards asks before it throws away anything that a player wrote."""

import pytest

from bot.rules.drowning.content.vocabulary import Slot
from bot.rules.drowning.policy import room_suggestions
from bot.rules.words import Words
from tests.server import text


@pytest.fixture
async def editing(c):
    """Ann's editor, open on a room with a monster that she named. She has also rewritten the 3 of spades."""
    await c.start(pace="play-by-post")
    async with c.arranging() as game:
        stacks = [{Slot.MAIN: "2♠", Slot.MONSTER: "5♠"}, {Slot.MAIN: "3♠"}, {Slot.MAIN: "4♠"}]
        hand = game.seats[0].hand = [room_suggestions.postit(game, stack) for stack in stacks]
        hand[0].monster = Words(text="Nigel", by=c.ann.id)
        hand[1].scene = Words(text="My masterpiece", by=c.ann.id)
    panel = await c.go(c.ann, await c.turn(c.ann))
    return await c.choose(c.ann, panel, "edit", hand[0].id)


async def stored(c):
    return (await c.table()).game.seats[0].to_json()


@pytest.mark.parametrize(
    ("slot", "card", "lost"), [("addon", "3♠", "My masterpiece"), ("monster", "none", "Nigel")]
)
async def test_it_shows_what_would_be_lost_and_waits_for_a_yes(c, editing, slot, card, lost):
    before = await stored(c)
    await c.choose(c.ann, editing, f":{slot}", card)
    assert f"> {lost}" in text(editing)
    await c.press(c.ann, editing, "No, keep it")
    assert await stored(c) == before
    await c.choose(c.ann, editing, f":{slot}", card)
    await c.press(c.ann, editing, "Move it anyway")
    assert lost not in await stored(c)


async def test_breaking_up_one_of_the_bots_rooms_needs_no_second_look(c, editing):
    await c.choose(c.ann, editing, ":addon", "4♠")
    assert len((await c.table()).game.seats[0].hand) == 2
