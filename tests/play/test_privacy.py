import sqlite3
from contextlib import closing

from tests.server import Channel, labels, restart, text

DAY = 86400


def everything(tmp_path):
    with closing(sqlite3.connect(tmp_path / "drowning.db")) as db:
        return "\n".join(db.iterdump())


async def test_forget_me_erases_a_user_everywhere_and_their_friends_play_on(env, c, tmp_path):
    gone = c.guild.add_member(env.create_user("Zebedee"))
    c.people[0] = c.ann = gone
    left, alone = Channel(env, like=c), Channel(env, like=c)
    left.ann = alone.ann = gone
    await c.slash(gone, "pings", time_zone="Paris")
    await c.slash(gone, "rolls save", name="axe", dice="1d8")
    await c.slash(gone, "roll", secret=True)
    await alone.start(1)
    lobby = await Channel(env, like=c).slash(c.bob, "table open")
    await c.press(gone, lobby, "Join")
    await gone.slash(c.guild.channels["table"], "table leave")
    await left.first_room(cards=6)
    await left.play()
    await left.slash(gone, "table leave")
    panel = await c.start(cards=12)
    await c.submit(gone, await c.press(gone, panel, "Rename"), name="Sir Private")
    await c.slash(gone, "say", text="My address is")
    await c.until_asked("Room 3")

    question = await c.slash(gone, "forget-me")
    assert "Zebedee" in everything(tmp_path)
    await c.press(gone, question, "Forget me")
    assert "You are forgotten" in text(question)
    for trace in ("Zebedee", str(gone.id), "Sir Private", "My address", "Paris"):
        assert trace not in everything(tmp_path) + c.story + left.story + alone.story
    await c.play(players=[c.bob, c.cy])
    assert "(forgotten)" in c.story and "closed" in alone.story


def removed(env, guild, **more):
    env.backend.emit("GUILD_DELETE", {"id": str(guild.id), **more})


async def days(env, count):
    for _ in range(count):
        await env.advance_time(DAY)


async def test_a_server_is_purged_30_days_after_it_removes_the_bot_and_never_for_an_outage(env, c, tmp_path):
    out, other = Channel(env), Channel(env)
    for channel in (c, out, other):
        await channel.start(1, cards=6)
        await channel.play()
    removed(env, c.guild)
    removed(env, out.guild, unavailable=True)
    await days(env, 29)
    assert await c.table()
    await days(env, 2)
    assert await out.table() and await other.table() and await c.table() is None
    assert str(c.guild.id) not in everything(tmp_path) and str(c.handle.id) not in everything(tmp_path)


async def test_a_removal_while_the_bot_is_down_counts_and_a_server_that_comes_back_is_kept(env, c):
    back = Channel(env)
    for channel in (c, back):
        await channel.start(1)
    removed(env, back.guild)
    await days(env, 10)
    del env.backend.guilds[c.guild.id]
    await restart(env)
    await days(env, 31)
    assert await c.table() is None
    assert "Play this character" in labels(await back.turn(back.ann))
