"""Two bots against each other, with every deal played from both sides."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from engine.bots import decide
from engine.play.match import new_match, step
from engine.play.tiles import shuffled_deal
from engine.play.view import awaited, seat_view
from engine.types import Json


def _play(
    teams: tuple[list[str], list[str]], rules: str, whole_match: bool, seed: int, game: int
) -> bool | None:
    """Whether the first team won; None for a tied hand. Games 2n and 2n + 1 share their deals."""
    deals, choices = random.Random(f"{seed} deal {game // 2}"), random.Random(f"{seed} bot {game}")
    bots = [teams[(seat + game) % 2][seat // 2] for seat in range(4)]
    match = new_match(rules, start=None if whole_match else {"openers": [game // 2 % 4]})
    while match.winner is None and (
        whole_match or not match.result or match.result["end"] == "redeal"
    ):
        match = step(match, shuffled_deal(deals.randrange))[0]
        while seats := awaited(match):
            view = seat_view(match, seats[0])
            match = step(match, decide(bots[seats[0]], view, choices.randrange), True)[0]
    side = match.winner if whole_match or not match.result else match.result["winner"]
    return None if side is None else (side + game) % 2 == 0


def duel(
    first: list[str], second: list[str], rules: str, games: int, whole_matches: bool, seed: int
) -> Json:
    """Each team is two bots' names. The interval is Wilson's, over the decided games."""
    games += games % 2
    with ProcessPoolExecutor() as pool:
        play = partial(_play, (first, second), rules, whole_matches, seed)
        results = list(pool.map(play, range(games), chunksize=max(1, games // 100)))
    wins, decided = results.count(True), games - results.count(None)
    rate, spread = wins / decided if decided else 0.5, 1.96**2 / max(decided, 1e-9)
    middle = (rate + spread / 2) / (1 + spread)
    reach = (spread * rate * (1 - rate) + spread**2 / 4) ** 0.5 / (1 + spread)
    interval = {"low": round(middle - reach, 4), "high": round(middle + reach, 4)}
    return {
        "win_rate": round(rate, 4),
        **interval,
        "wins": wins,
        "decided": decided,
        "played": games,
    }
