"""How strong is the grandmaster in a match? python -m tests.bench.learning [HANDS] [SEED]

Two grandmasters play Six Love against two `search` bots, and remember the earlier hands. Each deal
is played from both sides. `knock duel --hands` is the same contest with nothing remembered.
"""

import random
import sys

from engine import bots as all_bots
from engine.bots.base import finish
from engine.bots.self_play import play_hand
from engine.games.start import new_match
from engine.play.view import shown_hands
from server.kernel.compiled import accelerate
from tests.bench.coach import MOST_HANDS
from tests.bench.compiled_search import CompiledSearch


def measure(hands=2000, seed=0):
    ended, won, choices = ([], []), [], random.Random(seed + 1)
    for number in range(hands):
        deal, side = divmod(number, 2)
        if not deal % MOST_HANDS:
            ended[side].clear()
        bots = ["grandmaster" if seat % 2 == side else "search" for seat in range(4)]
        match = new_match("six-love", None, {"openers": [deal % 4]})
        chances = random.Random(seed * 10**6 + deal).randrange, choices.randrange
        match = finish(play_hand(match, bots, *chances, shown_hands(ended[side])))
        ended[side].append(match)
        if match.result["winner"] is not None:
            won.append(match.result["winner"] == side)
        if number % 200 == 199 or number == hands - 1:
            rate = sum(won) / len(won)
            reach = 1.96 * (rate * (1 - rate) / len(won)) ** 0.5
            print(f"{number + 1} hands: {rate:.1%} ±{100 * reach:.1f} of {len(won)}", flush=True)


if __name__ == "__main__":
    accelerate()
    all_bots._loaded["search"] = CompiledSearch()
    measure(*map(int, sys.argv[1:]))
