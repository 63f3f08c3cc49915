"""Whatever fails, the bot knows of every message that holds someone's words, and shows nothing twice."""

import os
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
import simcord.http.router
from simcord.backend.errors import BackendError

from bot.errors import StoreError
from bot.store import journal, public_answers
from tests.erasure import forget
from tests.server import Channel, blurple, restart, text

POSTS, EDITS = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")
DELETES = ("DELETE", "*/messages/*")
POST = {"pace": "play-by-post"}
PACES = pytest.mark.parametrize("pace", ["live", "play-by-post"])


@pytest.fixture
def lost_replies(monkeypatch):
    """Ends of paths. The next POST to each is carried out, and then reported to the bot as a failure."""
    endings = []
    dispatch = simcord.http.router.dispatch

    def losing(backend, method, path, **options):
        reply = dispatch(backend, method, path, **options)
        if lost := method == "POST" and next((each for each in endings if path.endswith(each)), None):
            endings.remove(lost)
            raise BackendError(503, 0, "The reply was lost")
        return reply

    monkeypatch.setattr(simcord.http.router, "dispatch", losing)
    return endings


def stages(c):
    return [message for message in c.public if blurple(message)]


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_stage_that_discord_refuses_to_delete_is_deleted_later(env, c, restarted):
    await c.first_room()
    old = c.card.id
    await c.ivy.send(c.handle, "Chat moves the stage.")
    env.inject_error(*DELETES, status=403, code=50013, times=None)
    await c.slash(c.bob, "say", text="A zebra!")
    assert c.card.id == old
    if restarted:
        await restart(env)
    env.backend.faults.clear()
    await forget(Channel(env, like=c), c.bob)
    assert old not in [message.id for message in c.public] and len(stages(c)) == 1
    assert not re.search(r"\bBob\b", c.story) and "zebra" not in c.story


async def test_a_ping_that_discord_refuses_to_delete_is_deleted_later(env, c):
    await c.start(**POST)
    await env.advance_time(3600)
    [ping] = [message for message in c.public if (message.content or "").startswith(f"<@{c.bob.id}>")]
    env.inject_error(*DELETES, status=403, code=50013)
    await c.clear(c.bob)
    await c.turn(c.ann)
    assert ping.id not in [message.id for message in c.public]


@PACES
@pytest.mark.parametrize("status", [403, 503])
async def test_a_speech_made_while_posts_fail_is_shown_once_after_a_restart(env, c, pace, status):
    await c.start(pace=pace)
    env.inject_error(*POSTS, status=status, times=None)
    await c.slash(c.ann, "table pause")
    await c.slash(c.ann, "table pause")
    await c.slash(c.cy, "say", text="First")
    await c.go(c.bob, await c.turn(c.bob))
    await c.slash(c.bob, "say", text="A zebra!")
    await env.bot.close()
    env.backend.faults.clear()
    await restart(env)
    assert c.story.count("zebra") == c.story.count("First") == 1
    await forget(c, c.bob)
    assert "zebra" not in c.story


@PACES
async def test_an_answer_whose_reply_is_lost_is_shown_once(c, lost_replies, pace):
    await c.first_room(pace=pace)
    lost_replies.append("/callback")
    await c.bob.slash(c.handle, "say", text="A zebra!")
    assert not lost_replies and c.story.count("zebra") == 1
    await forget(c, c.bob)
    assert "zebra" not in c.story


@PACES
async def test_a_lost_answer_that_discord_refuses_to_delete_is_deleted_later(env, c, lost_replies, pace):
    await c.first_room(pace=pace)
    lost_replies.append("/callback")
    env.inject_error(*DELETES, status=403, code=50013, times=None)
    await c.bob.slash(c.handle, "say", text="A zebra!")
    env.backend.faults.clear()
    await c.turn(c.ann)
    assert c.story.count("zebra") == 1
    await forget(c, c.bob)
    assert "zebra" not in c.story


async def test_a_message_sent_just_before_a_long_outage_is_shown_once_and_no_other_is_touched(
    env, c, lost_replies
):
    panel = await c.start(**POST)
    roll = await c.slash(c.ann, "roll", dice="2d6")
    lost_replies += ["/messages"] * 3
    await c.go(c.ann, panel)
    for _ in range(120):
        await c.ivy.send(c.handle, "Is it down?")
    lost_replies.clear()
    await restart(env, downtime=86400)
    assert c.story.count("Ann brings") == 1 and c.story.count("down?") == 120
    assert roll.id in [message.id for message in c.public]


async def test_a_ping_sent_just_before_a_crash_is_not_left_beside_its_repeat(env, c):
    await c.start(**POST)
    ping = next(message for message in c.public if message.content)
    ping_text = ping.content
    await env.bot.close()
    with closing(sqlite3.connect(env.bot.settings.drowning_db)) as db, db:
        db.execute("DELETE FROM pings WHERE message = ?", [ping.id])
        db.execute("UPDATE marks SET revision = 0")
    await restart(env)
    assert [message.content for message in c.public].count(ping_text) == 1


async def test_a_message_whose_record_the_database_refuses_is_recorded_later(env, c, monkeypatch):
    panel = await c.start(**POST)
    db = env.bot.services.tables.db
    refusals = [StoreError("The disk is full.")]

    async def write(*statements, write=db.write):
        if refusals and journal.set_message(0, 0, 0)[0] in [sql for sql, _ in statements]:
            raise refusals.pop()
        await write(*statements)

    monkeypatch.setattr(db, "write", write)
    await c.go(c.ann, panel)
    await env.advance_time(30)
    assert not refusals and c.story.count("Ann brings") == 1
    await forget(c, c.ann)
    assert "Ann" not in c.story


async def test_words_are_erased_where_the_bot_may_edit_and_not_send(env, c):
    await c.first_room(**POST)
    await c.slash(c.bob, "say", text="A zebra!")
    env.inject_error(*POSTS, status=403, code=50013, times=None)
    await c.slash(c.ann, "table pause")
    await forget(Channel(env, like=c), c.bob)
    assert "zebra" not in c.story and not re.search(r"\bBob\b", c.story) and (await c.table()).parked


async def test_words_are_erased_once_the_bot_is_let_back_in_though_nobody_presses(env, c):
    await c.first_room(**POST)
    await c.slash(c.bob, "say", text="A zebra!")
    env.inject_error("*", f"/channels/{c.handle.id}/*", status=403, code=50001, times=None)
    await forget(Channel(env, like=c), c.bob)
    assert "zebra" in c.story
    env.backend.faults.clear()
    await env.advance_time(86400 + 60)
    await env.advance_time(600)
    assert "zebra" not in c.story


async def test_a_hall_that_was_shown_and_never_recorded_is_erased_too(env, c, monkeypatch):
    await c.start(cards=6)
    await c.skip()
    monkeypatch.setattr(public_answers, "set_message", lambda id, message: ("SELECT 1", ()))
    hall = await c.slash(c.ann, "hall")
    assert "Bob" in text(hall)
    await forget(c, c.bob)
    assert not re.search(r"\bBob\b", text(hall))


@PACES
async def test_through_failures_and_restarts_nothing_is_shown_twice_or_outlives_forget_me(
    env, c, lost_replies, pace
):
    chance = random.Random(f"{pace}{os.environ.get('TEST_SEED', '')}")
    await c.first_room(pace=pace)
    await c.make_heroes_plain()
    said = []

    def mend():
        env.backend.faults.clear()
        lost_replies.clear()

    for step in range(60):
        person = chance.choice(c.players)
        match chance.choice(
            ["say"] * 3 + ["move"] * 4 + ["fail"] * 2 + ["lose", "mend", "restart", "chat", "wait"]
        ):
            case "say":
                said.append(f"{person.name} says {step}!")
                await person.slash(c.handle, "say", text=said[-1])
            case "move":
                for player in c.players:
                    panel = (await player.slash(c.handle, "turn")).response
                    if panel and blurple(panel):
                        await player.click(panel, custom_id=blurple(panel)[0]["custom_id"])
            case "fail":
                call = chance.choice([POSTS, EDITS, DELETES, ("*", "/channels/*"), ("*", "/webhooks/*")])
                env.inject_error(*call, status=chance.choice([403, 503]), times=chance.choice([1, 3, None]))
            case "lose":
                lost_replies.append(chance.choice(["/messages", "/callback"]))
            case "mend":
                mend()
            case "restart":
                await restart(env, downtime=chance.choice([0, 7200]))
            case "chat":
                await c.ivy.send(c.handle, "Chat")
            case "wait":
                await env.advance_time(70)
    mend()
    await env.advance_time(70)
    await c.turn(c.ann)

    assert [c.story.count(line) for line in said] == [1] * len(said)
    db = env.bot.services.tables.db
    recorded = "SELECT message FROM journal UNION SELECT card FROM marks UNION SELECT message FROM pings"
    own = {each.id for each in c.public if each.message.author.id == env.bot.user.id}
    unrecorded = own - {message for (message,) in await db.read(recorded)}
    assert not [text(each) for each in c.public if each.id in unrecorded]
    pages = Counter(text(each) for each in c.public if each.id in own)
    assert not [page for page, times in pages.items() if times > 1 and "or less" in page]
    await forget(c, c.bob)
    for _ in range(10):
        await env.advance_time(7)
    assert not re.search(r"\bBob\b", c.story)
