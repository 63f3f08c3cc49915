"""How each kind of duty is put to its player: its name, its question and its form."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import assert_never

from bot.rules.drowning.play import Ask
from bot.rules.refusal import Stale
from bot.screens.drowning.panel import character_pages
from bot.screens.drowning.public import lobby
from bot.screens.drowning.questions import (
    aftermath,
    forms,
    hand_and_direction,
    loot,
    magic_choices,
    picks_and_rolls,
)
from bot.screens.drowning.questions.question import Question
from bot.screens.layout import Block, Form


@dataclass(frozen=True, slots=True)
class DutyView:
    deed: str
    """What the player has to do, as in "waiting for Player 1 to pick traits"."""
    question: Callable[[Question], list[Block]]
    form: Callable[[Question], Form] | None = None
    """For an answer in the player's own words."""
    private_button: str | None = None
    """For what is done in private: the label of the stage's button that opens the panel."""
    unseen_button: str | None = None
    """The label of a button beside that one, which takes the suggestion without opening the panel."""


@cache
def view_of(ask: Ask) -> DutyView:
    """Each is made once, since every screen looks up several."""
    match ask:
        case Ask.START:
            return DutyView("start the game", lobby.start)
        case Ask.RESCUE:
            return DutyView("decide on a Do-Over", magic_choices.rescuing)
        case Ask.DEFLECT:
            return DutyView("decide on a Do-Over", magic_choices.deflecting)
        case Ask.ZOMBIE:
            return DutyView("decide on a zombie", magic_choices.raising)
        case Ask.WOUND:
            return DutyView("choose a wound to heal", magic_choices.salving)
        case Ask.SUCCESSOR:
            return DutyView("choose a new character", character_pages.succession)
        case Ask.CHARACTER:
            return DutyView(
                "make a character",
                character_pages.making,
                private_button="Make my character",
                unseen_button="Bring in the next hero",
            )
        case Ask.HAND:
            return DutyView("write rooms", hand_and_direction.review, private_button="Write my rooms")
        case Ask.REROLL:
            return DutyView("decide on a re-roll", picks_and_rolls.reroll, forms.reroll)
        case Ask.GUARD:
            return DutyView("give a zombie its orders", magic_choices.guarding)
        case Ask.SPLIT:
            return DutyView("answer the split", loot.split)
        case Ask.CLAIM:
            return DutyView("claim the treasure or bow out", loot.claim)
        case Ask.PARLEY:
            return DutyView("share, raise or bow out", loot.parley)
        case Ask.ALLOT:
            return DutyView("allot the treasure", loot.allot)
        case Ask.RAISE:
            return DutyView("raise a trait", aftermath.raised_trait)
        case Ask.LEVEL_UP:
            return DutyView("go up a level", aftermath.level_up)
        case Ask.LEVEL_DOWN:
            return DutyView("give up a trait", aftermath.level_down)
        case Ask.ROLL:
            return DutyView("roll", picks_and_rolls.roll)
        case Ask.PICK:
            return DutyView("pick traits", picks_and_rolls.pick, forms.pick)
        case Ask.DIRECTION:
            return DutyView("choose a direction", hand_and_direction.direction)
        case Ask.POSTIT:
            return DutyView(
                "choose the next room",
                hand_and_direction.postit,
                private_button="Choose the room",
                unseen_button="Play my gentlest room",
            )
        case Ask.EPITAPH:
            return DutyView("write an epitaph", aftermath.epitaph, forms.epitaph)
        case Ask.NAME:
            return DutyView("name a treasure", loot.name, forms.treasure_name)
        case Ask.SNACKS:
            return DutyView("vote on snacks", aftermath.snacks)
        case _:
            assert_never(ask)


def form_for(question: Question) -> Form:
    form = view_of(question.duty.ask).form
    if form is None:
        raise Stale("That takes no words.")
    return form(question)
