"""Members' ratings, from openskill."""

from collections.abc import Callable
from datetime import datetime, tzinfo
from functools import cache, partial

from openskill.models import PlackettLuce, PlackettLuceRating

from engine.clubs.types import Counted, MemberId, Rating
from server.limits import yield_to_tables

# The deal decides much, so the noise in one match (beta) is twice the spread of players (sigma).
# By default openskill also holds back its gain in certainty (gamma), which would overstate doubt.
_MODEL = PlackettLuce(mu=1000, sigma=100, beta=200, tau=2, gamma=lambda *_: 1.0)
_HISTORY_POINTS = 30

_Game = tuple[str, tuple[tuple[MemberId, ...], ...], int]
"""The date or the moment, the sides and the winner."""


class Ratings:
    """A club's ratings. One more match costs one update, and a correction starts them again."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._games: list[_Game] = []
        self._players: dict[MemberId, PlackettLuceRating] = {}
        self._steps: dict[MemberId, list[tuple[str, int]]] = {}

    def follow(self, matches: list[Counted]) -> None:
        """Rates these matches. A team of three is not rated."""
        games = [
            (match["date"], tuple(map(tuple, match["sides"])), match["winner"])
            for match in matches
            if {len(side) for side in match["sides"]} in ({1}, {2})
        ]
        if games[: len(self._games)] != self._games:
            self._start()
        for game in games[len(self._games) :]:
            self._rate(game)
            yield_to_tables()

    def best_first(self, zone: tzinfo) -> list[Rating]:
        day_of = cache(partial(_day_in, zone))
        ratings = [self._rating(member, day_of) for member in self._players]
        return sorted(ratings, key=lambda each: -each["rating"])

    def _rate(self, game: _Game) -> None:
        when, sides, winner = game
        teams = [[self._players.get(each) or _MODEL.rating() for each in side] for side in sides]
        rated = _MODEL.rate(teams, ranks=[float(side != winner) for side in range(len(sides))])
        for side, team in zip(sides, rated):
            for member, player in zip(side, team):
                self._players[member] = player
                self._steps.setdefault(member, []).append((when, round(player.mu)))
        self._games.append(game)

    def _rating(self, member: MemberId, day_of: Callable[[str], str]) -> Rating:
        player, day = self._players[member], ""
        by_day: dict[str, int] = {}
        for when, rating in self._steps[member]:
            day = max(day, day_of(when))  # a night has no hour, so may be rated a little early
            by_day[day] = rating
        yield_to_tables()
        days = list(by_day.items())
        every = -(-len(days) // _HISTORY_POINTS)
        return {
            "member": member,
            "rating": round(player.mu),
            "margin": round(player.sigma),
            "matches": len(self._steps[member]),
            "history": days[::-every][::-1],
        }


def _day_in(zone: tzinfo, when: str) -> str:
    """The day on which a moment falls in a time zone. A bare date is the same day everywhere."""
    try:
        moment = datetime.fromisoformat(when)
        return moment.astimezone(zone).date().isoformat() if moment.tzinfo else when[:10]
    except (ValueError, OverflowError):
        return when[:10]
