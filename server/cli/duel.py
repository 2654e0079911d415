"""Two bots against each other, with every deal played from both sides."""

import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import TypedDict

from engine.api import new_match
from engine.bots.base import finish
from engine.bots.self_play import play_hand, play_match
from engine.cast import CAST
from engine.play.rules import Rules
from engine.play.types import Options


class Rate(TypedDict):
    """The first team's results. `low` and `high` are Wilson's 95% interval for `win_rate`."""

    win_rate: float
    low: float
    high: float
    wins: int
    decided: int
    played: int


def prepare_for(bots: list[str]) -> None:
    """Compiles the grandmaster's search, if any of the bots or characters needs it."""
    if "grandmaster" in [CAST[bot].level if bot in CAST else bot for bot in bots]:
        from server.kernel.compiled import accelerate

        accelerate()


@dataclass(frozen=True)
class Duel:
    """A contest between two teams of two bots. Where all play alone, they take alternate seats."""

    teams: tuple[list[str], list[str]]
    game: str
    options: Options
    seats: int
    whole_matches: bool
    seed: int | str

    def prepare(self) -> None:
        prepare_for(self.teams[0] + self.teams[1])

    def play(self, number: int) -> bool | None:
        """Whether the first team won; None for a tied hand. 2n and 2n + 1 share their deals."""
        deals = random.Random(f"{self.seed} deal {number // 2}")
        choices = random.Random(f"{self.seed} bot {number}")
        bots = [self.teams[(seat + number) % 2][seat // 2] for seat in range(self.seats)]
        start = None if self.whole_matches else {"openers": [number // 2 % self.seats]}
        match = new_match(self.game, self.options, start)
        play = play_match if self.whole_matches else play_hand
        match = finish(play(match, bots, deals.randrange, choices.randrange))
        side = match.winner if self.whole_matches or not match.result else match.result["winner"]
        return None if side is None else (side + number) % 2 == 0


def duel(
    teams: tuple[list[str], list[str]],
    rules: Rules,
    games: int,
    whole_matches: bool,
    seed: int | str,
    jobs: int | None,
) -> Rate:
    games += games % 2
    contest = Duel(teams, rules.id, rules.options, rules.seat_count, whole_matches, seed)
    contest.prepare()
    if jobs == 1:
        results = [contest.play(number) for number in range(games)]
    else:
        with ProcessPoolExecutor(jobs, initializer=contest.prepare) as pool:
            results = list(pool.map(contest.play, range(games), chunksize=max(1, games // 100)))
    wins, decided = results.count(True), games - results.count(None)
    rate, spread = wins / decided if decided else 0.5, 1.96**2 / max(decided, 1e-9)
    middle = (rate + spread / 2) / (1 + spread)
    reach = (spread * rate * (1 - rate) + spread**2 / 4) ** 0.5 / (1 + spread)
    return {
        "win_rate": round(rate, 4),
        "low": round(middle - reach, 4),
        "high": round(middle + reach, 4),
        "wins": wins,
        "decided": decided,
        "played": games,
    }
