"""The routes of Light d20. A menu's value and a form's fields arrive beside the route."""

from enum import StrEnum
from typing import Literal

from bot.rules.light_d20.vocabulary import Class, Consequence
from bot.screens.routes import Route, TableRoute

# Joining.


class Join(TableRoute, prefix="d20-join"):
    pass


class ChooseClass(TableRoute, prefix="d20-class"):
    klass: Class


class JoinForm(TableRoute, prefix="d20-new"):
    klass: Class


# A turn.

Deed = Literal["attack", "both", "unawares", "stabilise", "pass"]


class Act(TableRoute, prefix="d20-act"):
    step: int
    deed: Deed
    target: int | None = None
    """None on a menu, which supplies it, and for a pass."""


class Stabilise(TableRoute, prefix="d20-aid"):
    """Stabilise a character outside a fight, where anyone may do so."""

    patient: int


class SpendHealth(TableRoute, prefix="d20-spend"):
    attempt: int
    total: int
    """What the roll came to when the button was drawn."""
    health: int


class OpenSpendForm(TableRoute, prefix="d20-pay"):
    attempt: int


class SpendForm(TableRoute, prefix="d20-paid"):
    attempt: int


class LendDie(TableRoute, prefix="d20-lend"):
    attempt: int


# A character's sheet, gear and magic.


class Sheet(Route, prefix="d20-sheet"):
    creature: int | None = None
    """None for the presser's own, or on a menu."""


class HeroRoute(TableRoute):
    hero: int


class LevelMenu(HeroRoute, prefix="d20-level"):
    level: int


class LearnMenu(HeroRoute, prefix="d20-learn"):
    pass


class RollMenu(HeroRoute, prefix="d20-roll"):
    pass


class OpenRenameForm(HeroRoute, prefix="d20-rename"):
    pass


class RenameForm(HeroRoute, prefix="d20-renamed"):
    pass


class PrepareMenu(HeroRoute, prefix="d20-prepare"):
    pass


Magic = Literal["spell", "elements", "summon", "copy", "inscribe", "heal", "enchant", "track", "convert"]


class OpenMagicForm(HeroRoute, prefix="d20-magic"):
    magic: Magic


class MagicForm(HeroRoute, prefix="d20-worked"):
    magic: Magic


class Gear(HeroRoute, prefix="d20-gear"):
    pass


class GearMenu(HeroRoute, prefix="d20-equip"):
    slot: Literal["main", "other", "armour", "loot"]


GearTask = Literal["weapon", "item", "drop"]


class OpenGearForm(HeroRoute, prefix="d20-pack"):
    task: GearTask


class GearForm(HeroRoute, prefix="d20-packed"):
    task: GearTask


# The referee.


class RefereeScreen(TableRoute, prefix="d20-referee"):
    pass


class StartFight(TableRoute, prefix="d20-start"):
    pass


RefereeDeed = Literal["end", "round", "undo", "hide", "reveal"]


class RefereeButton(TableRoute, prefix="d20-rule"):
    step: int
    deed: RefereeDeed


class RefereeMenu(TableRoute, prefix="d20-pick"):
    deed: Literal["dismiss", "lift", "bury"]


class Effect(StrEnum):
    """A consequence, or the saves that may come before one."""

    DAMAGE = Consequence.DAMAGE
    HEALING = Consequence.HEALING
    CONDITION = Consequence.CONDITION
    WORDS = Consequence.WORDS
    SAVES = "saves"


class OpenEffectForm(TableRoute, prefix="d20-effect"):
    effect: Effect
    cause: int | None = None
    """The spell or the called saves that this follows from, if any."""


class EffectForm(TableRoute, prefix="d20-dealt"):
    effect: Effect
    cause: int | None = None


class CloseSpell(TableRoute, prefix="d20-close"):
    spell: int
    how: Literal["finish", "return"]


Chore = Literal["rest", "award", "note", "correct", "spell"]


class OpenChoreForm(TableRoute, prefix="d20-chore"):
    chore: Chore


class ChoreForm(TableRoute, prefix="d20-done"):
    chore: Chore


# Saved foes.


class SavedFoes(TableRoute, prefix="d20-foes"):
    page: int = 0


class SavedFoe(TableRoute, prefix="d20-foe"):
    pass


FoeTask = Literal["new", "names", "edit", "stats"]


class OpenFoeForm(TableRoute, prefix="d20-foe-ask"):
    task: FoeTask
    foe: int = 0


class FoeForm(TableRoute, prefix="d20-foe-form"):
    task: FoeTask
    foe: int = 0


class AddFoes(TableRoute, prefix="d20-foe-add"):
    foe: int
    present: int
    """How many foes the table had when this was drawn, so that a double tap adds once."""
    count: int | None = None
    """How many to add. None on a menu, which supplies it."""


class FoeStyleMenu(TableRoute, prefix="d20-foe-style"):
    foe: int


class DeleteFoe(TableRoute, prefix="d20-foe-delete"):
    foe: int
    sure: bool = False


class RulesMenu(Route, prefix="d20-rules"):
    pass
