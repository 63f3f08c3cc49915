"""Rooms that their authors have kept: which may be kept, and how they get into later hands."""

from collections.abc import Sequence
from itertools import permutations
from math import ceil

from bot.rules.drowning import seeded_choices
from bot.rules.drowning.content import playing_cards
from bot.rules.drowning.content.playing_cards import Card
from bot.rules.drowning.content.vocabulary import Slot
from bot.rules.drowning.state import Game, Part, PostIt, Seat


def keepable(game: Game, seat: Seat) -> list[PostIt]:
    """The rooms of this dungeon that are all this player's work, whether played or still in their hand."""
    return [postit for postit in (*seat.hand, *game.written_rooms) if postit.writers == {seat.user}]


def is_due(game: Game) -> bool:
    return any(seat.fresh_hand for seat in game.seats)


def deal(game: Game, kept: Sequence[PostIt]) -> None:
    """Write kept rooms on the post-its of newly dealt hands, wherever their cards allow.

    A room is dealt as it was written, and no card moves.
    At most half of a hand comes from the library, so that there is always room for new ones.
    """
    fresh = [seat for seat in game.seats if seat.fresh_hand]
    chance = seeded_choices.seeded_random(game, f"library/{game.dungeon}/{game.serial}")
    held = [postit for seat in game.seats for postit in seat.hand]
    already_here = {postit.kept_as for postit in (*game.written_rooms, *held)}
    for room in chance.sample(kept, len(kept)):
        if room.kept_as in already_here:
            continue
        places = [postit for seat in fresh for postit in _blanks(seat) if _allows(postit, room)]
        chance.shuffle(places)
        if places:
            _copy(room, onto=max(places, key=lambda postit: _likeness(postit, room)))
    for seat in fresh:
        seat.fresh_hand = False


def _blanks(seat: Seat) -> list[PostIt]:
    """The post-its in a hand that could still take a kept room."""
    taken = [postit for postit in seat.hand if postit.kept_as]
    if len(taken) >= ceil(len(seat.hand) / 2):
        return []
    return [postit for postit in seat.hand if not postit.kept_as]


def _allows(postit: PostIt, room: PostIt) -> bool:
    return postit.tier in room.hazard.tiers and _as_written(postit, room) is not None


def _as_written(postit: PostIt, room: PostIt) -> dict[Slot, Part] | None:
    """A kept room's parts on a post-it's cards. None if a part would have no card, or a card no part."""
    slots = [slot for slot in room.parts if slot is not Slot.MAIN]
    main, *stacked = postit.stack
    if len(stacked) != len(slots):
        return None
    for cards in permutations(stacked):
        parts = {
            slot: _on_card(room, slot, card)
            for slot, card in zip((Slot.MAIN, *slots), (main, *cards), strict=True)
        }
        if all(parts.values()):
            return {slot: part for slot, part in parts.items() if part}
    return None


def _on_card(room: PostIt, slot: Slot, card: Card) -> Part | None:
    """One part of a kept room on another card, if that card can stand for it."""
    part = room.parts[slot].replaced(card=card).deep_copy()
    carried = playing_cards.may_carry(card, slot)
    if slot is Slot.MAIN or part.what in carried:
        return part
    # A monster that the author named can go on any card, but one of the book's has its own rating.
    is_named = slot is Slot.MONSTER and room.monster is not None and room.monster.by is not None
    return Part(card=card, what=carried[0]) if is_named else None


def _likeness(postit: PostIt, room: PostIt) -> tuple[bool, ...]:
    return postit.tier is room.tier, postit.penalties == room.penalties


def _copy(room: PostIt, *, onto: PostIt) -> None:
    written = room.replaced(id=onto.id, parts=_as_written(onto, room)).deep_copy()
    for field, value in written.field_values().items():
        setattr(onto, field, value)
