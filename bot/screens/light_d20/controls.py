"""The buttons and menus that the status card, the sheets and the referee's screen are made from."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import assert_never

from msgspec.structs import replace

from bot.rules.light_d20 import causes
from bot.rules.light_d20.combat import turns
from bot.rules.light_d20.d20_rolls import adjustment_offers
from bot.rules.light_d20.d20_rolls.stored_rolls import Attempt
from bot.rules.light_d20.magic import wizards
from bot.rules.light_d20.party import characters
from bot.rules.light_d20.state import Cause, Creature, Fight, Hero, PendingSpell
from bot.rules.light_d20.vocabulary import Class, Condition, Consequence, RollKind, SecondWeapon, Side, Stat
from bot.screens.layout import Block, Button, Menu, Option, Style, rows
from bot.screens.light_d20 import fragments, routes
from bot.screens.light_d20.routes import Effect
from bot.tables.light_d20.table import LightTable

_MOST_TARGET_BUTTONS = 5
_MOST_PATIENT_BUTTONS = 2
_MOST_OFFERS = 3
_EFFECT_EMOJI = {"damage": "💥", "healing": "💚", "condition": "🏷️", "saves": "🎲", "nothing": "💬"}


def first_is_primary(buttons: Sequence[Button]) -> list[Button]:
    return [replace(buttons[0], style=Style.PRIMARY), *buttons[1:]]


def choice_for(hero: Hero) -> str:
    """What a character's player has yet to choose, if anything."""
    if hero.condition is Condition.DEAD:
        return ""
    if hero.levels_due:
        return "choose a stat to raise"
    if characters.learnable(hero):
        return "choose an element" if hero.klass is Class.WIZARD else "choose some bard magic"
    return ""


def level_menu(table: LightTable, hero: Hero) -> Menu | None:
    if not hero.levels_due:
        return None
    route = routes.LevelMenu(token=table.token, hero=hero.id, level=hero.level)
    stats = (Option(f"{stat} {value}", stat) for stat, value in hero.stats.items())
    return fragments.menu(route, f"⬆️ Level {hero.level + 1}: raise a stat…", stats)


def learn_menu(table: LightTable, hero: Hero) -> Menu | None:
    options = (Option(lore.capitalize(), lore) for lore in characters.learnable(hero))
    prompt = "📖 Master an element…" if hero.klass is Class.WIZARD else "📖 Learn to…"
    return fragments.menu(routes.LearnMenu(token=table.token, hero=hero.id), prompt, options)


def _opens(table: LightTable, hero: Hero, magic: routes.Magic) -> routes.OpenMagicForm:
    return routes.OpenMagicForm(token=table.token, hero=hero.id, magic=magic)


def magic_buttons(table: LightTable, hero: Hero) -> list[Button]:
    """The magic that a character could use as this turn's action."""
    opens = partial(_opens, table, hero)
    buttons = []
    if hero.has_abilities(Class.WIZARD) and hero.lore:
        label = f"{hero.lore[0] if len(hero.lore) == 1 else 'Elemental'} magic"
        buttons.append(Button(label, opens("elements"), "✨"))
    if spells := wizards.castable(hero):
        label = f"Cast {spells[0].label}" if len(spells) == 1 else "Cast a spell"
        buttons.append(Button(label, opens("spell"), "📖"))
    if hero.has_abilities(Class.BARD) and hero.healing and characters.wounded(table.game):
        buttons.append(Button("Heal", opens("heal"), "💚"))
    if hero.has_abilities(Class.BARD) and hero.magic:
        buttons.append(Button("Enchant", opens("enchant"), "🎵"))
    return buttons


def rarer_magic_buttons(table: LightTable, hero: Hero) -> list[Button]:
    """The rest of a class's magic. What can't be used just now is greyed out."""
    may_act = turns.has_action(table.game, hero)
    at_leisure = hero.standing and not table.game.fight

    def button(label: str, magic: routes.Magic, emoji: str, is_possible: object) -> Button:
        return Button(label, _opens(table, hero, magic), emoji, disabled=not is_possible)

    if hero.has_abilities(Class.WIZARD):
        return [
            button("Summon", "summon", "👿", may_act),
            button("Copy a spell", "copy", "✒️", at_leisure and wizards.can_copy(hero)),
            button("Inscribe a scroll", "inscribe", "📜", at_leisure and wizards.inscribable(hero)),
        ]
    if hero.has_abilities(Class.BARD):
        return [
            button("Track", "track", "🐾", may_act and hero.magic),
            button(
                "Convert to healing", "convert", "🔄", hero.standing and hero.magic and hero.bonus(Stat.CHARM)
            ),
        ]
    return []


def _targets(table: LightTable, acting: Creature) -> list[Creature]:
    """The other side, starting with the likeliest target: one who stands, and is already being fought."""
    side = table.game.side(Side.FOES if isinstance(acting, Hero) else Side.PARTY)
    return sorted(
        side, key=lambda each: (not each.standing, each.id != acting.facing, each.facing != acting.id)
    )


def turn_controls(table: LightTable, fight: Fight, acting: Creature) -> Iterator[Block | None]:
    """All that a creature can do with its turn. The first button is the suggestion."""
    game = table.game
    hero = acting if isinstance(acting, Hero) else None

    def act(deed: routes.Deed, target: Creature | None = None) -> routes.Act:
        return routes.Act(token=table.token, step=game.step, deed=deed, target=target.id if target else None)

    free_hero = hero if not fight.attacks else None
    patients = sorted(game.dying, key=lambda each: each.bleeding) if free_hero else []
    targets = _targets(table, acting) if hero is None or hero.wielded else []
    in_buttons = targets if len(targets) <= _MOST_TARGET_BUTTONS else targets[:1]
    buttons = [
        Button(f"Stabilise {each.label}", act("stabilise", each), "🩹")
        for each in patients[:_MOST_PATIENT_BUTTONS]
    ]
    buttons += [Button(each.label, act("attack", each), "⚔️") for each in in_buttons]
    if hero and not hero.wielded:
        buttons.append(Button("Take a weapon", routes.Gear(token=table.token, hero=hero.id), "🎒"))
    if free_hero:
        buttons += magic_buttons(table, free_hero)
    is_disabled = any(status.stops_action for status in acting.statuses)
    buttons.insert(0 if is_disabled else len(buttons), Button("End turn", act("pass")))
    yield from rows(first_is_primary(buttons))

    options = [fragments.option(each) for each in targets]
    if len(patients) > _MOST_PATIENT_BUTTONS:
        yield fragments.menu(act("stabilise"), "🩹 Stabilise…", fragments.options(patients))
    if len(in_buttons) < len(targets):
        yield fragments.menu(act("attack"), "⚔️ Attack…", options)
    if hero and len(hero.wielded) > 1 and fight.second_weapon is SecondWeapon.UNUSED:
        yield fragments.menu(act("both"), "⚔️ Both weapons, starting with…", options)
    if hero and hero.has_abilities(Class.THIEF):
        yield fragments.menu(act("unawares"), "🗡️ Attack someone unawares…", options)
    if free_hero:
        yield learn_menu(table, free_hero)


def _cost_of_lending(table: LightTable, attempt: Attempt) -> str:
    game = table.game
    if not game.fight:
        return "1 magic"
    is_now = {turns.has_action(game, bard) for bard in adjustment_offers.lenders(game, attempt)}
    if len(is_now) > 1:
        return "1 magic, an action"
    return "1 magic, this turn" if is_now.pop() else "1 magic, next action"


def _offer_button(table: LightTable, offer: adjustment_offers.Offer) -> Button:
    token = table.token
    attempt = offer.attempt
    name = offer.hero.label
    barbarians = [hero for hero in table.game.heroes if hero.klass is Class.BARBARIAN]
    whose = f" ({name})" if len(barbarians) > 1 else ""
    match offer:
        case adjustment_offers.SpendToSucceed(health=health):
            route = routes.SpendHealth(
                token=token, attempt=attempt.id, total=attempt.roll.total, health=health
            )
            return Button(
                f"Spend {health} health to {'hit' if attempt.blow else 'succeed'}{whose}", route, "🩸"
            )
        case adjustment_offers.SpendAnyAmount():
            gain = "damage" if attempt.blow else "roll"
            if attempt.what is RollKind.INITIATIVE:
                gain = "initiative"
            return Button(
                f"Spend 1 health per +1 {gain}{whose}",
                routes.OpenSpendForm(token=token, attempt=attempt.id),
                "🩸",
            )
        case adjustment_offers.Lend():
            cost = _cost_of_lending(table, attempt)
            return Button(f"Lend {name} a d6: {cost}", routes.LendDie(token=token, attempt=attempt.id), "🎵")
        case _:
            assert_never(offer)


def lending_warning(table: LightTable, acting: Creature) -> str:
    """What a bard risks on their own turn. The button says so too, but a phone cuts its label short."""
    game = table.game
    lends = (each for each in adjustment_offers.current(game) if isinstance(each, adjustment_offers.Lend))
    may_lend = any(acting in adjustment_offers.lenders(game, each.attempt) for each in lends)
    return "Lending a d6 now takes this turn." if may_lend and turns.has_action(game, acting) else ""


def offer_buttons(table: LightTable) -> list[Button]:
    """What a barbarian or a bard can still do about the latest rolls, each with its cost."""
    return [
        _offer_button(table, offer) for offer in islice(adjustment_offers.current(table.game), _MOST_OFFERS)
    ]


def _effect_button(table: LightTable, effect: Effect, cause: Cause | None, label: str = "") -> Button:
    route = routes.OpenEffectForm(token=table.token, effect=effect, cause=cause.id if cause else None)
    return Button(label or effect.capitalize(), route, _EFFECT_EMOJI[effect])


def _anyone_is_hurt(table: LightTable) -> bool:
    return any(each.health < each.full_health and not each.defeated for each in table.game.creatures)


def effect_buttons(table: LightTable) -> list[Button | None]:
    """What the referee can do to a group, with no spell or earlier save behind it."""
    return [
        _effect_button(table, Effect.DAMAGE, None),
        _effect_button(table, Effect.HEALING, None) if _anyone_is_hurt(table) else None,
        _effect_button(table, Effect.CONDITION, None),
        _effect_button(table, Effect.SAVES, None),
    ]


def follow_up_buttons(table: LightTable, cause: Cause) -> list[Button]:
    """The damage and the condition that a cause's saves could still decide."""
    labels = {Consequence.DAMAGE: "Then damage", Consequence.CONDITION: "Then a condition"}
    return [
        _effect_button(table, Effect(each), cause, labels[each])
        for each in causes.follow_ups(table.game, cause)
    ]


def _likeliest(table: LightTable, spell: PendingSpell) -> Consequence:
    """What a spell probably does. One that is aimed only at friends is no attack."""
    targets = causes.targets(table.game, spell)
    is_friendly = targets and all(isinstance(each, Hero) for each in targets)
    if spell.likeliest is Consequence.DAMAGE and is_friendly and not spell.saves:
        is_hurt = any(each.health < each.full_health for each in targets)
        return Consequence.HEALING if is_hurt else Consequence.CONDITION
    return spell.likeliest


def spell_buttons(table: LightTable, spell: PendingSpell) -> list[Button]:
    """The referee's ways to resolve a spell. The first is the suggestion."""
    closes = partial(routes.CloseSpell, token=table.token, spell=spell.id)
    if spell.dealt:
        return first_is_primary(
            [Button("That's all", closes(how="finish")), *follow_up_buttons(table, spell)]
        )
    likeliest = _likeliest(table, spell)
    buttons = [
        _effect_button(table, Effect(each), spell, "Describe it" if each is Consequence.WORDS else "")
        for each in sorted(Consequence, key=lambda each: each is not likeliest)
        if each is not Consequence.HEALING or _anyone_is_hurt(table)
    ]
    buttons.append(_effect_button(table, Effect.SAVES, spell, "Saves first"))
    if spell.paid:
        buttons.append(Button("Give it back", closes(how="return"), "↩️"))
    return first_is_primary(buttons)


def round_button(table: LightTable) -> Button:
    return Button(
        "Let a round pass", routes.RefereeButton(token=table.token, step=table.game.step, deed="round"), "⏳"
    )
