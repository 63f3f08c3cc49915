"""The channel catches up, whatever Discord did to the last attempt."""

import sqlite3

import pytest

from tests.server import labels, restart, text

POSTS, EDITS = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")


def channel_calls(env):
    return sum(request.path.startswith("/channels/") for request in env.http_requests)


async def test_a_failed_post_is_sent_later_in_order(env, c):
    await c.start()
    env.inject_error(*POSTS, status=503)
    for person in c.players:
        await c.go(person, await c.turn(person))
    assert "brings" not in c.story
    await env.advance_time(7)
    assert [text(message).split()[1] for message in c.public[1:]] == ["Ann", "Bob", "Cy"]


async def test_a_move_saved_but_never_shown_is_shown_after_a_restart(env, c):
    panel = await c.start()
    env.inject_error(*POSTS, status=403, code=50013)
    await c.go(c.ann, panel)
    assert "brings" not in c.story
    await restart(env)
    assert c.story.count("Ann brings") == 1
    calls = channel_calls(env)
    await restart(env)
    assert channel_calls(env) == calls


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10003), (403, 160005)])
async def test_a_closed_channel_is_parked_until_someone_presses(env, c, status, code):
    panel = await c.start()
    env.inject_error(*POSTS, status=status, code=code)
    await c.go(c.ann, panel)
    calls = channel_calls(env)
    await env.advance_time(3600)
    assert channel_calls(env) == calls
    await c.turn(c.ann)
    assert "Ann brings" in c.story


async def test_a_deleted_card_is_posted_again(c):
    await c.first_room()
    await c.moderator().delete(c.card)
    await c.go(c.ann, await c.turn(c.ann))
    assert "Room 1" in text(c.card) and len(c.card.message.reactions) == 15


async def test_a_card_too_old_to_edit_is_posted_again(env, c):
    await c.first_room()
    old = c.card
    env.inject_error(*EDITS, status=429, code=30046)
    await c.go(c.ann, await c.turn(c.ann))
    assert c.card.id != old.id and "My turn" in labels(c.card)


async def test_a_post_that_automod_blocks_does_not_hold_up_the_rest(env, c):
    panel = await c.start()
    env.inject_error(*POSTS, status=400, code=200000)
    await c.go(c.ann, panel)
    await c.go(c.bob, await c.turn(c.bob))
    assert "blocked the text" in c.story and "Bob brings" in c.story


async def test_a_move_is_on_disk_when_its_answer_is_lost(env, c, tmp_path):
    panel = await c.start()
    env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await c.go(c.ann, panel)
    with sqlite3.connect(tmp_path / "drowning.db") as db:
        assert db.execute("SELECT snapshot -> '$.game.seats[0].character.max_hp' FROM tables").fetchone()[0]
    db.close()
