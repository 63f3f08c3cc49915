"""The private turn panel: the next thing that a player owes, and the pages that open from it."""

from collections.abc import Callable, Sequence

from bot.rules.drowning import rerolls, treasure, wounds
from bot.rules.drowning.content import LINE_LENGTH, TITLE_LENGTH
from bot.rules.drowning.play import Ask, Duty
from bot.rules.drowning.policy import player
from bot.rules.drowning.state import Phase, Seat
from bot.rules.drowning.terms import Trait
from bot.screens.drowning import challenges, loot, magic, parts, postits, sheets, waiting
from bot.screens.drowning.asking import Question
from bot.screens.layout import (
    Blank,
    Block,
    Button,
    Colour,
    Form,
    Menu,
    Option,
    Row,
    Screen,
    Style,
    action,
    box,
    rows,
)
from bot.screens.text import count, small
from bot.tables.drowning.table import DrowningTable


def _start(question: Question) -> list[Block]:
    seated = parts.names([seat.name for seat in question.game.seats])
    return ["### You are the host", f"Seated: {seated}.", *rows([question.button("ok", "Start")])]


_QUESTIONS: dict[Ask, Callable[[Question], list[Block]]] = {
    Ask.START: _start,
    Ask.CHARACTER: sheets.making,
    Ask.HAND: postits.review,
    Ask.REROLL: challenges.reroll,
    Ask.RESCUE: magic.rescuing,
    Ask.GUARD: magic.guarding,
    Ask.SPLIT: loot.split,
    Ask.CLAIM: loot.claim,
    Ask.PARLEY: loot.parley,
    Ask.ALLOT: loot.allot,
    Ask.RAISE: challenges.change,
    Ask.LEVEL_UP: challenges.change,
    Ask.LEVEL_DOWN: challenges.change,
    Ask.PICK: challenges.pick,
    Ask.DIRECTION: postits.direction,
    Ask.POSTIT: postits.postit,
    Ask.EPITAPH: challenges.epitaph,
    Ask.NAME: loot.name,
    Ask.SNACKS: challenges.snacks,
}


def question(table: DrowningTable, duty: Duty) -> Question:
    return Question(table, duty, player.suggest(table.game, duty).choice)


def next_duty(table: DrowningTable, seat: Seat) -> Duty | None:
    return None if table.paused == "host" else next(iter(table.owed(seat)), None)


def _footer(table: DrowningTable, seat: Seat, *first: Button) -> tuple[Row, ...]:
    if table.game.phase is Phase.LOBBY:
        return tuple(rows(first))
    return tuple(
        rows(
            [
                *first,
                parts.SHEET,
                parts.MAGIC if seat.character and seat.hero.powers else None,
                parts.HAND if seat.hand else None,
            ]
        )
    )


def _idle(table: DrowningTable, seat: Seat) -> list[Block]:
    game = table.game
    attempt = game.challenge.attempt(seat.id) if game.challenge and game.phase is Phase.PLAYING else None
    again = (
        Button("Play again", action("again", table.token, game.dungeon)) if game.phase is Phase.OVER else None
    )
    return [
        "### Nothing for you to do right now",
        challenges.so_far(game, attempt) if attempt else "",
        waiting.sentence(table),
        *rows([Button("Check again", "turn", "🔄"), again, *waiting.stand_ins(table, but=seat.id)]),
    ]


def turn(table: DrowningTable, seat: Seat, duty: Duty | None, notice: str = "") -> Screen:
    boxes = [box(Colour.PLAIN, notice)] if notice else []
    if duty is None:
        boxes.append(box(Colour.PLAIN, *_idle(table, seat)))
    else:
        more = len(table.owed(seat)) - 1
        queue = small(f"{count(more, 'more thing')} after this") if more else ""
        boxes.append(box(Colour.GOOD, *_QUESTIONS[duty.ask](question(table, duty)), queue))
        if duty.ask is Ask.PICK and duty.about == seat.id and (hint := magic.hint(table, seat)):
            boxes.append(box(Colour.MAGIC, *hint))
    return Screen(tuple(boxes), _footer(table, seat))


def page(table: DrowningTable, seat: Seat | None, blocks: Sequence[Block], notice: str = "") -> Screen:
    """Anything else that the panel shows. Its way back is blurple if the player is awaited."""
    shown = (*([box(Colour.PLAIN, notice)] if notice else []), box(Colour.WATER, *blocks))
    if seat is None:
        return Screen(shown)
    has_primary = any(b.style is Style.PRIMARY for row in blocks if isinstance(row, Row) for b in row.buttons)
    style = Style.PRIMARY if next_duty(table, seat) and not has_primary else Style.SECONDARY
    return Screen(shown, _footer(table, seat, Button("My turn", "turn", style=style)))


def form(asked: Question) -> Form:
    """The form in which a player adds their own words to an answer."""
    duty, sent = asked.duty, asked.action("answer")
    if duty.ask is Ask.EPITAPH:
        grave = wounds.grave_of(asked.game, duty.about)
        return Form(
            sent,
            "An epitaph",
            (Blank("text", f"Here lies {grave.who.name.text}", LINE_LENGTH, grave.epitaph.text),),
        )
    if duty.ask is Ask.NAME:
        item = treasure.owned(asked.seat, duty.about)
        return Form(sent, "Name your treasure", (Blank("text", "What is it?", TITLE_LENGTH, item.name.text),))
    if duty.ask is Ask.PICK:
        prompt = challenges.pick_prompt(asked)
        options = [
            Option(
                challenges.trait_label(asked, trait),
                trait,
                None,
                parts.emoji(trait),
                trait == asked.suggested,
            )
            for trait in map(Trait, duty.options)
        ]
    else:
        prompt = "Re-roll with what?"
        choices = [choice for choice in challenges.reroll_choices(asked) if choice != rerolls.KEEP]
        options = [Option(challenges.reroll_label(asked, c), c, chosen=c == choices[0]) for c in choices]
    line = Blank("text", "What happens?", LINE_LENGTH, hint="One line, for the story.", long=True)
    return Form(sent, "Tell it your way", (Menu("choice", prompt, tuple(options)), line))
