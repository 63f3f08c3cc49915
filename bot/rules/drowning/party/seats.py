"""The seats round the table: the lobby, the deal, coming and going, and playing again."""

import msgspec

from bot.rules.drowning import seeded_choices
from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.vocabulary import Length, Temperament
from bot.rules.drowning.dungeon import campaign, game_length, hands, room_choice, snacks
from bot.rules.drowning.events import Gathered, Hosting, Joined, Left, Replaced
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.narrator import event_lines
from bot.rules.drowning.play import Play
from bot.rules.drowning.state import Game, Orders, Phase, Seat
from bot.rules.refusal import NotAllowed, Refusal, Stale
from bot.rules.words import Words, name_as_words

FEWEST = 3
MOST = 8


def bot_seat(game: Game) -> Seat:
    temperament = seeded_choices.draw(game, "temperament", tuple(Temperament))
    name = seeded_choices.draw(game, f"bot:{temperament}", content().voices[temperament].names)
    return Seat(id=game.new_id(), name=Words(text=f"{name} (bot)"), temperament=temperament)


def join(play: Play, *, user: int, name: str) -> None:
    """Take a seat. In mid-game the newcomer sits out the open challenge and enters at the next room."""
    game = play.game
    if game.seat_of(user):
        raise NotAllowed("You already have a seat.")
    if any(seat.user == user for seat in game.seats):  # They left, and the stand-in still has the seat.
        raise NotAllowed("Join again when this room is over.")
    if len(game.seats) >= MOST:
        raise Refusal(f"The table is full: it seats {MOST}.")
    if game.phase is Phase.PLAYING and not game.postits_left:
        raise Refusal("This is the last room. Join when it is over, for the next dungeon.")
    seat = Seat(id=game.new_id(), name=name_as_words(user, name), user=user, since=game.challenges + 1)
    if game.phase is Phase.PLAYING:
        hands.deal(play, seat, min(len(other.hand) for other in game.seats))
        game.heading = None
    if game.phase is not Phase.LOBBY:
        play.tell(Joined(player=seat.name))
    game.seats.append(seat)
    game.host = game.host or seat.id


def claim_lead(play: Play, seat: Seat) -> None:
    game = play.game
    if game.phase is not Phase.LOBBY:
        raise Refusal("The party has already set out.")
    if game.lead is not None:
        raise Refusal("Someone has already claimed the most gaming materials, and leads.")
    game.lead = seat.id


def allow_hostile(play: Play, allowed: bool) -> None:
    if play.game.phase is not Phase.LOBBY:
        raise Stale("The game has already started.")
    play.game.hostile = allowed


def set_length(play: Play, length: Length) -> None:
    if play.game.phase is not Phase.LOBBY:
        raise Stale("The game has already started.")
    play.game.length = length


def start(play: Play) -> None:
    game = play.game
    if game.phase is not Phase.LOBBY:
        raise Stale("The game has already started.")
    while len(game.seats) < FEWEST:
        game.seats.append(bot_seat(game))
    game.lead = game.lead or game.host or game.seats[0].id
    game.phase = Phase.PLAYING
    sizes = game_length.hand_sizes(game, len(game.seats))
    game.deck = campaign.deck_for(game.dungeon, sum(sizes))
    for seat, size in zip(game.seats_from_lead, sizes, strict=True):
        hands.deal(play, seat, size)
    room_choice.choose_finale_keeper(game)


def play_again(play: Play, seat: Seat, *, after: int) -> None:
    """Lead the survivors, healed and with one treasure each, into a harder deal."""
    game = play.game
    if game.phase is not Phase.OVER or game.dungeon != after:
        raise Stale("The next dungeon has already begun.")
    snacks.settle_if_complete(game)
    game.prologue = event_lines.prologue(game)
    bots = [each for each in game.seats if each.temperament]
    for bot in reversed(bots):
        if len(game.seats) > FEWEST and game.humans:
            game.seats.remove(bot)
    for each in game.seats:
        if character := each.character:
            character.wounds = {}
            character.salves = []
            character.drunk = False
            character.effects = [effect for effect in character.effects if effect.room is None]
    campaign.thin_graveyard(game)
    game.dungeon = game.dungeon + 1
    game.phase = Phase.LOBBY
    game.lead = seat.id
    game.challenge = None
    game.map = []
    game.written_rooms = []
    seeded_choices.refill(game)
    play.tell(Gathered(setting=game.setting, dungeon=game.dungeon, prologue=game.prologue))
    campaign.bank_treasure(play)
    start(play)


def _sign_rooms(game: Game, seat: Seat) -> None:
    """Keep a departing player's name with the rooms that they wrote, which others will now hold."""
    open_room = game.challenge.postit if game.challenge else None
    for postit in filter(None, [*seat.hand, open_room]):
        postit.sign(seat.name)


def leave(play: Play, seat: Seat, *, kicked: bool = False) -> None:
    """Give up a seat. The stand-in sees out the open challenge, and then the seat is removed."""
    game = play.game
    seat.leaving = seat.away = True
    _sign_rooms(game, seat)
    treasure.abandon(game, seat)
    if game.phase is not Phase.LOBBY:
        play.tell(Left(player=seat.name, kicked=kicked))
    if game.host == seat.id:
        heirs = [other for other in game.clockwise(seat.id) if other in game.humans]
        game.host = None
        if heirs:
            make_host(play, min(heirs, key=lambda heir: heir.away))


def replace(play: Play, seat: Seat, *, user: int, name: str) -> None:
    """Give a seat to someone else, with its character, its treasure and its hand."""
    if any(each.user == user for each in play.game.seats):
        raise Refusal("They already have a seat.")
    new_name = name_as_words(user, name)
    play.tell(Replaced(old=seat.name, new=new_name))
    _sign_rooms(play.game, seat)
    seat.user = user
    seat.name = new_name
    seat.away = False
    for other in play.game.living:
        other.hero.grudges.pop(seat.id, None)
    seat.orders = Orders()
    play.revealed = True


def set_orders(play: Play, seat: Seat, *, about: str, order: str) -> None:
    seat.orders = msgspec.convert(seat.orders.field_values() | {about: order}, Orders)


def make_host(play: Play, seat: Seat) -> None:
    play.game.host = seat.id
    play.tell(Hosting(player=seat.name))


def advance(play: Play) -> bool:
    """Remove the seat of someone who has left, and share out their post-its."""
    game = play.game
    seat = next((each for each in game.seats if each.leaving), None)
    if seat is None or game.open_attempt(seat) or game.is_under_fire(seat):
        return False
    at = game.seats.index(seat)
    if game.phase is Phase.PLAYING and len(game.seats) == FEWEST:
        game.seats.insert(at + 1, bot_seat(game))
        play.tell(Joined(player=game.seats[at + 1].name, bot=True))
    treasure.abandon(game, seat)
    others = game.clockwise(seat.id)
    if seat.hand:
        play.revealed = True
    for postit in seat.hand:
        shortest_handed = min(others, key=lambda other: len(other.hand))
        shortest_handed.hand.append(postit)
    if game.lead == seat.id:
        game.lead = None if game.phase is Phase.LOBBY or not others else others[0].id
    if game.challenge and game.open_challenge is None:
        game.challenge.attempts = [each for each in game.challenge.attempts if each.seat != seat.id]
    game.seats.pop(at)
    if game.finale_keeper == seat.id:
        room_choice.choose_finale_keeper(game)
    game.heading = None
    return True
