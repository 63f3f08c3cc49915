"""Requests to join a table, and offers of a place at it, that are waiting for an answer."""

from typing import Literal

from bot.rules.model import Model
from bot.rules.words import Words

_MOST_REMEMBERED = 100


class Invitation(Model):
    key: int
    """Its buttons find it by this."""
    kind: Literal["request", "seat", "role"]
    """A request to join, an offer of a player's seat, or an offer of the host's role."""
    newcomer: int
    name: Words
    """The newcomer's."""
    sender: Words
    holder: int | None = None
    """The user whose seat or role is offered."""
    until: float
    silent: bool = False
    """Its message notifies nobody."""


class Invitations(Model):
    open: list[Invitation] = []
    asked: dict[int, float] = {}
    """By user, for those whose request has come to nothing so far: when they may ask again."""
    invited: list[int] = []
    """The users who were offered a place and have not taken it."""

    def add(self, invitation: Invitation) -> None:
        """Open an invitation. Only the first of its sort about each person notifies anyone."""
        user = invitation.newcomer
        if invitation.kind == "request":
            invitation.silent |= user in self.asked
            self.asked = dict([*self.asked.items(), (user, 0.0)][-_MOST_REMEMBERED:])
        elif user in self.invited:
            invitation.silent = True
        else:
            self.invited = [*self.invited, user][-_MOST_REMEMBERED:]
        self.open.append(invitation)

    def drop_user(self, user: int) -> None:
        """Drop all that names a user."""
        self.open = [each for each in self.open if user not in (each.newcomer, each.sender.by, each.holder)]
        self.asked.pop(user, None)
        self.invited = [each for each in self.invited if each != user]

    def drop_outdated(self, users: set[int], host: int | None, now: float) -> None:
        """Drop those that have lapsed, and those that a change of seats has overtaken."""

        def stands(invitation: Invitation) -> bool:
            if invitation.kind == "role":
                return invitation.holder == host
            return invitation.newcomer not in users and invitation.holder in (None, *users)

        self.open = [each for each in self.open if users and now < each.until and stands(each)]
