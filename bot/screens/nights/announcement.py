"""A game night's one lasting message: a sign-up, and then a scoreboard."""

from msgspec.structs import replace

from bot.rules.drowning.dungeon import game_length, night_results
from bot.rules.drowning.party import seats
from bot.screens.layout import Block, Button, Colour, Divider, Row, Screen, Style, rows, screen
from bot.screens.markdown import count, dotted, lines, listed, plain, small
from bot.screens.nights import fragments, routes, scoreboard
from bot.screens.shared.directory import Listing
from bot.screens.shared.pitch import pitch_line
from bot.tables.nights.night import MOST_GUESTS, GameOptions, Guest, Night, NightPhase

WHY_NOT_PLAYED = {
    NightPhase.CANCELLED: "is cancelled",
    NightPhase.MISSED: "was missed, because I was offline. I am sorry",
    NightPhase.LAPSED: "was never started",
}
_NO_THREADS = (
    f"⚠️ I can't make threads here, so only {seats.MOST} can play, and only if this channel is free. "
    "More tables need a text channel where the host and I have "
    "Create Public Threads and Send Messages in Threads."
)


def _names(night: Night, guests: list[Guest]) -> str:
    return listed(plain(guest.name) + (" (host)" if guest.user == night.host else "") for guest in guests)


def _guest_list(night: Night) -> str:
    if night.phase is NightPhase.ANNOUNCED:
        return lines(f"**Signed up** ({len(night.guests)} of {MOST_GUESTS})", _names(night, night.guests))
    awaited = [guest for guest in night.guests if not guest.is_here]
    return lines(
        f"**Here** ({len(night.present)})",
        _names(night, night.present) or "Nobody yet. Only those who press **I'm here** get a seat.",
        lines(f"**Not here yet** ({len(awaited)})", _names(night, awaited)) if awaited else "",
    )


def _minutes(options: GameOptions, sizes: list[int]) -> int:
    if len(sizes) > 1 and not options.cards:
        return night_results.shared_minutes(options.length)
    people = max(sizes)
    cards = options.cards or game_length.cards_for(options.length, max(seats.FEWEST, people), people)
    return game_length.minutes(cards, people)


def _facts(night: Night) -> str:
    """What the night would be like if everyone came. While sign-ups are few, a usual table is assumed."""
    options = night.options
    fewest = night_results.USUAL_TABLE if night.phase is NightPhase.ANNOUNCED else 1
    people = max(fewest, len(night.guests))
    sizes = night_results.table_sizes(people) if night.has_threads else [min(people, seats.MOST)]
    return dotted(
        "Drowning and Falling",
        count(len(sizes), "table"),
        f"about {_minutes(options, sizes)} minutes",
        f"hostile magic is {'on' if options.hostile else 'off'}",
    )


def _buttons(night: Night) -> list[Row]:
    is_full = len(night.guests) >= MOST_GUESTS
    join = Button("Join", routes.Join(night=night.id), style=Style.SUCCESS, disabled=is_full)
    others = [fragments.leave_button(night), Button("Move or cancel", routes.HostPanel(night=night.id))]
    if night.phase is NightPhase.ANNOUNCED:
        return rows([join, *others])
    arriving = [fragments.here_button(night), fragments.start_button(night)]
    return rows(arriving) + rows([replace(join, style=Style.SECONDARY), *others])


def _sign_up(night: Night) -> list[Block]:
    is_early = night.phase is NightPhase.ANNOUNCED
    return [
        f"🗓️ {fragments.full_time(night.starts)}",
        pitch_line(night.pitch),
        Divider(),
        _guest_list(night),
        small(_facts(night)),
        small("Join, and I will ping you 15 minutes before, and at the time.") if is_early else "",
        "" if night.has_threads else _NO_THREADS,
        *_buttons(night),
    ]


def draw(night: Night) -> Screen:
    heading = f"## {fragments.title(night)}"
    if night.is_gathering:
        return screen(Colour.WATER, heading, *_sign_up(night))
    if why := WHY_NOT_PLAYED.get(night.phase):
        again = None if night.sequel else fragments.again_button(night)
        return screen(Colour.PLAIN, heading, f"The night of <t:{night.starts:.0f}:F> {why}.", *rows([again]))
    return screen(Colour.GOLD if night.is_over else Colour.WATER, heading, *scoreboard.blocks(night))


def listing(night: Night) -> Listing:
    """The night's line in `/tables`, while it is yet to start. After that its tables are listed."""
    signed_up = f"{len(night.guests)} of {MOST_GUESTS} signed up"
    text = dotted(
        f"[{fragments.title(night)}]({fragments.link(night)})", f"<t:{night.starts:.0f}:f>", signed_up
    )
    guests = frozenset(guest.user for guest in night.guests)
    return Listing(night.channel, text, len(guests) < MOST_GUESTS, night.announced_at, guests)
