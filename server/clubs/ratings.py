"""Members' ratings, from openskill."""

from openskill.models import PlackettLuce, PlackettLuceRating

from engine.clubs.types import Counted, MemberId, Rating
from server.limits import yield_to_tables

# The deal decides much, so the noise in one match (beta) is twice the spread of players (sigma).
# By default openskill also holds back its gain in certainty (gamma), which would overstate doubt.
_MODEL = PlackettLuce(mu=1000, sigma=100, beta=200, tau=2, gamma=lambda *_: 1.0)
_HISTORY_POINTS = 30

_Game = tuple[str, tuple[tuple[MemberId, ...], ...], int]
"""The day, the sides and the winner."""


class Ratings:
    """A club's ratings. One more match costs one update, and a correction starts them again."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._games: list[_Game] = []
        self._players: dict[MemberId, PlackettLuceRating] = {}
        self._counts: dict[MemberId, int] = {}
        self._days: dict[MemberId, dict[str, int]] = {}

    def after(self, matches: list[Counted]) -> list[Rating]:
        """Rates these matches, and returns the best first. A team of three is not rated."""
        games = [
            (match["date"][:10], tuple(map(tuple, match["sides"])), match["winner"])
            for match in matches
            if {len(side) for side in match["sides"]} in ({1}, {2})
        ]
        if games[: len(self._games)] != self._games:
            self._start()
        for game in games[len(self._games) :]:
            self._rate(game)
            yield_to_tables()
        return sorted(map(self._rating, self._players), key=lambda each: -each["rating"])

    def _rate(self, game: _Game) -> None:
        day, sides, winner = game
        teams = [[self._players.get(each) or _MODEL.rating() for each in side] for side in sides]
        rated = _MODEL.rate(teams, ranks=[float(side != winner) for side in range(len(sides))])
        for side, team in zip(sides, rated):
            for member, player in zip(side, team):
                self._players[member] = player
                self._counts[member] = self._counts.get(member, 0) + 1
                self._days.setdefault(member, {})[day] = round(player.mu)
        self._games.append(game)

    def _rating(self, member: MemberId) -> Rating:
        player, days = self._players[member], list(self._days[member].items())
        every = -(-len(days) // _HISTORY_POINTS)
        return {
            "member": member,
            "rating": round(player.mu),
            "margin": round(player.sigma),
            "matches": self._counts[member],
            "history": days[::-every][::-1],
        }
