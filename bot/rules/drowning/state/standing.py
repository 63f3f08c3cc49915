"""How a seat has done in a dungeon. `dungeon/standings.py` ranks these."""

from bot.rules.model import Model
from bot.rules.words import Words


class Tally(Model):
    """The book's two measures of how a player is doing."""

    player: Words
    deaths: int
    treasure: int


class Standing(Tally):
    """All that a seat is ranked by, at its own table or against other tables."""

    seat: int
    bot: bool
    alive: bool
    """Whether it has a living character in the dungeon. If not, its level and hit points are 0."""
    level: int
    hp: int
    lot: float
    """Drawn for this seat and dungeon. The lowest wins when everything else is equal."""
    rooms: int
    """How many rooms its table has entered."""
    table_size: int

    @property
    def wealth(self) -> int:
        """Its treasure. Having no living character ranks below having none."""
        return self.treasure if self.alive else -1
