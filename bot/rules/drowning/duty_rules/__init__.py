"""The rule for each kind of duty. `rule_for` is the only place where one is registered."""

from functools import cache
from typing import assert_never

from bot.rules.drowning.duty_rules import aftermath, challenges, loot, magic, next_room, setup, trait_changes
from bot.rules.drowning.duty_rules.base import DutyRule
from bot.rules.drowning.play import Ask
from bot.rules.drowning.state import Phase


@cache
def rule_for(ask: Ask) -> DutyRule:
    """Each is made once, since every move looks up many and none has any state."""
    match ask:
        case Ask.START:
            return setup.StartRule()
        case Ask.CHARACTER:
            return setup.CharacterRule()
        case Ask.SUCCESSOR:
            return setup.SuccessorRule()
        case Ask.HAND:
            return setup.HandRule()
        case Ask.PICK:
            return challenges.PickRule()
        case Ask.ROLL:
            return challenges.RollRule()
        case Ask.REROLL:
            return challenges.RerollRule()
        case Ask.RESCUE:
            return challenges.RescueRule()
        case Ask.RAISE | Ask.LEVEL_UP | Ask.LEVEL_DOWN:
            return trait_changes.PendingChoiceRule()
        case Ask.DEFLECT:
            return magic.DeflectRule()
        case Ask.ZOMBIE:
            return magic.ZombieRule()
        case Ask.WOUND:
            return magic.WoundRule()
        case Ask.SPLIT:
            return loot.SplitRule()
        case Ask.CLAIM:
            return loot.ClaimRule()
        case Ask.PARLEY:
            return loot.ParleyRule()
        case Ask.ALLOT:
            return loot.AllotRule()
        case Ask.NAME:
            return loot.NameRule()
        case Ask.DIRECTION:
            return next_room.DirectionRule()
        case Ask.POSTIT:
            return next_room.PostItRule()
        case Ask.EPITAPH:
            return aftermath.EpitaphRule()
        case Ask.GUARD:
            return aftermath.GuardRule()
        case Ask.SNACKS:
            return aftermath.SnacksRule()
        case _:
            assert_never(ask)


@cache
def rules_in(phase: Phase) -> tuple[DutyRule, ...]:
    """The rules that apply in a phase, each once, in the order in which their duties are listed."""
    distinct = {type(rule): rule for rule in map(rule_for, Ask)}
    in_phase = [rule for rule in distinct.values() if phase in rule.phases]
    return tuple(sorted(in_phase, key=lambda rule: rule.find_order))
