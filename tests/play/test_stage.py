"""The stage of a live game."""

import random
import re
import secrets

import pytest

from bot.rules.drowning.content.loader import LINE_LENGTH, NAME_LENGTH, content
from bot.rules.drowning.content.vocabulary import Outcome, Role, Tier, Trait
from bot.rules.drowning.events import Attempted
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.play import Answer, Ask
from bot.rules.drowning.state import Pick, Step
from bot.rules.words import Words
from bot.screens import phone
from bot.screens.drowning import routes
from bot.screens.drowning.public import stage as stage_screen
from bot.screens.layout import Colour, box
from bot.tables.core.table import Person
from bot.tables.drowning import actions
from tests.monkey import check_traffic
from tests.server import (
    blurple,
    harmful_pick,
    labels,
    leading_to,
    mentioned,
    own_pick,
    restart,
    text,
    together,
)


def limited_calls(env):
    return len([request for request in env.http_requests if request.path.startswith("/channels/")])


async def count_rolled(c):
    table = await c.table()
    events = await c.env.bot.services.tables.events(table.channel, 1, table.entries)
    return sum(len(event.attempt.tests) for event in events if isinstance(event, Attempted))


async def check_stage(c):
    """The newest message is the only one with buttons, and it names exactly those who are awaited."""
    table = await c.table()
    awaited = {table.game.seat(duty.seat).user for duty in table.awaited} or table.users
    assert set(mentioned(c.newest)) == awaited and len(blurple(c.newest)) == 1
    assert c.newest.id == c.card.id


@pytest.mark.parametrize("people", [1, 4, 8])
async def test_a_game_is_played_by_the_newest_message_alone_across_a_restart(
    env, c, people, request, monkeypatch
):
    # The limit on presses is for the average game, which `pace` measures. So these games are fixed.
    monkeypatch.setattr(secrets, "token_bytes", random.Random(request.node.name).randbytes)
    await c.use(c.ann, await c.open(people, cards={1: 24, 4: 12, 8: 8}[people]), routes.Start)
    presses = 1
    for turn in range(5000):
        if c.over:
            break
        await check_stage(c)
        presses += await c.take_turn()
        if turn == 40:
            await restart(env)
    rolled = await count_rolled(c)
    assert c.over and c.newest.id == c.card.id
    assert c.story.count(" or less") == rolled
    assert presses <= 4.5 * rolled
    assert [message.id for message in c.public if labels(message)] == [c.newest.id]
    assert people == 1 or limited_calls(env) <= 0.16 * presses
    check_traffic(env.http_requests)


async def test_each_pick_line_and_roll_shows_at_once_by_an_update_and_the_scene_stays_as_story(env, c):
    await c.first_room(4)
    stage = c.newest
    calls = limited_calls(env)
    for number in (1, 2):
        [person] = [each for each in c.players if [each.id] == mentioned(stage)]
        form = await c.use(person, stage, routes.OpenAnswerForm)
        intro = form.modal["components"][0]["content"]
        assert "Room 1" in intro and (number == 1 or "Line 1" in intro)
        trait = form.modal["components"][1]["component"]["options"][0]["value"]
        await c.submit(person, form, choice=[trait], text=f"Line {number}")
        assert f"Line {number}" in text(stage) and f"({person.name}): Line" in text(stage)
    assert c.newest.id == stage.id and limited_calls(env) == calls
    assert re.search(r"To pass: .+%", text(stage))
    await c.take_turn()
    assert "🎲 " in text(stage) and " or less" in text(stage)
    while c.newest.id == stage.id:
        await c.take_turn()
    assert "Line 1" in text(stage) and "Line 2" in text(stage) and not labels(stage) and not mentioned(stage)


async def test_a_press_by_anyone_else_gets_a_private_sentence(c):
    await c.first_room()
    before = text(c.newest)
    for person in (c.bob, c.ivy):
        answer = await c.go(person, c.newest)
        assert answer.ephemeral and "Waiting for Ann to pick" in text(answer)
    assert text(c.newest) == before


async def test_a_secret_is_asked_for_in_public_and_answered_in_a_panel_that_then_gets_out_of_the_way(c):
    await c.use(c.ann, await c.open(2), routes.Start)
    assert mentioned(c.newest) == [c.ann.id, c.bob.id]
    panel = await c.go(c.ann, c.newest)
    while blurple(panel):
        await c.go(c.ann, panel)
    assert panel.ephemeral and not labels(panel) and mentioned(c.newest) == [c.bob.id]
    assert "Waiting for Bob" in text(await c.go(c.ann, c.newest))


async def test_chat_pushes_the_stage_up_and_the_next_move_brings_it_down(env, c):
    await c.first_room()
    for restarting in (False, True):
        old = c.newest
        await c.di.send(c.handle, "Anyone for tea?")
        if restarting:
            await restart(env)
        await c.go(next(each for each in c.players if [each.id] == mentioned(old)), old)
        await check_stage(c)
        assert old.id not in [message.id for message in c.public]


async def test_what_a_player_says_is_told_above_the_stage(c):
    await c.first_room()
    await c.take_turn()
    await c.slash(c.cy, "say", text="Mind the step")
    await check_stage(c)
    assert "Mind the step" in text(c.public[-2]) and c.story.count("Picks: Ann") == 1


async def test_a_pick_made_ahead_is_seen_in_its_turn_and_its_test_waits_for_roll(c):
    await c.first_room()
    form = await c.use(c.bob, await c.turn(c.bob), routes.OpenAnswerForm)
    await c.submit(c.bob, form, choice=["tough"], text="Written early")
    bob = (await c.table()).game.seats[1].id
    for _ in range(2):
        table = await c.table()
        duty = next(each for each in table.owed() if each.ask is Ask.PICK and each.subject == bob)
        async with c.env.bot.services.tables.change(table.channel, type(table)) as change:
            person = Person(table.game.seat(duty.seat).user, "")
            actions.answer(change, person, duty.key, Answer(duty.options[0]))
    await c.env.settle()
    assert "Written early" not in c.story
    assert await c.until_on_stage(Ask.ROLL) == c.bob
    stage = c.newest
    assert " or less" not in text(stage).split("Written early")[1]
    await c.take_turn()
    assert " or less" in text(stage).split("Written early")[1]


async def doomed(c, treasures=0, people=3):
    await c.first_room(people)
    async with c.arranging() as game:
        for seat in game.seats:
            seat.hero.powers = []
        hero = game.seats[0].hero
        hero.traits = dict.fromkeys(hero.traits, 1)
        hero.max_hp = 1
        hero.treasure = [treasure.mint(game) for _ in range(treasures)]
        game.open_attempt(game.seats[0]).hazard = "lava"


@pytest.mark.parametrize("people", [1, 3])
async def test_a_death_stops_the_show_for_the_roll_the_epitaph_and_the_replacement(c, people):
    await doomed(c, people=people)
    assert await c.until_on_stage(Ask.EPITAPH) == c.ann
    death = c.newest
    assert "💀" in text(death) and " or less" in text(death)
    await c.submit(c.ann, await c.use(c.ann, death, routes.OpenAnswerForm), text="Not waving")
    assert "Not waving" in text(death) and not labels(death)
    assert mentioned(c.newest) == [c.ann.id] and leading_to(c.newest, routes.OpenSecret)


async def test_one_press_keeps_rerolling_beside_the_single_reroll(c):
    await c.first_room()
    async with c.arranging() as game:
        hero = game.seats[0].hero
        hero.max_hp = 1000
        hero.treasure = [treasure.mint(game) for _ in range(6)]
        test = game.open_attempt(game.seats[0]).test
        test.picks = {
            role: Pick(trait=trait, player=hero.name, seat=0)
            for role, trait in zip(Role, (Trait.COOL, Trait.FAST, Trait.WEAK), strict=True)
        }
        test.step = Step.ROLLED
        test.target = 3
        test.dice = [6, 6]
    assert blurple(c.newest)[0]["label"] == "Keep re-rolling while it helps"
    assert len([label for label in labels(c.newest) if label.startswith("Use ")]) == 1
    form = await c.press(c.ann, c.newest, "Say how")
    assert len(form.modal["components"][1]["component"]["options"]) >= 6
    stage = c.newest
    await c.take_turn()
    assert text(stage).count(", then ") >= 2 and "Re-roll the" not in text(stage)
    await c.play(room=2)
    assert re.search(r"3 or less · 🎲 \d+ 🔁", c.story)


@pytest.mark.parametrize(("hp", "is_safer"), [(8, True), (1000, False)])
async def test_a_suggestion_to_keep_a_failure_that_ends_a_dangerous_attempt_says_why(c, hp, is_safer):
    await c.first_room()
    await c.make_heroes_plain()
    async with c.arranging() as game:
        hero = game.seats[0].hero
        hero.max_hp, hero.treasure, hero.traits = hp, [treasure.mint(game)], dict.fromkeys(Trait, 1)
        attempt = game.open_attempt(game.seats[0])
        attempt.hazard, attempt.tier = "water", Tier.DEADLY
        attempt.test.picks = {
            role: Pick(trait=trait, player=hero.name, seat=0)
            for role, trait in zip(Role, (Trait.COOL, Trait.FAST, Trait.WEAK), strict=True)
        }
        attempt.test.step, attempt.test.target, attempt.test.dice = Step.ROLLED, 7, [2, 6]
    assert (blurple(c.newest)[0]["label"] == "Keep the roll") == is_safer
    assert ("likelier way to stay alive" in text(c.newest)) == is_safer


async def at_a_split(c, people=3):
    """End the first room with two treasures won, and stop at the question that follows."""
    await c.first_room(people)
    async with c.arranging() as game:
        for attempt in game.open_challenge.attempts:
            attempt.outcome = Outcome.WON
            attempt.tests = []
        game.open_challenge.hoard = [treasure.mint(game), treasure.mint(game)]


async def test_a_split_says_who_gets_what_and_what_a_bicker_risks_and_stands_at_the_first_roll(c):
    await at_a_split(c)
    game = (await c.table()).game
    owner = game.seat(game.hauls[0].shares[0])
    assert f"({owner.name.text}) takes" in c.story and "Accept" not in labels(c.newest)
    assert "difficult fight" in text(c.newest) and "lose a level" in text(c.newest)
    await c.until_on_stage(lambda duty: duty.ask is Ask.PICK and duty.role is Role.HARM)
    assert "Bicker" in labels(c.newest) and "Bicker" in labels(await c.turn(c.bob))
    await c.take_turn()
    assert "Bicker" not in labels(c.newest) and not (await c.table()).game.hauls


async def test_a_share_is_named_on_the_stage(c):
    await at_a_split(c)
    table = await c.table()
    namer = c.person_at(table, table.game.hauls[0].shares[0])
    await c.press(namer, c.newest, "Name mine")
    await c.submit(namer, await c.use(namer, c.newest, routes.OpenAnswerForm), text="a vest of bones")
    assert "a vest of bones" in c.story


async def test_an_offer_is_answered_by_everyone_at_once(env, c):
    await at_a_split(c, 4)
    panel = await c.press(c.di, c.newest, "Counter-offer")
    await c.press(c.di, await c.press(c.di, panel, "The rest to me"), "Make this offer")
    stage = c.newest
    async with together(env):
        for person in (c.ann, c.bob):
            await c.go(person, stage)
    assert mentioned(stage) == [c.cy.id] and "Accepted by Di, Ann and Bob" in text(stage)


async def test_a_counter_offer_a_bicker_claims_and_bow_outs_are_public(c):
    await at_a_split(c)
    panel = await c.press(c.ann, c.newest, "Counter-offer")
    await c.press(c.ann, panel, "The rest to me")
    await c.press(c.ann, panel, "Make this offer")
    assert "offers another split" in c.story and mentioned(c.newest) == [c.bob.id, c.cy.id]
    await c.press(c.bob, c.newest, "Bicker")
    await c.press(c.cy, c.newest, "Bow out")
    await c.go(c.ann, c.newest)
    assert "bows out" in text(c.newest) and "claims it" in text(c.newest)
    await c.go(c.bob, c.newest)
    await check_stage(c)
    assert "Bicker · round 1" in c.story


def emoji_under(message):
    return [str(each.emoji) for each in message.message.reactions]


async def picked(c):
    return [pick.trait for pick in (await c.table()).game.spotlight.test.picks.values()]


async def test_reactions_pick_without_the_bots_emoji_and_taking_one_off_does_nothing(c):
    await c.first_room(reactions=True)
    stage = c.newest
    assert emoji_under(stage)
    for person, emoji in ((c.ivy, "💪"), (c.bob, "💪"), (c.ann, "🍌"), (c.ann, "🎉")):
        await person.react(stage, emoji)
    assert not await picked(c)
    await c.ann.react(stage, "💪")
    await c.bob.react(stage, "🤸")
    assert "Strong" in text(stage) and "Agile" in text(stage)
    revision = (await c.table()).revision
    await c.bob.unreact(stage, "🤸")
    assert await picked(c) == ["strong", "agile"] and (await c.table()).revision == revision


async def test_a_reaction_on_a_finished_scene_is_ignored(c):
    await c.first_room(reactions=True)
    old = c.newest
    await c.until_on_stage(lambda duty: own_pick(duty) and c.newest.id != old.id)
    before = (await c.table()).revision
    for person in c.players:
        await person.react(old, "💪")
    assert (await c.table()).revision == before


async def test_the_reactions_button_switches_the_bots_emoji_on_and_off_and_nothing_else_does(c):
    await c.first_room()
    await c.under_more(c.bob, c.newest, "Reactions")
    every = [trait.emoji for trait in content().traits.values()]
    assert emoji_under(c.newest) == every
    await c.play(room=4)
    await c.until_on_stage(harmful_pick)
    assert emoji_under(c.newest) == every
    await c.under_more(c.bob, c.newest, "Reactions")
    assert not emoji_under(c.newest)


async def test_the_stage_fits_with_eight_seats_and_the_longest_names_and_lines(env, c):
    await c.first_room(8, cards=16)
    async with c.arranging() as game:
        for seat in game.seats:
            seat.name = Words(text="*" * NAME_LENGTH, by=seat.user)
            seat.hero.name = Words(text="_" * NAME_LENGTH, by=seat.user)
        for attempt in game.open_challenge.attempts:
            attempt.tier = Tier.DIFFICULT
    while len((await c.table()).game.map) < 2:
        person = next(each for each in c.players if each.id == mentioned(c.newest)[0])
        if (await c.table()).awaited[0].ask is Ask.PICK and "Say how" in labels(c.newest):
            form = await c.use(person, c.newest, routes.OpenAnswerForm)
            trait = form.modal["components"][1]["component"]["options"][0]["value"]
            await c.submit(person, form, choice=[trait], text="*" * LINE_LENGTH)
        else:
            await c.take_turn()
    check_traffic(env.http_requests)
    assert c.story.count("\\*" * LINE_LENGTH) >= 3 * 8


async def test_the_stages_text_leaves_room_for_its_buttons_on_a_phone(c):
    await c.first_room(4, cards=12)
    while not c.over:
        boxes = stage_screen.stage(await c.table()).boxes
        blocks = boxes[-1].blocks
        question = blocks[max(at for at, block in enumerate(blocks) if "<@" in str(block)) :]
        assert phone.height([box(Colour.PLAIN, *question)]) <= phone.CHAT_HEIGHT, text(c.newest)
        await c.take_turn()


async def test_an_answer_that_is_lost_after_its_move_was_saved_is_caught_up(env, c):
    await c.first_room()
    env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await c.ann.click(c.newest, custom_id=blurple(c.newest)[0]["custom_id"])
    assert "Picks: Ann" in text(c.newest)
    await check_stage(c)


async def test_a_stage_that_is_deleted_or_could_not_be_posted_comes_back(env, c):
    await c.first_room()
    await c.moderator().delete(c.newest)
    await c.go(c.ann, await c.turn(c.ann))
    await check_stage(c)
    env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    while blurple(c.newest):
        await c.take_turn()
    await env.advance_time(7)
    await check_stage(c)
    assert c.story.count(" or less") == await count_rolled(c) + text(c.newest).count(" or less")


async def test_a_game_goes_from_the_stage_to_play_by_post_and_back(c):
    await c.first_room()
    await c.slash(c.ann, "table pace", pace="play-by-post")
    await c.play(room=2)
    assert not (await c.table()).uses_stage and "Room 2" in text(c.card)
    await c.slash(c.ann, "table pace", pace="live")
    await c.play(room=3)
    await check_stage(c)
    assert [c.story.count(f"## Room {number} ") for number in (1, 2, 3)] == [1, 1, 1]


async def test_the_lobby_offers_three_lengths_with_their_minutes(c):
    lobby = await c.open(4)
    offered = [button["label"] for button in leading_to(lobby, routes.SetLength)]
    assert [re.sub(r"\d+", "N", label) for label in offered] == [
        f"{name} · N min" for name in ("Quick", "Standard", "Long")
    ]
    assert "Only the host" in text(await c.press(c.bob, lobby, "Quick"))
    await c.press(c.ann, lobby, "Quick")
    assert "3 cards each" in text(lobby)
    await c.use(c.ann, lobby, routes.Start)
    hands = [seat.hand for seat in (await c.table()).game.seats]
    assert [sum(len(postit.parts) for postit in hand) for hand in hands] == [3] * 4


async def test_a_refusal_to_open_a_table_gives_the_time_at_which_a_lobby_really_expires(env, c):
    await c.open(1)
    free_at = int(re.search(r"<t:(\d+)", text(await c.slash(c.bob, "table open")))[1])
    await env.advance_time(free_at - env.now().timestamp() - 5)
    assert (await c.slash(c.bob, "table open")).ephemeral
    await env.advance_time(10)
    assert not (await c.slash(c.bob, "table open")).ephemeral


async def test_alone_no_press_rolls_more_than_one_test_so_every_roll_is_seen(c):
    await c.first_room(1, cards=12)
    before = 0
    while not c.over:
        before = max(before, c.story.count(" or less"))  # A Continue hides the scene that is under way.
        await c.take_turn()
        assert c.story.count(" or less") <= before + 1
