"""Rates the cast: `python -m server.cli.cast_ratings` rewrites `engine/cast/ratings.py`.

It plays whichever duels `cast_duels.jsonl` lacks, so it can be stopped and taken up again, and a
new character costs only its own. Delete that file after changing a bot or a habit.
"""

import json
import math
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import click

import engine.cast
from engine.bots.names import ALL_LEVELS
from engine.cast import CAST, TIERS
from engine.cast.strength import ANCHOR, SCALE, hand_chance
from engine.games import rules_for
from server.cli.duel import duel

Tally = tuple[str, str, int, int]
"""Two bots, the hands that the first won, and the hands that were decided."""

_DUELS = Path(__file__).with_name("cast_duels.jsonl")
_OPPONENTS = 4
_HANDS = (500, 500, 500, 200, 80)
"""The length of a duel in each tier. The strongest think the longest."""
_SPREAD = 30
"""How far a rating is expected to lie from its tier's, before any duel."""
_PLAIN_TIERS = dict(zip(ALL_LEVELS, (0, 2, 3, 4)))


def _tiers() -> list[list[str]]:
    return [
        [each.id for each in tier] + [bot for bot, at in _PLAIN_TIERS.items() if at == number]
        for number, tier in enumerate(TIERS)
    ]


def _schedule() -> Iterator[tuple[str, str, int]]:
    """Each bot meets a few from the tier below, or from its own if there is none."""
    tiers = _tiers()
    for number, tier in enumerate(tiers):
        for bot in tier:
            others = [other for other in tiers[max(0, number - 1)] if other != bot]
            others.sort(key=lambda other: random.Random(f"{bot} {other}").random())
            for other in others[:_OPPONENTS]:
                yield bot, other, _HANDS[number] * (3 if bot == "club" else 1)


def _recipe(bot: str) -> str:
    each = CAST.get(bot)
    return f"{bot} {each.level} {each.habit} {each.weakness}".strip() if each else bot


def tallies() -> list[Tally]:
    """The results of the scheduled duels, each played now unless it is on file."""
    lines = _DUELS.read_text("utf-8").splitlines() if _DUELS.exists() else []
    known = {tuple(row[:3]): row for row in map(json.loads, lines)}
    found, kept = [], []
    for bot, other, hands in _schedule():
        key = (_recipe(bot), _recipe(other), hands)
        if key not in known:
            rate = duel(([bot] * 2, [other] * 2), rules_for("six-love"), hands, False, str(key), 1)
            known[key] = [*key, rate["wins"], rate["decided"]]
            with _DUELS.open("a", encoding="utf-8") as file:
                file.write(json.dumps(known[key]) + "\n")
        found.append((bot, other, known[key][3], known[key][4]))
        kept.append(json.dumps(known[key]) + "\n")
    _DUELS.write_text("".join(kept), "utf-8")
    return found


def fit(results: list[Tally]) -> dict[str, int]:
    """The Bradley-Terry ratings that best explain the duels, drawn a little towards each tier's."""
    tiers, slope = _tiers(), math.log(10) / SCALE
    ratings = {bot: 0.0 for tier in tiers for bot in tier}
    met: dict[str, list[tuple[str, int, int]]] = {bot: [] for bot in ratings}
    for bot, other, wins, decided in results:
        met[bot].append((other, wins, decided))
        met[other].append((bot, decided - wins, decided))
    for _ in range(500):  # Newton's method, one rating at a time
        for tier in tiers:
            for bot in tier:
                pull = (fmean(ratings[each] for each in tier) - ratings[bot]) / _SPREAD**2
                stiffness = 1 / _SPREAD**2
                for other, wins, decided in met[bot]:
                    chance = hand_chance([ratings[bot]], [ratings[other]])
                    pull += slope * (wins - decided * chance)
                    stiffness += slope**2 * decided * chance * (1 - chance)
                ratings[bot] += pull / stiffness
    return {bot: round(ANCHOR + rating - ratings["club"]) for bot, rating in ratings.items()}


@click.command()
def main() -> None:
    """Rate the cast from duels."""
    rows = "".join(f'    "{bot}": {rating},\n' for bot, rating in fit(tallies()).items())
    heading = '"""The strength of each bot. Written by `python -m server.cli.cast_ratings`."""'
    path = Path(engine.cast.__file__).with_name("ratings.py")
    path.write_text(f"{heading}\n\nRATINGS = {{\n{rows}}}\n", "utf-8")


if __name__ == "__main__":
    main()
