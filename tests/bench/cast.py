"""The cast, measured on deals that its ratings never saw.

python -m tests.bench.cast habits [ID...]   each habit, beside a plain bot of the same strength
python -m tests.bench.cast ratings          what the ratings predict, against what happens
"""

import random
import sys
from functools import cache
from math import log10
from statistics import fmean, stdev

from engine.api import new_match
from engine.bots.base import finish
from engine.bots.names import ALL_LEVELS
from engine.bots.self_play import play_hand
from engine.cast import CAST, TIERS
from engine.cast.ratings import RATINGS
from engine.cast.strength import SCALE, hand_chance
from engine.games import rules_for
from server.cli.duel import duel, prepare_for

HANDS = {"easy": 300, "club": 300, "master": 100, "grandmaster": 60}
_RARE = {"blocks": 2, "hunts_key": 6}
"""How many times as many hands it takes to see a habit that shows only in how one ends."""


class Watched:
    """What someone watching a finished hand could say of one side's plays."""

    def __init__(self, match, side):
        self.result, self.side, self.plays = match.result, side, []
        left = [match.rules.tiles.names_in(group) for group in match.hand.held]
        self.kept = [(int(n[0]), int(n[2])) for seat in (side, side + 2) for n in left[seat]]
        moves = match.hand.moves
        ends, owners, lacking, first = {}, {}, [set() for _ in range(4)], {}
        for at, (seat, touching, leaving, end) in enumerate(moves):
            if end == "pass":
                lacking[seat] |= set(ends.values())
                continue
            covered = owners.get(end) if touching != leaving else None
            if end == "open":
                ends, owners = {"L": touching, "R": leaving}, {"L": seat, "R": seat}
            else:
                ends[end], owners[end] = leaving, seat
            if seat % 2 == side:
                later = [m[1:3] for m in moves[at + 1 :] if m[0] == seat and m[1] >= 0]
                held = later + [(int(n[0]), int(n[2])) for n in left[seat]]
                self.plays.append(
                    {
                        "turn": 7 - len(held),
                        "is_double": touching == leaving,
                        "pips": touching + leaving,
                        "squares": touching != leaving and ends["L"] == ends["R"],
                        "cuts": covered is not None and covered % 2 != side,
                        "presses": len(lacking[(seat + 1) % 4] & set(ends.values())),
                        "serves": first.get(seat ^ 2) in ends.values(),
                        "repeats": first.get(seat) == leaving,
                        "numbers": len({half for tile in held for half in tile}),
                    }
                )
            first.setdefault(seat, leaving)

    def count(self, what, turns=range(1, 8)):
        return sum(play[what] for play in self.plays if play["turn"] in turns)

    def ended(self, key, value):
        return 100 * (self.result[key] == value and self.result["by"] % 2 == self.side)


_EARLY = range(1, 4)
_DOUBLES = ("doubles among the first three tiles", lambda w: w.count("is_double", _EARLY))
_PIPS = ("pips on the first three tiles", lambda w: w.count("pips", _EARLY))
# What each habit shows in, for a pair in one hand, and whether it should be more or less.
SIGNS = {
    "holds_doubles": (*_DOUBLES, -1),
    "sheds_doubles": (*_DOUBLES, 1),
    "big_first": (*_PIPS, 1),
    "small_first": (*_PIPS, -1),
    "blocks": ("blocks in 100 hands", lambda w: w.ended("end", "blocked"), 1),
    "hunts_key": ("keys in 100 hands", lambda w: w.ended("bonus", "key"), 1),
    "squares": ("plays that make both ends the same", lambda w: w.count("squares"), 1),
    "cuts": ("opponents' numbers covered", lambda w: w.count("cuts"), 1),
    "presses": ("ends left that the next player knocked on", lambda w: w.count("presses"), 1),
    "serves_partner": ("plays that leave the partner's number", lambda w: w.count("serves"), 1),
    "repeats": ("returns to their own first number", lambda w: w.count("repeats"), 1),
    "spreads": ("numbers held after three tiles", lambda w: w.count("numbers", [3]), 1),
}


@cache
def _random_rating():
    won = duel((["random"] * 2, ["easy"] * 2), rules_for("six-love"), 1000, False, 1, 1)["win_rate"]
    return RATINGS["easy"] + SCALE * log10(won / (1 - won))


def plain_equal(rating):
    """A plain bot of that rating: the share of hands in which it is each of two levels."""
    upper = next(level for level in ALL_LEVELS if RATINGS[level] >= rating)
    lower = ("random", *ALL_LEVELS)[ALL_LEVELS.index(upper)]
    least = RATINGS.get(lower) or _random_rating()
    share = (rating - least) / (RATINGS[upper] - least)
    return {upper: share, lower: 1 - share}


@cache
def _watch(bot, level, hands):
    seen = []
    for number in range(hands):
        start = new_match("six-love", None, {"openers": [number % 4]})
        chances = [random.Random(f"{kind} {number}").randrange for kind in ("deal", "bot")]
        seen.append(Watched(finish(play_hand(start, [bot, level] * 2, *chances)), 0))
    return seen


def compared(character, hands, sign):
    """A sign in the character and in its plain equal, with the same tiles and the same opponents.

    The last figure is the character's lead in standard errors.
    """
    prepare_for([character.level])
    own = [sign(hand) for hand in _watch(character.id, character.level, hands)]
    parts = [
        [share * sign(hand) for hand in _watch(level, character.level, hands)]
        for level, share in plain_equal(RATINGS[character.id]).items()
    ]
    plain = [sum(pair) for pair in zip(*parts)]
    gaps = [mine - theirs for mine, theirs in zip(own, plain)]
    return fmean(own), fmean(plain), fmean(gaps) / (stdev(gaps) or 1) * hands**0.5


def habit_shown(character, hands):
    """As `compared`, where the last figure is positive if it goes the habit's way."""
    _, sign, direction = SIGNS[character.habit]
    own, plain, errors = compared(character, hands, sign)
    return own, plain, direction * errors


def habits(*ids):
    """By default, each habit in the strongest character below the masters who has it."""
    usual = {each.habit: each for tier in (TIERS[3], *TIERS[:3]) for each in tier}
    for each in [CAST[name] for name in ids] or usual.values():
        hands = HANDS[each.level] * _RARE.get(each.habit, 1)
        own, plain, errors = habit_shown(each, hands)
        wins = compared(each, hands, lambda hand: hand.result["winner"] == hand.side)
        print(
            f"{each.habit:15}{each.id:11}{own:6.2f} against {plain:5.2f}",
            f"{SIGNS[each.habit][0]} ({errors:.1f} standard errors);",
            f"won {wins[0]:.0%} against {wins[1]:.0%}",
            flush=True,
        )


def _meeting(first, second, game, hands, seed):
    """Hands won, hands decided, and the share that the ratings predict."""
    rate = duel((first, second), rules_for(game), hands, False, seed, 1)
    chance = hand_chance([RATINGS[bot] for bot in first], [RATINGS[bot] for bot in second])
    return rate["wins"], rate["decided"], chance


def misses(ids, duels, hands):
    """For duels between random pairs: the share won, the share predicted, and the hands."""
    rng, rows = random.Random(1), []
    for seed in range(duels):
        a, b, c, d = rng.sample(ids, 4)
        teams = ([a, b], [c, d]) if seed % 2 else ([a, a], [c, c])
        wins, decided, chance = _meeting(*teams, "six-love", hands, seed)
        rows.append((wins / decided, chance, decided))
    return rows


def ratings():
    """The grandmasters think for too long to be among them."""
    rows = misses([each.id for tier in TIERS[:4] for each in tier], 20, 200)
    for what, squares in (
        ("Missed by", [(won - chance) ** 2 for won, chance, _ in rows]),
        ("Chance alone would miss by", [p * (1 - p) / n for _, p, n in rows]),
        ("Calling every duel even misses by", [(won - 0.5) ** 2 for won, _, _ in rows]),
    ):
        print(f"{what} {100 * fmean(squares) ** 0.5:.1f} points (root mean square)")


if __name__ == "__main__":
    {"habits": habits, "ratings": ratings}[sys.argv[1]](*sys.argv[2:])
