class Refusal(Exception):
    """A move that is not allowed. Nothing has changed, and the text suits a player."""


class Stale(Refusal):
    """A move that someone else owes, or that nobody owes any more."""
