"""What is stored as JSON can be read again, and means what it meant."""

import json

import msgspec
import pytest

from bot.games import CODEC
from bot.rules.model import Model
from bot.rules.words import Words
from bot.tables.core.events import Notice
from bot.tables.core.table import Table


def subclasses(model):
    for subclass in model.__subclasses__():
        yield subclass
        yield from subclasses(subclass)


def test_a_stored_kind_is_found_wherever_a_migration_left_it():
    notice = Notice(text="Splash")
    fields = json.loads(notice.to_json())
    assert CODEC.read_event(json.dumps(dict(reversed(fields.items())))) == notice


def test_a_field_that_no_model_has_is_an_error_and_is_not_dropped():
    with pytest.raises(ValueError, match="colour"):
        Words.from_json('{"text": "Splash", "by": 7, "colour": "red"}')


def test_a_value_of_the_wrong_type_is_not_dumped_even_if_it_could_be_converted():
    with pytest.raises(ValueError, match="by"):
        Words(text="Splash", by="7").to_json()


def test_a_game_that_lacks_a_method_cannot_have_a_table():
    with pytest.raises(TypeError, match="abstract"):
        Table(channel=1, guild=1)


def test_the_defaults_that_json_leaves_out_have_not_changed():
    """Stored games would change with them. All are empty, but for the first step of a test."""
    not_empty = {
        f"{model.__name__}.{field.name}": field.default
        for model in subclasses(Model)
        if model.__struct_config__.omit_defaults
        for field in msgspec.structs.fields(model)
        if field.default is not msgspec.NODEFAULT and field.default
    }
    assert not_empty == {"Test.step": "picking"}


@pytest.mark.parametrize("spoilt", ["table", "event"])
async def test_a_change_that_could_not_be_read_again_is_not_saved(c, spoilt):
    await c.first_room()
    tables = c.env.bot.services.tables
    before = await tables.db.read("SELECT snapshot FROM tables UNION ALL SELECT event FROM journal")
    with pytest.raises(ValueError):
        async with tables.change(c.handle.id, Table) as change:
            if spoilt == "table":
                change.table.game.seats[0].hero.name = "Plain text, where Words belong"
            else:
                change.events.append(Notice(text=None))
    assert await tables.db.read("SELECT snapshot FROM tables UNION ALL SELECT event FROM journal") == before
    await c.play(room=2)
    assert len((await c.table()).game.map) == 2
