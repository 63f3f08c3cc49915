"""Players' text stays text."""

import pytest

from bot.rules.drowning.play import Ask
from bot.screens.markdown import plain
from bot.text import tidy, unescape
from tests.erasure import strike
from tests.server import pinged, text


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  Scorm\r\n\tIronsinger\u00a0", "Scorm Ironsinger"),
        ("\ufeffRene\u0301e\u200b", "Renée"),
        ("evil\u202eliv\x00", "evilliv"),
        ("\u3164 \u2800", ""),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("x" + "\u0330" * 50, "x" + "\u0330" * 3),
    ],
)
def test_typed_text_becomes_one_plain_line(typed, clean):
    assert tidy(typed) == clean


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("# big **bold** `x`", r"\# big \*\*bold\*\* \`x\`"),
        ("-# small ||spoiler||", r"\-# small \|\|spoiler\|\|"),
        ("[a](https://b.example)", r"\[a\](https\://b.example)"),
        ("<t:0:R> @everyone <@&1>", "\\<t:0:R> @\u200beveryone \\<@\u200b&1>"),
        ("Sir Drips-a-Lot, 3.5 m", "Sir Drips-a-Lot, 3.5 m"),
    ],
)
def test_markup_is_shown_and_not_obeyed(raw, shown):
    assert plain(raw) == shown


@pytest.mark.parametrize("name", ["بارد", "דוד 2"])
def test_a_name_that_runs_right_to_left_leaves_the_rest_of_its_line_in_order(name):
    assert plain(name) == name + "\N{LEFT-TO-RIGHT MARK}"
    assert unescape(plain(name)) == name


async def test_a_line_that_goes_with_a_live_move_hides_its_spoilers_and_has_no_other_markup(c):
    await c.first_room()
    form = await c.press(c.ann, c.newest, "Say how")
    trait = form.modal["components"][1]["component"]["options"][0]["value"]
    await c.submit(c.ann, form, choice=[trait], text="# A 5*3 room ||with a 2*2 trap|| *sigh* [a](b)")
    assert r"\# A 5\*3 room ||with a 2\*2 trap|| \*sigh\* \[a\](b)" in text(c.newest)


async def named(c, name):
    panel = await c.start(cards=6)
    await c.submit(c.ann, await c.press(c.ann, panel, "Rename"), name=name)


async def test_a_name_pings_nobody_in_a_whole_game(env, c):
    await named(c, f"@everyone <@{c.bob.id}>")
    await c.play()
    assert "everyone" in c.story and "@everyone" not in c.story
    assert not any(m._message.mention_everyone or pinged(m) for m in c.public)
    bodies = [
        request.json.get("data", request.json)
        for request in env.http_requests
        if isinstance(request.json, dict)
    ]
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies if "flags" in body)


async def test_struck_text_goes_from_every_message_the_map_and_the_sheet(env, c):
    await named(c, "Sir Rudeword")
    _, panel = await c.until_asked(Ask.HAND, [c.ann])
    await c.choose(c.ann, panel, "edit", (await c.table()).game.seats[0].hand[0].id)
    await c.submit(c.ann, await c.press(c.ann, panel, "Rewrite"), title="Badroom")
    mod = c.moderator()
    assert await mod.autocomplete(c.handle, "table strike", "text", "bad") == []
    await c.skip()
    assert "Sir Rudeword" in c.story and "Badroom" in c.story
    assert await c.bob.autocomplete(c.handle, "table strike", "text", "") == []
    [choice] = await mod.autocomplete(c.handle, "table strike", "text", "rude")
    await strike(c, mod, choice["value"])
    await strike(c, mod, " BADROOM")
    shown = str([message.components for message in (*c.public, await c.slash(c.ann, "sheet"))])
    assert "Rudeword" not in shown and "Badroom" not in shown and "(struck out)" in shown


async def test_a_struck_name_goes_from_the_bots_banter_and_its_player_is_still_pinged(env, c, monkeypatch):
    monkeypatch.setattr("bot.rules.drowning.policy.autoplay._REMARK_CHANCE", 1)
    monkeypatch.setattr("bot.rules.drowning.narrator.bot_remarks._CHANCE_AFTER_A_SCENE", 1)
    panel = await c.start(1)
    await c.submit(c.ann, await c.press(c.ann, panel, "Rename"), name="Rudeword")
    await c.skip(room=8)
    assert any(line.startswith("> ") and "Rudeword" in line for line in c.story.splitlines())
    for struck in ("Rudeword", "Ann"):
        await strike(c, c.ann, struck)
    await env.advance_time(301)
    assert "Rudeword" not in c.story and "{name}" not in c.story
    assert [c.ann.id] in map(pinged, c.public)


async def test_a_strike_works_on_an_ended_table_and_outlasts_discords_cap_on_old_edits(env, c):
    await c.start()
    await c.slash(c.bob, "say", text="Rude words")
    await c.press(c.ann, await c.slash(c.ann, "table end"), "End the table")
    env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046)
    await strike(c, c.ann, "rude")
    assert "Rude words" in c.story
    await env.advance_time(901)
    assert "Rude words" not in c.story
