"""The architecture's rules about calls, which import-linter can't hold."""

import ast
import importlib
from pathlib import Path
from types import NoneType
from typing import Literal, get_args, get_origin

import msgspec
import pytest

from bot.screens.routes import Route
from tests.server import running

ROOT = Path(__file__).parents[1]
CALLS_TO_DISCORD = {"response", "followup", "send", "reply", "edit_original_response", "add_reaction"}
FOR_LOWER_LAYERS = {"db", "create_task", "sleep", "is_run_by", "moderator"}

# One of each shape that the first release posted. They stay in channels, and must keep their meaning.
POSTED = [
    "turn", "sheet", "magic", "hand", "reactions", "join:T", "lead:T", "hostile:T:off",
    "start:T", "again:T:2", "resume:T",
    "answer:T:p1.2.0o0:strong", "answer:T:l4", "share:T:s1.1.2:", "shared:T:s1.1.2:01*",
    "aim:T:0:rocket", "cast:T:1:rocket:c4:falling", "regroup:T:7:monster", "power:T:3:0", "roll:abc",
    "roll:abc:secret", "reveal:55:abc", "d20-sheet", "d20-join:T", "d20-start:T", "d20-act:T:3:attack:4",
    "d20-act:T:3:pass", "d20-spend:T:1:9:2", "d20-lend:T:1", "gs-recipe:7",
]  # fmt: skip


@pytest.mark.parametrize("path", sorted((ROOT / "cogs").rglob("*.py")), ids=lambda path: path.stem)
def test_a_cog_calls_neither_discord_nor_the_store_and_decides_no_permission(path):
    used = {
        node.attr for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Attribute)
    }
    assert not used & (CALLS_TO_DISCORD | FOR_LOWER_LAYERS)
    assert not [name for name in used if name.startswith("fetch_")]


def routes_under(kind):
    for each in kind.__subclasses__():
        yield each
        yield from routes_under(each)


def every_route():
    for path in (ROOT / "bot/screens").rglob("*routes.py"):
        importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    return {kind for kind in routes_under(Route) if kind.prefix}


def examples_of(shape):
    """Values for a route's field, with those that could be mistaken for another type."""
    if get_origin(shape) is Literal:
        return list(get_args(shape))
    if get_origin(shape) is tuple:
        values = examples_of(get_args(shape)[0])
        return [tuple(values), tuple(values[:1])]
    if get_args(shape):
        return [value for each in get_args(shape) if each is not NoneType for value in examples_of(each)]
    plain = {str: ["a", "007", "null", "1e3", ""], int: [0, -3, 2**63 + 1], bool: [True, False]}
    return plain.get(shape) or list(shape)


def test_every_route_reads_back_whatever_its_fields_hold():
    for kind in every_route():
        examples = {field.name: examples_of(field.type) for field in msgspec.structs.fields(kind)}
        first = {name: values[0] for name, values in examples.items()}
        for name, values in examples.items():
            for value in values:
                route = kind(**first | {name: value})
                assert repr(kind.parse(route.id)) == repr(route)


async def test_every_route_has_a_handler_and_posted_ids_read_back_as_they_were():
    async with running() as env:
        router = env.bot.services.router
        assert set(router._handlers) == every_route()
        assert [router.find(id).route.id for id in POSTED] == POSTED
        assert [router.find(id) for id in ("nothing:1", "again:T", "again:T:soon")] == [None] * 3
