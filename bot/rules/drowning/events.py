"""The events that the rules write to the journal. Each holds all that is needed to show it later."""

from typing import Literal

from bot.rules.drowning.content.vocabulary import Alignment, Class, Direction, Peril, Role, Tier, Trait
from bot.rules.drowning.state import (
    Attempt,
    Ballot,
    Grave,
    Narrated,
    Pick,
    PostIt,
    Square,
    Standing,
    Tally,
    TraitChange,
    Who,
)
from bot.rules.model import Model
from bot.rules.words import Quotation, Words

Award = Literal["fewest-deaths", "most-treasure", "most-deaths", "least-treasure"]


class Share(Model):
    who: Who
    items: list[Words]


class Survivor(Model):
    who: Who
    klass: Class
    level: int
    treasure: list[Words]
    banked: int = 0
    """How many more it has in the bank, from earlier dungeons."""


class Deposit(Model):
    who: Who
    kept: Words
    banked: int


class Remark(Model):
    """What a bot seat said about a scene."""

    player: Words
    line: Narrated


class Quote(Quotation):
    """A line that a player wrote, and how many people applauded it."""

    speaker: Words
    player: Words
    applause: int = 0


class Gathered(Model, kind="gathered"):
    setting: str
    dungeon: int
    prologue: list[Narrated] = []


class Banked(Model, kind="banked"):
    """What survivors with several treasures take into a new dungeon, and how many they leave."""

    deposits: list[Deposit]


class RoomOpened(Model, kind="room-opened"):
    number: int
    postit: PostIt
    creator: Words
    direction: Direction
    fell: bool
    finale: bool = False
    standings: list[Tally] = []
    map: list[Square] = []
    """Only in a live game, where no room card shows the map."""


class BickerOpened(Model, kind="bicker-opened"):
    round: int
    tier: Tier
    items: list[Words]


class Ended(Model, kind="ended"):
    setting: str
    dungeon: int
    survivors: list[Survivor]
    graves: list[Grave]
    buried: int
    map: list[Square]
    awards: dict[Award, list[Words]]
    standings: list[Standing] = []
    """Best first."""
    champions: list[Words] = []
    """The names on the trophy. The rules give one; results stored before they broke ties may have more."""
    best_line: Quote | None = None
    ballot: Ballot | None = None


class Snacks(Model, kind="snacks"):
    players: list[Words]
    ballot: Ballot


class Entered(Model, kind="entered"):
    who: Who
    klass: Class
    alignment: Alignment
    hp: int


class Attempted(Model, kind="attempted"):
    attempt: Attempt
    room: int | None
    peril: Peril
    """The hazard's peril, or that of whatever else killed the character."""
    hp: int
    max_hp: int
    level: int
    levelled: int
    drunk: bool
    """Whether the character will be drunk in the next room."""
    quip: Narrated | None
    """The narrator's closing line, if there was anything to remark on."""
    remark: Remark | None = None
    unrolled: list[Pick] = []
    """Picks that people wrote lines for, in tests that turned out not to be needed."""
    klass: Class
    live: bool = False
    """The stage showed it in full as it happened, so it can be cut short afterwards. The table sets this."""


class Changed(Model, kind="changed"):
    """What a player chose for a level won or lost, or for a hazard's mark: a trait or a new power."""

    who: Who
    change: TraitChange | None = None
    power: str | None = None


class PickMoved(Model, kind="pick-moved"):
    """A pick that was left ahead has given way, because the character's owner took that trait."""

    who: Who
    picker: int
    player: Words
    old: Trait
    new: Trait


class Touched(Model):
    who: Who
    dice: list[int] = []
    amount: int = 0
    """The hit points won or lost."""


class Cast(Model, kind="cast"):
    who: Who
    power: str
    line: Words | None
    flourish: Narrated | None = None
    touched: list[Touched] = []
    next_room: bool = False
    cancels: str | None = None
    pickers: dict[Role, Words] = {}
    item: Words | None = None
    peril: Peril | None = None
    killed: bool = False
    in_the_air: bool = False
    """A Rocket that is waiting on a Do-Over. `Landed` tells the rest."""


class Landed(Model, kind="landed"):
    hit: Touched
    peril: Peril
    rerolled: bool
    killed: bool


class Salved(Model, kind="salved"):
    who: Who
    peril: Peril


class Guarded(Model, kind="guarded"):
    zombie: Who
    ward: Who


class Engraved(Model, kind="engraved"):
    who: Who
    epitaph: Words
    grave: int
    stone: Grave
    """The grave, from which the gravestone is drawn."""


class Found(Model, kind="found"):
    won: list[Words]
    abandoned: list[Words]


class Offered(Model, kind="offered"):
    who: Who
    shares: list[Share]
    line: Words | None


class Bickered(Model, kind="bickered"):
    who: Who
    line: Words | None


class Staked(Model, kind="staked"):
    """A player's answer to a bicker."""

    who: Who
    stake: Literal["claim", "bow-out", "share", "raise"]
    hazard: str | None = None
    """What a claimant has chosen to face."""


class Shared(Model, kind="shared"):
    shares: list[Share]
    winner: Who | None = None


class TreasureLost(Model, kind="treasure-lost"):
    items: list[Words]
    why: Literal["unwon", "unclaimed", "hole"]


class Named(Model, kind="named"):
    who: Who
    old: Words
    new: Words


class Joined(Model, kind="joined"):
    player: Words
    bot: bool = False


class Left(Model, kind="left"):
    player: Words
    kicked: bool


class Hosting(Model, kind="hosting"):
    player: Words


class Replaced(Model, kind="replaced"):
    old: Words
    new: Words


class LastRoom(Model, kind="last-room"):
    number: int


Event = (
    Gathered
    | Banked
    | RoomOpened
    | BickerOpened
    | Ended
    | Snacks
    | Entered
    | Attempted
    | Changed
    | PickMoved
    | Cast
    | Landed
    | Salved
    | Guarded
    | Engraved
    | Found
    | Offered
    | Bickered
    | Staked
    | Shared
    | TreasureLost
    | Named
    | Joined
    | Left
    | Hosting
    | Replaced
    | LastRoom
)
