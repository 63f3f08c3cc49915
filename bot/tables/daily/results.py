"""What is kept of a finished dive."""

from typing import Self

from bot.rules.drowning.content.vocabulary import Class, Outcome, Peril, Trait
from bot.rules.drowning.dive.state import Dive
from bot.rules.model import Model
from bot.rules.words import Words


class Death(Model):
    place: str
    peril: Peril
    trait: Trait | None
    """What the dungeon picked for the fatal test. None if drink left no test to roll."""
    dropped: int
    """How many treasures the diver was holding."""
    suggested: str
    carved: Words | None = None
    """The player's own epitaph."""
    engraved: bool = False
    """The player has carved an epitaph, or kept the suggested one."""

    @property
    def epitaph(self) -> Words:
        return self.carved or Words(text=self.suggested)


class Result(Model):
    day: int
    player: Words
    hero: str
    klass: Class
    outcomes: list[Outcome]
    haul: int = 0
    last_treasure: str | None = None
    death: Death | None = None

    @classmethod
    def of(cls, dive: Dive, day: int, player: Words) -> Self:
        if hero := dive.diver.character:
            return cls(
                day=day,
                player=player,
                hero=hero.name.text,
                klass=hero.klass,
                outcomes=dive.outcomes,
                haul=dive.haul,
                last_treasure=hero.treasure[-1].name.text if hero.treasure else None,
            )
        [grave] = dive.game.graveyard
        death = Death(
            place=grave.place.text,
            peril=grave.peril,
            trait=grave.blame.trait if grave.blame else None,
            dropped=dive.dropped,
            suggested=grave.epitaph.text,
        )
        name = grave.who.name.text
        return cls(day=day, player=player, hero=name, klass=grave.klass, outcomes=dive.outcomes, death=death)

    def for_another_server(self, player: Words) -> Self:
        """A copy without what its player was called, and wrote, in the server where they dived."""
        death = self.death.replaced(carved=None) if self.death else None
        return self.replaced(player=player, death=death)
