"""Nobody is seated without asking, and nobody joins a game in progress without being let in."""

import pytest

from bot.screens.drowning import routes
from bot.screens.routes import AcceptInvitation, DeclineInvitation
from tests.erasure import forget, strike
from tests.server import blurple, leading_to, mentioned, pinged, pings_sent, restart, text

HOUR = 3600
DAY = 24 * HOUR
POST = {"pace": "play-by-post"}


def asking(c):
    return [message for message in c.public if leading_to(message, AcceptInvitation)]


def times_asked(c, person):
    return len([told for users, told in pings_sent(c) if person.id in users and "lapses" in told])


async def is_seated(c, person):
    return person.id in (await c.table()).users


async def test_the_host_lets_a_latecomer_into_a_solo_game_after_a_restart(env, c):
    await c.first_room(1)
    assert "asked **Ann** to let you in" in text(await c.slash(c.di, "table join"))
    [request] = asking(c)
    assert pinged(request) == [c.ann.id] and "**Di** asks to join" in request.content
    assert not blurple(request) and not await is_seated(c, c.di)
    assert c.newest.id == c.card.id and mentioned(c.newest) == [c.ann.id] and len(blurple(c.newest)) == 1
    await restart(env, downtime=2 * HOUR)
    assert "Only the host" in text(await c.accept(c.di))
    await c.accept(c.ann)
    assert await is_seated(c, c.di) and not asking(c) and c.newest.id == c.card.id


async def test_any_player_answers_only_while_the_host_is_away(c):
    await c.first_room(**POST)
    await c.slash(c.di, "table join")
    assert "Only the host" in text(await c.accept(c.cy))
    await c.slash(c.ann, "away")
    await c.slash(c.ed, "table join")
    assert pinged(asking(c)[-1]) == [c.bob.id]
    assert "Only the host" in text(await c.accept(c.ivy))
    await c.accept(c.cy)
    assert await is_seated(c, c.ed) and any(pinged(each) == [c.ed.id] for each in c.public)


async def test_a_moderator_joins_with_one_press(c):
    await c.start(cards=6)
    moderator = c.moderator()
    await c.slash(moderator, "table join")
    assert await is_seated(c, moderator) and not times_asked(c, c.ann)


async def test_a_stranger_must_be_let_into_a_campaign_between_its_dungeons(c):
    await c.start(2, cards=6)
    await c.skip()
    assert "to let you into the next dungeon" in text(await c.slash(c.di, "table join"))
    assert "asks to join the next dungeon" in asking(c)[0].content
    assert "no seat" in text(await c.press(c.di, c.card, "Play again")) and c.over
    await c.accept(c.ann)
    assert await is_seated(c, c.di) and not asking(c)


async def test_asking_again_and_again_pings_the_host_once(env, c):
    await c.first_room()
    await c.slash(c.di, "table join")
    receipt = await c.slash(c.di, "table join")
    assert len(asking(c)) == 1
    await c.press(c.di, receipt, "Withdraw")
    assert not asking(c)
    await c.slash(c.di, "table join")
    await c.use(c.ann, asking(c)[0], DeclineInvitation)
    assert "declined" in c.story and "ask again" in text(await c.slash(c.di, "table join"))
    await env.advance_time(HOUR + 1)
    await c.slash(c.di, "table join")
    assert len(asking(c)) == 1 and times_asked(c, c.ann) == 1


@pytest.mark.parametrize(("pace", "seconds"), [("live", HOUR), ("play-by-post", 3 * DAY)])
async def test_a_request_lapses_even_at_a_paused_table(env, c, pace, seconds):
    await c.start(pace=pace)
    await c.slash(c.ann, "table pause")
    await c.slash(c.di, "table join")
    await env.advance_time(seconds - 60)
    [reminder] = (await c.ann.slash(c.handle, "turn")).followups
    assert asking(c) and "**Di** asks to join" in text(reminder)
    await env.advance_time(120)
    assert not asking(c) and not await is_seated(c, c.di)


async def test_nobody_is_asked_for_a_seat_that_cannot_be_had_or_by_too_many(c):
    await c.first_room()
    for person in c.people[3:8]:
        await c.slash(person, "table join")
    assert "Try again later" in text(await c.slash(c.ivy, "table join"))
    await c.use(c.ann, await c.slash(c.ann, "table last-room"), routes.LastRoom)
    assert "last room" in text(await c.slash(c.ivy, "table join"))
    assert times_asked(c, c.ann) == 5


async def test_a_seat_changes_hands_only_when_its_heir_accepts(env, c):
    await c.first_room(**POST)
    await c.slash(c.ann, "table replace", player=c.bob, newcomer=c.di)
    await c.slash(c.ann, "table replace", player=c.bob, newcomer=c.di)
    await restart(env)
    assert await is_seated(c, c.bob) and not await is_seated(c, c.di)
    assert [users for users, _ in pings_sent(c)].count([c.di.id]) == 1
    assert "for someone else" in text(await c.accept(c.ann))
    offer = await c.turn(c.di)
    assert "**Ann** offers you **Bob**'s seat" in text(offer)
    assert blurple(await c.press(c.di, offer, "Accept"))
    assert await is_seated(c, c.di) and not await is_seated(c, c.bob) and not asking(c)


async def test_an_offer_goes_when_it_is_declined_or_its_seat_does(c):
    await c.first_room(**POST)
    await c.slash(c.bob, "table replace", newcomer=c.di)
    assert "Only the host" in text(await c.use(c.cy, asking(c)[0], DeclineInvitation))
    await c.use(c.di, asking(c)[0], DeclineInvitation)
    assert not asking(c) and await is_seated(c, c.bob)
    await c.slash(c.bob, "table replace", newcomer=c.ed)
    offer = await c.turn(c.ed)
    await c.slash(c.ann, "table kick", player=c.bob)
    assert not asking(c) and "lapsed" in text(await c.press(c.ed, offer, "Accept"))


async def test_erasure_reaches_requests_and_offers(c):
    await c.first_room()
    await c.slash(c.di, "table join")
    await c.slash(c.flo, "table join")
    await c.slash(c.bob, "table replace", newcomer=c.ed)
    await forget(c, c.di)
    await forget(c, c.ed)
    await strike(c, c.ann, "Flo")
    [request] = asking(c)
    assert "(struck out)" in request.content
    stored = (await c.table()).to_json()
    assert not any(clue in stored for clue in (str(c.di.id), str(c.ed.id), '"Di"', '"Ed"', '"Flo"'))


async def test_the_referee_lets_in_a_character_that_was_made_in_mid_game(env, t):
    await t.gather("fighter")
    await t.fight("Fighter")
    stats = await t.tap(t.cy, t.card, "d20-join")
    answer = await t.fill(t.cy, await t.suggested(t.cy, stats), name="Latecomer")
    assert "let you in" in text(answer) and not await is_seated(t, t.cy)
    assert t.newest.id == t.card.id and mentioned(t.newest) == [t.bob.id]
    await restart(env)
    await t.accept(t.ann)
    assert (await t.table()).hero_of(t.cy.id).wielded and "Latecomer" in t.story


async def test_a_forgotten_latecomers_character_is_not_kept(t):
    await t.gather("fighter")
    await t.fight("Fighter")
    await t.run(t.cy, "join", name="Latecomer", **{"class": "bard"})
    await forget(t, t.cy)
    assert not asking(t) and str(t.cy.id) not in (await t.table()).to_json()


async def test_the_referees_role_is_offered_and_not_just_given(t):
    await t.gather("fighter")
    await t.run(t.ann, "table hand-over", to=t.ed)
    assert (await t.table()).host_user == t.ann.id and pinged(asking(t)[0]) == [t.ed.id]
    await t.accept(t.ed)
    assert (await t.table()).host_user == t.ed.id and not asking(t)
