"""The narrator, applause and the tale, as players meet them."""

from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.vocabulary import HELPFUL, Tier, Trait
from bot.rules.drowning.play import Ask
from bot.rules.words import Words
from bot.screens.drowning import routes
from bot.screens.drowning.events.narration import narrated
from tests.erasure import forget, on_disk, strike
from tests.server import Channel, parts, restart, text

GALLERY = 12


async def write(c, line):
    """Whoever is next asked for a pick writes this. Return who, and the scene's message."""
    person = await c.until_on_stage(Ask.PICK)
    stage = c.newest
    trait = (await c.table()).awaited[0].options[0]
    await c.submit(person, await c.use(person, stage, routes.OpenAnswerForm), choice=[trait], text=line)
    return person, stage


async def finish_scene(c, stage):
    while c.newest.id == stage.id:
        await c.take_turn()


async def finish_game(c):
    while not c.over:
        await c.take_turn()


async def tale(c):
    return await c.tale(c.ivy)


async def test_the_narrator_speaks_once_a_test_after_the_roll_unless_a_player_wrote(c):
    await c.first_room()
    await c.make_heroes_plain()
    async with c.arranging() as game:
        game.challenge.attempts[0].tier = Tier.EASY
        game.seats[0].hero.traits = {trait: 1 if trait in HELPFUL else 6 for trait in Trait}
    await write(c, "I bring my own puddle")
    while (attempt := (await c.table()).game.challenge.attempts[0]).index < 2:
        assert attempt.test.narration is None
        await c.take_turn()
    assert attempt.tests[0].narration is None
    assert narrated(attempt.tests[1].narration, attempt.who.name) in c.story


async def test_the_best_applauded_line_is_on_the_final_card_and_in_the_hall_until_it_is_erased(env, c):
    await c.first_room(cards=6)
    author, loved = await write(c, "I bring my own puddle")
    await c.ivy.react(loved, "👏")  # While it is still the stage.
    await finish_scene(c, loved)
    other, liked = await write(c, "I have a note")
    await finish_scene(c, liked)
    for person, emoji in ((c.hal, "😂"), (c.hal, "👏"), (author, "👏")):
        await person.react(loved, emoji)
    await c.ivy.react(liked, "👏")
    await restart(env)
    await finish_game(c)
    assert "own puddle" in text(c.card) and "👏 2" in text(c.card)
    assert "own puddle" in text(await c.slash(c.di, "hall"))

    await c.ivy.unreact(loved, "👏")
    await c.gus.react(liked, "💪")
    assert "I have a note" in text(c.card) and "own puddle" not in text(c.card)
    assert "I have a note" in text(await c.slash(c.di, "hall"))
    await forget(c, other)
    assert "I have a note" not in c.story + on_disk()


async def test_applause_is_for_the_line_that_was_newest_and_outlasts_a_stage_that_moves(c):
    await c.first_room(cards=6)
    _, stage = await write(c, "I bring my own puddle")
    for fan in (c.hal, c.ivy):
        await fan.react(stage, "😂")
    person = await c.until_on_stage(Ask.PICK)
    form = await c.use(person, stage, routes.OpenAnswerForm)
    await c.ivy.send(c.handle, "ha")
    await c.submit(person, form, choice=[(await c.table()).awaited[0].options[0]], text="ok")
    assert stage.id not in [each.id for each in c.public]
    await c.gus.react(c.newest, "👏")
    await c.skip()
    assert "own puddle\n" in text(c.card) and "👏 2" in text(c.card)


async def test_an_edited_post_keeps_its_applause_and_is_quoted_with_its_roll(c):
    await c.first_room(cards=6, pace="play-by-post")
    post = await c.slash(c.bob, "say", text="I leep [[1d1+40]] feet")
    await c.ivy.react(post, "👏")
    await c.submit(c.bob, await c.press(c.bob, post, "Edit"), text="I leap [[1d1+40]] feet")
    await c.skip()
    for shown in (text(c.card), text(await c.slash(c.di, "hall"))):
        assert "I leap (`1d1 + 40`" in shown and "**41**" in shown


async def test_a_traits_emoji_only_applauds_unless_the_table_has_reactions_on(c):
    await c.first_room(cards=6)
    _, stage = await write(c, "I bring my own puddle")
    table = await c.table()
    [duty] = table.awaited
    await c.person_at(table, duty.seat).react(stage, content().traits[Trait(duty.options[0])].emoji)
    assert (await c.table()).revision == table.revision
    await c.skip()
    assert "own puddle" in text(c.card)


async def test_a_struck_name_goes_from_the_narrators_lines(c):
    await c.first_room()
    async with c.arranging() as game:
        for seat in game.seats:
            seat.hero.name = Words(text="Rudeword", by=seat.user)
        for attempt in game.challenge.attempts:
            attempt.who = game.seat(attempt.seat).who
    await finish_scene(c, c.newest)
    assert c.story.count("Rudeword") > 3
    await strike(c, c.ann, "Rudeword")
    assert "Rudeword" not in c.story + await tale(c) + on_disk()


async def test_a_death_gets_a_picture_that_names_the_room_and_who_picked_the_trait(c):
    await c.first_room()
    async with c.arranging() as game:
        game.challenge.attempts[0].hazard = "water"
        game.challenge.postit.parts["main"].what = "water"
        hero = game.seats[0].hero
        hero.max_hp = 1
        hero.traits = {trait: 1 if trait in HELPFUL else 6 for trait in Trait}
    await c.until_on_stage(Ask.EPITAPH)
    death = c.newest
    await c.submit(c.ann, await c.use(c.ann, death, routes.OpenAnswerForm), text="Not waving")
    grave = (await c.table()).game.graveyard[0]
    alt = parts(death, GALLERY)[0]["items"][0]["description"]
    for words in (grave.who.name, grave.epitaph, grave.place, grave.blame.player):
        assert words.text in alt
    assert (await death.attachments[0].read()).startswith(b"\x89PNG")


async def test_the_tale_has_no_sums_and_every_line_even_of_a_scene_under_way(c):
    await c.first_room()
    for number in range(8):
        await write(c, f"Line number {number}")
    told = await tale(c)
    assert all(f"Line number {number}" in told for number in range(8))
    assert " or less" not in told and " + " not in told


async def test_the_markdown_file_has_no_heading_for_the_map_that_it_leaves_out(c):
    await c.first_room()
    await c.skip(room=2)
    tale = await c.tale()
    assert "## Highlights" in tale and "The map" not in tale


async def test_another_table_of_the_server_gets_other_rooms_and_a_sequel_looks_back(env, c):
    await c.first_room(cards=6)
    await finish_game(c)
    first = (await c.table()).game
    played = [square.title.text for square in first.map]
    other = Channel(env, like=c, handle=c.guild.create_text_channel("other"))
    await other.start(cards=6)
    dealt = {postit.title.text for seat in (await other.table()).game.seats for postit in seat.hand}
    assert dealt and not dealt & set(played)
    intro = text(c.public[0]).split("\n")[1]
    await c.use(c.ann, c.card, routes.PlayAgain)
    opening = next(text(message) for message in c.public if "Part 2" in text(message))
    assert played[-1] in opening and intro not in opening


async def test_the_usual_rule_for_damage_is_told_once_and_so_is_what_drink_does(c):
    await c.first_room()
    await c.make_heroes_plain()
    async with c.arranging() as game:
        for seat in game.seats:
            for postit in seat.hand:
                postit.parts["main"].what = "water"
    await c.skip(room=4)
    assert c.story.count("Plain water") >= 3 and c.story.count("costs as much as it missed by") <= 1
    async with c.arranging() as game:
        for seat in game.seats:
            for postit in seat.hand:
                postit.parts["main"].what = "wagon"
    before = c.story
    await c.skip(room=6)
    assert c.story.count("drunk next room") - before.count("drunk next room") >= 3
    assert c.story.count("Drink makes") == c.story.count("Falling off the wagon") + c.story.count(
        "Drowning your sorrows"
    )


async def test_a_room_opens_without_the_standings_until_somebody_has_a_death_or_a_treasure(c):
    await c.first_room()
    await c.make_heroes_plain()
    async with c.arranging() as game:
        game.challenge.hoard = []
    await c.skip(room=2)
    assert "Standings" not in next(text(each) for each in c.public if "Room 2" in text(each))
