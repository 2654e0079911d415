"""Working out an ending for two, where every tile that is not mine must be the other player's."""

from __future__ import annotations

from engine.bots.knowledge import plays_of, unplayed_in
from engine.play.actions import read_action
from engine.play.tiles import CARRYING, group_of, pips_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.types import View

MOST_TILES = 16
"""With more than this in the two hands, the search would seldom finish."""
_SLICE, _SLICES = 100, 20


class _Ending:
    """A search that unwinds with None when a slice is spent, and resumes by what it remembers."""

    def __init__(self) -> None:
        self.steps = 0
        self._known: dict[int, bool] = {}

    def wins(self, mine: int, theirs: int, left: int, right: int, is_mine: bool) -> bool | None:
        """Whether I can force a win, with those ends and that player to move."""
        if not mine or not theirs:
            return not mine
        fits = CARRYING[left] | CARRYING[right]
        if not (mine | theirs) & fits:
            return pips_in(mine) < pips_in(theirs)
        if not (mine if is_mine else theirs) & fits:
            is_mine = not is_mine
        key = (mine | theirs) * 128 + (1 << left | 1 << right)
        key = key if is_mine else -key
        if key not in self._known:
            if not self.steps:
                return None
            verdict: bool | None = not is_mine
            for tile, one, other in plays_of((mine if is_mine else theirs) & fits, left, right):
                kept = ~(1 << tile)
                verdict = self.wins(mine & kept, theirs & kept, one, other, not is_mine)
                if verdict is None or verdict == is_mine:
                    break
            if verdict is None:
                return None
            self._known[key] = verdict
            self.steps = max(self.steps - 1, 0)
        return self._known[key]


def first_winning(view: View, plays: list[str]) -> Generator[None, None, str | None]:
    """The first of the plays that wins the hand against any defence, if one is found in time."""
    counts, ends = view["counts"], view["ends"]
    if len(counts) > 2 or view.get("stock") or sum(counts) > MOST_TILES:
        return None
    mine, ending, waiting = group_of(view["tiles"]), _Ending(), list(plays)
    theirs = unplayed_in(view) ^ mine
    for _ in range(_SLICES):
        yield None
        ending.steps = _SLICE
        verdict: bool | None = False
        while waiting and verdict is False:
            action = read_action(waiting[0])
            other = ends[1 if action.end == "L" else 0]
            verdict = ending.wins(mine ^ action.bit, theirs, action.leaving, other, False)
            if verdict is False:
                waiting.pop(0)
        if verdict is not None:
            return waiting[0] if verdict else None
    return waiting[0]  # the best of those that have not been refuted
