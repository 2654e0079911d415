"""What a finished hand is worth to a seat, in a form that Numba can compile.

The engine is far too slow to play the millions of hands needed, so its scoring is mirrored here,
and a test holds the two together.
"""

import math
from collections.abc import Sequence

SIX_LOVE, CAFE, CUT_THROAT = 0, 1, 2
KEY_WORTH = 1.25

# Places in a row of house rules.
TARGET, PASS_POINTS, LOSERS_ONLY, CAPICU, CHUCHAZO, CORRIDO = range(6)


def winning_seat(family: int, pips: Sequence[int], out: int) -> int:
    """A seat on the winning side, or -1 for a tie. `out` is -1 after a block."""
    if out >= 0:
        return out
    if family == CAFE:
        lead = pips[1] + pips[3] - pips[0] - pips[2]
        return -1 if lead == 0 else 0 if lead > 0 else 1
    lowest, shared = 0, False
    for seat in range(1, 4):
        if pips[seat] <= pips[lowest]:
            shared = pips[seat] == pips[lowest]
            lowest = seat
    return -1 if shared else lowest


def cafe_points(
    house: Sequence[int], pips: Sequence[int], winner: int, capicu: bool, chuchazo: bool
) -> int:
    points = pips[(winner + 1) % 4] + pips[(winner + 3) % 4]
    if not house[LOSERS_ONLY]:
        points += pips[winner] + pips[(winner + 2) % 4]
    return points + (house[CAPICU] if capicu else house[CHUCHAZO] if chuchazo else 0)


def match_chance(house: Sequence[int], ours: int, theirs: int, opening: int) -> float:
    """Roughly how likely a side is to win a Café match; `opening` is 1, -1 or 0 for who opens."""
    target = house[TARGET]
    if max(ours, theirs) >= target and ours != theirs:
        return 1.0 if ours > theirs else 0.0
    swing = 60.0 if house[PASS_POINTS] else 35.0
    hands_left = max(0.5, (target - (ours + theirs) / 2) / (0.75 * swing))
    return 1 / (
        1 + math.exp(-1.7 * (ours - theirs + 0.12 * swing * opening) / swing / hands_left**0.5)
    )
