"""The questions that magic, death and bickering raise, answered on the stage and by post."""

import pytest

from bot.rules.drowning.content.vocabulary import (
    HARMFUL,
    HELPFUL,
    Class,
    Direction,
    Outcome,
    Peril,
    Role,
    Slot,
    Tier,
    Trait,
)
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.play import Ask
from bot.rules.drowning.policy import room_suggestions
from bot.rules.drowning.state import Haul, Heading, Pick, SharingStep, Step
from bot.rules.drowning.state.effects import Fate
from bot.screens.drowning import routes
from tests.server import blurple, labels, leading_to, mentioned, own_pick, restart, text

both_paces = pytest.mark.parametrize("pace", ["live", "play-by-post"])


async def plain_party(c, pace, **powers):
    """Room 1, with three unhurt warriors who hold these powers."""
    await c.first_room(3, pace=pace)
    async with c.arranging() as game:
        for seat, person in zip(game.seats, c.players, strict=True):
            seat.hero.klass = Class.WARRIOR
            seat.hero.max_hp = 40
            seat.hero.name.text = f"{person.name}ric"
            seat.hero.powers = list(powers.get(person.name.lower(), []))


async def question(c, person, ask):
    """The message that asks this: the stage, which must name the person, or by post their panel."""
    if (await c.table()).uses_stage:
        assert (await c.table()).awaited[0].ask is ask and person.id in mentioned(c.newest)
        return c.newest
    panel = await c.clear(person, ask)
    assert (await c.next_duty(person)).ask is ask
    return panel


async def cast(c, person, power, *labels_to_press, **options):
    page = await c.slash(person, "cast", power=power, **options)
    for label in labels_to_press:
        page = await c.press(person, page, label)
    if page and page.ephemeral and leading_to(page, routes.Cast):
        await c.use(person, page, routes.Cast)


async def hero(c, at):
    return (await c.table()).game.seats[at].character


async def kill_bob(c):
    async with c.arranging() as game:
        game.seats[1].hero.max_hp = 1
    await cast(c, c.ann, "rocket", "Fall", target="Bobric")
    if (await c.table()).uses_stage:
        await c.go(c.bob, await question(c, c.bob, Ask.EPITAPH))


async def losing_roll(c, pace):
    await plain_party(c, pace, ann=["holy-do-over"])
    async with c.arranging() as game:
        game.open_challenge.attempts.sort(key=lambda attempt: attempt.seat != game.seats[0].id)
        attempt = game.open_challenge.attempts[0]
        attempt.tier = Tier.DEADLY
        test = attempt.test
        for role, trait in zip(Role, (*HELPFUL[:2], HARMFUL[0]), strict=True):
            test.picks[role] = Pick(trait=trait, player=game.seats[0].name, seat=game.seats[0].id, value=7)
        test.step = Step.ROLLED
        test.target = 7
        test.dice = [2, 6]
    return await question(c, c.ann, Ask.RESCUE)


@both_paces
async def test_a_do_over_is_offered_on_a_roll_that_loses_the_room(c, pace):
    asked = await losing_roll(c, pace)
    assert "This roll loses the room" in text(asked)
    await c.press(c.ann, asked, "Pray")
    assert (await hero(c, 0)).powers == [] and "Holy Do-Over" in c.story


async def rocket_in_the_air(c, pace):
    await plain_party(c, pace, ann=["rocket"] * 9, bob=["holy-do-over"])
    while not (await c.table()).game.blasts:  # Two ones can't be improved, and land at once.
        await cast(c, c.ann, "rocket", "Fall", target="Bobric")
    return await question(c, c.bob, Ask.DEFLECT)


@both_paces
async def test_a_do_over_is_offered_against_a_rocket_even_across_a_restart(env, c, pace):
    await rocket_in_the_air(c, pace)
    await restart(env)
    await c.press(c.bob, await question(c, c.bob, Ask.DEFLECT), "Pray")
    assert "The Do-Over makes it" in c.story and (await hero(c, 1)).wounds[Peril.FALLING]


async def test_silence_lets_a_rocket_land_after_thirty_seconds(env, c):
    await rocket_in_the_air(c, "live")
    await env.advance_time(31)
    assert "It lands on" in c.story and (await hero(c, 1)).powers == ["holy-do-over"]


async def bereaved_with_a_spare(c, pace):
    await plain_party(c, pace, ann=["rocket"])
    panel = await c.press(c.bob, await c.slash(c.bob, "sheet"), "Roll a spare")
    await c.choose(c.bob, panel, "class", "warrior")
    await c.press(c.bob, panel, "Keep as a spare")
    await kill_bob(c)
    return await question(c, c.bob, Ask.SUCCESSOR)


@both_paces
async def test_a_spare_steps_up_when_its_player_says_so(c, pace):
    await c.go(c.bob, await bereaved_with_a_spare(c, pace))
    assert (await hero(c, 1)).klass is Class.WARRIOR


async def evil_wizard(c, pace):
    await c.press(c.bob, await bereaved_with_a_spare(c, pace), "Someone new")
    panel = await c.turn(c.bob)
    assert "Create Zombie could raise Bobric" in text(panel)
    await c.choose(c.bob, panel, "class", "wizard")
    if "Turn evil" in labels(panel):
        await c.press(c.bob, panel, "Turn evil")
    await c.press(c.bob, panel, "Choose magic")
    await c.choose(c.bob, panel, "power", "zombie")
    await c.press(c.bob, await c.press(c.bob, panel, "Done"), "Play this character")
    return await question(c, c.bob, Ask.ZOMBIE)


@both_paces
async def test_the_books_evil_wizard_trick(c, pace):
    await c.press(c.bob, await evil_wizard(c, pace), "Raise it")
    await c.go(c.bob, await question(c, c.bob, Ask.GUARD))
    assert [effect.power for effect in (await hero(c, 1)).effects] == ["zombie"]


async def salved(c, pace):
    await plain_party(c, pace, ann=["balm"])
    async with c.arranging() as game:
        game.seats[1].hero.wounds = {Peril.DROWNING: 9, Peril.FALLING: 7}
    await cast(c, c.ann, "balm")
    return await question(c, c.bob, Ask.WOUND)


@both_paces
async def test_the_balms_patient_chooses_the_wound(c, pace):
    await c.press(c.bob, await salved(c, pace), "Falling 7")
    assert "rubs it into the falling wounds" in c.story


async def truce(c, pace):
    await plain_party(c, pace)
    async with c.arranging() as game:
        for attempt in game.open_challenge.attempts:
            attempt.outcome = Outcome.WON
            attempt.tests = []
        game.open_challenge.hoard = [treasure.mint(game), treasure.mint(game)]
    async with c.arranging() as game:
        haul = game.hauls[0]
        haul.claims = {seat.id: "greed" for seat in game.seats[:2]}
        haul.round = 3
        treasure.enter(haul, SharingStep.PARLEY)
    for person in (c.ann, c.bob):
        await c.press(person, await question(c, person, Ask.PARLEY), "Share it")


@both_paces
async def test_claimants_who_share_settle_the_split_without_the_others(c, pace):
    await truce(c, pace)
    table = await c.table()
    assert [duty.seat for duty in table.objections()] == [seat.id for seat in table.game.seats[:2]]
    assert "Bicker" in labels(await c.turn(c.ann)) and "Bicker" not in labels(await c.turn(c.cy))
    assert [len(treasure.carried(table.game, seat)) for seat in table.game.seats] == [1, 1, 0]


@both_paces
async def test_the_last_room_alone_is_announced_as_the_finale(c, pace):
    await c.start(1, cards=6, pace=pace)
    async with c.arranging() as game:
        for seat, ace in zip(game.seats, ("A♠", "A♥", "A♦"), strict=True):
            for postit in seat.hand:
                room_suggestions.place(game, postit, Slot.MAIN, ace)
    await c.play()
    announcing = [text(message) for message in c.public if "**The finale.**" in text(message)]
    assert len(announcing) == 1 and "Room 3" in announcing[0]


async def test_an_evil_caster_is_tempted_on_the_stage_and_in_their_panel(c):
    await plain_party(c, "live", ann=["abyss"], bob=["abyss"], cy=["abyss"])
    async with c.arranging() as game:
        for attempt in game.open_challenge.attempts:
            attempt.tier = Tier.DEADLY
    person = await c.until_on_stage(Ask.PICK)
    assert "A wicked moment for Let the Abyss" in text(c.newest)
    assert "Cast it" in labels(await c.under_more(person, await c.turn(person), "Use it"))


async def test_the_opening_shows_who_is_still_writing_and_hurries_nobody(env, c):
    await c.start(2)
    await c.clear(c.ann)
    panel = await c.clear(c.bob, Ask.HAND)
    await c.press(c.bob, panel, "Write 1")
    await env.advance_time(280)
    assert "Still writing: Bob\n✅ Ready: Ann" in text(c.newest) and mentioned(c.newest) == [c.bob.id]
    assert not (await c.table()).game.map and not any(
        label.startswith("Stand in") for label in labels(c.newest)
    )


async def test_all_three_at_once_saves_the_best_trait_for_the_test_that_no_charm_covers(c):
    await plain_party(c, "play-by-post")
    async with c.arranging() as game:
        ann = game.seats[0].hero
        ann.traits |= dict.fromkeys(HELPFUL, 3) | {Trait.COOL: 1, Trait.FAST: 2, Trait.TOUGH: 6}
        peril = game.open_challenge.postit.hazard.peril
        ann.effects = [Fate(power="wings", peril=peril, passes=True) for _ in range(2)]
    page = await c.press(c.ann, await c.clear(c.ann, own_pick), "All three at once")
    options = [option for menu in leading_to(page, routes.PlanMenu) for option in menu["options"]]
    assert [option["value"] for option in options if option["default"]] == ["cool", "fast", "tough"]


async def test_by_post_a_share_that_others_have_yet_to_accept_is_offered_as_a_reroll(c):
    await losing_roll(c, "play-by-post")
    async with c.arranging() as game:
        ann = game.seats[0]
        ann.orders.rerolls = "ask"
        ann.hero.powers = []
        sharers = [seat.id for seat in game.seats]
        item = treasure.mint(game)
        game.hauls.append(Haul(id=game.new_id(), items=[item], sharers=sharers, shares=[ann.id]))
    await c.press(c.ann, await question(c, c.ann, Ask.REROLL), f"Use {item.name.text}")
    table = await c.table()
    assert table.game.hauls[0].items[0].used_in == table.game.challenges


@both_paces
async def test_blurple_casts_a_useful_spell_with_the_pick_and_the_trait_alone_is_beside_it(c, pace):
    await plain_party(c, pace, ann=["appropriation"], bob=["appropriation"], cy=["appropriation"])
    async with c.arranging() as game:
        game.open_challenge.hoard = [treasure.mint(game)]
    person, asking = await c.until_asked(lambda duty: duty.ask is Ask.PICK and duty.role is Role.OWN)
    if pace == "live":
        person, asking = await c.until_on_stage(Ask.PICK), c.newest
    [button] = blurple(asking)
    trait, _, spell = button["label"].partition(" + ")
    assert spell == "cast your prayer" and trait in labels(asking)
    assert "You hold Righteous Appropriation. Takes" in text(asking)
    await c.go(person, asking)
    game = (await c.table()).game
    seat = game.seat_of(person.id)
    assert (len(seat.hero.treasure), seat.hero.powers) == (1, [])
    assert Role.OWN in game.open_attempt(seat).test.picks and "Righteous Appropriation" in c.story


async def test_blurple_plays_a_room_from_the_stage_without_showing_the_hand(c):
    await plain_party(c, "live")
    async with c.arranging() as game:
        creator = game.seats[1]
        creator.hand = [creator.hand[0], creator.hand[0].replaced(id=game.new_id()).deep_copy()]
        game.heading = Heading(id=game.new_id(), direction=Direction.LEFT, creator=creator.id)
        game.open_challenge.hoard = []
        for attempt in game.open_challenge.attempts:
            attempt.outcome = Outcome.WON
            attempt.tests = []
    assert "Choose the room" in labels(c.newest) and creator.hand[0].title.text not in text(c.newest)
    await c.go(c.bob, c.newest)
    assert (await c.table()).game.room == 2


async def test_blurple_brings_in_a_replacement_from_the_stage(c):
    await plain_party(c, "live")
    async with c.arranging() as game:
        attempt = game.open_attempt(game.seats[1])
        attempt.outcome, attempt.tests = Outcome.DIED, []
        game.seats[1].character = None
    assert "Make my character" in labels(c.newest)
    await c.go(c.bob, c.newest)
    assert (await c.table()).game.seats[1].character
