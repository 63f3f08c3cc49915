"""The bot's own bad days, and its stated limits."""

import pytest

from bot.client import create_bot
from bot.delivery import components
from bot.errors import StoreError
from bot.screens.shared.self_test import ASK_FOR_PRESS
from bot.tables.core import service
from bot.tables.drowning.table import DrowningTable
from tests.server import Channel, blurple, restart, text


async def test_a_full_disk_refuses_the_move_and_changes_nothing(env, c, errors):
    panel = await c.start()
    writer = env.bot.services.tables.db._writer.connection
    writer.executescript("VACUUM; PRAGMA max_page_count = 1")
    before = (await c.table()).deep_copy()
    for _ in range(200):
        answer = await c.slash(c.ann, "say", text="x" * 400)
        if answer.ephemeral:
            break
        before = (await c.table()).deep_copy()
    assert "nothing has changed" in text(answer) and (await c.table()).deep_copy() == before
    assert "full" in errors.take()[0]
    writer.executescript("PRAGMA max_page_count = 1000000")
    assert "Your hand" in text(await c.go(c.ann, panel))


async def test_one_unreadable_table_affects_no_other_and_its_hands_stay_out_of_the_log(env, c, errors):
    other = Channel(env, like=c)
    for channel in (c, other):
        await channel.start()
    title = (await c.table()).game.seats[0].hand[0].title.text
    damage = "UPDATE tables SET snapshot = replace(snapshot, '\"scene\"', '\"seen\"') WHERE channel = ?"
    await env.bot.services.tables.db.write((damage, [c.handle.id]))
    await restart(env)
    await env.advance_time(61)
    assert "can't be read" in text(await c.turn(c.ann))
    assert "⏰" in other.story and blurple(await other.turn(c.ann))
    logged = errors.take()
    assert all(str(c.handle.id) in message and title not in message for message in logged) and logged


async def test_past_the_limit_on_a_servers_tables_a_new_one_is_refused(env, c, monkeypatch):
    monkeypatch.setattr(service, "MOST_PER_SERVER", 1)
    other, elsewhere = Channel(env, like=c), Channel(env)
    await c.open(1)
    assert "the most" in text(await other.slash(c.ann, "table open"))
    assert not (await elsewhere.open(1)).ephemeral
    await c.slash(c.ann, "table end")
    assert not (await other.open(1)).ephemeral


async def test_sharding_is_set_from_the_environment(env, monkeypatch):
    monkeypatch.setenv("DROWNING_SHARDS", "3")
    await env.bot.close()
    await env.restart_bot(create_bot())
    c = Channel(env)
    await c.start(1, cards=6)
    await c.play()
    assert len(env.bot.shards) == 3


async def test_a_table_that_has_been_read_never_shows_a_move_that_is_not_saved(env, c):
    await c.first_room(pace="play-by-post")
    read_before = await c.table()
    saved = read_before.to_json()
    with pytest.raises(StoreError), env._bot_scope():
        async with env.bot.services.tables.change(c.handle.id, DrowningTable) as change:
            change.table.game.seats[0].hero.level = 9
            assert read_before.to_json() == saved
            change.statements.append(("INSERT INTO nowhere VALUES (1)", ()))
    assert read_before.to_json() == (await c.table()).to_json() == saved


async def test_a_running_bot_leaves_the_self_tests_button_for_the_self_test_to_answer(env, c):
    await env.bot.get_channel(c.handle.id).send(view=components.view(ASK_FOR_PRESS))
    assert not (await c.ann.click(c.newest, label="Press")).acknowledged
