"""Players' text stays text."""

import pytest

from bot.screens.text import plain
from bot.text import tidy
from tests.server import text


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


async def named(c, name):
    panel = await c.start(cards=6)
    await c.submit(c.ann, await c.press(c.ann, panel, "Rename"), name=name)


async def test_a_name_pings_nobody_in_a_whole_game(env, c):
    await named(c, f"@everyone <@{c.bob.id}>")
    await c.play()
    assert "everyone" in c.story and "@everyone" not in c.story
    assert not any(m._message.mention_everyone or m._message.mention_user_ids for m in c.public)
    bodies = [
        request.json.get("data", request.json)
        for request in env.http_requests
        if isinstance(request.json, dict)
    ]
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies if "flags" in body)


async def test_struck_text_goes_from_every_message_the_map_and_the_sheet(env, c):
    await named(c, "Sir Rudeword")
    _, panel = await c.until_asked("Your hand", [c.ann])
    await c.choose(c.ann, panel, "edit", (await c.table()).game.seats[0].hand[0].id)
    await c.submit(c.ann, await c.press(c.ann, panel, "Rewrite"), title="Badroom")
    mod = c.moderator()
    assert await mod.autocomplete(c.handle, "table strike", "text", "bad") == []
    await c.play()
    assert "Sir Rudeword" in c.story and "Badroom" in c.story
    assert await c.bob.autocomplete(c.handle, "table strike", "text", "") == []
    assert "More than one" in text(await c.slash(mod, "table strike", text="d"))
    [choice] = await mod.autocomplete(c.handle, "table strike", "text", "rude")
    await c.slash(mod, "table strike", text=choice["value"])
    await c.slash(mod, "table strike", text=" BADROOM")
    shown = str([message.components for message in (*c.public, await c.slash(c.ann, "sheet"))])
    assert "Rudeword" not in shown and "Badroom" not in shown and "(struck out)" in shown
