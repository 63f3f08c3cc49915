"""What the rules report. The kinds are prefixed, since every game shares one journal."""

from typing import Literal, NamedTuple

from bot.rules.light_d20.d20_rolls.stored_rolls import Attempt, Roll
from bot.rules.light_d20.state import Who
from bot.rules.light_d20.vocabulary import Class, Condition, Distance, Effect, Kind, Look, Number, Share, Stat
from bot.rules.model import Model
from bot.rules.words import Words


class Created(Model, kind="d20-created"):
    who: Who
    klass: Class
    stats: dict[Stat, Roll]
    bonuses: dict[Stat, int]


class Equipped(Model, kind="d20-equipped"):
    who: Who
    deed: Literal["takes", "wields", "wears", "drops"]
    things: list[Words]
    put_away: list[Words] = []
    dodge: int
    load: int
    strength: int
    hampered: bool
    too_many_scrolls: bool


class Looted(Model, kind="d20-looted"):
    who: Who
    body: Who
    money: int = 0


class Buried(Model, kind="d20-buried"):
    who: Who


class SecrecyChanged(Model, kind="d20-secrecy"):
    secret: bool


class FoesAdded(Model, kind="d20-mustered"):
    name: Words
    count: int
    health: int
    dodge: int
    secret: bool = False


class Dismissed(Model, kind="d20-dismissed"):
    who: Who


class InitiativeRoll(NamedTuple):
    who: Who
    roll: Roll
    roll_offs: list[int]
    """Any rolls that broke a tie."""


class Initiative(Model, kind="d20-initiative"):
    rolls: list[InitiativeRoll]
    """Highest first."""


class TurnBegan(Model, kind="d20-turn"):
    who: Who
    round: int


class Passed(Model, kind="d20-passed"):
    who: Who
    concentrating: bool = False
    """Whether the turn went on a die that was lent earlier."""


FightResult = Literal["won", "lost", "called"]


class FightEnded(Model, kind="d20-fight-ended"):
    result: FightResult
    rounds: int


class BetweenFights(Model, kind="d20-regrouped"):
    """The time between fights begins."""


class D20Rolled(Model, kind="d20-tried"):
    who: Who
    attempt: Attempt
    target: Who | None = None
    again: bool = False
    """Whether this is an earlier roll, told again after it was adjusted."""


class Hurt(Model, kind="d20-hurt"):
    who: Who
    roll: Roll
    taken: int
    left: int
    mental: bool
    look: Look = Look.HURT
    share: Share = Share.ALL
    secret_roll: bool = False


class ConditionChanged(Model, kind="d20-became"):
    who: Who
    condition: Condition
    rounds: int = 0


class Aided(Model, kind="d20-aided"):
    who: Who
    deed: Literal["stabilises", "lends"]
    target: Who


class Spent(Model, kind="d20-spent"):
    who: Who
    health: int
    left: int


class Healed(Model, kind="d20-healed"):
    who: Who
    healer: Who | None
    """Who healed, or None for the referee."""
    gained: int
    health: int
    look: Look = Look.HURT
    roll: Roll | None = None


class StatusSet(Model, kind="d20-status-set"):
    on: list[Who]
    status: Words
    rounds: int | None


class StatusEnded(Model, kind="d20-status-ended"):
    who: Who
    status: Words


class RoundPassed(Model, kind="d20-round-passed"):
    """A round has gone by outside a fight."""


class Recovery(NamedTuple):
    who: Who
    before: int
    after: int


class Rested(Model, kind="d20-rested"):
    comfort: bool
    health: list[Recovery]


class Awarded(Model, kind="d20-awarded"):
    to: list[Who]
    experience: int
    money: int
    level: bool


class Levelled(Model, kind="d20-levelled"):
    who: Who
    level: int
    health: int
    stat: Stat
    die: int
    before: int
    after: int


class Renamed(Model, kind="d20-renamed"):
    who: Who


class Learned(Model, kind="d20-learned"):
    who: Who
    lore: str


class BardMagicUsed(Model, kind="d20-charmed"):
    who: Who
    deed: Literal["enchants", "tracks"]
    creatures: Kind
    words: Words | None = None
    roll: Roll | None = None
    magic: int
    targets: list[Who] = []


class Converted(Model, kind="d20-converted"):
    who: Who
    points: int
    gained: int
    healing: int


class ElementsCast(Model, kind="d20-conjured"):
    who: Who
    elements: list[str]
    roll: Roll
    effect: Effect | None
    distance: Distance | None
    words: Words | None
    magic: int
    targets: list[Who] = []


SpellDeed = Literal["gains", "copies", "prepares", "casts", "inscribes", "reads"]


class SpellUsed(Model, kind="d20-spelled"):
    who: Who
    deed: SpellDeed
    spell: Words
    level: int
    cost: int = 0
    """In money for copying, and otherwise in magic points."""
    targets: list[Who] = []


class SpellResolved(Model, kind="d20-spell-resolved"):
    who: Who
    spell: Words
    worked: bool
    remark: Words | None = None


class SpellGivenBack(Model, kind="d20-spell-given-back"):
    who: Who
    spell: Words


class Summoned(Model, kind="d20-summoned"):
    who: Who
    bidding: Words


class Noted(Model, kind="d20-noted"):
    who: Who | None
    note: Words
    erased: bool = False


class Corrected(Model, kind="d20-corrected"):
    referee: Words
    who: Who
    number: Number
    before: int | None
    after: int
    reason: Words | None


_Party = (
    Created | Renamed | Equipped | Looted | Buried | Rested | Awarded | Levelled | Learned | Noted | Corrected
)
_Foes = FoesAdded | Dismissed | SecrecyChanged
_Turns = Initiative | TurnBegan | Passed | RoundPassed | FightEnded | BetweenFights
_Blows = D20Rolled | Hurt | ConditionChanged | Aided | Spent | Healed | StatusSet | StatusEnded
_Magic = BardMagicUsed | Converted | ElementsCast | SpellUsed | SpellResolved | SpellGivenBack | Summoned
FightEvent = _Foes | _Turns | _Blows
PartyEvent = _Party | _Magic
Event = FightEvent | PartyEvent
