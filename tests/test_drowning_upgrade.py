"""What earlier releases stored about Drowning and Falling, once it has been migrated."""

import json
import sqlite3
from contextlib import closing
from functools import partial
from operator import itemgetter
from pathlib import Path

import msgspec
import pytest

from bot.dice.rolling.keyed import KeyedDice
from bot.games import CODEC
from bot.rules.drowning import engine, events
from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.vocabulary import Role
from bot.rules.drowning.play import Answer, Ask
from bot.rules.drowning.state import Narrated, Phase, PostIt
from bot.rules.words import Words
from bot.screens.drowning.events.narration import unescaped
from bot.store import migrations
from bot.store.migrations.json_columns import objects_in
from bot.tables.drowning.table import DrowningTable


def released(version):
    path = Path(__file__).with_name("frozen") / f"{version}.sqlite3"
    db = sqlite3.connect(":memory:", isolation_level=None)
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as old:
        old.backup(db)
    return db


def stored(db, query):
    return [json.loads(text) for (text,) in db.execute(query) if text]


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_every_stored_room_of_the_bots_gets_its_scene_and_no_players_room_does(version):
    db = released(version)
    migrations.migrate(db)
    everything = stored(
        db,
        "SELECT snapshot FROM tables UNION ALL SELECT previous FROM tables "
        "UNION ALL SELECT event FROM journal UNION ALL SELECT entry FROM kept_rooms",
    )
    rooms = [msgspec.convert(each, PostIt) for each in objects_in(everything, having=("parts", "scene"))]
    assert len(rooms) > 30
    for room in rooms:
        assert (room.scene_id is None) == (room.scene.by is not None)
        assert room.scene.by or room.scene_id in content().scenes_by_id


@pytest.mark.parametrize(("name", "named"), [("A home-made hazard", False), ("Custard", True)])
def test_a_kept_room_gets_its_scene_and_whether_its_hazard_has_a_name(name, named):
    db = released("0.2.0")
    room = stored(db, "SELECT entry FROM kept_rooms")[0]
    room["scene"] = {
        "text": "The entire floor is one enormous waterbed. You cross it in single file, in spurs."
    }
    room["parts"]["main"]["own"] = {"name": {"text": name, "by": 5}, "settings": {}}
    db.execute("UPDATE kept_rooms SET entry = ?", [json.dumps(room)])
    migrations.migrate(db)
    upgraded = msgspec.convert(stored(db, "SELECT entry FROM kept_rooms")[0], PostIt)
    assert (upgraded.scene_id, upgraded.own_hazard.named) == ("guest-bedroom", named)


def test_an_early_pick_is_kept_and_is_confirmed_once_the_owner_has_picked():
    db = released("0.2.0")
    tables = stored(db, "SELECT snapshot FROM tables")
    by_post = (each for each in tables if each["game"].get("pace") == "play-by-post")
    table = next(
        each for each in by_post if each["game"]["challenge"] and not each["game"]["challenge"]["closed"]
    )
    attempt = next(
        each for each in table["game"]["challenge"]["attempts"] if each["who"] and not each["outcome"]
    )
    owner = attempt["seat"]
    people = [seat["id"] for seat in table["game"]["seats"] if seat["user"]]
    friend = people[(people.index(owner) + 1) % len(people)]
    attempt["tests"] = [{"picks": {}, "early_picks": {}} for _ in range(3)]
    attempt["tests"][2]["early_picks"] = {
        "second": {"trait": "strong", "seat": friend, "posted": True},
        "harm": {"trait": "weak", "seat": 9999, "posted": False},
    }
    where = [table["channel"]]
    db.execute("UPDATE tables SET snapshot = ? WHERE channel = ?", [json.dumps(table), *where])
    migrations.migrate(db)
    game = CODEC.read_table(
        *db.execute("SELECT snapshot FROM tables WHERE channel = ?", where).fetchone()
    ).game
    last = game.challenge.attempt(owner).tests[2]
    assert list(last.picks) == [Role.SECOND] and not last.firm_picks
    for trait in ("brave", "cool", "fast"):
        [key] = [d.key for d in engine.duties(game) if (d.ask, d.seat, d.subject) == (Ask.PICK, owner, owner)]
        move = partial(engine.answer, seat=game.seat(owner), key=key, answer=Answer(trait))
        engine.apply(game, KeyedDice("seed"), move)
    pick = last.firm_picks[Role.SECOND]
    assert (pick.trait, pick.player, pick.posted) == ("strong", game.seat(friend).name, True)


def test_the_first_releases_events_get_classes_seats_and_gravestones_from_their_story():
    db = released("0.1.0")
    graves = list(objects_in(stored(db, "SELECT snapshot FROM tables"), having=("place", "epitaph")))
    migrations.migrate(db)
    story = [CODEC.read_event(text) for (text,) in db.execute("SELECT event FROM journal")]
    classes = {(e.who.seat, e.who.name.text): e.klass for e in story if isinstance(e, events.Entered)}
    attempted = [event for event in story if isinstance(event, events.Attempted)]
    assert len(attempted) == 46
    for event in attempted:
        assert event.klass == classes[event.attempt.seat, event.attempt.who.name.text]
        assert all(pick.seat for test in event.attempt.tests for pick in test.picks.values())
    stones = [msgspec.to_builtins(event.stone) for event in story if isinstance(event, events.Engraved)]
    facts = itemgetter("id", "who", "klass", "level", "peril", "dungeon", "place", "epitaph")
    assert len(stones) == 2 and all(facts(stone) in map(facts, graves) for stone in stones)


def test_an_old_scene_keeps_every_line_of_the_narrators_with_the_right_names():
    def told(node):
        lines = objects_in(node, having=("text", "names"))
        return [unescaped(msgspec.convert(line, Narrated), Words(text="Al")) for line in lines]

    db = released("0.2.0")
    query = "SELECT event FROM journal WHERE json_extract(event, '$.kind') = 'attempted' ORDER BY rowid"
    before = stored(db, query)
    migrations.migrate(db)
    kept = 0
    for old, new in zip(before, stored(db, query), strict=True):
        msgspec.convert(new, events.Attempted)
        for test in old["attempt"]["tests"]:
            del test["rerolls"][:-1]  # Only the last re-roll's line was shown.
        for line in told(old):
            assert line in " ".join(told(new))
            kept += 1
    assert kept > 100


def test_the_first_releases_results_have_the_last_vote_though_it_could_still_be_undone():
    db = released("0.1.0")
    migrations.migrate(db)
    tables = (CODEC.read_table(text) for (text,) in db.execute("SELECT snapshot FROM tables"))
    [table] = [each for each in tables if isinstance(each, DrowningTable) and each.game.phase is Phase.OVER]
    assert table.last_move and any(each.vote for each in table.game.ballot.candidates)
    entry = "SELECT event FROM journal WHERE channel = ? AND seq = ?"
    [(ended,)] = db.execute(entry, [table.channel, *table.pinned_entries])
    assert CODEC.read_event(ended).ballot == table.game.ballot
