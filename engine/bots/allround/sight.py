"""What the master notices about a play, as a row of measures in which `SURE` stands for 1.

Each is taken as things would be after the play, and is roughly between -1 and 2.
"""

from __future__ import annotations

from engine.bots.allround.board import (
    ARMS,
    BLOCK_RULE,
    COUNTS,
    DOUBLING,
    ENDS,
    FITS,
    GOAL,
    HELD,
    KNOCK_COST,
    LAID,
    NUMBERS,
    ONCE,
    OUT_BONUS,
    PARTNERED,
    POINTS,
    SEATS,
    TO_DRAW,
    UNLAID,
    held_pips,
    lowest,
    pick_up,
    put_down,
    settle,
    shown_numbers,
)
from engine.bots.allround.odds import CHANCE, EXPECTED, LACKING, PIPS_LIKELY, SURE, lacking

TABLE_MEASURES, HAND_MEASURES, _ENDS_MEASURES, _NUMBER_MEASURES = 21, 15, 20, 23
_HAND = TABLE_MEASURES
_ENDS = _HAND + HAND_MEASURES
_NUMBERS = _ENDS + _ENDS_MEASURES
MEASURES = _NUMBERS + 3 * _NUMBER_MEASURES
_FEWNESS = tuple([2 * SURE // (count + 1) for count in range(64)])


def measure_table(board: list[int], me: int, row: list[int]) -> None:
    """The sizes of the hands, the score and the house rules."""
    best = 0
    for distance in range(4):
        seat = (me + distance) % board[SEATS]
        is_there = 1 if distance < board[SEATS] else 0
        row[distance] = is_there * (board[COUNTS + seat] - 5) * 256
        row[4 + distance] = is_there * 2 * _FEWNESS[board[COUNTS + seat]]
        needs = max(board[GOAL] - board[POINTS + seat], 0)
        row[8 + distance] = is_there * SURE * 20 // (20 + needs) if board[GOAL] else 0
        if distance & 1 or (distance and is_there and not board[PARTNERED]):
            best = max(best, board[POINTS + seat] * is_there)
    row[12] = max(-100, min(board[POINTS + me] - best, 100)) * 16
    row[13] = board[TO_DRAW] * 128
    row[14] = SURE if board[TO_DRAW] or (board[ARMS] == 4 and board[LAID] < 5) else 0
    row[15] = SURE if board[BLOCK_RULE] == 1 else 0
    row[16] = SURE if board[BLOCK_RULE] == 2 else 0
    row[17] = min(board[KNOCK_COST], 20) * 64
    row[18] = min(board[OUT_BONUS], 50) * 20
    row[19] = board[DOUBLING] * 512
    row[20] = SURE


def _ways_in(board: list[int], seat: int, shown: int, number: int) -> int:
    """How easily a seat can come to play on a number."""
    own = board[HELD + seat * 10 + number]
    out = board[UNLAID + number] & ~own
    others = (out & ~(1 << number)).bit_count()
    ways = 2 * others + max(own.bit_count() - 1, 0) + 3 * (shown >> number & 1)
    return ways >> 1 if board[ARMS] == 4 and out >> number & 1 else ways


def measure_hand(board: list[int], seat: int, row: list[int], at: int) -> None:
    """The shape of a seat's tiles."""
    shown = shown_numbers(board)
    suits = 0
    singles = 0
    longest = 0
    commanded = 0
    strength = 0
    uncovered = 0
    doubles = 0
    lonely = 0
    held_up = 0
    stiff_doubles = 0
    stiffness = 0
    stiffest = 0
    heaviest = 0
    for number in range(board[NUMBERS]):
        own = board[HELD + seat * 10 + number]
        length = own.bit_count()
        out = (board[UNLAID + number] & ~own).bit_count()
        if length:
            ways = _ways_in(board, seat, shown, number)
            suits += 1
            singles += 1 if length == 1 else 0
            longest = max(longest, length)
            commanded += 0 if out else 1
            strength += length * length * _FEWNESS[length + out]
            if own >> number & 1:
                doubles += 1
                lonely += 1 if length == 1 else 0
                held_up += out
                stiff_doubles += _FEWNESS[ways]
            own &= (2 << number) - 1
            while own:
                other = lowest(own)
                own &= own - 1
                more = 0 if other == number else _ways_in(board, seat, shown, other)
                stiffness += _FEWNESS[ways + more]
                stiffest = max(stiffest, _FEWNESS[ways + more])
                heaviest = max(heaviest, number + other)
        else:
            uncovered += out
    pips = held_pips(board, seat)
    row[at] = (suits - 4) * 400
    row[at + 1] = (singles - 2) * 400
    row[at + 2] = (longest - 2) * 512
    row[at + 3] = commanded * SURE
    row[at + 4] = strength // 8 - SURE
    row[at + 5] = uncovered * 80 - SURE
    row[at + 6] = doubles * 700
    row[at + 7] = lonely * SURE
    row[at + 8] = held_up * 200
    row[at + 9] = stiff_doubles
    row[at + 10] = stiffness - SURE
    row[at + 11] = stiffest
    row[at + 12] = (heaviest - board[NUMBERS]) * 200
    row[at + 13] = pips * 48 - SURE
    row[at + 14] = 16 * SURE // (pips + 8) - 512


def _measure_ends(board: list[int], odds: list[int], me: int, play: int, row: list[int]) -> None:
    """Who could follow, and who would win a block."""
    followers = 0
    unseen = 0
    arms = 0
    for number in range(board[NUMBERS]):
        own = board[HELD + me * 10 + number]
        followers += (board[ONCE + number] & own).bit_count()
        unseen += (board[ONCE + number] & ~own).bit_count()
        arms += 1 if board[FITS + number] & own else 0
    all_stuck = SURE
    ours = held_pips(board, me) * SURE
    theirs = 0 if board[BLOCK_RULE] == 1 else 200 * SURE
    for after in range(3):
        stuck = 0
        expected = 0
        lead = 0
        if after + 1 < board[SEATS]:
            stuck = SURE
            for number in range(board[NUMBERS]):
                suit = board[ONCE + number] & ~board[HELD + me * 10 + number]
                while suit:
                    chance = odds[CHANCE + after * 100 + number * 10 + lowest(suit)]
                    suit &= suit - 1
                    expected += chance
                    stuck = stuck * (SURE - chance) >> 10
            stuck = lacking(stuck, expected, board[COUNTS + (me + after + 1) % board[SEATS]])
            all_stuck = all_stuck * stuck >> 10
            pips = odds[PIPS_LIKELY + after]
            lead = pips - held_pips(board, me) * SURE
            if board[PARTNERED] and after == 1:
                ours = ours + pips if board[BLOCK_RULE] == 1 else min(ours, pips)
            else:
                theirs = theirs + pips if board[BLOCK_RULE] == 1 else min(theirs, pips)
        row[_ENDS + after] = 2 * stuck
        row[_ENDS + 3 + after] = expected // 2
        row[_ENDS + 6 + after] = max(-2 * SURE, min(lead // 16, 2 * SURE))
    lead = max(-SURE, min((theirs - ours) // 10, SURE))
    row[_ENDS + 9] = lead
    row[_ENDS + 10] = 2 * all_stuck
    row[_ENDS + 11] = 0 if followers else lead * all_stuck >> 9
    row[_ENDS + 12] = (followers - 2) * 400
    row[_ENDS + 13] = 0 if followers else SURE
    row[_ENDS + 14] = (arms - 1) * SURE
    row[_ENDS + 15] = (unseen - 5) * 256
    row[_ENDS + 16] = _FEWNESS[unseen]
    row[_ENDS + 17] = SURE if play // 10 == play % 10 else 0
    row[_ENDS + 18] = (board[ARMS] - shown_numbers(board).bit_count()) * SURE
    row[_ENDS + 19] = SURE if followers == board[COUNTS + me] else 0


def _measure_number(
    board: list[int], odds: list[int], me: int, number: int, row: list[int], at: int
) -> None:
    """Who holds a number, and where their tiles of it would lead."""
    own = board[HELD + me * 10 + number]
    out = board[UNLAID + number] & ~own
    row[at] = (own.bit_count() - 1) * 600
    row[at + 1] = 0 if own else SURE
    row[at + 2] = (out.bit_count() - 3) * 400
    row[at + 3] = 0 if out else SURE
    row[at + 4] = (own >> number & 1) * SURE
    row[at + 5] = (2 * number - board[NUMBERS]) * 150
    squeeze = 0
    run = 0
    while own:
        other = lowest(own)
        own &= own - 1
        squeeze = max(squeeze, odds[LACKING + other])
        run = max(run, board[HELD + me * 10 + other].bit_count())
    row[at + 6] = squeeze
    row[at + 7] = (run - 2) * 400
    for after in range(3):
        place = at + 8 + after * 5
        for measure in range(5):
            row[place + measure] = 0
        if after + 1 < board[SEATS]:
            total = 64
            to_me = 0
            to_nobody = 0
            suit = out
            while suit:
                other = lowest(suit)
                suit &= suit - 1
                chance = odds[CHANCE + after * 100 + number * 10 + other]
                length = board[HELD + me * 10 + other].bit_count()
                total += chance
                to_me += chance * (SURE - _FEWNESS[length + 1])
                if after + 2 < board[SEATS]:
                    to_nobody += chance * odds[LACKING + after * 10 + 10 + other]
                elif not length:
                    to_nobody += chance * SURE
            row[place] = 2 * odds[LACKING + after * 10 + number] - SURE
            row[place + 1] = odds[EXPECTED + after * 10 + number] - SURE
            row[place + 2] = (out >> number & 1) * 2 * odds[CHANCE + after * 100 + number * 11]
            row[place + 3] = 4 * to_me // total
            row[place + 4] = 2 * to_nobody // total


def _other_end(board: list[int], me: int, arm: int) -> int:
    """The number at another arm: on a cross, the one that takes most of the others' tiles."""
    best = 0
    most = -1
    for each in range(board[ARMS]):
        number = board[ENDS + each]
        taken = (board[FITS + number] & ~board[HELD + me * 10 + number]).bit_count()
        if each != arm and taken > most:
            best = number
            most = taken
    return best


def measure_play(board: list[int], odds: list[int], me: int, play: int, row: list[int]) -> None:
    """Fills the row after the table's measures. It leaves the board to be settled."""
    arm = put_down(board, me, play)
    settle(board)
    measure_hand(board, me, row, _HAND)
    _measure_ends(board, odds, me, play, row)
    for role in range(3):
        number = play % 10 if role == 0 else play // 10 if role == 1 else _other_end(board, me, arm)
        _measure_number(board, odds, me, number, row, _NUMBERS + role * _NUMBER_MEASURES)
    pick_up(board, me, play, arm)
