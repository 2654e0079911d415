"""Comparing plays by what they were worth in the same deals."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.numbers import clamp, square_root
from engine.bots.grandmaster.layout import (
    BEHIND,
    DOUBT,
    NEXT_KNOCKS,
    OPTION_COUNT,
    OPTION_SIZE,
    OPTIONS,
    TRIES,
    WINS,
    WORTH,
)

HEAT = 32
"""Deals played between two looks at which plays are out of the race."""
MOST_TRIES = 40 * HEAT
# For each play: its score from the network, whether it has dropped out, and its worth in each deal.
LIKING, IS_OUT, RESULTS = 0, 1, 2
LANE = RESULTS + MOST_TRIES


def _gap(lanes: list[int], a: int, b: int, tries: int) -> int:
    total = 0
    for index in range(RESULTS, RESULTS + tries):
        total += lanes[a * LANE + index] - lanes[b * LANE + index]
    return total


def _doubt(lanes: list[int], a: int, b: int, tries: int) -> int:
    """About the standard error of `_gap`."""
    squares = 0
    for index in range(RESULTS, RESULTS + tries):
        difference = lanes[a * LANE + index] - lanes[b * LANE + index]
        squares += difference * difference
    return square_root(squares)


def _lead(lanes: list[int], a: int, b: int, tries: int, doubt: int) -> int:
    """How far `a` leads `b`, with the benefit of the doubt going to the network's favourite."""
    liking = clamp(lanes[a * LANE + LIKING] - lanes[b * LANE + LIKING], -1536, 1536)
    return _gap(lanes, a, b, tries) + (doubt + 1) * liking // 1280 + clamp(liking, 0, 1)


def _leader(lanes: list[int], count: int, tries: int) -> int:
    leader = -1
    for option in range(count):
        if not lanes[option * LANE + IS_OUT] and (
            leader < 0
            or _lead(lanes, option, leader, tries, _doubt(lanes, option, leader, tries)) > 0
        ):
            leader = option
    return leader


def drop_stragglers(lanes: list[int], count: int, tries: int) -> int:
    """Drops the plays that can hardly be the best, and returns how many are left."""
    leader = _leader(lanes, count, tries)
    left = 1
    for option in range(count):
        if option != leader and not lanes[option * LANE + IS_OUT]:
            doubt = _doubt(lanes, leader, option, tries)
            if _lead(lanes, leader, option, tries, doubt) + 2 * tries >= doubt * 3:
                lanes[option * LANE + IS_OUT] = 1
            else:
                left += 1
    return left


def report_race(lanes: list[int], count: int, tries: int, answer: list[int]) -> None:
    """Turns the tallies into thousandths, and moves the leader to the front."""
    leader = _leader(lanes, count, tries)
    for option in range(count):
        at = OPTIONS + option * OPTION_SIZE
        own = answer[at + TRIES]
        answer[at + WORTH] //= own
        answer[at + WINS] = answer[at + WINS] * 500 // own
        answer[at + BEHIND] = _gap(lanes, leader, option, own) // own
        answer[at + DOUBT] = _doubt(lanes, leader, option, own) // own
        for field in range(NEXT_KNOCKS, OPTION_SIZE):
            answer[at + field] = answer[at + field] * 1000 // own
    for field in range(OPTIONS, OPTIONS + OPTION_SIZE):
        first = answer[field]
        answer[field] = answer[field + leader * OPTION_SIZE]
        answer[field + leader * OPTION_SIZE] = first
    answer[OPTION_COUNT] = count
