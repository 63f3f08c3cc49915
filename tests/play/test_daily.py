import sqlite3
from contextlib import closing, contextmanager
from functools import partial

import pytest
import simcord

from bot.rules.drowning.content.vocabulary import Peril, Tier
from bot.rules.drowning.dive.state import Dive
from bot.screens import phone
from bot.screens.drowning.daily import board as board_screens
from bot.screens.drowning.daily import routes
from bot.tables.core.table import Person
from bot.tables.daily import boards, days, service
from tests.dives import SameFace, make_plain, rate
from tests.erasure import forget, on_disk, strike
from tests.server import Channel, blurple, labels, leading_to, parts, pinged, restart, text, together, walk

DAY = 86400
GALLERY = 12


@pytest.fixture
def dice(monkeypatch):
    loaded = SameFace(1)
    monkeypatch.setattr(service, "KeyedDice", lambda seed: loaded)
    return loaded


def sql(statement, *values):
    with closing(sqlite3.connect("drowning.db", isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


@contextmanager
def arranging(person):
    [(state,)] = sql("SELECT state FROM dives WHERE user = ?", person.id)
    dive = Dive.from_json(state)
    yield dive
    sql("UPDATE dives SET state = ? WHERE user = ?", dive.to_json(), person.id)


def arrange(person, hp):
    with arranging(person) as dive:
        make_plain(dive, hp)


async def begin(c, person, hp=100, panel=None):
    panel = await c.press(person, panel or await c.slash(person, "daily"), "Wizard")
    arrange(person, hp)
    return panel


async def through_a_room(c, person, panel):
    panel = await c.press(person, panel, "Fall")
    while not {"Climb out", "Keep it"} & {*labels(panel)}:
        panel = await c.go(person, panel)
    return panel


async def survive(c, person, dice, rooms=1, panel=None):
    dice.face = 1
    panel = await begin(c, person, panel=panel)
    for _ in range(rooms):
        arrange(person, 100)
        panel = await through_a_room(c, person, panel)
    return await c.press(person, panel, "Climb out")


async def die(c, person, dice, epitaph):
    dice.face = 6
    panel = await through_a_room(c, person, await begin(c, person, hp=1))
    return await c.submit(person, await c.press(person, panel, "Carve my own"), epitaph=epitaph)


def stone(message):
    """What the picture says, as a screen reader has it."""
    return " ".join(item["description"] for part in parts(message, GALLERY) for item in part["items"])


def everything_in(message):
    return str(list(walk(message._message.components)))


async def board(c, person):
    return await c.slash(person, "daily", board=True)


async def post_results(c):
    moderator = c.moderator()
    await c.press(moderator, await board(c, moderator), "Post results here")
    return moderator


async def pass_days(env, number=1):
    for _ in range(number * 2):
        await env.advance_time(DAY / 2 + 1)


async def test_blurple_alone_plays_a_dive_in_one_private_message_beside_a_table(env, c):
    await c.open()
    before, calls = c.story, len(env.http_requests)
    panel = first = await c.slash(c.ann, "daily")
    assert "It goes on this server's board" in text(panel) and f"<t:{days.start_of(2)}:R>" in text(panel)
    panel = await c.go(c.ann, panel)
    assert "Roll that or less" in text(panel)
    while blurple(panel):
        panel = await c.go(c.ann, panel)
    assert panel.ephemeral and panel.id == first.id and c.story == before
    assert "/table open" in text(panel) and "Share" in labels(panel)
    assert all(each.path.endswith("/callback") for each in env.http_requests[calls:])
    assert sql("SELECT count(*) FROM dives") == [(0,)]
    shown = await c.press(c.ann, panel, "Board")
    assert "Ann" in text(shown) and text(shown) == text(await board(c, c.ann))


async def test_a_day_is_the_same_for_everyone_with_their_own_dice_and_the_next_differs(env, c):
    def traits(panel):
        return text(panel).partition("Everyone's hero")[2]

    elsewhere = Channel(env)
    today = traits(await c.slash(c.ann, "daily"))
    await restart(env)
    assert traits(await elsewhere.slash(elsewhere.bob, "daily")) == today
    await begin(c, c.ann)
    await begin(c, c.bob)
    assert sql("SELECT count(DISTINCT seed) FROM dives") == [(2,)]
    await pass_days(env)
    assert traits(await c.slash(c.cy, "daily")) != today


async def test_a_dive_survives_a_restart_and_a_dismissed_message(env, c, dice):
    panel = await c.press(c.ann, await begin(c, c.ann), "Fall")
    await restart(env)
    assert text(await c.slash(c.ann, "daily")) == text(panel)
    assert "gets through" in text(await c.go(c.ann, panel))


async def test_a_double_tap_counts_once_and_still_shows_a_fatal_roll(env, c, dice):
    dice.face = 6
    for person, hp, shown in ((c.ann, 100, "❌ ⬜ ⬜"), (c.bob, 1, "❌ fail")):
        panel = await c.press(person, await begin(c, person, hp), "Fall")
        [button] = blurple(panel)
        async with together(env):
            for _ in range(2):
                await person.click(panel, custom_id=button["custom_id"])
        assert shown in text(panel)


async def test_a_roll_is_shown_along_with_the_magic_that_was_cast_on_it(env, c, dice):
    panel = await begin(c, c.ann)
    with arranging(c.ann) as dive:
        dive.diver.hero.powers = ["wings"]
        rate(dive.doors[Peril.FALLING], Tier.DEADLY)
    shown = text(await c.choose(c.ann, await c.press(c.ann, panel, "Fall"), "dive", "wings"))
    assert (
        shown.index("casts *Wings of Love*") < shown.index("Charmed, with no roll") < shown.index("✅ ⬜ ⬜")
    )


async def test_magic_is_told_as_it_works_for_one_and_a_do_over_marks_the_odds_as_a_floor(env, c, dice):
    panel = await begin(c, c.ann)
    with arranging(c.ann) as dive:
        dive.diver.hero.powers = ["apprentice", "tornado", "guardians", "holy-do-over"]
    panel = await c.press(c.ann, panel, "Fall")
    assert blurple(panel) and any(label.endswith("%+") for label in labels(panel))
    assert "whole party" not in everything_in(panel) and "You get two more re-rolls" in everything_in(panel)
    assert "The penalty drops by 1 for the rest" in text(await c.choose(c.ann, panel, "dive", "tornado"))


async def test_no_message_or_button_holds_a_seed(env, c):
    panel = await c.go(c.ann, await c.slash(c.ann, "daily"))
    with arranging(c.ann) as dive:
        [(own,)] = sql("SELECT seed FROM dives")
        [(secret,)] = sql("SELECT value FROM meta WHERE key = 'daily secret'")
    shown = everything_in(panel)
    while blurple(panel):
        panel = await c.go(c.ann, panel)
        shown += everything_in(panel)
    await c.press(c.ann, panel, "Share")
    shown += everything_in(c.newest) + everything_in(await board(c, c.ann))
    assert not [seed for seed in (own, secret, dive.day_plan.salt) if seed in shown]


async def test_a_dive_after_being_forgotten_has_new_dice_and_is_the_only_one_scored(env, c, dice):
    panel = await begin(c, c.ann)
    first_seed = sql("SELECT seed FROM dives")
    await c.press(c.ann, await through_a_room(c, c.ann, panel), "Climb out")
    await forget(c, c.ann)
    panel = await begin(c, c.ann)
    assert sql("SELECT seed FROM dives") != first_seed
    await c.press(c.ann, await through_a_room(c, c.ann, panel), "Climb out")
    assert "1 went down" in text(await board(c, c.bob))


async def test_a_late_dive_says_so_in_a_room_too(env, c, dice):
    await c.press(c.ann, await begin(c, c.ann), "Fall")
    await pass_days(env)
    assert "Finish dive 1" in text(await c.slash(c.ann, "daily"))


async def test_there_is_one_try_a_day_wherever_it_is_played(env, c, dice):
    spare = await c.slash(c.ann, "daily")
    await survive(c, c.ann, dice)
    assert "climbed out" in text(await c.press(c.ann, spare, "Elf"))
    assert "climbed out" in text((await c.ann.user.slash("daily")).response)
    assert sql("SELECT count(*) FROM dive_results") == [(1,)] and not sql("SELECT * FROM dives")


async def test_a_dive_that_spans_the_turn_counts_for_the_day_on_which_it_began(env, c, dice):
    unbegun = await c.slash(c.bob, "daily")
    await through_a_room(c, c.ann, await begin(c, c.ann))
    await pass_days(env)
    panel = await c.slash(c.ann, "daily")
    assert "Finish dive 1" in text(panel)
    panel = await c.press(c.ann, panel, "Climb out")
    assert sql("SELECT day FROM dive_results") == [(1,)]
    assert "2 days running" in text(
        await survive(c, c.ann, dice, panel=await c.press(c.ann, panel, "Today's"))
    )
    assert "Daily dive 2" in text(await c.press(c.bob, unbegun, "Elf"))


async def test_a_dive_in_a_direct_message_goes_on_no_board(env, c, dice):
    user = c.ann.user
    panel = (await user.slash("daily")).response
    assert "no server's board" in text(panel)
    while blurple(panel):
        panel = (await user.click(panel, custom_id=blurple(panel)[0]["custom_id"])).response
        if "Climb out" in labels(panel):
            panel = (await user.click(panel, label="Climb out")).response
    assert labels(panel) == ["Share"] and "Nobody has dived" in text(await board(c, c.bob))


async def test_as_a_users_own_app_it_keeps_nothing_about_the_server(env, c, dice, monkeypatch):
    def as_the_users(make, *arguments, **options):
        record, payload = make(*arguments, **options)
        return record, payload | {"authorizing_integration_owners": {"1": str(c.ann.id)}}

    monkeypatch.setattr(
        simcord.interactions, "base_payload", partial(as_the_users, simcord.interactions.base_payload)
    )
    monkeypatch.setattr(env.bot, "get_guild", lambda id: None)
    entrance = await c.slash(c.ann, "daily")
    assert "no server's board" in text(entrance)
    await c.press(c.ann, await survive(c, c.ann, dice, panel=entrance), "Share")
    assert "Daily dive 1 · Ann" in c.story and "Only a server that has added me" in text(
        await board(c, c.ann)
    )
    assert sql("SELECT guild FROM dive_results") == [(None,)] and not sql("SELECT * FROM answers")


async def test_later_divers_from_that_server_alone_find_the_grave(env, c, dice):
    await die(c, c.ann, dice, "Mind the *step* @everyone")
    panel = await begin(c, c.bob)
    drowning, falling = text(panel).split("🪂")
    assert "Ann" not in drowning and "**Ann** died here" in falling
    assert "Mind the \\*step\\* @\u200beveryone" in text(await c.press(c.bob, panel, "Fall"))
    other = Channel(env)
    assert "🪦" not in text(await begin(other, other.cy))
    assert "Mind the" not in text(await other.slash(other.guild.add_member(c.bob.user), "daily"))
    await pass_days(env)
    assert "🪦" not in text(await begin(c, c.di))


async def test_a_stone_is_carved_once_and_its_question_waits_for_the_diver(env, c, dice):
    dice.face = 6
    await through_a_room(c, c.ann, await begin(c, c.ann, hp=1))
    await restart(env)
    forms = [await c.press(c.ann, await c.slash(c.ann, "daily"), "Carve my own") for _ in range(2)]
    assert "First thoughts" in stone(await c.submit(c.ann, forms[0], epitaph="First thoughts"))
    assert "already carved" in text(await c.submit(c.ann, forms[1], epitaph="Second thoughts"))


async def test_the_doors_name_the_next_score_to_beat(env, c, dice):
    await survive(c, c.ann, dice, rooms=1)
    await survive(c, c.bob, dice, rooms=2)
    panel = await begin(c, c.cy)
    for expected in ("To beat: **Ann**", "To beat: **Ann**", "To beat: **Bob**"):
        assert expected in text(panel)
        arrange(c.cy, 100)
        panel = await through_a_room(c, c.cy, panel)
    assert "you lead" in text(panel)
    await pass_days(env)
    panel = await begin(c, c.bob)
    assert "Your best is" in text(panel) and "Roll that or less" not in text(panel)
    assert "Your best yet" in text(await survive(c, c.ann, dice, rooms=4))  # No one room holds as much.


async def test_share_posts_the_number_the_rooms_and_the_haul_or_the_stone_once(env, c, dice):
    panel = await survive(c, c.ann, dice, rooms=2)
    assert not c.public
    async with together(env):
        for _ in range(2):
            await c.ann.click(panel, label="Share")
    [shared] = c.public
    assert "Daily dive 1 · Ann\n✅✅🪜" in text(shared) and "treasures" in text(shared)
    invited = await c.press(c.bob, shared, "Dive")
    assert invited.ephemeral and leading_to(invited, routes.BeginDive)
    await c.press(c.cy, await die(c, c.cy, dice, "Glub"), "Share")
    assert "💀" in text(c.newest) and "Glub" in stone(c.newest)


async def test_a_share_in_another_server_leaves_out_the_first_ones_words(env, c, dice):
    await die(c, c.guild.add_member(user := env.create_user("Zed"), nick="Captain"), dice, "Our own joke")
    other = Channel(env)
    visitor = other.guild.add_member(user)
    ending = await other.slash(visitor, "daily")
    assert "Your own epitaph stays in the server where you dived" in text(ending)
    await other.press(visitor, ending, "Share")
    shown = everything_in(other.newest)
    assert "Zed" in shown and "Captain" not in shown and "Our own joke" not in shown
    assert "Nobody has dived" in text(await board(other, visitor))


async def test_the_board_has_today_this_week_and_streaks(env, c, dice):
    await pass_days(env, 3)
    await survive(c, c.cy, dice)  # On a Sunday.
    await pass_days(env)
    await survive(c, c.ann, dice)
    await pass_days(env)
    await die(c, c.bob, dice, "Oh")
    await survive(c, c.ann, dice)
    [(total,)] = sql("SELECT sum(score) FROM dive_results WHERE user = ?", c.ann.id)
    today, week = text(await board(c, c.ann)).replace("\xa0", " ").split("This week")
    assert "1\\. **Ann** · 💰" in today and "2\\. **Bob** · 💀 room 1" in today
    assert f"**Ann** {total}, **Bob** 0" in week and "Cy" not in week
    assert "server's streak: **3 days**" in week and "Yours: **2 days**" in week
    await pass_days(env)
    assert "Yours: **2 days**" in text(await board(c, c.ann))
    await pass_days(env)
    assert text(await board(c, c.ann)).count("**0 days**") == 2


async def test_equal_hauls_share_a_place_and_a_full_board_fits_a_phone(env, c, dice):
    moderator = await post_results(c)
    for number in range(6):
        person = c.guild.add_member(env.create_user(f"{number} Wilhelmina Montgomery-Woolworth"))
        ending = await survive(c, person, dice)
    assert "1st of 6" in text(ending) and text(await board(c, moderator)).count("1\\. ") == 5
    sql("UPDATE dive_results SET streak = 100")
    view = await boards.read(env.bot.services.tables, c.guild.id, Person(moderator.id, "Mod", moderator=True))
    assert phone.height(board_screens.board(view, channel=0).boxes) <= phone.CHAT_HEIGHT


async def test_a_chosen_channel_gets_yesterdays_result_once_and_only_if_somebody_played(env, c, dice):
    assert labels(await board(c, c.ann)) == ["My dive"]
    moderator = await post_results(c)
    await die(c, c.ann, dice, "Tell @everyone")
    await pass_days(env)
    await restart(env)
    await pass_days(env)
    [posted] = c.public
    assert "Daily dive 1: the result" in text(posted) and "Tell" in text(posted) and not pinged(posted)
    await survive(c, c.ann, dice)
    await c.press(moderator, await board(c, moderator), "Stop posting")
    await pass_days(env)
    assert len(c.public) == 1


async def test_a_result_that_discord_fails_to_take_is_sent_later_and_once(env, c, dice):
    await post_results(c)
    await survive(c, c.ann, dice)
    env.inject_error("POST", "/channels/*/messages", status=500, times=1)
    await pass_days(env)
    await env.advance_time(120)
    assert len(c.public) == 1
    sql("UPDATE dive_channels SET posted = 0")  # As if the bot had died before noting it.
    await restart(env)
    assert len(c.public) == 1


async def test_a_moderator_strikes_an_epitaph_everywhere_with_no_table_in_the_channel(env, c, dice):
    moderator = await post_results(c)
    await c.press(c.ann, await die(c, c.ann, dice, "Something unrepeatable"), "Share")
    await pass_days(env)
    assert "table" in text(await c.slash(c.bob, "table strike", text="unrepeatable"))
    assert ["unrepeatable" in everything_in(each) for each in c.public] == [True, True]
    await strike(Channel(env, like=c), moderator, "unrepeatable")
    await env.advance_time(60)
    assert "unrepeatable" not in on_disk() + "".join(map(everything_in, c.public))


async def test_forget_me_erases_dives_graves_shares_and_posted_results(env, c, dice):
    gone = c.guild.add_member(env.create_user("Zebedee"))
    await post_results(c)
    await c.press(gone, await die(c, gone, dice, "My address is"), "Share")
    await survive(c, c.bob, dice)
    await pass_days(env)
    panel = await begin(c, gone)
    await forget(c, gone)
    await env.advance_time(60)
    left = on_disk() + "".join(map(everything_in, c.public))
    assert not [trace for trace in ("Zebedee", "My address", str(gone.id)) if trace in left]
    assert sql("SELECT user FROM dive_results UNION SELECT user FROM dives") == [(c.bob.id,)]
    assert leading_to(await c.press(gone, panel, "Fall"), routes.BeginDive)


async def test_a_server_that_removes_the_bot_has_its_dives_purged(env, c, dice):
    other = Channel(env)
    await post_results(c)
    await begin(c, c.bob)
    await survive(c, c.ann, dice)
    await survive(other, other.ann, dice)
    env.backend.emit("GUILD_DELETE", {"id": str(c.guild.id)})
    await env.settle()
    del env.backend.guilds[c.guild.id]
    await restart(env, downtime=31 * DAY)
    left = sql(
        "SELECT guild FROM dives UNION SELECT guild FROM dive_results UNION SELECT guild FROM dive_channels"
    )
    assert left == [(other.guild.id,)]


async def test_a_dive_that_cannot_be_read_is_dropped_and_does_not_count(env, c, errors):
    await begin(c, c.ann)
    sql("UPDATE dives SET state = '{}'")
    assert "doesn't count" in text(await c.slash(c.ann, "daily")) and errors.take()
    assert leading_to(await c.slash(c.ann, "daily"), routes.BeginDive)
