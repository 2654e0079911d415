"""Are the coach's chances right? python -m tests.bench.coach [HANDS] [GAME/BOT...]

One seat follows the coach's hints through whole matches, and the other three are bots of one level,
or `cast-0` for a tier's characters. A row may go on with /told, to tell the coach their level, then
with /BOT in place of /hints, for the one seat to play as that bot, and then with /SEED.
"""

import random
import sys
from collections import defaultdict

from engine.bots import decide
from engine.bots.grandmaster import needs_search
from engine.bots.grandmaster.kernel_input import analyse
from engine.bots.knowledge import Deals
from engine.cast import CAST, TIERS
from engine.coach.chances import winning_chance
from engine.coach.review import same_play
from engine.games.start import new_match
from engine.play.match import step
from engine.play.tiles import tiles_in
from engine.play.view import awaited, seat_view, shown_hands
from server.kernel.compiled import accelerate

MOST_HANDS = 12
"""A longer match is cut short, so that hands in which the coach knows little count fully."""
FIRST_TILE = 9
"""Before this many are down there is little to read."""
ROWS = [f"{game}/{bot}" for game in ("six-love", "cafe") for bot in ("easy", "club", "master")]


class Calibration:
    """What was said beside what happened, in five bands. Claims about one hand go together."""

    def __init__(self):
        self.bands = defaultdict(lambda: defaultdict(lambda: [0, 0.0, 0.0]))

    def note(self, thousandths, happened, hand):
        sums = self.bands[min(thousandths // 200, 4)][hand]
        sums[0] += 1
        sums[1] += thousandths / 10
        sums[2] += 100 * happened

    def __str__(self):
        return "; ".join(self._band([*self.bands[band].values()]) for band in sorted(self.bands))

    def _band(self, hands):
        count, said, found = map(sum, zip(*hands))
        gap = (found - said) / count
        error = sum((f - s - gap * n) ** 2 for n, s, f in hands) ** 0.5 / count
        return f"{said / count:.1f} -> {found / count:.1f} ±{1.96 * error:.1f} ({count})"


def hands_of(game, hands, choose, rng):
    """Plays matches, and yields the end of each hand with the number of those before it."""
    match, ended = None, []
    for _ in range(hands):
        if match is None or match.winner is not None or len(ended) == MOST_HANDS:
            match, ended = new_match(game), []
        match, earlier = step(match, match.rules.deal(rng.randrange))[0], shown_hands(ended)
        while seats := awaited(match):
            view = {**seat_view(match, seats[0]), "earlier": earlier}
            action = choose(match, view) if view["phase"] == "play" else view["legal"][0]
            match = step(match, action)[0]
        yield match, len(ended)
        ended.append(match)


def coached_hands(hands, game, bot, told="", own="hints", seed=""):
    """Yields each hand's choices by seat 0, whether it won, and how many hands came before.

    A choice is the match, the seat's view, the analysis and the option taken.
    """
    bots = [each.id for each in TIERS[int(bot[5:])]][:3] if bot.startswith("cast") else [bot] * 3
    levels = ["", *[(CAST[b].level if b in CAST else b) if told else "" for b in bots]]
    rng, choices = random.Random(f"{game} {bot}{seed}"), []

    def choose(match, view):
        if view["seat"] or not needs_search(view):
            return decide(["easy", *bots][view["seat"]], view, rng.randrange)
        analysis = analyse({**view, "levels": levels}, "glance")
        options = {each["action"]: each for each in analysis["options"]}
        action = next(iter(options)) if own == "hints" else decide(own, view, rng.randrange)
        action = same_play(action, list(options))
        choices.append((match, view, analysis, options[action]))
        return action

    for end, before in hands_of(game, hands, choose, rng):
        yield choices[:], 0.5 if end.result["winner"] is None else end.result["winner"] == 0, before
        choices.clear()


def measure(hands, *row):
    found, named = defaultdict(Calibration), []
    for hand, (choices, won, before) in enumerate(coached_hands(hands, *row)):
        for match, view, analysis, option in choices:
            for what, said, happened in [
                ("winning", winning_chance(view, analysis, option), won),
                *_claims(match, analysis),
            ]:
                found[what].note(said, happened, hand)
                if not before:
                    found[what + ", in a first hand"].note(said, happened, hand)
            named += _holders_named(match, analysis)
    print(f"{hands} hands of {'/'.join(row)}: said -> found ±95% (claims)")
    coach, knocks = [sum(each) / len(named) for each in zip(*named)]
    print(f"  names the holder of {coach:.1%} of {len(named)} tiles, and knocks alone {knocks:.1%}")
    for what in sorted(found):
        print(f"  {what}: {found[what]}", flush=True)


def _holders_named(match, analysis):
    """For each unseen tile, whether the coach names its holder, and whether the knocks do."""
    if 28 - match.hand.unplayed.bit_count() >= FIRST_TILE:
        deals = Deals(seat_view(match, 0))
        for tile, counted in zip(deals.tiles, deals.percentages()):
            [holder] = [seat for seat in (1, 2, 3) if match.hand.held[seat] >> tile & 1]
            read = [odds[tile] for odds in analysis["holds_tile"]]
            # A guess among equals earns its share.
            yield [(odds[holder] == max(odds)) / odds.count(max(odds)) for odds in (read, counted)]


def _claims(match, analysis):
    """Each chance given of a tile or a number, and what was so. Certainties are left out."""
    for seat in (1, 2, 3):
        held = match.hand.held[seat]
        for tile in tiles_in(match.hand.unplayed ^ match.hand.held[0]):
            if 0 < (said := analysis["holds_tile"][seat][tile]) < 1000:
                yield "tiles", said, held >> tile & 1
        for suit, said in zip(match.rules.tiles.carrying, analysis["holds_number"][seat]):
            if 0 < said < 1000:
                yield "numbers", said, held & suit != 0


if __name__ == "__main__":
    accelerate()
    for row in sys.argv[2:] or ROWS:
        measure(int(sys.argv[1]) if sys.argv[1:] else 2000, *row.split("/"))
