"""The small network that stands for every seat: it sums a row for each feature, then weighs."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.sight import FEATURES, ROWS, see_play, see_seat
from engine.bots.grandmaster.kernel.table import list_plays
from engine.bots.grandmaster.kernel.weights import HEAD, LEVELS, MIDDLE
from engine.bots.grandmaster.layout import MOST_OPTIONS, TRAITS

WORDS = 16
"""A row's 32 units, two to a word. Levels are never negative, so one addition serves both."""
NETWORK_SIZE = ROWS * WORDS
REST = FEATURES * MIDDLE
SCORE_SHIFT = 6
"""A score that is lower by 2 ** 6 makes a play one step of `decayed` less likely."""

# A pad holds the rows of one play; a seat's plays, with their scores, their traits and their worths
# to one style; and the plays scored so far.
PLAYS = FEATURES
SCORES = PLAYS + MOST_OPTIONS
NOTICED = SCORES + MOST_OPTIONS
WORTHS = NOTICED + MOST_OPTIONS * TRAITS
SPENT = WORTHS + MOST_OPTIONS
PAD_SIZE = SPENT + 1


def load_network(network: list[int]) -> None:
    for word in range(NETWORK_SIZE):
        network[word] = LEVELS[2 * word] | LEVELS[2 * word + 1] << 16


def respond(network: list[int], rows: list[int]) -> int:
    """The network's score for these rows. Summing four words at a time keeps them in registers."""
    score = 0
    for word in range(0, WORDS, 4):
        a = 0
        b = 0
        c = 0
        d = 0
        for feature in range(FEATURES):
            start = rows[feature] * WORDS + word
            a += network[start]
            b += network[start + 1]
            c += network[start + 2]
            d += network[start + 3]
        score += _fire(a, word) + _fire(b, word + 1) + _fire(c, word + 2) + _fire(d, word + 3)
    return score


def _fire(sums: int, word: int) -> int:
    low = max((sums & 0xFFFF) - REST, 0)
    high = max((sums >> 16) - REST, 0)
    return low * HEAD[2 * word] + high * HEAD[2 * word + 1]


def score_plays(
    network: list[int],
    tables: list[int],
    at: int,
    seat: int,
    held: int,
    family: int,
    pad: list[int],
) -> int:
    """Lists the seat's plays in `pad` and returns how many. A real choice also gets scores."""
    count = list_plays(tables, at, held, pad, PLAYS)
    if count > 1:
        see_seat(tables, at, seat, held, family, pad)
        for index in range(count):
            see_play(tables, at, seat, held, pad[PLAYS + index], family, pad)
            pad[SCORES + index] = respond(network, pad)
        pad[SPENT] += count
    return count
