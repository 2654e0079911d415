"""Random hands through `step`, against the `dominoes` package: `python -m tests.bench.engine`."""

import random
import time
from functools import partial
from statistics import median

import dominoes

from engine.api import new_match, step
from engine.games import GAMES, rules_for

RUNS, TURNS, HANDS_A_TURN = 5, 100, 40


def our_hand(fresh, rng):
    tiles = list(fresh.rules.tiles.names)
    rng.shuffle(tiles)  # as `dominoes` does
    deal = "/".join([" ".join(tiles[first : first + 7]) for first in (0, 7, 14, 21)])
    match, seat = step(fresh, "deal " + deal)[0], 0
    while match.result is None:
        plays = match.hand.plays_for(seat)
        match = step(match, rng.choice(plays) if plays else f"{seat} pass")[0]
        seat = (seat + 1) % 4


def their_hand(rng):
    game = dominoes.Game.new(starting_player=0)
    while game.result is None:
        game.make_move(*rng.choice(game.valid_moves))


def rates(game):
    """The two take short turns, so that a busy spell on the machine slows both."""
    ours = partial(our_hand, new_match(game, start={"openers": [0]}))
    rng, spent = random.Random(1), {ours: 0, their_hand: 0}
    for play in [ours, their_hand] * TURNS:
        began = time.process_time()
        for _ in range(HANDS_A_TURN):
            play(rng)
        spent[play] += time.process_time() - began
    return [TURNS * HANDS_A_TURN / seconds for seconds in spent.values()]


if __name__ == "__main__":
    for game in GAMES:
        if rules_for(game).is_classic:
            runs = [rates(game) for _ in range(RUNS)]
            ours, theirs = map(median, zip(*runs))
            ratio = median(ours / theirs for ours, theirs in runs)
            print(f"{game}: {ours:.0f} / {theirs:.0f} hands a second = {ratio:.2f} (target 1.5)")
