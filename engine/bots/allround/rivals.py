"""The last measures of a play: how the race to go out stands, and what it does to the leaders."""

from __future__ import annotations

from engine.bots.allround.board import (
    ARMS,
    COUNTS,
    FITS,
    HELD,
    NUMBERS,
    SEATS,
    UNLAID,
    lowest,
    shown_numbers,
)
from engine.bots.allround.odds import CHANCE, SURE, UNSEEN, UNSEEN_COUNT
from engine.bots.allround.sight import MEASURES

RIVAL_MEASURES = 14
STUCK, I_AM_STUCK = MEASURES, MEASURES + 6
"""Where `ahead` has put the others' chances of being stuck, and mine."""


def _shut_numbers(board: list[int]) -> int:
    """A bit for each number that waits for its double."""
    shut = 0
    for number in range(board[NUMBERS] if board[ARMS] == 4 else 0):
        shut |= board[UNLAID + number] & 1 << number
    return shut


def _measure_ease(board: list[int], me: int, ease: list[int]) -> None:
    """How soon another seat may play on each number, and ten places on, may play its double."""
    shown = shown_numbers(board)
    shut = _shut_numbers(board)
    for number in range(board[NUMBERS]):
        left = board[UNLAID + number].bit_count()
        soon = SURE if shown >> number & 1 else max(left - 1, 0) * 110
        ease[10 + number] = soon
        if shut >> number & 1:
            soon = soon >> 3 if board[HELD + me * 10 + number] >> number & 1 else soon >> 1
        ease[number] = soon


def _stiffness(odds: list[int], after: int, ease: list[int]) -> int:
    """About how many awkward tiles a seat holds."""
    total = 0
    for index in range(odds[UNSEEN_COUNT]):
        high = odds[UNSEEN + index] // 10
        low = odds[UNSEEN + index] - high * 10
        soon = ease[10 + high] if high == low else ease[high] + ease[low]
        total += odds[CHANCE + after * 100 + high * 10 + low] * 300 // (300 + soon)
    return total


def _threat(count: int, stuck: int, after: int) -> int:
    """A seat's claim on going out first, which falls to 2 in 5 with each turn that it needs."""
    claim = (SURE * 16 - stuck * 10) * (8 - after)
    for _ in range(min(count, 9)):
        claim = claim * 2 // 5
    return claim + 1


def sure_plays(board: list[int], me: int) -> int:
    """How many plays nobody can take from me, looking two deep."""
    shut = _shut_numbers(board)
    kept = 0  # the numbers on which only I could play
    for number in range(board[NUMBERS]):
        own = board[HELD + me * 10 + number]
        if own & shut & 1 << number or (own and own == board[UNLAID + number]):
            kept |= 1 << number
    sure = 0
    numbers = kept
    while numbers:
        number = lowest(numbers)
        numbers &= numbers - 1
        own = board[HELD + me * 10 + number]
        if board[FITS + number]:
            sure += 1
            if own == board[UNLAID + number]:
                sure += min(own.bit_count() - 1 + (own & kept & ~(1 << number)).bit_count(), 2)
    return min(sure, board[COUNTS + me])


def _measure_my_tiles(board: list[int], me: int, ease: list[int], row: list[int], at: int) -> None:
    stiffest = 0
    stiffness = 0
    for high in range(board[NUMBERS]):
        own = board[HELD + me * 10 + high] & (2 << high) - 1
        while own:
            low = lowest(own)
            own &= own - 1
            soon = ease[10 + high] if high == low else ease[high] + ease[low]
            stiffest = max(stiffest, SURE * 300 // (300 + soon))
            stiffness += SURE * 300 // (300 + soon)
    sure = sure_plays(board, me)
    row[at] = 3 * stiffest - SURE
    row[at + 1] = 2 * stiffness - SURE
    row[at + 2] = sure * 700
    row[at + 3] = 2 * SURE // (board[COUNTS + me] - sure + 1) - 512


def measure_rivals(
    board: list[int], odds: list[int], me: int, ease: list[int], row: list[int], at: int
) -> None:
    """Measures a board on which I have just played. `ease` is room for 20 numbers."""
    _measure_ease(board, me, ease)
    _measure_my_tiles(board, me, ease, row, at)
    shown = shown_numbers(board)
    threats = 0
    stuck = 0
    stiff = 0
    doubles = 0
    nearest = 9
    for after in range(3):
        row[at + 4 + after] = 0
        if after + 1 < board[SEATS]:
            count = board[COUNTS + (me + after + 1) % board[SEATS]]
            threat = _threat(count, row[STUCK + after] // 3, after)
            stiffness = _stiffness(odds, after, ease)
            row[at + 4 + after] = 2 * stiffness - SURE
            threats += threat
            stuck += threat * row[STUCK + after]
            stiff += threat * stiffness
            nearest = min(nearest, count)
            for number in range(board[NUMBERS]):
                waits = (shown & board[UNLAID + number] & ~board[HELD + me * 10 + number]) >> number
                doubles += threat * (waits & 1) * odds[CHANCE + after * 100 + number * 11]
    mine = _threat(board[COUNTS + me], (row[I_AM_STUCK] + SURE) // 3, 3)
    row[at + 7] = 2 * stuck // threats - SURE
    row[at + 8] = 3 * stiff // threats - 2 * SURE
    row[at + 9] = 3 * doubles // threats
    row[at + 10] = 6 * SURE * mine // (mine + threats) - SURE
    row[at + 11] = max(-3, min(nearest - board[COUNTS + me], 3)) * 512
    row[at + 12] = SURE if nearest > board[COUNTS + me] else 0
    row[at + 13] = _shut_numbers(board).bit_count() * 400 - SURE
