"""Does the coach read the table, and are its chances calibrated? python -m tests.bench.coach"""

import random
from collections import defaultdict

from engine.bots.grandmaster import needs_search
from engine.bots.grandmaster.kernel_input import analyse
from engine.bots.knowledge import Deals
from engine.coach.reasons import compare
from engine.play.view import awaited, seat_view
from server.kernel.compiled import accelerate
from tests.coaching import hand_played

HANDS = 400
FIRST_TILE = 9
"""Before this many are down there is little to read."""


class Calibration:
    def __init__(self):
        self.bands = defaultdict(list)

    def note(self, thousandths, happened):
        self.bands[min(thousandths // 200, 4)].append((thousandths / 10, 100 * happened))

    def __str__(self):
        means = [[sum(c) / len(c) for c in zip(*self.bands[band])] for band in sorted(self.bands)]
        return ", ".join(f"{said:.0f} -> {found:.0f}" for said, found in means)


def names_holder(chances, holder):
    """A guess among equals earns its share."""
    return (chances[holder] == max(chances)) / chances.count(max(chances))


def measure(game, bot):
    rng, read, counted, explained = random.Random(1), [], [], []
    tiles, numbers, wins = Calibration(), Calibration(), Calibration()
    for seed in range(HANDS):
        states = hand_played(game, seed, (bot,) * 4)
        winner = states[-1].result["winner"]
        for match in rng.sample(states[1:-1], 4):
            view, held = seat_view(match, awaited(match)[0]), match.hand.held
            analysis = analyse(view, "glance" if needs_search(view) else "odds")
            if analysis["options"]:
                best = analysis["options"][0]
                wins.note(best["wins"], 0.5 if winner is None else winner == view["seat"] % 2)
                comparison = compare(view, analysis, best["action"])
                explained += [] if comparison["is_close"] else [bool(comparison["reasons"])]
                analysis = analyse(view, "odds")
            if 28 - sum(view["counts"]) < FIRST_TILE:
                continue
            deals, others = Deals(view), {0, 1, 2, 3} - {view["seat"]}
            for tile, exact in zip(deals.tiles, deals.percentages()):
                [holder] = [seat for seat in others if held[seat] >> tile & 1]
                chances = [odds[tile] for odds in analysis["holds_tile"]]
                read.append(names_holder(chances, holder))
                counted.append(names_holder(exact, holder))
                for seat in others:
                    tiles.note(chances[seat], seat == holder)
            for seat in others:
                own = "".join(match.rules.tiles.names_in(held[seat]))
                for number, chance in enumerate(analysis["holds_number"][seat]):
                    numbers.note(chance, str(number) in own)
    coach, knocks, reasons = [100 * sum(each) / len(each) for each in (read, counted, explained)]
    print(f"{game}, {bot} players: names the holder {coach:.1f}%, knocks alone {knocks:.1f}%")
    print(f"  said -> found, of tiles: {tiles}; of numbers: {numbers}; of winning: {wins}")
    print(f"  clear choices that get a reason: {reasons:.0f}%", flush=True)


if __name__ == "__main__":
    accelerate()
    for level in ("master", "club", "easy"):
        measure("six-love", level)
    for level in ("master", "club"):
        measure("cafe", level)
