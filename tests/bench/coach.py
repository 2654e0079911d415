"""Are the coach's chances calibrated, and is a sure win ever missed? python -m tests.bench.coach"""

import random
from collections import defaultdict

from engine.api import new_match, seat_view, step
from engine.bots import decide
from engine.bots.base import finish
from engine.bots.certainty import Prover
from engine.coach.hints import chance
from engine.play.tiles import shuffled_deal
from engine.play.view import awaited, distinct_plays

HANDS = 1200
FAR_DEEPER = 100_000


def measure(game, bot):
    rng, bands, sure, missed = random.Random(1), defaultdict(list), 0, 0
    for number in range(HANDS):
        fresh = new_match(
            game, {"redeal_doubles": 0} if game == "cafe" else {}, {"openers": [number % 4]}
        )
        match, called = step(fresh, shuffled_deal(rng.randrange))[0], []
        while not match.result:
            watcher = rng.randrange(4)
            if rng.random() < 0.3:
                called.append((watcher % 2, finish(chance(seat_view(match, watcher)))))
            view = seat_view(match, awaited(match)[0])
            action = decide(bot, view, rng.randrange)
            if bot == "master" and len(plays := distinct_plays(view)) > 1:
                certain = [play for play in plays if finish(Prover(view, FAR_DEEPER).wins(play))]
                sure += bool(certain)
                missed += bool(certain) and action not in certain
            match = step(match, action)[0]
        winner = match.result["winner"]
        for side, percent in called:
            bands[(percent + 5) // 10 * 10].append(
                (percent, 50 if winner is None else 100 * (winner == side))
            )
    means = [
        [sum(column) / len(bands[band]) for column in zip(*bands[band])]
        for band in range(10, 100, 20)
    ]
    print(
        f"{game}, {bot} players, called -> won:", ", ".join(f"{a:.0f} -> {b:.0f}" for a, b in means)
    )
    if sure:
        print(f"  a sure win was there {sure} times, and missed {missed}")


if __name__ == "__main__":
    for rules in ("six-love", "cafe"):
        for level in ("master", "club"):
            measure(rules, level)
