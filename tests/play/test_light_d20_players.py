"""What a Light d20 player can reach: joining, gear, the dead, changing rolls, and the shared commands."""

from bot.rules.light_d20.vocabulary import Condition, Shield
from tests.erasure import strike
from tests.light_table import Light, fields, ids, offers
from tests.server import labels, pinged, text, values


async def test_the_stats_that_are_shown_are_those_taken_and_looking_again_rolls_no_others(env):
    t = Light(env)
    await t.run(t.ann, "open")
    shown = await t.tap(t.bob, t.card, "d20-join")
    before = text(shown)
    assert text(await t.slash(t.bob, "light-d20 join")) == before
    await t.fill(t.bob, await t.tap(t.bob, shown, "d20-class thief"), name="Wren")
    assert all(f"{stat} **{score}**" in before for stat, score in (await t.creature("Wren")).stats.items())


async def test_the_join_form_gives_first_gear_and_hands_back_what_it_refuses(t):
    await t.gather("thief")

    async def join(**changes):
        form = await t.tap(t.cy, await t.tap(t.cy, t.card, "d20-join"), "d20-class fighter")
        assert "battleaxe" not in str(fields(form)["weapon"])
        return await t.fill(t.cy, form, **changes)

    assert "can't be blank" in text(await join(name=" "))
    assert "already has that name" in text(await join(name="THIEF"))
    await join(name="*Zed* @everyone", weapon_name="Frying pan", other="small", armour=3)
    hero = (await t.game()).heroes[-1]
    assert ([each.label for each in hero.held], hero.shield, hero.armour) == (["Frying pan"], Shield.SMALL, 3)
    assert "\\*Zed\\* @\u200beveryone" in text(t.card)
    assert "already have" in text(await t.tap(t.cy, t.card, "d20-join"))


async def test_wielding_changes_one_hand_keeps_the_rest_and_says_so(t):
    await t.gather("fighter")
    assert "wields Blade and a small shield." in await t.run(t.bob, "gear wield", shield="small")
    await t.run(t.bob, "gear weapon", name="Axe", size="light")
    assert "Axe and a small shield, and puts away Blade" in await t.run(t.bob, "gear wield", weapon="axe")
    assert "puts away a small shield" in await t.run(t.bob, "gear wield", second="blade")
    assert "**Pack** small shield" in await t.run(t.bob, "gear wield")
    await t.run(t.bob, "gear weapon", name="Axe", size="light")
    assert "wields Axe and Axe" in await t.run(t.bob, "gear wield", weapon="axe", second="axe")


async def test_the_gear_page(t):
    await t.gather("fighter", "thief")
    page = await t.tap(t.bob, await t.tap(t.bob, t.card, "d20-sheet"), "d20-gear")
    await t.fill(t.bob, await t.tap(t.bob, page, "d20-pack weapon"), weapon="dagger")
    await t.fill(t.bob, await t.tap(t.bob, page, "d20-pack item"), name="Rope", weight=2)
    blade, dagger, rope = (await t.creature("Fighter")).belongings
    for slot, value, held in [
        ("other", dagger.id, ["Blade", "dagger"]),
        ("main", "empty", ["dagger"]),
        ("other", "large", ["dagger"]),
        ("main", blade.id, ["Blade"]),
        ("other", "empty", ["Blade"]),
        ("armour", 4, ["Blade"]),
    ]:
        await t.choose(t.bob, page, f":{slot}", value)
        assert [each.label for each in (await t.creature("Fighter")).held] == held
    thief = await t.creature("Thief")
    await t.fill(t.bob, await t.tap(t.bob, page, "d20-pack drop"), thing=rope.id, to=thief.id)
    await t.fill(t.bob, await t.tap(t.bob, page, "d20-pack drop"), thing=dagger.id, to="ground")
    assert "load 6/12" in text(page) and (await t.creature("Thief")).items == [rope]


async def test_the_dead_give_nothing_and_their_gear_outlasts_a_new_character(t):
    await t.gather("fighter", "thief")
    await t.run(t.ann, "referee award", money=30, who="Fighter")
    await t.correct("Fighter", "health", -10)
    assert "while dead" in await t.run(t.bob, "gear drop", thing="Blade", to="Thief")
    stats = await t.suggested(t.bob, await t.tap(t.bob, t.card, "d20-sheet"))
    assert "stays on the body" in text(stats)
    await t.fill(t.bob, await t.suggested(t.bob, stats), name="Heir")
    assert "gear on Fighter" in text(t.card) and "Blade" in await t.run(t.cy, "sheet", who="Fighter")
    page = await t.tap(t.bob, await t.tap(t.bob, t.card, "d20-sheet"), "d20-gear")
    await t.choose(t.bob, page, ":loot", values(page, ":loot")[0])
    assert (await t.creature("Heir")).money == 30
    screen = await t.referee()
    await t.choose(t.ann, screen, ":bury", values(screen, ":bury")[0])
    assert "is buried" in t.story and "gear on" not in text(t.card)


async def test_the_sheet_rolls_levels_learns_prepares_and_casts(t):
    await t.gather("wizard", "thief")
    await t.rule("d20-chore award", level="yes")
    wizard = await t.creature("Wizard")
    await t.rule("d20-chore spell", who=wizard.id, name="Sleep", book="yes")
    sheet = await t.tap(t.bob, t.card, "d20-sheet")
    await t.choose(t.bob, sheet, "d20-learn", "Fire")
    await t.choose(t.bob, sheet, "d20-level", "Charm")
    assert "Magic points 4/4" in text(sheet) and values(sheet, "d20-learn") == ["Earth", "Air", "Water"]
    await t.choose(t.bob, sheet, "d20-prepare", values(sheet, "d20-prepare")[0])
    aim = await t.press(t.bob, sheet, "Cast Sleep")
    assert "casts **Sleep** (level 1), aimed at Wizard and Thief" in await t.told(
        t.fill(t.bob, aim, who="party")
    )
    sheet = await t.tap(t.cy, t.card, "d20-sheet")
    for roll in values(sheet, "d20-roll"):
        await t.choose(t.cy, sheet, "d20-roll", roll)
        assert (await t.game()).attempts[-1].what == roll.partition(":")[0]
    await t.choose(t.cy, sheet, "d20-sheet", wizard.id)
    assert "level 2 wizard" in text(sheet) and ids(sheet) == ["d20-sheet"]


async def test_spend_and_lend_name_their_cost_and_go_when_they_expire(t):
    await t.gather("barbarian", "bard")
    await t.fight("Barbarian", dexterity=18)
    t.dice.queue += [9]
    await t.suggested(t.bob, t.card)
    assert offers(t.card) == [
        "Spend 5 health to hit",
        "Lend Barbarian a d6: 1 magic, next action",
    ]
    assert "Only a bard" in text(await t.tap(t.bob, t.card, "d20-lend"))
    assert "its own player" in text(await t.tap(t.cy, t.card, "d20-spend"))
    old = await t.slash(t.bob, "turn")
    t.dice.queue += [2]
    await t.tap(t.cy, t.card, "d20-lend")
    assert "already been changed" in text(await t.tap(t.bob, old, "d20-spend"))
    t.dice.queue += [6]
    await t.tap(t.bob, t.card, "d20-spend")
    assert offers(t.card) == ["Spend 1 health per +1 damage"]
    await t.fill(t.bob, await t.tap(t.bob, t.card, "d20-pay"), health=2)
    await t.fill(t.bob, await t.tap(t.bob, t.card, "d20-pay"), on="critical")
    assert (await t.creature("Ogre")).health == 60 - 6 - 2 - 12
    assert (await t.creature("Barbarian")).health == 12 - 3 - 2 - 8
    await t.until("Barbarian")
    assert not [each for each in t.public if offers(each)]


async def test_health_is_spent_by_command_on_the_d20_and_then_on_the_damage(t):
    await t.gather("barbarian")
    await t.fight("Barbarian", dexterity=18)
    t.dice.queue += [9]
    await t.suggested(t.bob, t.card)
    t.dice.queue += [6]
    await t.run(t.bob, "spend", health=5)
    await t.run(t.bob, "spend", health=2, on="damage")
    assert (await t.creature("Ogre")).health == 60 - 6 - 2
    assert (await t.creature("Barbarian")).health == 12 - 5 - 2


async def test_a_barbarian_buys_the_first_turn(t):
    await t.gather("barbarian")
    t.dice.queue += [5, 9]
    await t.fight("Ogre")
    form = await t.tap(t.bob, t.card, "d20-pay")
    assert "4 goes before **Ogre**" in str(form.modal)
    await t.fill(t.bob, form, health=4)
    assert t.awaited is t.bob and not offers(t.card)


async def test_two_weapons_strike_two_foes_from_the_card_or_by_command(t):
    await t.gather("thief")
    await t.run(t.bob, "gear wield", shield="parrying dagger")
    await t.fight("Thief", count=6)
    await t.choose(t.bob, t.card, ":both", (await t.creature("Ogre 1")).id)
    assert t.awaited is t.bob
    second = await t.told(t.choose(t.bob, t.card, ":attack", (await t.creature("Ogre 6")).id))
    assert "attacks **Ogre 6** with parrying dagger" in second and t.awaited is t.ann
    await t.until("Thief")
    both = await t.run(t.bob, "fight attack", target="Ogre 2", second="Ogre 3")
    assert "**Ogre 2** with Blade" in both and "**Ogre 3** with parrying dagger" in both
    await t.until("Thief")
    t.dice.queue += [19]
    assert "1 sneak" in await t.told(t.choose(t.bob, t.card, ":unawares", (await t.creature("Ogre 4")).id))


async def test_an_unarmed_character_and_a_bard_have_their_next_steps_on_the_card(t):
    await t.gather("bard")
    await t.run(t.cy, "join", name="Fist", **{"class": "fighter"})
    await t.fight("Fist")
    await t.fill(t.cy, await t.tap(t.cy, await t.suggested(t.cy, t.card), "d20-pack weapon"))
    assert "Ogre" in labels(t.card)
    await t.correct("Fist", "health", 3)
    await t.until("Bard")
    assert "by 9, to 12" in await t.told(t.fill(t.bob, await t.tap(t.bob, t.card, "d20-magic heal")))
    await t.until("Bard")
    await t.fill(t.bob, await t.tap(t.bob, t.card, "d20-magic enchant"), who=(await t.creature("Ogre")).id)
    assert t.awaited is t.ann and "enchantment" in text(t.card)


async def test_bleeding_outside_a_fight_puts_stabilising_on_the_card(t):
    await t.gather("fighter", "thief")
    await t.correct("Fighter", "health", 0)
    assert "Only the referee" in text(await t.tap(t.cy, t.card, "d20-rule round"))
    await t.tap(t.ann, t.card, "d20-rule round")
    assert (await t.creature("Fighter")).bleeding == 2 and t.awaited is t.cy
    await t.suggested(t.cy, t.card)
    assert (await t.creature("Fighter")).condition is Condition.STABLE


async def test_turn_and_sheet(env, t):
    await t.gather("fighter", "thief")
    await t.fight("Fighter")
    elsewhere = Light(env, like=t, handle=t.guild.create_text_channel("chat"))
    assert "Light d20: take a turn" in text(await elsewhere.turn(t.bob))
    assert "nothing right now" in text(await elsewhere.turn(t.cy))
    assert "attacks" in await t.told(t.suggested(t.bob, await t.turn(t.bob)))
    assert "level 1 fighter" in text(await t.slash(t.bob, "sheet"))
    assert "level 1 thief" in text(await t.slash(t.bob, "sheet", player=t.cy))
    assert "referee's screen" in text(await t.slash(t.ann, "sheet"))
    assert "no character" in text(await t.slash(t.bob, "sheet", player=t.ivy))


async def test_players_speak_as_their_characters_and_the_referee_as_anyone(t):
    await t.gather("fighter")
    assert "**Fighter**\n> Stand back" in await t.told(t.slash(t.bob, "say", text="Stand back [[1d4]]"))
    said = await t.slash(t.ann, "say", text=f"Halt, <@{t.bob.id}>", **{"as": "Old Tom"})
    assert "**Old Tom** (the referee)" in text(said) and not pinged(said)
    assert "Only the referee" in text(await t.slash(t.bob, "say", text="Hm", **{"as": "Old Tom"}))
    assert "no seat" in text(await t.slash(t.ivy, "say", text="Hm"))
    await strike(t, t.ann, "Old Tom")
    assert "Old Tom" not in t.story


async def test_a_character_whose_name_was_struck_is_renamed_by_whoever_plays_it(t):
    await t.gather("fighter", "thief")
    assert "Rename" not in labels(await t.slash(t.bob, "sheet"))
    await strike(t, t.ann, "Fighter")
    assert "Rename" not in labels(await t.slash(t.cy, "sheet", player=t.bob))
    sheet = await t.slash(t.bob, "sheet")
    taken = await t.fill(t.bob, await t.tap(t.bob, sheet, "d20-rename"), name="thief")
    assert "already has that name" in text(taken)
    renamed = await t.fill(t.bob, await t.tap(t.bob, sheet, "d20-rename"), name="Bruna")
    assert "Bruna, level 1 fighter" in text(renamed) and "Rename" not in labels(renamed)
    assert "**Bruna** has a name again" in t.story


async def test_undo_takes_back_one_move_and_its_dice_fall_the_same_again(t):
    await t.gather("fighter")
    await t.fight("Fighter", dexterity=0)
    before = (await t.game()).deep_copy()
    await t.suggested(t.bob, t.card)
    after = (await t.game()).deep_copy()
    old = await t.turn(t.ann)
    assert "Only the referee" in text(await t.slash(t.bob, "table undo"))
    assert "attacks" in await t.tale()
    assert "undone the last move, by **Bob**" in await t.told(t.slash(t.ann, "table undo"))
    assert "attacks" not in await t.tale()
    assert "attacks" not in t.story and t.story.count("has been undone") == 1
    assert await t.game() == before and t.awaited is t.bob
    assert "before an undo" in text(await t.suggested(t.ann, old))
    assert "nothing to undo" in text(await t.slash(t.ann, "table undo"))
    await t.suggested(t.bob, t.card)
    assert await t.game() == after
    await t.tap(t.ann, await t.referee(), "d20-rule undo")
    assert await t.game() == before
    await t.suggested(t.bob, t.card)
    await t.run(t.cy, "join", name="Late", **{"class": "bard"})
    await t.accept(t.ann)
    assert "nothing to undo" in text(await t.slash(t.ann, "table undo"))


async def test_the_referee_moves_for_a_player_who_is_away_until_they_are_back(env, t):
    await t.gather("fighter")
    await t.fight("Fighter")
    assert "away at 1 table" in text(await t.slash(t.bob, "away", days=2))
    assert t.awaited is t.ann
    await env.advance_time(24 * 3600)
    assert not any(t.bob.id in pinged(each) for each in t.public if "⏰" in text(each))
    await env.advance_time(24 * 3600 + 1)
    assert t.awaited is t.bob and "**Bob** is back" in t.story
    await t.slash(t.bob, "away", days=2)
    await t.suggested(t.bob, t.card)
    assert not (await t.table()).is_away(t.bob.id)


async def test_rules_answers_for_this_game_first(t):
    await t.gather("thief")
    [first, *_] = await t.bob.autocomplete(t.handle, "rules", "topic", "sneak")
    page = await t.slash(t.bob, "rules", topic=first["value"])
    assert "must beat" in text(page)
    await t.choose(t.bob, page, "d20-rules", values(page, "d20-rules")[0])
    assert text(page) == text(await t.slash(t.bob, "rules"))
    assert "helpful trait" in text(await t.slash(t.bob, "rules", topic="Mysterious")).lower()
