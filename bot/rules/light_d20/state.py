"""Everything that is saved about a game, and the numbers that follow from it."""

from collections.abc import Sequence

from bot.rules.light_d20.d20_rolls.stored_rolls import Attempt, Damage
from bot.rules.light_d20.vocabulary import (
    CLASS_RULES,
    DEATH,
    DISABLING_NAME,
    SHIELD_BONUS,
    AttackStyle,
    Class,
    Condition,
    Consequence,
    Look,
    Reach,
    RollKind,
    SecondWeapon,
    Shield,
    Side,
    Size,
    Stat,
    armour_limit,
    bonus_of,
)
from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.words import Words


class Who(Model):
    """A creature's name. Events carry one, so that they can be told after the creature has gone."""

    name: Words
    number: int = 0
    """Tells foes of one name apart."""
    secret: bool = False
    """Whether only the referee may see its numbers."""

    @property
    def label(self) -> str:
        return f"{self.name.text} {self.number}" if self.number else self.name.text


class Thing(Model):
    """Anything that is listed on a sheet."""

    id: int
    name: Words

    @property
    def label(self) -> str:
        return self.name.text


class Weapon(Thing):
    size: Size
    reach: Reach = Reach.MELEE


class OwnedShield(Thing):
    shield: Shield


class Item(Thing):
    weight: int


class Spell(Thing):
    level: int


class Status(Thing):
    """A condition that the referee has named, such as "asleep". What it does is for the referee to say."""

    rounds: int | None
    """How many are left, or None if it lasts until the referee ends it."""
    set_on: int | None = None
    """On whose turn it began. A round has passed each time that turn comes again."""
    disabling: bool | None = None
    """Whether the creature should lose its turns. None leaves that to be told from the name."""

    @property
    def stops_action(self) -> bool:
        return bool(DISABLING_NAME.search(self.label)) if self.disabling is None else self.disabling


class Creature(Who):
    id: int
    stats: dict[Stat, int]
    health: int
    full_health: int
    mind_damage: int = 0
    armour: int = 0
    statuses: list[Status] = []
    facing: int | None = None
    """Whom it last attacked hand to hand."""
    rolled: dict[str, int] = {}
    """How many dice it has rolled for each purpose."""

    @property
    def who(self) -> Who:
        return Who(name=self.name, number=self.number, secret=self.secret)

    def stat(self, stat: Stat) -> int:
        if stat not in self.stats:
            raise Refusal(f"That foe has no {stat} yet. The referee can set it with a correction.")
        return self.stats[stat]

    def bonus(self, stat: Stat) -> int:
        return bonus_of(self.stat(stat))

    @property
    def mind(self) -> int:
        return self.stat(Stat.INTELLIGENCE) - self.mind_damage

    @property
    def condition(self) -> Condition:
        if self.health <= 0:
            return Condition.DOWN
        return Condition.SENSELESS if self.mind_damage and self.mind <= 0 else Condition.UP

    @property
    def look(self) -> Look:
        if self.health <= 0:
            return Look.DOWN
        if self.health == self.full_health:
            return Look.UNHURT
        left = self.health / self.full_health
        if left > 0.75:
            return Look.SCRATCHED
        if left > 0.5:
            return Look.HURT
        return Look.BADLY_HURT if left > 0.25 else Look.NEARLY_DOWN

    @property
    def standing(self) -> bool:
        return self.condition in (Condition.UP, Condition.LAST_STAND)

    @property
    def defeated(self) -> bool:
        """Whether it can no longer be attacked. A character who is bleeding or senseless still can be."""
        return self.condition in (Condition.DOWN, Condition.DEAD)

    def has_abilities(self, klass: Class) -> bool:
        """Whether it has this class's abilities just now."""
        return False

    def shield_bonus(self, melee: bool) -> int:
        return 0

    def dodge(self, melee: bool = True) -> int:
        return max(0, self.stat(Stat.DEXTERITY) + self.shield_bonus(melee) - self.armour)


class FoeTemplate(Model):
    """A foe's numbers, from which any number of them can be made."""

    name: Words
    health: int
    stats: dict[Stat, int]
    attack: int
    damage: Damage
    armour: int = 0
    style: AttackStyle = AttackStyle.MELEE

    @property
    def dodge(self) -> int:
        return max(0, self.stats[Stat.DEXTERITY] - self.armour)


class Foe(Creature):
    secret: bool = True
    attack: int
    damage_dice: int
    damage_sides: int
    damage_bonus: int
    style: AttackStyle = AttackStyle.MELEE

    @property
    def damage(self) -> Damage:
        return Damage(self.damage_dice, self.damage_sides, self.damage_bonus)


class Hero(Creature):
    klass: Class
    level: int = 1
    levels_due: int = 0
    experience: int = 0
    money: int = 0
    weapons: list[Weapon] = []
    hands: list[int] = []
    """The ids of the weapons in hand, the main hand's first."""
    shields: list[OwnedShield] = []
    shield: Shield = Shield.NONE
    """The kind that is in hand."""
    items: list[Item] = []
    scrolls: list[Spell] = []
    notes: list[Thing] = []
    bleeding: int = 0
    """Rounds left to live."""
    fell_on: int | None = None
    """On whose turn the bleeding began. A round has passed each time that turn comes again."""
    bled_out: bool = False
    magic: int = 0
    healing: int = 0
    lore: list[str] = []
    """A bard's steps or a wizard's elements."""
    book: list[Spell] = []
    prepared: list[int] = []
    """The ids of spells in the book, once for each casting."""
    may_prepare: bool = True
    """No magic has been used and no fight begun since the last rest."""
    actions_owed: int = 0
    """Turns that a bard must give up for the dice that they have lent."""

    @property
    def armour_limit(self) -> int:
        return armour_limit(self.klass, self.level)

    def has_abilities(self, klass: Class) -> bool:
        return self.klass is klass and self.armour <= self.armour_limit

    @property
    def hampered(self) -> bool:
        """Whether too much armour has taken the class's abilities away."""
        return not self.has_abilities(self.klass)

    @property
    def condition(self) -> Condition:
        if self.bled_out or self.health <= DEATH:
            return Condition.DEAD
        if self.health <= 0 and not self.has_abilities(Class.BARBARIAN):
            return Condition.BLEEDING if self.bleeding else Condition.STABLE
        if self.mind_damage and self.mind <= 0:
            return Condition.SENSELESS
        return Condition.UP if self.health > 0 else Condition.LAST_STAND

    def shield_bonus(self, melee: bool) -> int:
        if self.shield is Shield.DAGGER:
            return SHIELD_BONUS[self.shield] if melee else 0
        return SHIELD_BONUS[self.shield] * (2 if self.has_abilities(Class.FIGHTER) else 1)

    @property
    def held(self) -> list[Weapon]:
        return [weapon for key in self.hands for weapon in self.weapons if weapon.id == key]

    @property
    def wielded(self) -> list[Weapon]:
        """What can strike: the weapons in hand, and a parrying dagger."""
        held = self.held
        if self.shield is Shield.DAGGER:
            held.append(Weapon(id=0, name=Words(text=Shield.DAGGER.value), size=Size.SMALL))
        return held

    @property
    def attacks(self) -> int:
        """How many a turn gives the main hand."""
        return self.level if self.condition is Condition.LAST_STAND else 1

    @property
    def load(self) -> int:
        return self.armour + len(self.weapons) + len(self.shields) + sum(item.weight for item in self.items)

    @property
    def daily_magic(self) -> int:
        return CLASS_RULES[self.klass].magic * self.level

    @property
    def daily_healing(self) -> int:
        return self.stat(Stat.CHARM) + self.level if self.klass is Class.BARD else 0

    @property
    def safe_scrolls(self) -> int:
        return self.level + 1 if self.klass in (Class.BARD, Class.WIZARD) else 1

    @property
    def belongings(self) -> list[Thing]:
        return [*self.weapons, *self.shields, *self.items, *self.scrolls]

    @property
    def sheet_entries(self) -> list[Thing]:
        return [*self.notes, *self.book, *self.belongings]


class Place(Model):
    """A creature's place in the order of turns."""

    id: int
    initiative: int
    roll_offs: list[int] = []


class Fight(Model):
    order: list[Place] = []
    round: int = 1
    turn: int = 0
    """The creature whose turn it is."""
    attacks: int = 0
    """How many it has made this turn."""
    second_weapon: SecondWeapon = SecondWeapon.UNUSED
    done: bool = False
    """Whether its turn is over."""

    def place_of(self, key: int) -> Place:
        return next(place for place in self.order if place.id == key)


class Save(Model):
    """How a save came out. It outlasts the `Attempt`, which is kept only while it can be changed."""

    attempt: int
    roller: int
    passed: bool


class Cause(Model):
    """Something whose consequences the referee has yet to deal, with the saves against it."""

    id: int
    targets: list[int]
    saves: list[Save] = []
    dealt: list[Consequence] = []


class Payment(Model):
    """What a spell cost its caster."""

    magic: int = 0
    scroll: Spell | None = None
    prepared: int | None = None
    """The id of the spell in the book."""


class PendingSpell(Cause):
    """A spell that has been cast, and waits for the referee to say what it does."""

    caster: int
    cast_by: Who
    """The caster's name, since the spell waits even if they go."""
    name: Words
    paid: Payment | None = None
    """None if it is not known or the caster has gone, so that the spell can't be given back."""
    likeliest: Consequence = Consequence.DAMAGE
    total: int | None = None
    """What was rolled for it, if anything."""
    intent: Words | None = None
    """What the caster wants to happen."""


class Game(Model):
    heroes: list[Hero] = []
    foes: list[Foe] = []
    bodies: list[Hero] = []
    """Dead characters whose players have made new ones, kept for what they carry."""
    fight: Fight | None = None
    attempts: list[Attempt] = []
    called_saves: Cause | None = None
    """Whatever the referee last called saves against, if it was no spell."""
    pending_spells: list[PendingSpell] = []
    secret_foes: bool = True
    award_due: bool = False
    """Whether a fight has been won and nothing given for it yet."""
    last_id: int = 0
    step: int = 0
    """Counts actions and turns, so that a button pressed twice acts once."""

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    @property
    def creatures(self) -> list[Creature]:
        return [*self.heroes, *self.foes]

    @property
    def causes(self) -> list[Cause]:
        return [*self.pending_spells, *filter(None, [self.called_saves])]

    def side(self, side: Side) -> list[Creature]:
        """Its members who can still be hurt or helped."""
        members: Sequence[Creature] = self.heroes if side is Side.PARTY else self.foes
        return [each for each in members if not each.defeated]

    def get(self, key: int | None) -> Creature | None:
        return next((each for each in self.creatures if each.id == key), None)

    def creature(self, key: int) -> Creature:
        if found := self.get(key):
            return found
        raise Refusal("That creature is no longer here.")

    def close_attempts(self, creature: Creature) -> None:
        """Let none of a creature's rolls be changed any more."""
        self.attempts = [each for each in self.attempts if each.roller != creature.id]

    def close_initiative(self) -> None:
        self.attempts = [each for each in self.attempts if each.what is not RollKind.INITIATIVE]

    @property
    def acting(self) -> Creature | None:
        return self.get(self.fight.turn) if self.fight else None

    @property
    def dying(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.condition is Condition.BLEEDING]
