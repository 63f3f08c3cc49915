import re

import pytest

from bot.errors import StoreError
from bot.store import initiative_lists, privacy
from bot.tables.privacy import forgetting
from tests.great_small import Script
from tests.server import (
    BUTTON,
    Channel,
    parts,
    pinged,
    restart,
    text,
    together,
    walk,
)


@pytest.fixture
def script(monkeypatch):
    dice = Script()
    for module in ("falls_and_checks", "dice", "initiative"):
        monkeypatch.setattr(f"cogs.great_small.{module}.roll", dice)
    yield dice
    assert not dice.left


@pytest.fixture
def gs(c, script):
    async def run(command, *faces, **options):
        script.left += faces
        return await c.slash(c.ann, f"great-small {command}", **options)

    return run


def shows(message, *pieces):
    for piece in pieces:
        assert piece in text(message)


def filled_in(form):
    return next(part for part in walk(form.modal["components"]) if "max_length" in part).get("value")


async def test_a_fall_of_40_feet_shows_ten_real_dice_beside_a_running_game(c):
    await c.start()
    before = (await c.table()).deep_copy()
    fall = await c.slash(c.ivy, "great-small fall", feet=40)
    faces, total = re.search(r"`10d5` → \[(.*)\] = \*\*(\d+)", text(fall)).groups()
    dice = [int(face) for face in faces.split(", ")]
    assert (len(dice), sum(dice)) == (10, int(total)) and set(dice) <= {1, 2, 3, 4, 5}
    assert f"**{total} damage**" in c.story
    await c.slash(c.ivy, "great-small options", dice="standard")
    assert (await c.table()).deep_copy() == before


async def test_options_are_announced_kept_by_channel_and_outlast_a_restart(c, gs, script):
    await gs("options", method="threshold", threshold=30)
    await gs("options", dice="standard")
    shows(c.public[0], "Ann has made a change", "**threshold method** (was compounded", "**30 ft**")
    shows(c.public[1], "**Standard** (was Zocchi)")
    await restart(c.env)
    shows(await gs("fall", 9, 8, 1, 2, 3, 6, feet=40, modifier=3), "Challenging Trauma", "`4d6`", "12 damage")
    other, script.left = Channel(c.env, like=c), [1, 2, 3]
    shows(await other.slash(c.ann, "great-small fall", feet=20), "`3d5`")
    rows = await c.env.bot.services.tables.db.read("SELECT channel, guild, game FROM channel_options")
    assert rows == [(c.handle.id, c.guild.id, "great-small")]


async def test_looking_a_refusal_and_a_failed_write_change_nothing(c, gs, errors, monkeypatch):
    async def fail(*statements):
        raise StoreError("full")

    shows(await gs("options", method="threshold", dice="standard"), "needs a height")
    monkeypatch.setattr(c.env.bot.services.tables.db, "write", fail)
    shows(await gs("options", threshold=20), "nothing has changed")
    assert len(errors.take()) == 1
    for same in ({}, {"dice": "zocchi"}):
        shows(await gs("options", **same), "**compounded method**", "**not set**", "**Zocchi**")
    assert not c.public


async def test_two_changes_at_once_both_count(c, gs):
    async with together(c.env):
        await c.ann.slash(c.handle, "great-small options", threshold=50)
        await c.bob.slash(c.handle, "great-small options", dice="standard")
    assert len(c.public) == 2
    shows(await gs("options"), "**50 ft**", "**Standard**", "counts only once")


async def test_every_end_of_a_fall(gs):
    shows(await gs("fall", feet=9), "No damage")
    shows(await gs("fall", *[5] * 21, feet=100_000), "`21d5`", "105 damage", "terminal velocity")
    await gs("options", method="threshold", threshold=30)
    assert "Trauma" not in text(await gs("fall", 1, 2, feet=29))
    shows(await gs("fall", 10, 9, feet=70, modifier=0), "Epic Trauma save", "Killed outright")


@pytest.mark.parametrize(
    ("command", "options", "damage", "title", "verdict"),
    [
        ("fall", {"feet": 10}, [4], "Easy Trauma save", "4 damage"),
        ("climb", {}, [], "Tough Trickster lore check", "Makes the climb"),
        ("flyer", {"damage": 6, "max_hp": 12}, [], "Challenging Trauma save", "Stays in the air"),
        ("roll", {"threat": "Heroic"}, [], "Heroic check", "✅"),
    ],
)
async def test_a_roll_against_a_threat_asks_for_its_modifier_before_any_verdict(
    c, gs, script, command, options, damage, title, verdict
):
    await gs("options", method="threshold", threshold=10)
    for typed in ("", "lots", "101", "1 2"):
        form = await c.ann.slash(c.handle, f"great-small {command}", who="Hazel: II", **options)
        shows(await c.submit(c.ann, form, modifier=typed), "Nothing was rolled")
    form = await c.ann.slash(c.handle, f"great-small {command}", who="Hazel: II", **options)
    assert form.modal["title"] == title and len(c.public) == 1 and "Hazel: II" in str(form.modal)
    script.left += [5, 5, *damage]
    shows(await c.submit(c.ann, form, modifier="+12 − 2", who="Hazel: II"), "Hazel: II", "**20**", verdict)


async def test_the_core_roll_climbing_and_flying(gs):
    shows(await gs("roll", 9, 8, modifier=3, threat="Heroic", who="Hazel"), "Hazel", "Heroic", "**20**", "✅")
    shows(await gs("roll", 10, 10, modifier=-1), "**19**", "❌")
    shows(await gs("climb", 10, 10, modifier=0), "Tough Trickster", "Makes the climb")
    shows(await gs("climb", 1, 1, modifier=4), "Fails the climb")
    shows(await gs("flyer", damage=5, max_hp=11), "no save")
    shows(await gs("flyer", 9, 9, damage=6, max_hp=12, modifier=2), "Challenging Trauma", "Stays in the air")
    shows(await gs("flyer", 9, 9, damage=6, max_hp=12, modifier=1), "**Falls.**")


async def test_hit_points_and_niche_dice_follow_the_channels_dice(gs):
    shows(await gs("hit-points", 7, 1, 4, size="Medium", level=3), "12 hit points", "`3d7`")
    shows(await gs("hit-points", size="Fine", level=4, base=1), "5 hit points")
    shows(await gs("hit-points", 2, size="Fine", level=1, dice="standard"), "`1d2`")
    shows(await gs("niche", level=6), "ask the referee")
    shows(await gs("niche", 5, level=6, sides=5), "`1d5`")
    await gs("options", dice="standard")
    shows(await gs("niche", 4, level=6), "`1d4`")
    shows(await gs("hit-points", *[8] * 200, size="Gargantuan", level=100), "1600 hit points", "`200d8`")


async def test_a_zocchi_die_is_true_and_its_recipe_is_shown_on_request(c, gs):
    rolled = await gs("zocchi", 7, 1, die=7, count=2)
    shows(rolled, "`2d7`", "**8**")
    shows(await c.press(c.bob, rolled, "Recipe"), "2d4", "1 and 7, at **6.25%**", "14.29%", "a d8 replaces")
    shows(await gs("recipe", die=5), "1d10", "No bias")
    shows(await gs("recipe", die=24), "12 and 13, at **8.5%**")
    assert len(c.public) == 1
    await gs("options", dice="standard")
    shows(await gs("zocchi", 5, die=5), "`1d5`", "a d6 for a d5")


async def test_a_round_is_ordered_and_the_next_starts_from_its_list_after_a_restart(c, gs, script):
    first = await gs("initiative", 2, 1, 2, 9, 9, combatants="Toad 1 -2; Fox 4 2; Hazel 3 1 runner d3")
    assert re.findall(r"\*\*(\w+)\*\* · (\S+)", text(first)) == [("Hazel", "6"), ("Fox", "6"), ("Toad", "−1")]
    shows(first, "niche d3 [2]", "roll-off [9, 9] + 3 = 21")
    await restart(c.env)
    form = await c.press(c.bob, first, "Next round")
    assert filled_in(form) == "Hazel 3 +1 runner d3\nFox 4 +2\nToad 1 -2"
    script.left = [1]
    await c.submit(c.bob, form, combatants=filled_in(form).replace("-2", "+9"))
    assert re.findall(r"\*\*(\w+)\*\*", text(c.public[1])) == ["Toad", "Fox", "Hazel"]


async def test_a_refused_list_is_handed_back_to_be_mended(c, script):
    form = await c.ann.slash(c.handle, "great-small initiative")
    shows(await c.submit(c.ann, form, combatants=""), "1 to 20")
    typed = "*Fox* 4 0\n> Hare_ 3 quick"
    refusal = await c.slash(c.ann, "great-small initiative", combatants=typed.replace("\n", "; "))
    shows(refusal, "I can't read")
    form = await c.press(c.ann, refusal, "Edit")
    assert filled_in(form) == typed and not c.public
    await c.submit(c.ann, form, combatants=typed.replace("quick", "0"))
    shows(c.public[0], r"**\*Fox\*** · 4")


async def test_names_stay_text_and_the_fullest_round_fits(c):
    fall = await c.slash(c.ann, "great-small fall", feet=10, who="@everyone\n# **x**")
    shows(fall, "@\u200beveryone # \\*\\*x\\*\\* · A fall")
    names = [f"<@{c.bob.id}>", *(f"{'*' * 23}{letter}" for letter in "abcdefghijklmnopqrs")]
    listed = [f"{name} 100 -100" for name in names]
    order = await c.slash(c.ann, "great-small initiative", combatants=";".join(listed))
    assert text(order).count("roll-off") == 20 and not pinged(order)
    assert sorted(filled_in(await c.press(c.ann, order, "Next")).split("\n")) == sorted(listed)


async def test_the_group_is_for_servers_and_within_discords_limits(env):
    group = env.bot.tree.get_command("great-small")
    sent = group.to_dict(env.bot.tree)
    options = [sent, *sent["options"], *(option for each in sent["options"] for option in each["options"])]
    choices = [choice for option in options for choice in option.get("choices", [])]
    assert group.guild_only and sent["integration_types"] == [0]
    assert all(1 < len(option["description"]) <= 100 for option in options)
    assert sum(len(f"{e['name']}{e.get('description', e.get('value'))}") for e in options + choices) <= 8000


async def test_purging_a_server_takes_its_options_and_no_others(env, c, gs):
    elsewhere, tables = Channel(c.env), c.env.bot.services.tables
    await gs("options", dice="standard")
    await elsewhere.slash(elsewhere.ann, "great-small options", dice="standard")
    assert await privacy.guilds(tables.db) == {c.guild.id, elsewhere.guild.id}
    env.backend.emit("GUILD_DELETE", {"id": str(c.guild.id)})
    await env.settle()
    await env.advance_time(31 * 86400)
    assert await tables.db.read("SELECT guild FROM channel_options") == [(elsewhere.guild.id,)]


async def test_a_list_that_is_forgotten_or_crowded_out_opens_an_empty_form(c, gs):
    oldest = await gs("initiative", combatants="Fox 4 0")
    for level in range(initiative_lists.KEPT_PER_CHANNEL):
        newest = await gs("initiative", combatants=f"Hare {level} 0")
    assert filled_in(await c.press(c.bob, oldest, "Next round")) is None
    assert filled_in(await c.press(c.bob, newest, "Next round")) == "Hare 19 +0"
    await forgetting.forget(c.env.bot.services.tables, c.ann.id)
    assert filled_in(await c.press(c.bob, newest, "Next round")) is None


async def test_a_next_round_button_from_the_first_release_opens_the_form(c, gs):
    order = await gs("initiative", combatants="Fox 4 0")
    parts(order, BUTTON)[0]["custom_id"] = "gs-round"
    await c.submit(c.bob, await c.press(c.bob, order, "Next round"), combatants="Toad 1 0")
    shows(c.public[-1], "Toad")
