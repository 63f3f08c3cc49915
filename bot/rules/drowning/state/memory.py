"""Which rooms, treasures and lines have come up lately."""

from bot.rules.model import Model

Heard = tuple[int, int]
"""How far through one list the players are: the lap, and a bit for each place that has come up in it.

It is a plain tuple because dozens are parsed at every move.
"""


class Memory(Model):
    heard: dict[str, Heard] = {}
    """What has come up from each list, by its name. The tables of a server share it."""
