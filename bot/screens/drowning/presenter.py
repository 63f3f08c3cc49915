"""How a table of Drowning and Falling, and each of its events, is shown."""

from bot.rules.drowning.content.loader import content
from bot.rules.drowning.party import seats
from bot.rules.drowning.state import Phase
from bot.rules.model import Model
from bot.screens.drowning.commands import help, rules_lookup, undone_move
from bot.screens.drowning.events import dispatch
from bot.screens.drowning.public import pings, room_card, stage, waiting_for
from bot.screens.drowning.story import chapters
from bot.screens.layout import Screen
from bot.screens.markdown import count, dotted
from bot.screens.passages import Passage
from bot.screens.presenter import Owed, Ping, Presenter, Tell
from bot.screens.shared.directory import Listing
from bot.screens.shared.story.model import Story
from bot.tables.drowning.events import AnyEvent
from bot.tables.drowning.story_source import DrowningStorySource
from bot.tables.drowning.table import DrowningTable


class DrowningPresenter(Presenter[DrowningTable, AnyEvent]):
    def live_message(self, table: DrowningTable) -> Screen:
        return stage.stage(table) if table.uses_stage else room_card.status_card(table)

    def pings(self, table: DrowningTable) -> list[Ping]:
        return pings.wanted(table)

    def cost_of_leaving(self, table: DrowningTable) -> str | None:
        if table.game.phase is not Phase.PLAYING:
            return None
        if len(table.game.humans) == 1:
            return "You are its last player, so it closes."
        return "Your character goes, and your treasure stays."

    def cost_of_ending(self, table: DrowningTable) -> str | None:
        if table.game.phase is Phase.OVER:
            return "Its campaign can't be taken up again. To keep it, use `/table open`, which shelves it."
        if table.game.phase is not Phase.PLAYING:
            return None
        return "The game stops for everyone, and can't be taken up again."

    def tell(self, event: AnyEvent) -> Passage | Screen:
        return dispatch.tell(event)

    def title(self, table: DrowningTable) -> str:
        game = table.game
        progress = "finished" if game.phase is Phase.OVER else f"room {len(game.map) or 1}"
        return dotted(
            content().settings[game.setting].name, game.dungeon > 1 and f"part {game.dungeon}", progress
        )

    def listing(self, table: DrowningTable) -> Listing | None:
        game = table.game
        if game.phase is Phase.OVER:
            return None
        if game.phase is Phase.LOBBY:
            facts = [content().settings[game.setting].name, f"{len(game.seats)} of {seats.MOST} seats taken"]
        else:
            facts = [self.title(table), count(len(game.humans), "player")]
        text = dotted(*facts, "live" if game.is_live else "by post", table.paused and "paused")
        has_open_seats = game.phase is Phase.LOBBY and len(game.seats) < seats.MOST
        return Listing(table.channel, text, has_open_seats, table.opened_at, frozenset(table.users))

    def owed(self, table: DrowningTable, user: int) -> Owed:
        return waiting_for.owed_by(table, table.seat_of_named(user))

    def story(self, source: DrowningStorySource, tell: Tell) -> Story:
        return chapters.build(source, tell)

    def rule_topics(self, typed: str) -> dict[str, str]:
        return {topic.key: topic.label for topic in rules_lookup.search(typed)}

    def rule_page(self, typed: str) -> Screen | None:
        found = rules_lookup.search(typed)
        return rules_lookup.page(found) if found else None

    def help(self, table: DrowningTable) -> str:
        return help.text(table)

    def name_move(self, before: DrowningTable, after: DrowningTable, events: list[Model]) -> str:
        return undone_move.deed(before, after, events)
