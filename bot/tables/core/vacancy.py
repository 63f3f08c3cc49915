"""What stands in a channel once its unreadable table has been set aside."""

from typing import ClassVar, Self

from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.words import Words
from bot.store.database import Database
from bot.tables.core.table import Person, Speaker, Table, TableChange


class Vacancy(Table, kind="vacancy"):
    """A closed table with no game. It keeps the channel's place in its journal for the next one."""

    HOST_TITLE: ClassVar[str] = "host"

    closed: bool = True

    @property
    def seated_users(self) -> set[int]:
        return set()

    @property
    def host_user(self) -> int | None:
        return None

    @property
    def vacant_from(self) -> float:
        return 0

    @property
    def is_open_to_all(self) -> bool:
        return False

    def seat_newcomer(self, change: TableChange[Self], person: Person) -> None:
        raise Refusal(self.NO_TABLE_HERE)

    def unseat(self, user: int, by: Words | None = None) -> list[Model]:
        return []

    @property
    def has_begun(self) -> bool:
        return False

    def name_of(self, user: int) -> Words:
        raise Refusal(self.NO_TABLE_HERE)

    def player_names(self) -> list[Words]:
        return []

    def rename(self, change: TableChange[Self], user: int, name: str) -> None:
        raise Refusal(self.NO_TABLE_HERE)

    def make_host(self, heir: Person) -> list[Model]:
        raise Refusal(self.NO_TABLE_HERE)

    def forget(self, user: int) -> list[Model]:
        return []

    def tick(self, now: float) -> list[Model]:
        return []

    def restart_clock(self, now: float) -> None:
        pass

    def public_state(self) -> object:
        return None

    def note_activity(self, person: Person, now: float) -> list[Model]:
        return []

    def _cover_for(self, user: int, now: float) -> list[Model]:
        return []

    def _welcome_back(self, user: int, now: float) -> list[Model]:
        return []

    def speaker_for(self, person: Person, chosen_name: str | None) -> Speaker:
        raise Refusal(self.NO_TABLE_HERE)

    def go_back(self, change: TableChange[Self], earlier: Self, undone: list[Model]) -> None:
        raise Refusal(self.NO_TABLE_HERE)

    async def before_saving(self, change: TableChange[Self], db: Database) -> None:
        pass
