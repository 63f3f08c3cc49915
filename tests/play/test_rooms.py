"""Writing rooms, making hazards and keeping both, through Discord."""

import pytest

from bot.rules.drowning.content import playing_cards
from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.narrator_lines import Line
from bot.rules.drowning.content.vocabulary import Slot
from bot.rules.drowning.state import Part
from bot.store import kept_rooms
from tests.erasure import strike
from tests.server import Channel, blurple, labels, menu, restart, text, values


async def invitation(c, person):
    """Accept a character, and return the panel that asks for rooms."""
    return await c.go(person, await c.turn(person))


async def write(c, person, panel, number=1, **fields):
    form = await c.press(person, panel, f"Write {number}")
    fields = {"title": "The Silo", "scene": "So much *wheat*.", "hazard": ["sand"], **fields}
    return await c.submit(person, form, **fields)


async def keep_one(c, person, number=1, **fields):
    panel = await write(c, person, await invitation(c, person), number, **fields)
    shelf = await c.slash(person, "rooms")
    await c.choose(person, shelf, "keep-one", values(shelf, "keep-one")[0])
    if not (await c.table()).rooms_to_keep:
        return panel, shelf
    await c.skip()
    return panel, await c.slash(person, "rooms")


async def test_the_opening_prompts_for_each_postit_and_one_press_takes_the_bots_rooms(c):
    await c.start(4)
    panel = await invitation(c, c.ann)
    hand = (await c.table()).game.seats[0].hand
    assert text(panel).count("💡") == len(hand) == 4
    assert all(" + ".join(postit.stack) in text(panel) for postit in hand)
    assert [button["label"] for button in blurple(panel)] == ["Use the bot's rooms"]
    await write(c, c.ann, panel)
    assert text(panel).count("💡") == 3 and "✅ The Silo" in text(panel)
    await c.press(c.ann, panel, "Done writing")
    assert "The Silo" not in c.story
    first = (await c.table()).game.seats[0].hand[0]
    assert (first.description, first.hazard.dice_on_fail) == ("So much *wheat*.", 1)


async def test_the_narrator_uses_what_an_author_says_is_in_a_room_until_it_is_struck_out(c, monkeypatch):
    lines = (Line("{name} is in {stuff}.", (), frozenset({"name", "stuff"})),)
    for trait, entry in content().picks.items():
        monkeypatch.setitem(content().picks, trait, entry.model_copy(update={"lines": lines}))
    for cue in content().cues:
        monkeypatch.setitem(content().cues, cue, lines)
    await c.start(cards=6)
    await write(c, c.ann, await invitation(c, c.ann), stuff="the *rude* gravy.")
    await c.skip()
    assert r"is in the \*rude\* gravy." in c.story
    await strike(c, c.ann, "the *rude* gravy")
    assert r"rude\*" not in c.story


async def test_a_hazard_is_made_on_the_dials_and_played_after_a_restart(env, c):
    await c.start(cards=9)
    panel = await invitation(c, c.ann)
    await c.choose(c.ann, panel, "edit", values(panel, "edit")[0])
    await c.press(c.ann, panel, "Make a hazard")
    for dial, notch in {"peril": "falling", "miss": "harmless", "dice": "failure", "traits": "debt"}.items():
        await c.choose(c.ann, panel, f":{dial}", notch)
    await c.submit(c.ann, await c.press(c.ann, panel, "Name it"), name="Falling *behind*")
    await c.press(c.ann, panel, "Back to the post-it")
    assert [option["value"] for option in menu(panel, "restyle")["options"] if option["default"]] == ["own"]
    await restart(env)
    await c.skip()
    assert r"Falling \*behind\* · 1d6 damage on a failure. A failure raises Unlucky or Oblivious." in c.story


async def test_an_add_on_on_a_number_card_may_be_lava(c):
    await c.start()
    panel = await invitation(c, c.ann)
    room, other = (await c.table()).game.seats[0].hand[:2]
    await c.choose(c.ann, panel, "edit", room.id)
    await c.choose(c.ann, panel, ":addon", other.stack[0])
    await c.choose(c.ann, panel, f"restyle:{(await c.table()).token}:{room.id}:addon", "lava")
    assert "Also thick, hot liquid" in text(panel)


async def test_a_damaged_kept_room_stops_no_game(env, c):
    await env.bot.services.tables.db.write(("INSERT INTO kept_rooms VALUES ('k', ?, 1, '{')", (c.guild.id,)))
    await c.first_room()
    assert "0 rooms" in text(await c.slash(c.ann, "rooms"))


async def test_a_kept_room_turns_up_with_credit_in_another_channel_after_a_restart(env, c):
    await c.start()
    async with c.arranging() as game:  # A room of one easy card fits any deal.
        card = min(game.deck, key=playing_cards.tier)
        game.seat_of(c.bob.id).hand[0].parts = {Slot.MAIN: Part(card=card, what="water")}
    panel = await write(c, c.bob, await invitation(c, c.bob))
    await c.choose(c.bob, panel, "edit", values(panel, "edit")[0])
    await c.press(c.bob, panel, "Keep in the library")
    await c.press(c.bob, panel, "Keep in the library")
    assert "stays secret" in text(panel)
    await restart(env)
    other = Channel(env, like=c)
    assert "library: 0 rooms" in text(await other.slash(c.ivy, "rooms"))
    room = 0
    while "The Silo" not in c.story:
        assert "The Silo" not in text(await c.slash(c.cy, "rooms"))
        await c.skip(room := room + 1)
    assert "library: 1 room\n🌊 **The Silo** by Bob" in text(await other.slash(c.ivy, "rooms"))
    await other.start(1, cards=52)  # With the whole deck dealt, some post-it can take the room.
    await other.skip()
    assert other.story.count("Written by Bob") >= 1 and r"So much \*wheat\*." in other.story
    elsewhere = Channel(env)
    assert "0 rooms" in text(await elsewhere.slash(elsewhere.ann, "rooms"))


async def test_a_room_can_be_kept_after_it_has_been_played_and_only_by_its_writer(c):
    await c.start(cards=9)
    await write(c, c.bob, await invitation(c, c.bob))
    await c.skip()
    assert "keep-one" not in str((await c.slash(c.ann, "rooms")).components)
    shelf = await c.slash(c.bob, "rooms")
    await c.choose(c.bob, shelf, "keep-one", values(shelf, "keep-one")[0])
    assert "**The Silo** by Bob" in text(shelf)


@pytest.mark.parametrize("remover", ["author", "moderator"])
async def test_only_its_author_or_a_moderator_removes_a_room(c, remover):
    await c.start()
    await keep_one(c, c.bob)

    async def reading(person):
        shelf = await c.slash(person, "rooms")
        return await c.choose(person, shelf, "kept", values(shelf, "kept")[0])

    assert labels(await reading(c.ann)) == ["Back"]
    person = c.bob if remover == "author" else c.moderator()
    asked = await c.press(person, await reading(person), "Remove")
    assert "0 rooms" in text(await c.press(person, asked, "Remove it"))


async def test_a_strike_reaches_the_library_from_any_table_and_the_room_is_dealt_no_more(env, c):
    await c.start()
    await keep_one(c, c.bob, title="Rudeword Hall")
    other = Channel(env, like=c)
    await other.open(1)
    mod = c.moderator()
    await other.press(mod, await other.slash(mod, "table strike", text="Rudeword Hall"), "Strike")
    assert "Rudeword" not in text(await c.slash(c.ivy, "rooms"))
    third = Channel(env, like=c)
    await third.start(1)
    assert not any(postit.kept_as for seat in (await third.table()).game.seats for postit in seat.hand)


async def test_forgetting_an_author_empties_their_shelf_and_blanks_the_copies_already_dealt(env, c):
    await c.start()
    await keep_one(c, c.bob)
    other = Channel(env, like=c)
    await other.start(1)
    assert "The Silo" in (await other.table()).to_json()
    asked = await c.slash(c.bob, "forget-me")
    await c.press(c.bob, asked, labels(asked)[0])
    assert "0 rooms" in text(await c.slash(c.ivy, "rooms"))
    stored = (await other.table()).to_json()
    assert "The Silo" not in stored and '"Bob"' not in stored and str(c.bob.id) not in stored


async def test_a_room_that_waits_to_be_kept_goes_with_its_forgotten_author(c):
    await c.start(1)
    await write(c, c.ann, await invitation(c, c.ann))
    shelf = await c.slash(c.ann, "rooms")
    await c.choose(c.ann, shelf, "keep-one", values(shelf, "keep-one")[0])
    await c.press(c.ann, await c.slash(c.ann, "forget-me"), "Forget me")
    assert "0 rooms" in text(await c.slash(c.ivy, "rooms")) and not (await c.table()).rooms_to_keep


async def test_the_library_has_a_limit_and_pages(c, monkeypatch):
    monkeypatch.setattr(kept_rooms, "MOST_PER_AUTHOR", 11)
    await c.start(cards=52)
    panel = await invitation(c, c.bob)
    await write(c, c.bob, panel)
    hand = (await c.table()).game.seats[1].hand
    await c.choose(c.bob, panel, "edit", hand[0].id)
    for number, postit in enumerate(hand):
        await c.press(c.bob, panel, "Hand")
        await c.choose(c.bob, panel, "edit", postit.id)
        await c.submit(c.bob, await c.press(c.bob, panel, "Rewrite"), title=f"Mine {number}")
        await c.press(c.bob, panel, "Keep in the library")
    await c.press(c.ann, await c.slash(c.ann, "table end"), "End the table")
    shelf = await c.slash(c.bob, "rooms")
    assert "11 rooms" in text(shelf) and len(values(shelf, "kept")) == 10
    assert "Mine 0" in text(await c.press(c.bob, shelf, "Older"))
    monkeypatch.setattr(kept_rooms, "MOST_PER_SERVER", 11)
    await c.start()
    _, shelf = await keep_one(c, c.cy, title="The Other Silo", scene="So much barley.")
    assert "Make space" in text(shelf)
    assert "11 rooms" in text(await c.slash(c.cy, "rooms"))


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("undo", "Undo"),
        ("stand-in", "The stand-in"),
        ("strangled", "Strangling and burning"),
        ("weird combos", "Weird trait combinations"),
        ("lose a level", "How to lose a level"),
    ],
)
async def test_rules_finds_the_books_advice_and_the_bots_own_words(c, typed, title):
    assert text(await c.slash(c.ann, "rules", topic=typed)).startswith(f"### {title}\n")


async def test_rules_marks_a_departure(c):
    assert "Departure" in text(await c.slash(c.ann, "rules", topic="bot seats are skipped"))
