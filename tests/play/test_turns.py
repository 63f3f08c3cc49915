"""Characters, cards, traits and treasure, through the panel."""

from bot.rules.drowning.content.vocabulary import Class
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.party import levels
from bot.rules.drowning.play import Ask
from bot.rules.drowning.state import Haul
from tests.server import (
    BUTTON,
    harmful_pick,
    labels,
    menu,
    parts,
    second_pick,
    text,
    values,
    walk,
)


async def test_a_character_can_be_changed_in_every_way_but_its_dice(c):
    panel = await c.start()
    await c.choose(c.ann, panel, "class", "elf")
    await c.choose(c.ann, panel, "gift", "cool")
    if "Turn evil" in labels(panel):
        await c.press(c.ann, panel, "Turn evil")
    await c.submit(c.ann, await c.press(c.ann, panel, "Rename"), name="Fyren")
    await c.press(c.ann, panel, "Choose magic")
    await c.choose(c.ann, panel, "power", "rocket")
    await c.press(c.ann, panel, "Done")
    await c.go(c.ann, panel)
    sheet = text(await c.slash(c.bob, "sheet", player=c.ann))
    for expected in ("Fyren", "Evil elf, level 0", "Cool\xa0**6**", "Magic Rocket"):
        assert expected in sheet


async def test_a_spare_is_rolled_from_the_sheet(c):
    await c.first_room()
    panel = await c.press(c.ann, await c.slash(c.ann, "sheet"), "Roll a spare")
    await c.choose(c.ann, panel, "class", "warrior")
    await c.press(c.ann, panel, "Keep as a spare")
    panel = await c.slash(c.ann, "sheet")
    assert "(warrior, " in text(panel)
    await c.choose(c.ann, panel, "sheet", values(panel, "sheet")[1])
    assert "Roll a spare" not in labels(panel)


async def test_a_postit_is_regrouped_restyled_and_rewritten_in_secret_and_then_played(c):
    panel = await c.go(c.ann, await c.start(cards=6))
    await c.choose(c.ann, panel, "edit", values(panel, "edit")[0])
    for slot in ("monster", "addon"):
        await c.choose(c.ann, panel, f":{slot}", "none")
    assert values(panel, ":monster")[1:] == values(panel, ":main")[1:]
    await c.choose(c.ann, panel, ":monster", values(panel, ":monster")[1])
    await c.choose(c.ann, panel, "restyle", "sand")
    form = await c.press(c.ann, panel, "Rewrite")
    await c.submit(c.ann, form, title="The Silo", scene="So much wheat.", monster="Rude Robots")
    assert "The Silo" in text(panel) and "The Silo" not in c.story
    await c.skip()
    assert "The Silo\nSo much wheat." in c.story and "Rude Robots −" in c.story


async def test_no_hand_ever_shows_in_public_or_to_another_player(c):
    await c.first_room(4)
    secret = [postit.title.text for postit in (await c.table()).game.seats[1].hand]
    seen = [await c.slash(c.ann, "table status"), await c.slash(c.ann, "sheet", player=c.bob)]
    seen += [await c.under_more(c.ann, c.card, "Hand"), *c.public]
    assert not [title for title in secret for message in seen if title in str(message.components)]
    own = await c.under_more(c.bob, c.card, "Hand")
    assert own.ephemeral and all(title in text(own) for title in secret)


async def test_trait_buttons_carry_emoji_values_and_at_the_last_pick_the_odds(c):
    await c.first_room()
    panel = await c.press(c.ann, await c.turn(c.ann), "More")
    strong = next(button for button in parts(panel, BUTTON) if button["label"].startswith("Strong"))
    assert strong["emoji"]["name"] == "💪" and strong["label"][-1].isdigit()
    await c.press(c.ann, panel, "Strong")
    second = await c.clear(c.bob, second_pick)
    assert not any(label.startswith("Strong") for label in labels(await c.press(c.bob, second, "More")))
    _, last = await c.until_asked(harmful_pick)
    assert "To pass: " in text(last) and text(last).count("%") == 3


async def test_a_line_of_story_is_shown_to_the_next_picker_and_told_with_the_roll(c):
    await c.first_room()
    form = await c.press(c.ann, await c.turn(c.ann), "Say how")
    await c.submit(c.ann, form, choice=["strong"], text="I can swim for ages")
    assert "I can swim for ages" in text(await c.clear(c.bob, second_pick))
    await c.play(room=2)
    [post] = [message for message in c.public if "I can swim for ages" in text(message)]
    assert "Strong" in text(post) and "or less" in text(post)


async def test_a_refused_form_gives_back_what_was_typed(c):
    await c.first_room()
    form = await c.press(c.ann, await c.turn(c.ann), "Say how")
    await c.go(c.ann, await c.turn(c.ann))
    assert "My best joke" in text(await c.submit(c.ann, form, choice=["strong"], text="My best joke"))


async def test_the_map_grows_with_each_room(c):
    await c.start(1)
    await c.play(room=2)
    alts = [
        part["description"] for message in c.public for part in walk(message.components) if "media" in part
    ]
    assert len(alts) >= 2 and len(alts[1]) > len(alts[0])


async def test_a_reroll_a_death_an_epitaph_and_a_replacement(c):
    await c.first_room()
    async with c.arranging() as game:
        hero = game.seats[0].hero
        hero.traits = dict.fromkeys(hero.traits, 1)
        hero.max_hp, hero.treasure, hero.powers = 1, [treasure.mint(game)], []
        game.open_challenge.attempts[0].hazard = "lava"
    _, panel = await c.until_asked(Ask.REROLL)
    form = await c.press(c.ann, panel, "Say how")
    await c.submit(
        c.ann, form, choice=[form.modal["components"][1]["component"]["options"][0]["value"]], text="Please"
    )
    _, panel = await c.until_asked(Ask.EPITAPH)
    await c.submit(c.ann, await c.press(c.ann, panel, "Write my own"), text="Not waving")
    assert "Please" in c.story and ", then " in c.story and "*Not waving*" in c.story
    await c.play(room=2)
    assert c.story.count("Ann brings") == 2


async def with_a_haul(c, items=2):
    await c.first_room(pace="play-by-post")
    async with c.arranging() as game:
        loot = [treasure.mint(game) for _ in range(items)]
        game.hauls.append(Haul(id=game.new_id(), items=loot, sharers=[seat.id for seat in game.seats]))
    return await c.turn(c.ann)


async def wealth(c):
    return [len(seat.hero.treasure) for seat in (await c.table()).game.seats]


async def test_a_counter_offer_is_built_item_by_item_accepted_and_named(c):
    panel = await c.under_more(c.ann, await with_a_haul(c, 3), "Counter-offer")
    await c.press(c.ann, panel, labels(panel)[2])
    await c.press(c.ann, panel, "The rest to me")
    await c.press(c.ann, panel, "Make this offer")
    for person in (c.bob, c.cy):
        await c.press(person, await c.turn(person), "Accept")
    assert await wealth(c) == [2, 0, 1]
    panel = await c.clear(c.cy, Ask.NAME)
    await c.submit(c.cy, await c.press(c.cy, panel, "Name it myself"), text="a vest of bones")
    assert "a vest of bones" in text(await c.slash(c.cy, "sheet")) and "a vest of bones" in c.story


async def test_a_bicker_is_played_out_when_the_room_closes(c):
    await c.press(c.ann, await with_a_haul(c), "Bicker")
    await c.play(room=2)
    assert c.story.index("Bicker · round 1") < c.story.index("Room 2")
    assert "the bicker" in c.story and (" takes " in c.story or "A hole" in c.story)


async def test_an_unopposed_winner_may_give_it_away(c):
    panel = await c.press(c.ann, await with_a_haul(c), "Bicker")
    await c.go(c.ann, panel)
    for person in (c.bob, c.cy):
        await c.press(person, await c.turn(person), "Bow out")
    panel = await c.press(c.ann, await c.turn(c.ann), "Give some away")
    await c.press(c.ann, panel, labels(panel)[1])
    await c.press(c.ann, panel, labels(panel)[0])
    await c.press(c.ann, panel, "Hand it out")
    assert await wealth(c) == [1, 1, 0]


async def test_a_level_can_be_spent_on_magic_from_the_menu(c):
    await c.first_room()
    async with c.arranging() as game:
        hero = game.seats[0].hero
        hero.klass, hero.powers = Class.WIZARD, []
        levels.gain(game, hero)
    panel = await c.turn(c.ann)
    assert len(menu(panel, "answer")["options"]) == 7
    await c.choose(c.ann, panel, "answer", "tornado")
    assert "Magical Tornado" in text(await c.slash(c.ann, "sheet"))


async def test_by_post_the_snack_vote_does_not_delay_the_results_and_has_the_last_word(c):
    await c.start(3, cards=6, pace="play-by-post")
    await c.until_asked(Ask.SNACKS)
    assert c.over
    for person in c.players:
        await c.press(person, await c.clear(person, Ask.SNACKS), "Bob")
    assert "Brings the snacks: **Bob**" in text(c.card)
