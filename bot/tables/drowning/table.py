"""A table of Drowning and Falling, as the code that all games share sees it."""

from functools import partial
from typing import ClassVar, Self

from bot.rules.drowning.dungeon import library
from bot.rules.drowning.events import Gathered
from bot.rules.drowning.party import seats
from bot.rules.drowning.state import Phase
from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.words import STRUCK, Words
from bot.store import applause, player_records
from bot.store.database import Database
from bot.tables.core.events import Closed
from bot.tables.core.preferences import Preferences
from bot.tables.core.story_source import StorySource
from bot.tables.core.table import Person, Speaker, TableChange
from bot.tables.drowning import (
    best_line,
    hall,
    library_dealing,
    pinned_entries,
    player_names,
    private_changes,
    results,
    server_memory,
    stage_progress,
    timekeeping,
    unplayed_rooms,
)
from bot.tables.drowning.clock import DAY, HOUR
from bot.tables.drowning.paces import pace_of
from bot.tables.drowning.story_source import DrowningStorySource, attempts_under_way
from bot.tables.drowning.table_state import TableState, new_salt

_ABANDONED_DAYS = 7
_ABANDONED_PAUSED_DAYS = 30


class DrowningTable(TableState, kind="drowning"):
    WRONG_GAME: ClassVar[str] = "This channel is playing Drowning and Falling. `/turn` shows what to do."
    HOST_TITLE: ClassVar[str] = "host"
    END_COMMAND: ClassVar[str] = "/table end"
    NOTHING_TO_UNDO: ClassVar[str] = (
        "There is nothing to undo. Only the last move can be, and never past a roll or a reveal."
    )
    STORY_SOURCE: ClassVar[type[StorySource]] = DrowningStorySource

    # Seats.

    @property
    def seated_users(self) -> set[int]:
        return {seat.user for seat in self.game.humans if seat.user}

    @property
    def host_user(self) -> int | None:
        return next((seat.user for seat in self.game.humans if seat.id == self.game.host), None)

    def name_of(self, user: int) -> Words:
        return self.seat_of_named(user).name

    @property
    def is_open_to_all(self) -> bool:
        return not self.has_begun

    @property
    def what_newcomers_join(self) -> str:
        return "the next dungeon" if self.game.phase is Phase.OVER else "the game"

    @property
    def invitation_seconds(self) -> float:
        return pace_of(self.game).idle_seconds

    def seat_newcomer(self, change: TableChange[Self], person: Person) -> None:
        self._wake_for(change, person)
        name = self.free_name(person)
        change.events += self.apply(partial(seats.join, user=person.user, name=name.text), name)
        self.rename(change, person.user, name.text)
        self.recaps.mark_read(self.seat_of_named(person.user), self.entries + len(change.events))

    def give_seat(self, change: TableChange[Self], user: int, heir: Person) -> None:
        seat = self.seat_of_named(user)
        self._wake_for(change, heir)
        self.clock.note_move(seat.id, change.now)
        name = self.free_name(heir).text
        change.events += self.apply(partial(seats.replace, seat=seat, user=heir.user, name=name))
        self.rename(change, heir.user, name)

    def _wake_for(self, change: TableChange[Self], newcomer: Person) -> None:
        """End an idle pause before someone sits down, or the stand-in would play for all the others."""
        self.clock.active = change.now
        if self.paused == "idle":
            change.events += self.resume(self.name_for(newcomer), change.now)

    def unseat(self, user: int, by: Words | None = None) -> list[Model]:
        if len(self.game.humans) == 1:
            self.closed = True
            return [Closed(why="empty")]
        kicked = by is not None and by.by != user
        leaving = partial(seats.leave, seat=self.seat_of_named(user), kicked=kicked)
        return self.apply(leaving, by if kicked else None)  # No undo may reseat someone who chose to go.

    def make_host(self, heir: Person) -> list[Model]:
        return self.apply(partial(seats.make_host, seat=self.seat_of_named(heir.user)))

    def may_claim_host(self, person: Person, now: float) -> bool:
        """Allow whoever opened the table, and any player if the host is away or has left it paused."""
        left_paused = self.paused == "host" and now > self.clock.active + _ABANDONED_DAYS * DAY
        return person.user == self.founder or self.game.seat(self.game.host).away or left_paused

    def forget(self, user: int) -> list[Model]:
        self.rooms_to_keep = [room for room in self.rooms_to_keep if room.author and room.author.by != user]
        events = self.unseat(user) if user in self.users else []
        if seat := next((each for each in self.game.seats if each.user == user), None):
            seat.user = None  # Who picks for whom depends on which seats are people's.
            events += [] if self.closed else self.run_on()
        return events

    def set_preferences(self, user: int, preferences: Preferences) -> None:
        """Store a user's preferences, and move any planned reminder out of the new quiet hours."""
        super().set_preferences(user, preferences)
        if (seat := self.game.seat_of(user)) and (wait := self.clock.waits.get(seat.id)):
            wait.avoid_quiet_hours(preferences)

    # Names.

    def player_names(self) -> list[Words]:
        game = self.game
        return list(player_names.under([game.graveyard, game.ballot])) + [seat.name for seat in game.seats]

    def rename(self, change: TableChange[Self], user: int, name: str) -> None:
        """Rename a player in the game, in its last results, and in the server's hall and library."""
        player_names.replace([self.game, self.rooms_to_keep], user, name)
        if ending := results.newest_in(self.pinned):
            renamed = ending.results.deep_copy()
            player_names.replace(renamed, user, name)
            if renamed != ending.results:
                change.rewrite_entry(ending.number, renamed)
        if STRUCK not in name:
            change.statements += player_records.rename(self.guild, user, name, unless_has=STRUCK)

    # Absence.

    def is_away(self, user: int) -> bool:
        """Whether the stand-in has their seat, for a holiday or for a missed turn."""
        seat = self.game.seat_of(user)
        return seat is not None and seat.away

    def note_activity(self, person: Person, now: float) -> list[Model]:
        self.clock.active = now
        events = self.end_finished_holidays(now)
        if self.is_away(person.user) and person.user not in self.holidays:
            self.clock.note_move(self.seat_of_named(person.user).id, now)
            events += self._welcome_back(person.user, now)
        return events

    def _cover_for(self, user: int, now: float) -> list[Model]:
        return self.send_away([self.seat_of_named(user)])

    def _welcome_back(self, user: int, now: float) -> list[Model]:
        seat = self.seat_of_named(user)
        seat.away = False
        self.forget_duties()  # Who presses Roll depends on who is here.
        return self.resume(seat.name, now) if self.paused == "idle" else []

    # Posts and undo.

    def speaker_for(self, person: Person, chosen_name: str | None) -> Speaker:
        """The living character, or else the last to die, or else the player."""
        if chosen_name:
            raise Refusal("`as` is for the referee of a Light d20 table. Here you speak as your character.")
        seat = self.seat_of_named(person.user)
        dead = [grave.who.name for grave in self.game.graveyard if grave.who.seat == seat.id]
        return Speaker(dead[-1] if dead and not seat.character else seat.speaker)

    @property
    def longest_speech(self) -> int:
        return pace_of(self.game).longest_speech

    async def choose_quotations_again(self, change: TableChange[Self], db: Database) -> None:
        if self.game.phase is Phase.OVER:
            results.set_best_line(change, await best_line.most_applauded(db, self, unsaved={}))

    def go_back(self, change: TableChange[Self], earlier: Self, undone: list[Model]) -> None:
        private_changes.carry_back(self.game, earlier.game)
        self.game = earlier.game
        change.statements += hall.withdraw(self, undone)
        change.events += self.run_on()

    def reseed(self) -> None:
        """Renew the salt too. It names each vote, so the buttons of one that was lost fit no later one."""
        super().reseed()
        self.game.salt = new_salt()

    # The channel and time.

    @property
    def vacant_from(self) -> float:
        if self.game.phase is not Phase.PLAYING:
            return timekeeping.expiry(self)
        days = _ABANDONED_PAUSED_DAYS if self.paused == "host" else _ABANDONED_DAYS
        return max([self.clock.active + self.clock.hours * HOUR, *self.holidays.values()]) + days * DAY

    @property
    def replaceable_from(self) -> float:
        return timekeeping.expiry(self) if self.game.is_live else self.vacant_from

    @property
    def has_begun(self) -> bool:
        return self.game.phase is not Phase.LOBBY

    def may_be_replaced_by(self, person: Person) -> bool:
        return self.game.phase is Phase.OVER and (person.moderator or person.user in self.users)

    def postpone(self, seconds: float) -> None:
        super().postpone(seconds)
        timekeeping.postpone(self, seconds)

    def restart_clock(self, now: float) -> None:
        self.clock.reset()

    def tick(self, now: float) -> list[Model]:
        return timekeeping.tick(self, now)

    # What is shown, and saving.

    @property
    def uses_stage(self) -> bool:
        is_playing = self.game.phase is Phase.PLAYING or bool(self.stage.held)
        return self.game.is_live and is_playing and not self.closed

    @property
    def has_form_on_stage(self) -> bool:
        return bool(self.panels.forms_on_stage)

    def public_state(self) -> object:
        game = self.game
        seated = [(seat.name, seat.character, seat.spares) for seat in game.seats]
        return [self.pitch, game.challenge, seated, game.hauls]

    async def story_source(self, db: Database) -> StorySource:
        return DrowningStorySource(
            game=self.id,
            seated=self.seated_names,
            under_way=[] if self.closed else attempts_under_way(self.game),
            best_lines=await best_line.ranked(db, self, unsaved={}),
        )

    def renumber_entries(self, offset: int) -> None:
        super().renumber_entries(offset)
        self.dungeon_began += offset
        self.recaps.renumber_entries(offset)

    async def before_saving(self, change: TableChange[Self], db: Database) -> None:
        game = self.game
        earlier = self.before_change
        if library.is_due(game):
            change.statements += await library_dealing.deal(db, game, guild=self.guild, channel=self.channel)
        if server_memory.is_due(earlier, game):
            change.statements.append(await server_memory.share(db, game, self.guild))
        unplayed_rooms.publish(change)
        self._drop_what_was_for_others()
        if earlier and earlier.is_live != game.is_live:
            self.switch_clock_to_new_pace(change.now)
        if game.humans and all(seat.away for seat in game.humans):
            change.events += self.send_away([])
        await results.record(change, db)
        if any(isinstance(event, Gathered) for event in change.events):
            self.dungeon_began = self.entries
            change.statements.append(applause.clear(self.id))
        if game.phase is Phase.LOBBY:
            self.recaps.read_up_to = {seat.id: self.entries + len(change.events) for seat in game.humans}
        else:
            self.pitch = None
        stage_progress.update(change)
        pinned_entries.update(self, change.numbered_events())
        timekeeping.update_deadline(self, change.now)
        self.panels.forget_old_forms(change.now)

    def _drop_what_was_for_others(self) -> None:
        """Drop what was kept for people who have given up their seats."""
        users = self.users
        if self.founder not in users:
            self.founder = None
        self.panels.cast_lines = {
            user: line for user, line in self.panels.cast_lines.items() if user in users
        }
