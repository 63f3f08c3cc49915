"""Where a button, a menu or a form leads.

A route is a small class whose fields are written into the component's id, as in `answer:TOKEN:KEY:strong`,
and read back when someone presses. Nothing is kept in memory, so every button outlives a restart.
"""

from functools import cache
from typing import Any, ClassVar, Literal, Self, TypeVar, dataclass_transform, get_origin

import msgspec

R = TypeVar("R", bound="Route")


class _RouteType(msgspec.StructMeta):
    def __new__(
        cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], prefix: str = ""
    ) -> "_RouteType":
        return super().__new__(
            cls, name, bases, {**namespace, "prefix": prefix}, kw_only=True, frozen=True, gc=False
        )


@dataclass_transform(kw_only_default=True)
class Route(msgspec.Struct, metaclass=_RouteType):
    """A component's id, as fields. Never change a prefix or the fields' order: old buttons still use them."""

    prefix: ClassVar[str]

    @property
    def id(self) -> str:
        parts = [self.prefix]
        for value in msgspec.structs.astuple(self):
            if isinstance(value, tuple):
                parts.extend(value)
            elif value is not None:
                parts.append(str(value))
        return ":".join(parts)

    @classmethod
    def parse(cls, id: str) -> Self:
        """Raise `ValueError` if the id doesn't fit. A last field that is a tuple takes all that is left."""
        parts = id.split(":")[1:]
        values: dict[str, Any] = dict(zip(cls.__struct_fields__, parts, strict=False))
        if _ends_in_tuple(cls):
            values[cls.__struct_fields__[-1]] = parts[len(cls.__struct_fields__) - 1 :]
        return msgspec.convert(values, cls, strict=False)

    def leading_to(self, kind: type[R]) -> R:
        """Another kind of route with the same fields."""
        return kind(**msgspec.structs.asdict(self))


@cache
def _ends_in_tuple(kind: type[Route]) -> bool:
    return any(get_origin(field.type) is tuple for field in msgspec.structs.fields(kind)[-1:])


class TableRoute(Route):
    token: str
    """The table's token, so that a button from an earlier game, or from before an undo, is refused."""


class Leave(TableRoute, prefix="leave"):
    pass


class EndTable(TableRoute, prefix="end"):
    pass


class Strike(TableRoute, prefix="strike"):
    digest: str
    start: int
    end: int


class SetAside(Route, prefix="set-aside"):
    pass


class ForgetMe(Route, prefix="forget"):
    pass


class Cancel(Route, prefix="cancel"):
    pass


class MyTurn(Route, prefix="turn"):
    pass


class EndHoliday(Route, prefix="end-holiday"):
    pass


class NewTablePings(Route, prefix="new-table-pings"):
    switch: Literal["on", "off"]


class AcceptInvitation(Route, prefix="accept"):
    key: int


class DeclineInvitation(Route, prefix="decline"):
    key: int


class SayForm(Route, prefix="say"):
    pass


class OpenEditForm(Route, prefix="edit-post"):
    key: str


class EditForm(Route, prefix="edited-post"):
    key: str


class ResumeMenu(Route, prefix="unshelve"):
    pass


class AskToDeletePost(Route, prefix="delete-post"):
    reference: str


class DeletePost(Route, prefix="deleted-post"):
    reference: str


class ListStories(Route, prefix="stories"):
    pass


class StoryMenu(Route, prefix="story-menu"):
    pass


class StoryRoute(Route):
    shelf_key: int
    """0 for a story in the channel's own journal."""
    first_entry: int


class ReadStory(StoryRoute, prefix="story"):
    chapter: int
    """0 for the highlights."""
    page: int


class ChapterMenu(StoryRoute, prefix="story-chapter"):
    menu: Literal["chapters", "parts"]


class DownloadStory(StoryRoute, prefix="story-files"):
    pass


class ShareStory(StoryRoute, prefix="story-share"):
    pass
