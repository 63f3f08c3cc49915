"""Opening and closing rooms."""

from bot.rules.drowning.content.vocabulary import Direction, Outcome, Slot
from bot.rules.drowning.dungeon import room_choice, standings
from bot.rules.drowning.events import RoomOpened
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.pace import pace_rules
from bot.rules.drowning.play import Play
from bot.rules.drowning.state import Attempt, Challenge, Game, PostIt, Seat, SharingStep


def close(play: Play) -> bool:
    game = play.game
    room = play.game.open_challenge
    if room is None or room.postit is None or any(attempt.outcome is None for attempt in room.attempts):
        return False
    for seat in game.seats:
        if seat.character:
            seat.hero.effects = [effect for effect in seat.hero.effects if effect.room != game.room]
    alive = {seat.id for seat in game.seats if seat.character and seat.hero.entered}
    won = any(attempt.outcome is Outcome.WON and attempt.seat in alive for attempt in room.attempts)
    hoard = room.hoard
    room.hoard = []
    room.closed = True
    if won:
        treasure.gather(play, hoard)
    else:
        treasure.lose(play, hoard, "unwon")
        treasure.gather(play, [])
    return True


def enter(game: Game, creator: Seat, postit: PostIt, direction: Direction, party: list[Seat]) -> bool:
    """Play a post-it from a hand as the open challenge. Return whether the party fell a floor to reach it."""
    creator.hand.remove(postit)
    game.challenges += 1
    game.challenge = Challenge(
        id=game.challenges,
        pace=game.pace,
        postit=postit,
        creator=creator.id,
        hoard=[treasure.mint(game) for _ in range(sum(postit.penalties))],
        attempts=[
            Attempt(seat=seat.id, hazard=postit.parts[Slot.MAIN].what, tier=postit.tier) for seat in party
        ],
    )
    return room_choice.lay(game, postit, direction)


def open_next(play: Play) -> bool:
    game = play.game
    heading = play.game.heading
    bickering = game.hauls and game.hauls[0].step not in (SharingStep.SPLIT, SharingStep.ALLOT)
    if game.open_challenge or bickering:
        return False
    if heading is None or heading.postit is None or heading.direction is None:
        return False
    creator = game.seat(heading.creator)
    postit = next(each for each in creator.hand if each.id == heading.postit)
    fell = enter(game, creator, postit, heading.direction, game.seats_from_lead)
    game.heading = None
    room_choice.pass_lead(game)
    play.revealed = True
    play.tell(
        RoomOpened(
            number=len(game.map),
            postit=postit,
            creator=creator.name,
            direction=heading.direction,
            fell=fell,
            finale=game.is_finale,
            standings=standings.so_far(game),
            map=game.map if pace_rules(game).room_opening_has_map else [],
        )
    )
    return True
