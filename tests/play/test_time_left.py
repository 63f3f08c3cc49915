"""No command and no pause changes how long anybody has, unless that is what it is for."""

import pytest

from bot.screens.drowning import routes
from tests.server import pings_sent, restart

HOUR = 3600
POST = {"pace": "play-by-post"}


async def time_left(c):
    """The seconds that each awaited seat and each open duty has."""
    clock = (await c.table()).clock
    now = c.env.now().timestamp()
    ends = {seat: wait.until for seat, wait in clock.waits.items()} | clock.asked
    assert clock.waits
    return {key: end - now for key, end in ends.items()}


@pytest.mark.parametrize(("pace", "used"), [("live", 40), ("play-by-post", 20 * HOUR)])
@pytest.mark.parametrize("resuming", ["table pause", "table resume"])
async def test_a_pause_stops_the_clock_and_resuming_starts_it_where_it_was(env, c, pace, used, resuming):
    await c.first_room(pace=pace)
    await env.advance_time(used)
    before = await time_left(c)
    await c.slash(c.ann, "table pause")
    await env.advance_time(50 * HOUR)
    await restart(env, downtime=3 * HOUR)
    await c.slash(c.ann, resuming)
    assert await time_left(c) == pytest.approx(before, abs=15)


async def test_a_pause_keeps_the_oldest_question_first_even_over_a_restart(env, c):
    await c.first_room(**POST)
    await c.make_heroes_plain()
    for person in reversed(c.players):
        await c.go(person, await c.turn(person))
    before = [duty.key for duty in (await c.table()).owed()]
    await c.slash(c.ann, "table pause")
    await restart(env)
    assert [duty.key for duty in (await c.table()).owed()] == before


async def test_by_post_whoever_is_awaited_is_told_once_that_their_clock_runs_again(env, c):
    await c.first_room(**POST)
    await c.slash(c.ann, "table pause")
    await env.advance_time(50 * HOUR)
    earlier = len(pings_sent(c))
    await c.slash(c.ann, "table resume")
    assert [users for users, _ in pings_sent(c)[earlier:]] == [[c.bob.id], [c.cy.id]]


async def test_by_post_no_look_and_no_housekeeping_moves_a_deadline(env, c):
    await c.first_room(**POST)
    await env.advance_time(5 * HOUR)
    before = await time_left(c)
    for command in ("turn", "sheet", "table status", "table story", "rooms"):
        await c.slash(c.ann, command)
    await c.choose(c.ann, await c.slash(c.ann, "orders"), "splits", "accept")
    await c.slash(c.ann, "say", text="Thinking.")
    await c.slash(c.ann, "away", days=0)
    await c.slash(c.ann, "pings", time_zone="Berlin", mute=True)
    await c.slash(c.ann, "table pace", **POST)
    await c.slash(c.ann, "table pace", hours=2, **POST)
    await c.slash(c.ann, "table pace", pace="live")
    await c.use(c.ann, await c.slash(c.ann, "table last-room"), routes.LastRoom)
    await c.slash(c.ann, "table host", player=c.bob)
    after = await time_left(c)
    kept = before.keys() & after.keys()
    assert {seat.id for seat in (await c.table()).game.seats} <= kept
    assert {key: after[key] for key in kept} == pytest.approx({key: before[key] for key in kept}, abs=60)


@pytest.mark.parametrize("asked_for", ["a character", "a pick"])
async def test_live_no_command_moves_an_awaited_players_time(env, c, asked_for):
    if asked_for == "a pick":
        await c.first_room()
    else:
        await c.use(c.ann, await c.open(), routes.Start)
    await env.advance_time(40)
    before = await time_left(c)
    for command in ("turn", "sheet", "orders", "table status", "turn"):
        await c.slash(c.ann, command)
    await c.slash(c.ann, "say", text="Thinking.")
    assert await time_left(c) == pytest.approx(before, abs=15)


async def test_a_look_does_not_cut_short_the_time_for_writing(env, c):
    await c.first_room()
    await c.use(c.ann, c.newest, routes.OpenAnswerForm)
    before = await time_left(c)
    await c.slash(c.ann, "sheet")
    assert await time_left(c) == pytest.approx(before, abs=15)


@pytest.mark.parametrize("paused", [False, True])
async def test_changing_the_pace_and_changing_it_back_leaves_everyone_the_time_they_had(env, c, paused):
    await c.start(**POST)
    await env.advance_time(20 * HOUR)
    before = await time_left(c)
    if paused:
        await c.slash(c.ann, "table pause")
    await c.slash(c.ann, "table pace", pace="live")
    assert paused or max((await time_left(c)).values()) <= 90
    await env.advance_time(600)
    await c.slash(c.ann, "table pace", **POST)
    if paused:
        await c.slash(c.ann, "table resume")
    assert await time_left(c) == pytest.approx(before, abs=15)


async def test_a_change_of_pace_says_when_it_begins(c):
    await c.start(**POST)
    await c.slash(c.ann, "table pace", pace="live")
    assert "From now on, the table plays live" in c.story
    await c.skip(room=1)
    await c.slash(c.ann, "table pace", **POST)
    assert "From the next room on, the table plays by post" in c.story


async def test_setting_the_reminder_counts_the_time_that_a_turn_has_already_taken(env, t):
    await t.gather("fighter")
    await t.fight("Fighter")
    due = (await t.table()).remind_at
    await env.advance_time(300)
    await t.run(t.ann, "table reminder", minutes=10)
    assert (await t.table()).remind_at == due
    await t.run(t.ann, "table reminder", minutes=20)
    assert (await t.table()).remind_at == due + 600
