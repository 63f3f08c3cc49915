"""`/table undo` takes back the move that everyone saw, all of it, and nothing else."""

import pytest

from bot.rules.drowning.challenge import wounds
from bot.rules.drowning.content.vocabulary import Outcome, Peril, Slot
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.play import Ask, Play
from bot.rules.drowning.state import Haul
from bot.screens.drowning import routes
from tests.server import leading_to, text

POST = {"pace": "play-by-post"}


async def seat_of(c, person):
    return (await c.table()).game.seat_of(person.id)


async def story_file(c):
    return await c.tale(c.ann)


async def test_private_changes_made_since_are_kept_and_the_visible_move_goes(c):
    await c.start(**POST)
    await c.go(c.cy, await c.turn(c.cy))
    hand = await c.turn(c.cy)
    await c.go(c.bob, await c.turn(c.bob))

    await c.choose(c.cy, hand, "edit", (await seat_of(c, c.cy)).hand[0].id)
    await c.submit(c.cy, await c.use(c.cy, hand, routes.OpenRewriteForm), title="My secret")
    await c.submit(c.ann, await c.use(c.ann, await c.turn(c.ann), routes.OpenNameForm), name="Sir Draft")
    for _ in range(2):  # The second time changes nothing at all.
        await c.choose(c.bob, await c.slash(c.bob, "orders"), "splits", "accept")

    assert "by **Bob**, which was to make a character" in text(await c.slash(c.ann, "table undo"))
    ann, bob, cy = (await c.table()).game.seats
    assert bob.character is None and bob.draft and "Bob brings" not in c.story and "Cy brings" in c.story
    assert (ann.draft.name.text, bob.orders.splits, cy.hand[0].title.text) == (
        "Sir Draft",
        "accept",
        "My secret",
    )


async def test_a_hazard_changed_in_private_does_not_hide_the_move_before_it(c):
    await c.start(**POST)
    await c.go(c.cy, await c.turn(c.cy))
    hand = await c.turn(c.cy)
    await c.go(c.bob, await c.turn(c.bob))
    postit = (await seat_of(c, c.cy)).hand[0]
    editor = await c.choose(c.cy, hand, "edit", postit.id)
    menu = leading_to(editor, routes.HazardMenu)[0]
    other = next(each["value"] for each in menu["options"] if each["value"] != postit.parts[Slot.MAIN].what)
    await c.cy.select(editor, [other], custom_id=menu["custom_id"])

    assert "by **Bob**, which was to make a character" in text(await c.slash(c.ann, "table undo"))
    assert (await seat_of(c, c.bob)).character is None
    assert (await seat_of(c, c.cy)).hand[0].parts[Slot.MAIN].what == other


async def test_a_private_change_alone_leaves_nothing_to_undo(c):
    await c.start(**POST)
    await c.choose(c.bob, await c.slash(c.bob, "orders"), "splits", "accept")
    assert "nothing to undo" in text(await c.slash(c.ann, "table undo"))


async def test_undoing_the_last_room_gives_the_hands_back(c):
    await c.first_room(**POST)
    cards = [[postit.parts[Slot.MAIN].card for postit in seat.hand] for seat in (await c.table()).game.seats]
    await c.press(c.ann, await c.slash(c.ann, "table last-room"), "Make this the last room")
    assert "to make this the last room" in text(await c.slash(c.ann, "table undo"))
    assert [
        [each.parts[Slot.MAIN].card for each in seat.hand] for seat in (await c.table()).game.seats
    ] == cards


@pytest.mark.parametrize("options", [POST, {}])
async def test_an_undone_epitaph_goes_from_the_channel_the_story_and_the_hall(c, options):
    await c.first_room(**options)
    async with c.arranging() as game:
        bob = game.seat_of(c.bob.id)
        game.open_challenge.attempt(bob.id).outcome = Outcome.DIED
        wounds.bury(Play(game, None), bob, Peril.FALLING)
        bob.character = game.seats[0].hero.replaced(id=game.new_id(), entered=False).deep_copy()
    panel = await c.clear(c.bob, Ask.EPITAPH)
    await c.submit(c.bob, await c.press(c.bob, panel, "Write my own"), text="Regrettable words")
    assert "Regrettable" in c.story
    assert await c.env.bot.services.tables.db.read("SELECT count(*) FROM hall") == [(1,)]
    assert "to write an epitaph" in text(await c.slash(c.ann, "table undo"))
    assert "Regrettable" not in c.story + await story_file(c) + text(await c.slash(c.ann, "hall"))


async def test_an_undone_bicker_goes_from_the_story(c):
    await c.first_room(**POST)
    async with c.arranging() as game:
        sharers = [seat.id for seat in game.seats]
        game.hauls.append(Haul(id=game.new_id(), items=[treasure.mint(game)], sharers=sharers))
    await c.press(c.ann, await c.turn(c.ann), "Bicker")
    assert "won't have it" in await story_file(c)
    assert "to contest the split" in text(await c.slash(c.ann, "table undo"))
    assert "won't have it" not in await story_file(c) and (await c.table()).game.hauls[0].is_standing


async def test_nothing_that_changed_the_results_is_undone(c):
    await c.start(cards=6, **POST)
    await c.skip()
    for person in c.players:
        await c.clear(person)
    assert "nothing to undo" in text(await c.slash(c.ann, "table undo"))


@pytest.mark.parametrize("when", ["open", "first_room"])
async def test_no_undo_reseats_someone_who_chose_to_leave(c, when):
    await getattr(c, when)(4)
    answer = await c.slash(c.bob, "table leave")
    if when == "first_room":
        await c.press(c.bob, answer, "Leave")
    assert "nothing to undo" in text(await c.slash(c.ann, "table undo"))
    assert c.bob.id not in (await c.table()).users
