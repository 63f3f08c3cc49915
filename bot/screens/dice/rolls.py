"""Rolls, secret rolls and odds."""

from bot.dice import DiceError
from bot.dice.formatting import DISCORD
from bot.dice.plan import Plan
from bot.dice.probability import summary
from bot.dice.probability.summary import Summary
from bot.records.rolls import Request, RolledRequest, retry_choices
from bot.screens.dice.guide import GUIDE
from bot.screens.dice.routes import LookAtSecret, RetryChosenDice, RetryRoll, Reveal, RollAgain, ShowSecret
from bot.screens.layout import (
    MOST_TEXT,
    Block,
    Button,
    Colour,
    Menu,
    Option,
    PersonMenu,
    Picture,
    Screen,
    notification,
    rows,
    screen,
)
from bot.screens.markdown import lines, plain, small, when
from bot.screens.pictures.chart import draw_chart
from bot.store.rolls import Retry, Secret
from bot.text import clip, length

_TEXT_CHART_WIDTH = 12
_MOST_LABEL = 80

FORCED_PRIVATE = (
    "Discord showed that only to you, so the roll is still secret. "
    "Ask a moderator for Use External Apps, or to add me to the server."
)


def _again(key: str, secret: bool, label: str = "Roll again", viewer: int | None = None) -> Button:
    return Button(label, RollAgain(key=key, secret="secret" if secret else None, viewer=viewer), "🎲")


def _controls(key: str, retries: list[Retry], secret: bool, first: Button | None = None) -> list[Block]:
    """A push or a re-roll for each roll whose game allows one, and Roll again."""
    buttons = [first]
    menus: list[Block] = []
    for retry in retries:
        which = f" (roll {retry.number})" if retries[-1].number > 1 else ""
        route = RetryRoll(roll=retry.id, number=retry.number, key=key, secret="secret" if secret else None)
        choices = retry_choices(retry)
        if "" in choices:
            buttons.append(Button(choices.pop("") + which, route, "🔁"))
        if choices:
            options = tuple(Option(label, choice) for choice, label in choices.items())
            prompt = f"Choose dice to re-roll{which}"
            menus.append(Menu(route.leading_to(RetryChosenDice), prompt, options))
    return [*rows([*buttons, _again(key, secret)]), *menus]


def public(text: str, key: str, retries: list[Retry]) -> Screen:
    return screen(Colour.PLAIN, text, *_controls(key, retries, secret=False))


def rolled(thrown: RolledRequest, by: str = "") -> Screen:
    """A public result. `by` names the roller, for a message above which Discord doesn't."""
    heading = small(by and f"{plain(by)} rolls")
    return public(lines(heading, thrown.shown), thrown.request.key, thrown.retries)


def question(
    error: DiceError, answers: list[Request], secret: bool = False, viewer: int | None = None
) -> Screen:
    """Why nothing was rolled, with a button for each text that the error offers."""
    buttons = []
    for answer in answers:
        label = "Roll with it as a comment" if answer.text == error.as_comment else answer.text
        buttons.append(_again(answer.key, secret, clip(label, _MOST_LABEL), viewer))
    return screen(Colour.DROP if answers else Colour.BAD, str(error), *rows(buttons))


def guide() -> Screen:
    return screen(Colour.WATER, GUIDE)


def private(text: str, id: int, key: str, retries: list[Retry], in_company: bool) -> Screen:
    """A secret's text and controls. `in_company` is whether there is anyone else here to show it to."""
    reveal = Button("Reveal", Reveal(secret=id, key=key), "👁️")
    menu = PersonMenu(ShowSecret(secret=id), "Show it to one person") if in_company else None
    return screen(Colour.MAGIC, text, *_controls(key, retries, secret=True, first=reveal), menu)


def hidden(thrown: RolledRequest, in_company: bool) -> Screen:
    text = lines(thrown.shown, small("Secret until you reveal it."))
    return private(text, thrown.id, thrown.request.key, thrown.retries, in_company)


def revealed(secret: Secret, key: str, retries: list[Retry], by: str) -> Screen:
    heading = small(f"{plain(by)} reveals a roll made {when(secret.at)}")
    return public(lines(heading, secret.shown), key, retries)


def no_longer_hidden(secret: Secret) -> Screen:
    """What the roller's private message becomes once the roll is revealed."""
    return screen(Colour.PLAIN, secret.shown, small("Revealed: everyone here can see it now."))


def shown_to(secret: int, by: str, viewer: int, is_push: bool = False) -> Screen:
    """A public note with a button that shows one person a secret roll. The bot can't whisper unasked."""
    look = Button("Look", LookAtSecret(secret=secret, viewer=viewer), "👁️")
    deed = "re-rolled" if is_push else "rolled"
    text = f"{plain(by)} {deed} in secret, and shows it only to <@{viewer}>."
    return notification(text, (viewer,), look)


def looked_at(secrets: list[Secret]) -> Screen:
    """A secret roll and its pushes. If they don't all fit, the latest are kept."""
    shown = [
        lines(small(f"<@{each.user}> rolled this in secret {when(each.at)}"), each.shown) for each in secrets
    ]
    while length(lines(*shown)) > MOST_TEXT:
        del shown[0]
    return screen(Colour.MAGIC, *shown)


def odds(plan: Plan, chances: Summary, picture: bool) -> Screen:
    bars = chances.bars
    top = max(bars, key=lambda bar: bar.chance)
    alt = (
        f"A bar chart of the totals. The longest bar is {top.totals}, at {summary.percentage(top.chance, 1)}."
    )
    chart = Picture("odds.png", alt, draw_chart, tuple(bars))
    shown = chart if picture else f"```\n{summary.text_chart(bars, _TEXT_CHART_WIDTH)}\n```"
    return screen(Colour.WATER, summary.sentences(plan, chances, DISCORD), shown)
