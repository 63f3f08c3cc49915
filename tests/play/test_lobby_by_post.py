"""A lobby by post waits for its players, and keeps its host informed."""

from bot.screens.drowning import routes
from tests.server import pinged, pings_sent, restart, text

HOUR = 3600
DAY = 24 * HOUR
POST = {"pace": "play-by-post"}


def standing(c):
    return [message for message in c.public if pinged(message)]


async def leave_idle(c, seconds):
    """Move the last press back, which is quicker than ringing every hour's alarm."""
    async with c.changing() as change:
        change.table.clock.active -= seconds


async def test_the_host_is_told_once_when_there_are_enough_and_can_start_from_the_ping(env, c):
    lobby = await c.open(2, **POST)
    await leave_idle(c, 5 * DAY)
    assert not pings_sent(c)
    await c.use(c.cy, lobby, routes.Join)
    await restart(env)
    await c.use(c.di, lobby, routes.Join)
    [(users, told)] = pings_sent(c)
    assert users == [c.ann.id] and "enough players" in told
    await c.press(c.ann, standing(c)[0], "Start")
    assert (await c.table()).has_begun and "enough players" not in c.story


async def test_leaving_takes_the_ping_down_and_joining_again_repeats_it_only_a_day_later(env, c):
    lobby = await c.open(3, **POST)
    await c.slash(c.cy, "table leave")
    assert not standing(c)
    await c.use(c.cy, lobby, routes.Join)
    assert len(pings_sent(c)) == 1
    await env.advance_time(DAY + 1)
    assert len(pings_sent(c)) == 2


async def test_the_host_is_warned_can_keep_it_open_and_is_warned_again_before_it_expires(env, c):
    await c.open(2, **POST)
    await leave_idle(c, 12 * DAY - HOUR)
    assert not standing(c)
    await env.advance_time(HOUR)
    [warning] = standing(c)
    assert f"expires <t:{env.now().timestamp() + 2 * DAY:.0f}:R>" in warning.content
    assert "Only the host" in text(await c.press(c.bob, warning, "Keep it open"))
    assert "stays open" in text(await c.press(c.ann, warning, "Keep it open"))
    assert not standing(c)
    await leave_idle(c, 14 * DAY - HOUR)
    assert len(standing(c)) == 1 and not (await c.table()).closed
    await env.advance_time(HOUR)
    assert "expired" in text(c.public[-1]) and not standing(c)


async def test_the_ping_waits_for_the_hosts_quiet_hours_to_end(env, c):
    await c.slash(c.ann, "pings", time_zone="UTC", quiet_hours="22-7")
    await c.open(3, **POST)
    await env.advance_time(6 * HOUR)
    assert not standing(c)
    await env.advance_time(HOUR)
    assert len(standing(c)) == 1


async def test_a_live_lobby_pings_nobody(c):
    await c.open(3)
    assert not pings_sent(c)


async def test_a_warning_passes_to_the_next_host_and_keeps_no_id_of_one_who_is_forgotten(c):
    await c.open(2, **POST)
    await leave_idle(c, 13 * DAY)
    for host, heirs in ((c.ann, [[c.bob.id]]), (c.bob, [])):
        await c.press(host, await c.slash(host, "forget-me"), "Forget")
        assert [pinged(each) for each in standing(c)] == heirs
        assert str(host.id) not in (await c.table()).to_json()
