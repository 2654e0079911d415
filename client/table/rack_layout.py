"""How to stand a hand of any size in the rack, so that every tile is easy to touch."""

from __future__ import annotations

TOUCH = 44
_GAP, _LARGEST, _LARGEST_LYING = 3, 72, 42


def arrange(count: int, width: int, height: int, is_large: bool) -> tuple[int, int, int, bool]:
    """The columns, the height of a row, a half tile's size, and whether tiles stand upright.

    It is taller than `height` only when that leaves no room for a finger.
    """
    best, best_worth = (count, TOUCH, 20, True), -1000
    fewest = -(-count // max(1, width // TOUCH))
    for rows in range(fewest, max(fewest, height // TOUCH) + 1):
        columns = -(-count // rows)
        across, down = width // columns - _GAP, max(TOUCH, height // rows) - _GAP
        for upright in (True, False):
            lying = min(across // 2, down, _LARGEST if is_large else _LARGEST_LYING)
            half = min(across, down // 2, _LARGEST) if upright else lying
            # Tiles stand, as in the hand, unless lying down makes them clearly larger.
            worth = half + (3 if upright else 0)
            if worth > best_worth:
                row = max(TOUCH, (2 * half if upright else half) + _GAP)
                best, best_worth = (columns, row, half, upright), worth
    return best
