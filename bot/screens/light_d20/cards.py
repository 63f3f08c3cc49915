"""The table's card: the party between fights, and the turn tracker during one.

Each turn starts a new card, since only a new message can ping, and its buttons stay under the thumb.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.rules.light_d20 import events
from bot.rules.light_d20.state import Creature, Fight, Hero
from bot.rules.light_d20.terms import Class
from bot.screens.layout import Block, Button, Colour, Screen, Style, action, rows, screen
from bot.screens.light_d20.parts import SHEET, menu, named, vitals
from bot.screens.present import card, tell
from bot.screens.text import bold, count, dotted, plain, small
from bot.tables.light_d20.events import Opened
from bot.tables.light_d20.table import LightTable

_MOST_BUTTONS = 5


def _line(creature: Creature) -> str:
    return f"{named(creature)} {vitals(creature)}"


def _party(table: LightTable) -> Screen:
    game = table.game
    heroes = (
        f"{_line(hero)}\n"
        + small(dotted(f"Level {hero.level} {hero.klass}", plain(table.player_of(hero).name)))
        for hero in game.heroes
    )
    start = Button("Start the fight", action("d20-start", table.token), "⚔️", Style.DANGER)
    return screen(
        Colour.GOLD,
        "## Light d20",
        f"Referee: {bold(table.referee.name)}",
        *heroes,
        None if game.heroes else "Press Join to roll up a character.",
        "### Foes" if game.foes else small("The referee adds foes with `/light-d20 fight foe`."),
        *map(_line, game.foes),
        *rows(
            [
                Button("Join", action("d20-join", table.token), style=Style.PRIMARY),
                SHEET,
                start if game.foes else None,
            ]
        ),
    )


def _aimed(key: str, verb: str, emoji: str, targets: Sequence[Creature], style: Style) -> list[Block | None]:
    """One tap where the targets fit a row, and a menu where they don't."""
    if len(targets) > _MOST_BUTTONS:
        return [menu(key, f"{emoji} {verb or 'Attack'}…", targets)]
    buttons = (Button(f"{verb} {t.label}".strip(), action(key, t.id), emoji, style) for t in targets)
    return [*rows(buttons)]


def _controls(table: LightTable, fight: Fight, acting: Creature) -> Iterator[Block | None]:
    game, hero = table.game, acting if isinstance(acting, Hero) else None
    do = partial(action, "d20-act", table.token, game.beat)
    enemies: Sequence[Creature] = game.foes if hero else game.heroes
    targets = [each for each in enemies if not each.beaten]
    if hero and not hero.wielded:
        yield small("No weapon in hand: `/light-d20 gear weapon` adds one.")
    else:
        yield from _aimed(do("attack"), "", "⚔️", targets, Style.PRIMARY)
    if hero and len(hero.wielded) > 1:
        yield menu(do("both"), "Attack with both weapons…", targets)
    if hero and hero.wielded and hero.has_gifts(Class.THIEF):
        yield menu(do("unawares"), "Attack someone unawares…", targets)
    magic = None
    if hero and not fight.attacks:
        yield from _aimed(do("stabilise"), "Stabilise", "🩹", game.dying, Style.SUCCESS)
        yield menu(do("spell"), "Cast a prepared spell…", (s for s in hero.book if s.id in hero.prepared))
        yield menu(do("scroll"), "Read a scroll…", hero.scrolls)
        ask = partial(action, "d20-ask", table.token, game.beat)
        if hero.has_gifts(Class.BARD) and hero.healing:
            magic = Button("Heal", ask("heal"), "💚")
        elif hero.has_gifts(Class.WIZARD) and hero.lore:
            magic = Button("Cast", ask("cast"), "✨")
    yield from rows([magic, Button("End turn", do("pass")), SHEET])


def _tracker(table: LightTable, fight: Fight) -> Screen:
    acting = table.game.creature(fight.turn)
    seat = table.player_of(acting)
    order = (
        f"{'▶️ ' * (place.id == acting.id)}`{place.initiative:>2}` {_line(table.game.creature(place.id))}"
        for place in fight.order
    )
    left = acting.attacks - fight.attacks if isinstance(acting, Hero) and acting.attacks > 1 else 0
    player = bold(seat.name) if seat.preferences.mute else f"<@{seat.user}>"
    shown = screen(
        Colour.BAD,
        f"## Round {fight.round}",
        *order,
        dotted(f"\n{player}, it is {named(acting)}'s turn", left and f"{count(left, 'attack')} left"),
        *_controls(table, fight, acting),
    )
    return replace(shown, pings=() if seat.preferences.mute else (seat.user,))


@card.register
def status(table: LightTable) -> Screen:
    return _tracker(table, table.game.fight) if table.game.fight else _party(table)


@tell.register
def _opened(event: Opened) -> Screen:
    return screen(Colour.GOLD, f"{bold(event.referee)} opened a table of Light d20.")


@tell.register
def _turn(event: events.TurnBegan) -> Screen:
    return screen(Colour.PLAIN, small(dotted(f"Round {event.round}", plain(event.who.label))))


@tell.register
def _regrouped(event: events.Regrouped) -> Screen:
    return screen(Colour.PLAIN, small("Between fights"))
