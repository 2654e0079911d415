"""Finding one likely deal that shows a play doing better than its rival."""

from __future__ import annotations

from engine.bots.grandmaster.layout import (
    BEST_GAP,
    BETTER,
    EXAMPLE_DEAL,
    EXAMPLE_LINES,
    LINE_SIZE,
    OPTION_SIZE,
    OPTIONS,
    PLAY,
    TRAILS,
    WINS,
    WORSE,
)

_WON_AND_LOST = 1 << 16
"""The gap of a deal in which one play wins the hand and the other loses it. None shows more."""


def wants_example(question: list[int], answer: list[int]) -> bool:
    """Whether that is the question. If so, the two plays become the answer's first options."""
    answer[OPTIONS + PLAY] = question[BETTER]
    answer[OPTIONS + OPTION_SIZE + PLAY] = question[WORSE]
    answer[BEST_GAP] = -_WON_AND_LOST
    return question[BETTER] != question[WORSE]


def leave_trail(answer: list[int], option: int, laid: int, touching: int, leaving: int) -> None:
    """Notes the next tile of a playout, for the first two options."""
    if option <= OPTIONS + OPTION_SIZE:
        at = TRAILS + (0 if option == OPTIONS else LINE_SIZE)
        answer[at] = laid + 1
        answer[at + laid + 1] = touching * 10 + leaving


def keep_if_telling(answer: list[int], gap: int) -> bool:
    """Keeps the last two trails, if they are the furthest apart so far. The deal must follow."""
    if answer[OPTIONS + WINS] - answer[OPTIONS + OPTION_SIZE + WINS] == 2:
        gap = _WON_AND_LOST
    answer[OPTIONS + WINS] = 0
    answer[OPTIONS + OPTION_SIZE + WINS] = 0
    if gap <= answer[BEST_GAP]:
        return False
    answer[BEST_GAP] = gap
    for place in range(100):
        answer[EXAMPLE_DEAL + place] = 0
    for place in range(2 * LINE_SIZE):
        answer[EXAMPLE_LINES + place] = answer[TRAILS + place]
    return True


def place_tile(answer: list[int], high: int, low: int, seat: int) -> None:
    answer[EXAMPLE_DEAL + high * 10 + low] = seat + 1
