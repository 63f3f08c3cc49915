"""Opens Light d20's forms, and opens a refused one again with what was typed in it."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

import discord
from msgspec import structs

from bot.delivery.interactions import replies
from bot.rules.refusal import NotAllowed, Refusal, Stale
from bot.screens.layout import Button, Colour, Form, MenuField, Style, TextField, rows, screen
from bot.screens.routes import Route
from cogs.framework.cog import Cog, Handler, handles
from cogs.framework.inputs import all_filled, unsent_text
from cogs.framework.services import Services

C = TypeVar("C", bound="FormCog")
R = TypeVar("R", bound=Route)

_KEPT_SECONDS = 15 * 60


class _Refused(NamedTuple):
    route: Route
    values: dict[str, list[str]]
    at: float
    message: int | None
    """The private message that told of the refusal."""


def _holding(field: TextField | MenuField, values: list[str]) -> TextField | MenuField:
    if isinstance(field, TextField):
        return replace(field, value="".join(values))
    return replace(
        field, options=tuple(structs.replace(each, chosen=each.value in values) for each in field.options)
    )


class FormCog(Cog):
    """Remembers each user's last form, for a while, if it was refused."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._refused: dict[int, _Refused] = {}

    def _last_refused(self, user: int) -> _Refused | None:
        since = self.tables.now() - _KEPT_SECONDS
        self._refused = {key: each for key, each in self._refused.items() if each.at > since}
        return self._refused.get(user)

    async def open_form(self, interaction: discord.Interaction, form: Form) -> None:
        refused = self._last_refused(interaction.user.id)
        if refused and refused.route == form.route:
            typed = refused.values
            fields = (
                _holding(each, typed[each.name]) if each.name in typed else each for each in form.fields
            )
            form = replace(form, fields=tuple(fields))
        await replies.open_form(interaction, form)

    async def offer_again(
        self, interaction: discord.Interaction, route: Route, opener: Route, refusal: Refusal
    ) -> None:
        """Say why a form was refused, above a button that opens it. Discord answers no form with a form."""
        user = interaction.user.id
        again = Button("Try again", opener, "✏️", Style.PRIMARY)
        shown = screen(Colour.BAD, str(refusal), unsent_text(interaction), *rows([again]))
        earlier = self._last_refused(user)
        if earlier and interaction.message and interaction.message.id == earlier.message:
            message = await replies.show(interaction, shown)
        else:
            message = await replies.announce(interaction, shown, private=True)
        self._refused[user] = _Refused(route, all_filled(interaction), self.tables.now(), message)

    def forget_refused_form(self, user: int) -> None:
        self._refused.pop(user, None)


def handles_form(kind: type[R], opened_by: type[Route]) -> Callable[[Handler[C, [R]]], Handler[C, [R]]]:
    """Make a method a form's handler. `opened_by` is the route of its button, which has the same fields."""

    def declare(handler: Handler[C, [R]]) -> Handler[C, [R]]:
        @functools.wraps(handler)
        async def submitting(cog: C, interaction: discord.Interaction, route: R, /) -> None:
            try:
                await handler(cog, interaction, route)
            except (Stale, NotAllowed):
                raise  # Nothing that could be typed would help.
            except Refusal as refusal:
                await cog.offer_again(interaction, route, route.leading_to(opened_by), refusal)
            else:
                cog.forget_refused_form(interaction.user.id)

        return handles(kind)(submitting)

    return declare
