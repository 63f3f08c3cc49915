"""Forms, and a second look before what is final."""

from bot.rules.light_d20.state import Hero
from bot.rules.light_d20.terms import NAME_LENGTH, TEXT_LENGTH, Class
from bot.screens.layout import Blank, Button, Colour, Form, Menu, Option, Screen, Style, action, rows, screen
from bot.screens.light_d20.parts import option
from bot.tables.light_d20.table import LightTable

_CLASSES = {
    Class.FIGHTER: "Any armour, and the surest blows",
    Class.THIEF: "Sneaks, picks locks, and strikes the unwary",
    Class.BARBARIAN: "No armour, the battleaxe, and a last stand",
    Class.BARD: "Heals, enchants, and helps others' rolls",
    Class.WIZARD: "Elements, spells, scrolls and demons",
}


def joining(table: LightTable) -> Form:
    classes = tuple(Option(klass.capitalize(), klass, hint) for klass, hint in _CLASSES.items())
    fields = Blank("name", "Name", NAME_LENGTH), Menu("klass", "Class", classes)
    return Form(action("d20-joined", table.token), "Roll up a character", fields)


def healing(table: LightTable, bard: Hero) -> Form:
    worst_first = sorted(table.game.heroes, key=lambda hero: hero.health - hero.full_health)
    fields = (
        Menu("patient", "Who", tuple(map(option, worst_first))),
        Blank("amount", f"How much, of your {bard.healing}", 3, hint="Blank for as much as they need"),
    )
    return Form(action("d20-heal", table.token, table.game.beat), "Heal", fields)


def casting(table: LightTable, wizard: Hero) -> Form:
    fields = (
        Menu(
            "element",
            "Element",
            tuple(Option(each, each, chosen=each == wizard.lore[0]) for each in wizard.lore),
        ),
        Blank("points", f"Magic points, of your {wizard.magic}", 2, str(min(1, wizard.magic))),
        Blank("text", "What you want to happen", TEXT_LENGTH),
    )
    return Form(action("d20-cast", table.token, table.game.beat), "Elemental mastery", fields)


def leaving(table: LightTable) -> Screen:
    button = Button("Leave", action("d20-leave", table.token), style=Style.DANGER)
    cost = "Your character goes with you. If you are the referee, whoever has sat longest takes over."
    return screen(Colour.BAD, "### Leave the table?", cost, *rows([button]))


def ending(table: LightTable) -> Screen:
    button = Button("End the table", action("d20-end", table.token), style=Style.DANGER)
    return screen(Colour.BAD, "### End the table?", "Every sheet here is lost for good.", *rows([button]))
