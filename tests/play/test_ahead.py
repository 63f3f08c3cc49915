"""Answer ahead, through the panel."""

import random

from bot.rules.drowning.dungeon import hands, room_choice
from bot.rules.drowning.play import Ask
from bot.screens.drowning import routes
from tests.server import blurple, labels, leading_to, pings_sent, text, visit_for_days

POST = {"pace": "play-by-post"}


async def test_it_is_offered_once_nothing_is_owed_and_then_the_last_visitor_finishes_the_room(c):
    await c.first_room(4, cards=24, **POST)
    await c.make_heroes_plain()
    assert "Answer ahead" not in labels(await c.turn(c.ann))
    for person in c.players:
        await c.answer_ahead(person)
    assert len((await c.table()).game.map) >= 2


async def test_accept_all_answers_ahead_too_and_nobody_is_pinged_or_timed_for_the_rest(env, c):
    await c.first_room(**POST)
    panel = await c.press(c.ann, await c.clear(c.ann), "Answer ahead")
    table = await c.table()
    before = len(pings_sent(c))
    assert "Answering ahead" in text(panel) and len(blurple(panel)) == 1
    assert table.game.seats[0].id not in table.clock.waits
    panel = await c.use(c.ann, panel, routes.AcceptAll)
    table = await c.table()
    assert not any(duty.ask is Ask.PICK for duty in table.owed(table.game.seats[0]))
    assert len(pings_sent(c)) == before and leading_to(panel, routes.ChangePick)


async def test_a_room_chosen_ahead_is_played_if_the_party_comes_that_way(c):
    await c.first_room(cards=30, **POST)
    async with c.arranging() as game:
        game.heading.direction = game.heading.creator = game.heading.postit = None
        way, seat = next(iter(room_choice.ways(game).items()))
        seat.hand = [seat.hand[0], seat.hand[0].replaced(id=game.new_id()).deep_copy()]
        wanted = hands.playable(seat)[1].id
    table = await c.table()
    person = c.person_at(table, seat.id)
    panel = await c.clear(person, Ask.POSTIT)
    assert "If the party comes your way" in text(panel)
    await c.choose(person, panel, "answer", wanted)
    async with c.arranging() as game:
        room_choice.set_direction(game, way)
    assert game.heading.postit == wanted


async def test_a_whole_game_ends_when_everyone_answers_ahead(c):
    await c.start(4, **POST)
    assert await visit_for_days(c, c.players, random.Random(1), 14, ahead=True)


async def test_pressing_it_does_not_hide_the_last_move_from_undo(c):
    await c.first_room(**POST)
    idle = await c.clear(c.ann)
    await c.go(c.bob, await c.turn(c.bob))
    await c.use(c.ann, idle, routes.AnswerAhead)
    assert "by **Bob**" in text(await c.slash(c.ann, "table undo"))
