"""A live game is never stuck."""

from bot.rules.drowning import treasure
from bot.rules.drowning.state import Haul
from tests.server import blurple, labels, pinged, restart, text


async def test_a_nudge_after_a_minute_pings_only_those_awaited_and_only_once(env, c):
    await c.first_room()
    await c.clear(c.ann)
    await env.advance_time(59)
    assert "⏰" not in c.story
    await env.advance_time(2)
    assert pinged(c.public[-1]) == [c.bob.id, c.cy.id]
    await restart(env)
    await env.advance_time(600)
    assert c.story.count("⏰") == 1


async def test_after_90_seconds_anyone_may_call_the_stand_in_until_the_players_next_press(env, c):
    await c.first_room(cards=9)
    await env.advance_time(61)
    nudge = c.public[-1]
    assert "Give them a moment" in text(await c.press(c.ann, nudge, "Stand in for Cy"))
    await env.advance_time(30)
    assert "Stand in for Cy" in labels(c.card)
    await c.press(c.ivy, nudge, "Stand in for Cy")
    await c.play(until="Room 3", players=[c.ann, c.bob])
    assert "picked by the stand-in" in c.story
    await c.turn(c.cy)
    assert not (await c.table()).game.seats[2].away


async def test_the_stand_in_never_plays_for_everyone(env, c):
    await c.start(1)
    await env.advance_time(91)
    await c.press(c.ivy, c.card, "Stand in for Ann")
    assert "paused" in text(c.public[-1]) and not c.over
    assert blurple(await c.turn(c.ann))
    assert "resumed" in text(c.public[-1])


async def test_an_idle_panel_moves_on_by_itself_and_a_busy_one_does_not(env, c):
    await c.first_room()
    idle, busy = await c.clear(c.bob), await c.turn(c.cy)
    before = text(busy)
    assert "Nothing for you to do" in text(idle) and not blurple(idle)
    await c.clear(c.ann)
    assert "What else helps" in text(idle)
    assert text(busy) == before


async def test_a_panel_whose_token_has_run_out_is_left_alone(env, c):
    await c.first_room()
    idle = await c.clear(c.bob)
    await env.advance_time(16 * 60)
    before = len(env.http_requests)
    await c.clear(c.ann)
    assert not [each for each in env.http_requests[before:] if "@original" in each.path]
    assert "What else helps" in text(await c.press(c.bob, idle, "Check again"))


async def test_silence_accepts_a_split_and_marks_nobody_away(env, c):
    await c.first_room()
    async with c.arranging() as game:
        game.hauls.append(
            Haul(id=game.new_id(), items=[treasure.mint(game)], sharers=[s.id for s in game.seats])
        )
    await env.advance_time(91)
    game = (await c.table()).game
    assert sum(len(seat.hero.treasure) for seat in game.seats) == 1
    assert not any(seat.away for seat in game.seats)
