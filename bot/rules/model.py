"""The base of everything that is stored as JSON: games, tables, events and records."""

from abc import ABCMeta
from functools import cache
from typing import Any, Self, dataclass_transform

import msgspec

_ENCODER = msgspec.json.Encoder()


@cache
def reader_of(shape: Any, strict: bool = False) -> msgspec.json.Decoder[Any]:
    """A reader for a model, a union of models that each have a `kind`, or a container of them.

    Unless it is strict, it takes `1` for true and `3.0` for 3, as a migration in SQL may write them.
    """
    return msgspec.json.Decoder(shape, strict=strict)


class _ModelType(msgspec.StructMeta):
    """Applies two options that msgspec would need on every class, since subclasses don't inherit them."""

    def __new__(
        cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], kind: str = "", **options: Any
    ) -> "_ModelType":
        if kind:
            options |= {"tag_field": "kind", "tag": kind}
        return super().__new__(cls, name, bases, namespace, kw_only=True, **options)


@dataclass_transform(kw_only_default=True, field_specifiers=(msgspec.field,))
class Model(msgspec.Struct, metaclass=_ModelType, forbid_unknown_fields=True, weakref=True):
    """A tree of plain fields. `class Left(Model, kind="left")` can be told from others in a union.

    A model's constructor neither checks nor copies what it is given. Its JSON is checked, both ways.
    Caches refer to models weakly, so that they keep none alive.

    A model of which a game holds many has `omit_defaults=True`. Its JSON leaves out each field that is at
    its default, so changing one of its defaults changes what is stored.
    """

    @classmethod
    def from_json(cls, stored: str | bytes) -> Self:
        """Raise `ValueError` if it doesn't fit."""
        model: Self = reader_of(cls).decode(stored)
        return model

    def to_json(self) -> str:
        return self.to_bytes().decode()

    def to_bytes(self) -> bytes:
        """Its JSON. Raise `ValueError` if a field holds the wrong type, so that it is never stored."""
        dumped = _ENCODER.encode(self)
        reader_of(type(self), strict=True).decode(dumped)
        return dumped

    def deep_copy(self) -> Self:
        """A copy of the fields and all under them. Going through JSON is the quickest way."""
        return self.from_json(_ENCODER.encode(self))

    def replaced(self, **changes: object) -> Self:
        """A shallow copy with some fields changed."""
        return msgspec.structs.replace(self, **changes)

    def field_values(self) -> dict[str, Any]:
        return msgspec.structs.asdict(self)


class _AbstractModelType(_ModelType, ABCMeta):
    pass


class AbstractModel(Model, metaclass=_AbstractModelType):
    """A model with abstract methods. Other models go without `ABCMeta`, which slows `isinstance`."""
