"""More measures of a play, from a rough look at the round that would follow it.

Each arm has a chance of being in each *state*: showing a number, or, on a cross, showing a number
whose double has been laid during the round. The masters of French and of Draw for three use these.
"""

from __future__ import annotations

from engine.bots.allround.board import (
    ARMS,
    COUNTS,
    ENDS,
    FITS,
    HELD,
    NUMBERS,
    SEATS,
    TO_DRAW,
    UNLAID,
    lowest,
    pick_up,
    put_down,
    settle,
)
from engine.bots.allround.odds import CHANCE, EXPECTED, LACKING, SURE
from engine.bots.allround.rivals import I_AM_STUCK, RIVAL_MEASURES, STUCK, measure_rivals
from engine.bots.allround.sight import MEASURES

LOCK_MEASURES = 4
AHEAD_MEASURES = 12 + LOCK_MEASURES + RIVAL_MEASURES
_STATES = 20
_NOW, _NEXT, _LIVE = 0, 4 * _STATES, 8 * _STATES
AHEAD_SIZE = _LIVE + 4
"""The chances by arm and state, the same after one more turn, and each arm's states as bits."""


def _taken_in(board: list[int], state: int) -> int:
    number = state % 10
    suit = board[UNLAID + number]
    if state >= 10:
        return suit & ~(1 << number)
    return 1 << number if board[ARMS] == 4 and suit >> number & 1 else suit


def _is_repeat(board: list[int], arm: int, state: int) -> int:
    """Whether this arm and an earlier one both began the round in that state."""
    for earlier in range(arm if board[ENDS + arm] == state else 0):
        if board[ENDS + earlier] == state:
            return 1
    return 0


def _imagine_turn(board: list[int], odds: list[int], me: int, after: int, arms: list[int]) -> int:
    """Moves the chances on by another seat's turn, and returns its chance of holding no fit."""
    stuck = SURE
    total = 1
    for arm in range(board[ARMS]):
        can_play = 0
        states = arms[_LIVE + arm]
        while states:
            state = lowest(states)
            states &= states - 1
            share = arms[_NOW + arm * _STATES + state]
            arms[_NEXT + arm * _STATES + state] = share
            expected = odds[EXPECTED + after * 10 + state % 10]
            holds = SURE - odds[LACKING + after * 10 + state % 10]
            if board[ARMS] == 4 and state < 10 and board[UNLAID + state] >> state & 1:
                is_mine = board[HELD + me * 10 + state] >> state & 1
                expected = 0 if is_mine else odds[CHANCE + after * 100 + state * 11]
                holds = expected
            total += share * expected >> 10
            can_play += 0 if _is_repeat(board, arm, state) else share * holds >> 10
        stuck = stuck * max(SURE - can_play, 0) >> 10
    drawn = stuck >> 2 if board[TO_DRAW] else 0
    each = min((SURE - stuck) * SURE // total, SURE)
    for arm in range(board[ARMS]):
        at = _NEXT + arm * _STATES
        states = arms[_LIVE + arm]
        while states:
            state = lowest(states)
            states &= states - 1
            number = state % 10
            share = arms[_NOW + arm * _STATES + state]
            suit = _taken_in(board, state) & ~board[HELD + me * 10 + number] if share > 20 else 0
            while suit:
                other = lowest(suit)
                suit &= suit - 1
                chance = (odds[CHANCE + after * 100 + number * 10 + other] * each >> 10) + drawn
                moved = min(share * chance >> 10, arms[at + state])
                if other == number and board[ARMS] == 4:
                    other += 10
                if not arms[_LIVE + arm] >> other & 1:
                    arms[_LIVE + arm] |= 1 << other
                    arms[at + other] = 0
                arms[at + state] -= moved
                arms[at + other] += moved
        states = arms[_LIVE + arm]
        while states:
            state = lowest(states)
            states &= states - 1
            arms[_NOW + arm * _STATES + state] = arms[at + state]
    return stuck


def _measure_my_turn(board: list[int], me: int, arms: list[int], row: list[int], at: int) -> None:
    stuck = SURE
    choices = 0
    doubles = 0
    scarce = 0
    for arm in range(board[ARMS]):
        can_play = 0
        states = arms[_LIVE + arm]
        while states:
            state = lowest(states)
            states &= states - 1
            own = board[HELD + me * 10 + state % 10]
            fits = own & _taken_in(board, state)
            if fits and not _is_repeat(board, arm, state):
                share = arms[_NOW + arm * _STATES + state]
                can_play += share
                choices += share * fits.bit_count()
                doubles += share * (fits >> state % 10 & 1)
                scarce += 0 if (board[UNLAID + state % 10] & ~own).bit_count() > 2 else share
        stuck = stuck * max(SURE - can_play, 0) >> 10
    row[at] = 3 * stuck - SURE
    row[at + 1] = choices // 2 - SURE
    row[at + 2] = 2 * doubles
    row[at + 3] = scarce
    row[at + 4] = 3 * (SURE - stuck) // max(board[COUNTS + me], 1)
    row[at + 5] = stuck * min(board[TO_DRAW], 4) * 3 // 4


def measure_locks(board: list[int], me: int, row: list[int], at: int) -> None:
    """Plays that nobody can take from me, and my tiles that wait for a double."""
    theirs = 0
    mine = 0
    reserved = 0
    for number in range(board[NUMBERS]):
        own = board[HELD + me * 10 + number]
        mine |= own & 1 << number
        theirs |= board[UNLAID + number] & ~own & 1 << number
        reserved += 1 if board[FITS + number] and not board[FITS + number] & ~own else 0
    both = 0
    either = 0
    behind = 0
    for number in range(board[NUMBERS]):
        own = board[HELD + me * 10 + number]
        both += (own & theirs).bit_count() * (theirs >> number & 1)
        either += (own & theirs).bit_count()
        behind += (own & mine).bit_count()
    row[at] = reserved * SURE
    row[at + 1] = both * 300
    row[at + 2] = either * 300
    row[at + 3] = behind * 300


def measure_ahead(
    board: list[int], odds: list[int], me: int, play: int, arms: list[int], row: list[int]
) -> None:
    """Fills the row after `MEASURES`. It leaves the board to be settled."""
    played = put_down(board, me, play)
    settle(board)
    for arm in range(board[ARMS]):
        arms[_LIVE + arm] = 1 << board[ENDS + arm]
        arms[_NOW + arm * _STATES + board[ENDS + arm]] = SURE
    for after in range(3):
        stuck = 0
        gains = 0
        if after + 1 < board[SEATS]:
            stuck = _imagine_turn(board, odds, me, after, arms)
            gains = 3 * (SURE - stuck) // board[COUNTS + (me + after + 1) % board[SEATS]]
        row[STUCK + after] = 3 * stuck
        row[MEASURES + 3 + after] = gains
    _measure_my_turn(board, me, arms, row, I_AM_STUCK)
    measure_locks(board, me, row, MEASURES + 12)
    measure_rivals(board, odds, me, arms, row, MEASURES + 12 + LOCK_MEASURES)
    pick_up(board, me, play, played)
