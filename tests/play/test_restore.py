"""`drowning restore`, and what the channels see afterwards."""

# ruff: noqa: ASYNC240
import asyncio
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.client import create_bot
from bot.screens.drowning import routes
from bot.store import database_file
from tests.erasure import forget, on_disk, strike
from tests.night import HOUR, MINUTE, NightOut
from tests.server import Channel, blurple, leading_to, text

DATABASE = Path("drowning.db")
TOLD = "restored from a backup"


async def drowning(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, arguments)


def back_up():
    database_file.back_up(DATABASE, Path("copy.db"))


async def restore(env, backup="copy.db", meanwhile=lambda: None):
    await env.bot.close()
    meanwhile()
    result = await drowning("restore", backup)
    assert result.exit_code == 0, result.output
    await env.restart_bot(create_bot())
    return result.output


def is_same(restored, game):
    return restored.replaced(salt=game.salt) == game


def nonces(requests):
    return {each.json["nonce"] for each in requests if isinstance(each.json, dict) and "nonce" in each.json}


@pytest.mark.parametrize("pace", ["live", "play-by-post"])
async def test_a_channel_that_has_gone_back_is_told_and_plays_on_from_a_new_live_message(env, c, pace):
    idle = Channel(env, like=c)
    for channel in (idle, c):
        await channel.first_room(pace=pace, cards=9)
    backed_up = await c.table()
    back_up()
    await c.slash(c.bob, "say", text="A zebra!")
    await c.skip(room=3)
    panels = [(each, await c.turn(each)) for each in c.players]
    lost = await c.table()
    last_card, sent, idle_story = text(c.card), len(env.http_requests), idle.story

    output = await restore(env)
    assert "tell 1 channel." in output and idle.story == idle_story
    assert c.story.count(TOLD) == 1 and "has gone back" in c.story
    assert c.card.id > max(each.id for each in c.public if TOLD in text(each))
    assert last_card not in map(text, c.public)
    assert not nonces(env.http_requests[:sent]) & nonces(env.http_requests[sent:])
    if pace == "live":
        assert [each.id for each in c.public if blurple(each)] == [c.newest.id]
    for person, panel in panels:
        if blurple(panel):
            await c.go(person, panel)
    table = await c.table()
    assert is_same(table.game, backed_up.game) and table.seed != backed_up.seed
    assert table.revision > lost.revision and table.deadline > env.now().timestamp()

    story = (await c.tale(c.ann)).encode()
    assert b"zebra" not in story and b"backup" not in story and "zebra" in c.story
    await c.play(room=2)
    await forget(c, c.bob)
    assert "zebra" not in c.story and not re.search(r"\bBob\b", c.story)


async def test_a_game_that_began_after_the_backup_is_told_of_its_loss_and_the_old_file_brings_it_back(env, c):
    back_up()
    await c.first_room()
    game = (await c.table()).game
    assert "drowning.db.before-restore-1" in await restore(env)
    assert "has no game" in text(c.newest) and not any(map(blurple, c.public))
    assert "drowning.db.before-restore-2" in await restore(env, "drowning.db.before-restore-1")
    assert is_same((await c.table()).game, game) and blurple(c.newest)
    assert not [file for file in Path().iterdir() if "restoring" in file.name or "comparing" in file.name]


@pytest.mark.parametrize("trouble", ["damaged", "missing", "empty"])
async def test_without_a_database_to_compare_every_open_table_is_told(env, c, trouble, empty_database):
    await c.first_room()
    back_up()
    await c.skip(room=2)
    old = {"damaged": b"rubbish" * 999, "empty": empty_database.read_bytes()}.get(trouble)
    spoil = (lambda: DATABASE.write_bytes(old)) if old else DATABASE.unlink
    await restore(env, meanwhile=spoil)
    assert "may have gone back" in c.story and c.card.id == c.newest.id and (await c.table()).game.room == 1
    kept = [file.read_bytes() for file in Path().glob("*before-restore*")]
    assert kept == ([old] if old else [])


@pytest.mark.parametrize("pace", ["live", "play-by-post"])
async def test_what_was_erased_after_the_backup_stays_erased(env, c, pace):
    c.people[3] = c.di = c.guild.add_member(env.create_user("Dionysia"))
    panel = await c.start(4, pace=pace, cards=12)
    await c.submit(c.ann, await c.press(c.ann, panel, "Rename"), name="Sir Rudeword")
    await c.skip(room=2)
    await c.slash(c.cy, "say", text="A kept word for Sir Rudeword")
    await c.slash(c.di, "say", text="A zebra!")
    post = await c.slash(c.bob, "say", text="A yeti!")
    back_up()
    await strike(c, c.ann, "Sir Rudeword")
    await c.press(c.bob, await c.press(c.bob, post, "Delete"), "Delete")
    await forget(c, c.di)

    await restore(env)
    Path("drowning.db.before-restore-1").unlink()
    story = await c.tale(c.ann)
    for erased in ("Rudeword", "yeti", "zebra", "Dionysia"):
        assert erased not in c.story + story + on_disk()
    assert "A kept word" in story and (await c.table()).users == {c.ann.id, c.bob.id, c.cy.id}
    await c.play(room=3, players=c.players[:3])


async def test_the_vote_of_a_lost_ending_does_not_count_in_the_next(env, c):
    await c.first_room(cards=6)
    back_up()
    await c.skip()
    await c.catch_up_on_stage()
    lost = c.card
    await restore(env)
    await c.skip()
    assert "has been settled" in text(await c.use(c.bob, lost, routes.Vote))
    assert len((await c.table()).game.ballot.yet_to_vote) == 3


async def test_a_stand_in_button_from_before_a_restore_takes_no_seat(env, c):
    await c.first_room()
    back_up()
    await c.clear(c.bob)
    await env.advance_time(91)
    panel = await c.turn(c.bob)
    assert leading_to(panel, routes.StandIn)
    await restore(env)
    await env.advance_time(91)
    await c.use(c.bob, panel, routes.StandIn)
    assert not (await c.table()).is_away(c.ann.id) and leading_to(c.newest, routes.StandIn)


async def test_a_restore_is_refused_while_the_bot_runs(env, c):
    back_up()
    await c.open()
    result = await drowning("restore", "copy.db")
    assert result.exit_code == 1 and "Stop it first" in result.output and await c.table()


async def test_a_file_that_is_no_sound_backup_is_refused_and_nothing_changes(env):
    back_up()
    await env.bot.close()
    sound = Path("copy.db").read_bytes()
    Path("damaged.db").write_bytes(sound[:20000] + b"\xff" * 40000 + sound[60000:])
    Path("notes.txt").write_text("Not a database. " * 100)
    Path("empty.db").touch()
    with closing(sqlite3.connect("copy.db")) as newer:
        newer.execute("PRAGMA user_version = 999")
    before = DATABASE.read_bytes()
    for name, why in {
        "nowhere.db": "no file",
        "drowning.db": "the database itself",
        "damaged.db": "is damaged",
        "notes.txt": "not a database",
        "empty.db": "not a database of this bot's",
        "copy.db": "newer version",
    }.items():
        result = await drowning("restore", name)
        assert result.exit_code == 1 and why in result.output, result.output
    assert DATABASE.read_bytes() == before and not list(Path().glob("*restor*"))


async def test_a_backup_from_the_first_release_is_restored(env):
    await env.bot.close()
    frozen = Path(__file__).parents[1] / "frozen" / "0.1.0.sqlite3"
    Path("copy.db").write_bytes(frozen.read_bytes())
    DATABASE.unlink()
    assert (await drowning("restore", "copy.db")).exit_code == 0
    assert "The database is sound" in (await drowning("check")).output
    assert Path("copy.db").read_bytes() == frozen.read_bytes() and not list(Path().glob("*.bak"))


async def test_game_nights_do_not_go_back(env, c):
    cancelled = await NightOut(Channel(env, like=c), 2).announce()
    back_up()
    panel = await cancelled.c.press(c.ann, cancelled.card, "Move or cancel")
    for _ in range(2):
        await cancelled.c.press(c.ann, panel, "Cancel it")
    later = await NightOut(c, 3).announce()
    await restore(env)
    await env.advance_time(HOUR + 50 * MINUTE)
    assert "is cancelled" in text(cancelled.card) and "is cancelled" in text(cancelled.call)
    assert "starts <t:" in text(later.call) and f"<@{c.cy.id}>" in text(later.call)


async def test_a_night_whose_tables_are_lost_ends_by_its_last_scores(env, c):
    back_up()
    night = NightOut(c, 9)
    await night.start()
    for thread in night.threads:
        await night.skip(thread, room=1)
    await restore(env)
    assert "Champion of the night" in await night.scoreboard()
