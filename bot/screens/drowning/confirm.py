"""A second look before what is harsh and final."""

from bot.screens.layout import Button, Colour, Screen, Style, action, rows, screen
from bot.tables.drowning.table import DrowningTable


def _confirm(question: str, cost: str, button: Button) -> Screen:
    return screen(Colour.BAD, f"### {question}", cost, *rows([button, Button("No, carry on", "turn")]))


def leaving(table: DrowningTable) -> Screen:
    alone = len(table.game.humans) == 1
    cost = (
        "You are its last player, so it closes." if alone else "Your character goes, and your treasure stays."
    )
    return _confirm(
        "Leave the table?", cost, Button("Leave", action("leave", table.token), style=Style.DANGER)
    )


def ending(table: DrowningTable) -> Screen:
    button = Button("End the table", action("end", table.token), style=Style.DANGER)
    return _confirm("End the table?", "The game stops for everyone, and can't be taken up again.", button)


def last_room(table: DrowningTable, step: str) -> Button:
    style = Style.SECONDARY if step == "ask" else Style.DANGER
    return Button("Make this the last room", action("last-room", table.token, step), "🏁", style)


def shortening(table: DrowningTable) -> Screen:
    cost = "Unplayed post-its are put away. This room and its treasure are played out, then the awards."
    return _confirm("Make this the last room?", cost, last_room(table, "do"))
