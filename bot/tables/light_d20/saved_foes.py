"""The foes that are saved for a server, as one referee may see and change them.

Every referee in the server can use them, and only whoever prepared a foe can change it. To keep
them secret, nobody sees the foes of a referee at whose table they play.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.rules import name_matching
from bot.rules.light_d20.state import FoeTemplate
from bot.rules.light_d20.vocabulary import require_room
from bot.rules.refusal import NotAllowed, Refusal, Stale
from bot.store import saved_foes
from bot.tables.core.service import Tables
from bot.tables.core.table import Person
from bot.tables.light_d20.actions import require_referee
from bot.tables.light_d20.table import LightTable

MOST_SAVED = 100


class SavedFoe(NamedTuple):
    id: int
    user: int
    template: FoeTemplate


@dataclass(slots=True)
class Bestiary:
    tables: Tables
    table: LightTable
    person: Person
    foes: list[SavedFoe]
    """The person's own first, and by name. Of several with one name, only the first is here."""

    @classmethod
    async def open(cls, tables: Tables, channel: int, person: Person, token: str | None = None) -> Self:
        table = await tables.read(channel, LightTable, token)
        require_referee(table, person)
        bestiary = cls(tables, table, person, [])
        await bestiary._read()
        return bestiary

    async def _read(self) -> None:
        user = self.person.user
        referees = {
            each.host_user async for each in self.tables.of_user(user) if isinstance(each, LightTable)
        }
        by_name: dict[str, SavedFoe] = {}
        for row in await saved_foes.in_guild(self.tables.db, self.table.guild, first=user):
            if row.user == user or row.user not in referees:
                template = FoeTemplate.from_json(row.template)
                by_name.setdefault(
                    name_matching.name_key(template.name.text), SavedFoe(row.id, row.user, template)
                )
        self.foes = sorted(
            by_name.values(), key=lambda foe: (foe.user != user, foe.template.name.text.casefold())
        )

    @property
    def templates(self) -> list[FoeTemplate]:
        return [foe.template for foe in self.foes]

    def get(self, id: int) -> SavedFoe:
        for foe in self.foes:
            if foe.id == id:
                return foe
        raise Stale("That foe is no longer saved.")

    def may_change(self, foe: SavedFoe) -> bool:
        return foe.user == self.person.user

    def may_delete(self, foe: SavedFoe) -> bool:
        return self.may_change(foe) or self.person.moderator

    def own(self, id: int) -> SavedFoe:
        foe = self.get(id)
        if not self.may_change(foe):
            raise NotAllowed("Only the referee who prepared a foe can change it.")
        return foe

    def _own_named(self, name: str) -> SavedFoe | None:
        own = filter(self.may_change, self.foes)
        return next((foe for foe in own if name_matching.same_name(foe.template.name.text, name)), None)

    async def save(self, template: FoeTemplate, id: int | None = None) -> SavedFoe:
        """Save a new foe, or with an id replace one."""
        namesake = self._own_named(template.name.text)
        if namesake and namesake.id != id:
            raise Refusal("You have already saved a foe of that name. Open it from the list to change it.")
        if id is None:
            require_room(len(list(filter(self.may_change, self.foes))), MOST_SAVED, "saved foes each")
            await self.tables.db.write(saved_foes.add(self.table.guild, self.person.user, template.to_json()))
        else:
            await self.tables.db.write(saved_foes.replace(self.own(id).id, template.to_json()))
        await self._read()
        saved = self._own_named(template.name.text)
        if saved is None:
            raise Stale("That foe is no longer saved.")
        return saved

    async def delete(self, id: int) -> None:
        if not self.may_delete(self.get(id)):
            raise NotAllowed("Only the referee who prepared a foe, or a moderator, can delete it.")
        await self.tables.db.write(saved_foes.delete(id))
        await self._read()
