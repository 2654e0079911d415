"""Fits the coach's `EDGES`: python -m tests.bench.own_play [HANDS]

Its deals are not those of `tests.bench.coach`, which checks the result.
"""

import sys

import numpy as np

from engine.coach.chances import EDGES, exposures
from server.kernel.compiled import accelerate
from tests.bench.coach import coached_hands

OWN_PLAY, OTHERS = ("hints", "easy", "club", "master"), ("easy", "club", "master")


def fit(hands):
    """A logistic regression of who won, which starts from the playouts' odds."""
    rows = np.array(
        [
            [won, np.log(option["wins"] / (1000 - option["wins"])), *exposures(view, analysis)]
            for choices, won, _ in hands
            for _, view, analysis, option in choices
            if 0 < option["wins"] < 1000
        ]
    )
    won, odds, times, edges = rows[:, 0], rows[:, 1], rows[:, 2:], np.zeros(len(EDGES))
    for _ in range(8):
        said = 1 / (1 + np.exp(-odds - times @ edges))
        edges += np.linalg.solve(times.T * said * (1 - said) @ times, times.T @ (won - said))
    return dict(zip(EDGES, edges.round(3).tolist()))


if __name__ == "__main__":
    accelerate()
    count = int(sys.argv[1]) if sys.argv[1:] else 600
    rows = [("six-love", others, "told", own, "fit") for own in OWN_PLAY for others in OTHERS]
    print(fit(hand for row in rows for hand in coached_hands(count, *row)))
