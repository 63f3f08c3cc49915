"""Stories of random games against their journals, and the page that is made of them."""

import os
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import prose
from bot.delivery import components
from bot.games import PRESENTERS
from bot.rules.drowning import events
from bot.rules.drowning.content.vocabulary import Pace, Role
from bot.screens.drowning import illustrations
from bot.screens.layout import Picture, Row
from bot.screens.markdown import plain
from bot.screens.shared.story import files, model, reader, spans, text
from bot.tables.drowning.events import PostedForTest
from bot.tables.shared.stories import Address
from bot.text import tidy
from tests.browser import CHROMIUM, page_at
from tests.tales import Tale

SEED = os.environ.get("TEST_SEED", "")


def number_of(words):
    found = re.search(r"#(\d+)$", words)
    return int(found[1]) if found else None


def of_kind(parts, kind):
    return [part for part in parts if isinstance(part, kind)]


def challenges_in(journal):
    """Each challenge's opening event and its attempts, by the challenge's number."""
    found = {}
    for event in journal:
        if isinstance(event, events.RoomOpened | events.BickerOpened):
            found[len(found) + 1] = (event, [])
        elif isinstance(event, events.Attempted):
            found[len(found)][1].append(event.attempt)
    return found


def finished_scenes(chapter):
    """Someone who left before their scene was over has one too, of nothing but what was written for it."""
    scenes = of_kind(chapter.parts, model.Scene)
    return [scene for scene in scenes if of_kind(scene.parts, model.Aside) != scene.parts]


def roles_set_apart_for_another_writer(tale, scene, test, index):
    """A post is set apart if its pick moved to another trait, and its seat to another player."""
    speeches = (speech for aside in of_kind(scene.parts, model.Aside) for speech in aside.speeches)
    return {
        duty.role
        for writer, duty, _ in (tale.written[number_of(speech.text)] for speech in speeches)
        if duty.test == index and writer.by != test.picks[duty.role].player.by
    }


def check_scene(tale, scene, attempt, challenge):
    assert scene.character == attempt.who.name.text
    told_tests = of_kind(scene.parts, model.Test)
    for index, (told, test) in enumerate(zip(told_tests, attempt.tests, strict=True)):
        traits = [test.picks[role].trait.title() for role in Role]
        assert re.search(".*".join(traits), told.roll.text) and ("works" in told.roll.text) == test.passed
        roles = []
        for speech in (each for each in told.speeches if number_of(each.text) is not None):
            writer, duty, written_in = tale.written[number_of(speech.text)]
            assert (written_in, duty.subject, duty.test) == (challenge, attempt.seat, index)
            assert speech.player == writer.text and speech.about.startswith(
                test.picks[duty.role].trait.title()
            )
            roles.append(duty.role)
        picks = test.picks
        written = [role for role in Role if picks[role].posted or (picks[role].line and picks[role].line.by)]
        inherited = roles_set_apart_for_another_writer(tale, scene, test, index)
        assert roles == [role for role in written if role in roles or role not in inherited]
    for aside in of_kind(scene.parts, model.Aside):
        for speech in aside.speeches:
            _, duty, written_in = tale.written[number_of(speech.text)]
            assert (written_in, duty.subject) == (challenge, attempt.seat)
            assert (duty.test >= len(attempt.tests)) == ("never rolled" in aside.title)


@pytest.mark.parametrize("game", range(int(os.environ.get("STORY_GAMES", 6))))
def test_a_random_games_story_has_the_order_the_authors_and_the_traits_of_its_journal(game):
    pace = Pace.LIVE if game % 3 == 2 else Pace.BY_POST
    tale = Tale(f"{SEED}/{game}", pace, cards=9, writing=0.8, churn=0.01).play(dungeons=1 + game % 2)
    journal = tale.change.events
    story = PRESENTERS.story(tale.source)
    challenges = challenges_in(journal)
    told = [(chapter, scene) for chapter in story.chapters for scene in finished_scenes(chapter)]
    played = [(number, attempt) for number, (_, attempts) in challenges.items() for attempt in attempts]
    for (chapter, scene), (number, attempt) in zip(told, played, strict=True):
        opening = challenges[number][0]
        is_room = isinstance(opening, events.RoomOpened)
        assert chapter.title.startswith(f"Room {opening.number} · " if is_room else "A bicker")
        check_scene(tale, scene, attempt, number)

    markdown = files.markdown(story).data.decode()
    for post in of_kind(journal, PostedForTest):
        assert len(re.findall(rf"#{number_of(post.writing.words.text)}\b", markdown)) == 1

    rooms = iter(chapter for chapter in story.chapters if chapter.title.startswith("Room"))
    names = {writer.by: writer.text for writer, _, _ in tale.written.values()}
    for event in journal:
        if isinstance(event, events.RoomOpened):
            room = text.for_file(next(rooms).parts)
            if event.postit.scene.by in names:
                assert f"written by {plain(names[event.postit.scene.by])}" in room
        elif isinstance(event, events.Found):
            assert all(plain(item) in room for item in event.won[:5])

    for chapter in (each for each in story.chapters if each.title.startswith("Room")):
        for stone in of_kind(chapter.parts, Picture):
            assert stone.subject[0].fate.endswith(f" in {chapter.title.partition(' · ')[2]}")
    stones = [
        part for each in story.chapters for part in of_kind(each.parts, Picture) if "grave" in part.name
    ]
    assert len(stones) == sum(len(ending.graves) for ending in of_kind(journal, events.Ended))


def test_by_post_the_party_is_introduced_on_the_way_in_though_room_1_has_opened():
    tale = Tale(SEED, cards=6).play()
    way_in = text.for_file(PRESENTERS.story(tale.source).chapters[0].parts)
    first_three = of_kind(tale.change.events, events.Entered)[:3]
    assert way_in.count(" brings ") == 3 and all(plain(each.who.name) in way_in for each in first_three)


def test_the_map_of_a_game_in_play_is_its_own_and_every_page_fits_a_message():
    tale = Tale(SEED, cards=15).play(moves=90)
    story = PRESENTERS.story(tale.source)
    [shown] = of_kind(story.highlights, Picture)
    assert shown == illustrations.dungeon_map(tale.table.game.map)
    read = ""
    place = (0, 0)
    while place:
        page = reader.page(story, Address(0, 1), *place, has_others=True)
        assert components.fits(page)
        read += "\n".join(page.boxes[0].texts) + "\n"
        buttons = [button for row in of_kind(page.boxes[0].blocks, Row) for button in row.buttons]
        onward = (each.route for each in buttons if each.label.startswith(("Next", "Start")))
        place = next(((route.chapter, route.page) for route in onward), None)
    assert sorted(map(int, re.findall(r"#(\d+)\n", read))) == list(tale.written)


@given(st.text(st.sampled_from(list("ab *_|~`\\<>[]#-@.:/1&щ")), max_size=30))
def test_escaped_text_reads_back_exactly_and_with_no_style(typed):
    line = tidy(typed)
    read = [span for run in spans.runs(plain(line)) for span in run.spans]
    assert "".join(span.text for span in read) == line and not any(span.styles for span in read)


def test_a_posts_styles_are_read_as_discord_shows_them():
    runs = spans.runs(prose.as_markdown("*a **b*** c_d ||e _f_|| 2 * 3"))
    assert [(span.text, sorted(span.styles)) for run in runs for span in run.spans] == [
        ("a ", ["italic"]),
        ("b", ["bold", "italic"]),
        (" c_d ", []),
        ("e ", ["spoiler"]),
        ("f", ["slanted", "spoiler"]),
        (" 2 * 3", []),
    ]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def hostile_story():
    nasty = '"><script>x</script><iframe src="//a">{{ 7*7 }}'
    speech = model.Speech(prose.as_markdown(f"{nasty} ||the butler|| *так*"), nasty, nasty + "!", nasty)
    picture = Picture("map.png", nasty, bytes, (3,))
    parts = [model.Scene(nasty, nasty, [model.Aside(nasty, [speech]), picture])]
    return nasty, model.Story(
        nasty, "Game", [nasty], [], [model.Chapter(f"Room 1 · {nasty}", parts, nasty)], True
    )


def test_the_page_has_no_script_fetches_nothing_and_shows_players_text_as_text():
    nasty, story = hostile_story()
    html = files.web_page(story).data.decode()
    page = Page(html)
    assert not page.tags & {"script", "iframe", "link"} and "url(" not in html and "<i>так</i>" in html
    assert page.addresses and all(each.startswith(("#", "data:image/png")) for each in page.addresses)
    assert page.text.count(nasty) == 13


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
async def test_on_a_phone_the_page_does_not_scroll_sideways_and_a_tap_shows_a_spoiler(tmp_path):
    _, story = hostile_story()
    story.highlights.append(model.Paragraph("w" * 300))
    (tmp_path / "story.html").write_bytes(files.web_page(story).data)
    async with page_at((tmp_path / "story.html").as_uri(), width=390) as page:
        assert await page.evaluate("document.documentElement.scrollWidth") == 390
        spoiler = page.get_by_text("the butler")
        colour = "each => getComputedStyle(each).color"
        assert await spoiler.evaluate(colour) == "rgba(0, 0, 0, 0)"
        await spoiler.click()
        assert await spoiler.evaluate(colour) != "rgba(0, 0, 0, 0)"


def test_a_story_that_is_too_large_loses_pictures_first_and_then_its_start(monkeypatch):
    story = PRESENTERS.story(Tale(SEED, cards=6).play().source)
    whole = files.web_page(story).data
    words = len(re.sub(rb"<img[^>]*>\n", b"", whole))
    monkeypatch.setattr(files, "MOST_BYTES", words + 100)
    page = files.web_page(story).data
    assert b"<img" in whole and b"<img" not in page and b"too long" not in page
    monkeypatch.setattr(files, "MOST_BYTES", len(files.markdown(story).data) - 100)
    for file in files.both(story):
        assert len(file.data) <= files.MOST_BYTES and b"too long" in file.data
    assert b"## The end" in files.markdown(story).data
