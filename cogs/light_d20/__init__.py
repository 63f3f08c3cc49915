"""`/light-d20`: one cog, put together from a part for each group of subcommands."""

from cogs.light_d20.bard import BardPart
from cogs.light_d20.base import ROOT
from cogs.light_d20.buttons import ButtonsPart
from cogs.light_d20.character import CharacterPart
from cogs.light_d20.fight import FightPart
from cogs.light_d20.gear import GearPart
from cogs.light_d20.referee import RefereePart
from cogs.light_d20.table import TablePart
from cogs.light_d20.wizard import WizardPart


class LightCog(TablePart, CharacterPart, GearPart, FightPart, ButtonsPart, BardPart, WizardPart, RefereePart):
    group = ROOT
