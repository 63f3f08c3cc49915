"""Buttons that answer a duty."""

from dataclasses import dataclass

from bot.rules.drowning.play import Duty
from bot.rules.drowning.state import Game, Seat
from bot.screens.layout import Button, Style, action
from bot.tables.drowning.table import DrowningTable


@dataclass(frozen=True, slots=True)
class Question:
    table: DrowningTable
    duty: Duty
    suggested: str

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def seat(self) -> Seat:
        return self.game.seat(self.duty.seat)

    def action(self, name: str, *args: object) -> str:
        return action(name, self.table.token, self.duty.key, *args)

    def button(
        self, choice: str, label: str, emoji: str | None = None, style: Style = Style.SECONDARY
    ) -> Button:
        """Blurple if it is the suggestion, and greyed if it is not open."""
        style = Style.PRIMARY if choice == self.suggested else style
        return Button(label, self.action("answer", choice), emoji, style, choice not in self.duty.options)

    def write(self, label: str) -> Button:
        """Opens the duty's form."""
        return Button(label, self.action("write"), "✍️")
