"""Are the coach's chances right in Cuban? python -m tests.bench.cuban_coach"""

import random

import numpy as np
from numba import njit

from engine.bots.grandmaster import needs_search
from engine.bots.grandmaster.kernel.board_search import search_board
from engine.bots.grandmaster.kernel_input import question_for, read_answer
from engine.coach.reasons import compare
from engine.play.view import awaited, seat_view
from server.kernel.jit import compile_kernel
from server.kernel.source import gather
from tests.bench.coach import Calibration
from tests.coaching import hand_played

HANDS = 300
_search = compile_kernel(gather(search_board), inline=False)["search_board"]


@njit
def search(question):
    return _search(question)


def measure(bot):
    rng, explained = random.Random(1), []
    tiles, numbers, wins = Calibration(), Calibration(), Calibration()
    for seed in range(HANDS):
        states = hand_played("cuban", seed, (bot,) * 4)
        winner = states[-1].result["winner"]
        for match in rng.sample(states[1:-1], 3):
            view = seat_view(match, awaited(match)[0])
            question = question_for(
                {**view, "levels": [bot] * 4}, "glance" if needs_search(view) else "odds"
            )
            analysis = read_answer(view, search(np.array(question, np.int32)).tolist())
            if analysis["options"]:
                best = analysis["options"][0]
                wins.note(best["wins"], 0.5 if winner is None else winner == view["seat"] % 2, seed)
                comparison = compare(view, analysis, best["action"])
                explained += [] if comparison["is_close"] else [bool(comparison["reasons"])]
            for seat in {0, 1, 2, 3} - {view["seat"]}:
                held = match.hand.held[seat]
                for tile, chance in enumerate(analysis["holds_tile"][seat]):
                    if chance:
                        tiles.note(chance, held >> tile & 1, seed)
                for suit, chance in zip(match.rules.tiles.carrying, analysis["holds_number"][seat]):
                    numbers.note(chance, held & suit != 0, seed)
    print(f"{bot} players, said -> found, of tiles: {tiles}; of numbers: {numbers}")
    print(f"  of winning: {wins}; clear choices that get a reason: {np.mean(explained):.0%}")


if __name__ == "__main__":
    for level in ("master", "club", "easy"):
        measure(level)
