"""Erasure covers the whole schema, and goes by the types."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from bot.games import CODEC
from bot.rules.model import Model
from bot.rules.words import FORGOTTEN, STRUCK, Words, all_words
from bot.store import hall, journal, migrations, privacy
from bot.store.database import Database
from bot.store.personal_data import SQL_TABLES, Owner
from bot.tables.core.codec import Codec
from bot.tables.core.service import Tables
from bot.tables.core.table import Person, Table
from bot.tables.core.vacancy import Vacancy
from bot.tables.privacy import forgetting, rewriting, striking
from bot.tables.privacy.damaged_text import DamagedText

NOBODYS_TEXT = {"memories", "pings", "meta", "channel_options"}
REWRITTEN_WITH_THEIR_TABLE = {"tables", "journal"}


@pytest.fixture
def schema():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrations.migrate(db)
        yield db


def test_every_table_is_registered(schema):
    tables = schema.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
    assert sorted(name for (name,) in tables) == sorted(each.name for each in SQL_TABLES)


@pytest.mark.parametrize("sql_table", SQL_TABLES, ids=lambda sql_table: sql_table.name)
def test_a_registration_fits_its_table(schema, sql_table):
    columns = dict(schema.execute("SELECT name, type FROM pragma_table_info(?)", [sql_table.name]))
    assert set(sql_table.owners) == columns.keys() & set(get_args(Owner))
    assert sql_table.owners or sql_table.name == "meta", "nothing would ever delete its rows"
    if "TEXT" in columns.values() and sql_table.name not in NOBODYS_TEXT | REWRITTEN_WITH_THEIR_TABLE:
        assert sql_table.words or "user" in sql_table.owners, "forgetting a user would miss its text"
    assert not sql_table.in_message or "stale" in columns
    for column in sql_table.words:
        schema.execute(f"SELECT rowid, {column} FROM {sql_table.name}")


def test_every_sql_table_with_words_has_a_model():
    with_words = {each.name for each in SQL_TABLES if each.words}
    assert CODEC.readers.keys() == with_words | REWRITTEN_WITH_THEIR_TABLE


@pytest.mark.parametrize(
    "frozen", sorted(Path(__file__).parent.glob("frozen/*.sqlite3")), ids=lambda f: f.stem
)
async def test_the_models_reach_all_the_words_in_a_real_database(tmp_path, frozen):
    path = tmp_path / "copy.db"
    path.write_bytes(frozen.read_bytes())
    db = await Database.open(path)
    columns = [(each.name, column) for each in SQL_TABLES for column in each.words]
    rows = [
        (name, stored)
        for name, column in [*columns, ("tables", "snapshot"), ("journal", "event")]
        for (stored,) in await db.read(f"SELECT {column} FROM {name} WHERE {column} NOT NULL")
    ]
    await db.close()
    assert len(rows) > 50
    for name, stored in rows:
        record = CODEC.read_record(name, stored)
        by_type = {(words.text, words.by) for words in all_words(record) if words.by}
        assert by_type == {(words.text, words.by) for words in all_words(DamagedText.search(stored))}
        assert by_type == {(words.text, words.by) for words in rewriting.quoted_in([stored]) if words.by}


@pytest.mark.parametrize("text", ["plain", 'a "quote" and a \\', '{"text":"x","by":1}', "é 👩‍🚀\n{"])
def test_words_are_found_in_damaged_text_whatever_they_say(text):
    words = Words(text=text, by=7)
    stored = f'{{"a":["stray, {words.to_json()},{Words(text=text).to_json()}'
    assert all_words(rewriting.read(CODEC, "journal", stored)) == rewriting.quoted_in([stored]) == [words]


@pytest.mark.parametrize("text", [r'"bad \q escape"', r'"half \ud800 a pair"', '"raw\nline"', "5"])
def test_damaged_words_are_replaced_and_all_other_text_stays_as_it_is(text):
    theirs = f'{{"text": {text}, "by": 8}}'
    stored = f'[{{"by":7,"text":{text}}}, {theirs}'
    new = rewriting.in_stored(CODEC, "hall", stored, lambda old: Words(text="x") if old.by == 7 else None)
    assert new == f"[{Words(text='x').to_json()}, {theirs}"


class StyledWords(Words):
    style: dict[str, str] = {}


class Shout(Model, kind="shout"):
    line: StyledWords


class Soapbox(Vacancy, kind="soapbox"):
    banner: StyledWords

    def public_state(self):
        return self.banner


@pytest.mark.parametrize("in_snapshot_only", [False, True])
@pytest.mark.parametrize("erasure", [FORGOTTEN, STRUCK])
async def test_erasure_works_with_another_field_on_words(tmp_path, erasure, in_snapshot_only):
    def words(text="Rude", by=777):
        return StyledWords(text=text, by=by, style={"tone": "loud"})

    db = await Database.open(tmp_path / "test.db")
    tables = Tables(db, Codec([Soapbox], [Shout], {"hall": [Shout]}), now=lambda: 0)
    shout = Shout(line=words()).to_json()
    async with tables.open(Soapbox(channel=1, guild=2, banner=words())) as change:
        change.events.append(Shout(line=words("Polite", by=888)))
    if not in_snapshot_only:
        async with tables.change(1, Table) as change:
            change.events += [Shout(line=words()), Shout(line=words())]
        reordered = json.dumps(dict(reversed(words().field_values().items())))
        await db.write(
            journal.rewrite(1, 3, f'{{"kind":"shout","line":{reordered}'),
            hall.put("whole", 2, 888, "line", 0, shout),
            hall.put("cut short", 2, 888, "line", 0, shout[:-1]),
        )
    if erasure == FORGOTTEN:
        await forgetting.forget(tables, 777)
    else:
        moderator = Person(999, "Mod", moderator=True)
        plan = await striking.plan(tables, striking.Place(1, 2), moderator, "rude")
        await striking.strike(tables, striking.Place(1, 2), plan.token, moderator, plan.quote)
    sql = "SELECT snapshot FROM tables UNION ALL SELECT event FROM journal UNION ALL SELECT entry FROM hall"
    stored = "".join(text for (text,) in await db.read(sql))
    await db.close()
    assert "Rude" not in stored and "Polite" in stored
    assert stored.count(erasure) == (1 if in_snapshot_only else 5)


async def test_a_servers_records_are_read_whole_and_newest_first_across_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(privacy, "_PAGE_ROWS", 3)
    monkeypatch.setattr(privacy, "_ROWIDS_AT_ONCE", 7)
    db = await Database.open(tmp_path / "test.db")
    entries = [f"{'clue' if number % 5 else 'other'} {number}" for number in range(40)]
    await db.write(*(hall.put(entry, at % 2, 1, "line", -at, entry) for at, entry in enumerate(entries)))
    place = privacy.Place(channel=9, guild=1)
    pages = [page async for page in privacy.pages_of_cells(db, ["clue"], place)]
    recent = [page async for page in privacy.pages_of_cells(db, ["clue"], place, only_recent=True)]
    await db.close()
    assert [cell.text for page in pages for cell in page] == [
        each for each in entries[::-2] if "clue" in each
    ]
    assert max(map(len, pages)) == 3
    assert recent == pages[:1]
