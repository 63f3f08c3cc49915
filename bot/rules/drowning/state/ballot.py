"""The vote on who brings the snacks. It has its own copy of the results, so nothing later moves them."""

from bot.rules.model import Model
from bot.rules.words import Words

ABSTAIN = 0


class Candidate(Model):
    """Someone who played the dungeon. Each is a voter too."""

    seat: int
    name: Words
    deaths: int
    wealth: int
    place: int = 0
    """In the final standings, counting from 1. It breaks a tie in deaths and wealth."""
    vote: int | None = None
    """A candidate's seat, or `ABSTAIN`. None until they have voted."""


def _did_worst(among: list[Candidate]) -> list[Candidate]:
    """Of those who died most often, the poorest, and of those the last in the standings."""
    worst = max((each.deaths, -each.wealth, each.place) for each in among)
    return [each for each in among if (each.deaths, -each.wealth, each.place) == worst]


class Ballot(Model):
    key: str
    """Names this vote, among all of a channel's tables and dungeons."""
    dungeon: int
    candidates: list[Candidate]
    settled: bool = False

    @property
    def choices(self) -> tuple[str, ...]:
        return (*(str(each.seat) for each in self.candidates), str(ABSTAIN))

    @property
    def yet_to_vote(self) -> list[Candidate]:
        return [] if self.settled else [each for each in self.candidates if each.vote is None]

    @property
    def worst_by_the_numbers(self) -> Candidate:
        return _did_worst(self.candidates)[-1]

    def votes_for(self, candidate: Candidate) -> int:
        return len([each for each in self.candidates if each.vote == candidate.seat])

    @property
    def losers(self) -> list[Candidate]:
        """Who brings the snacks as the vote stands. A tie, or no votes, goes against whoever did worst."""
        most = max(map(self.votes_for, self.candidates))
        return _did_worst([each for each in self.candidates if self.votes_for(each) == most])
