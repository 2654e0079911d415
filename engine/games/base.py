"""What every rule set has: a few facts, its options, and its scoring functions."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.fields import mapping, one_of, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from engine.play.hand import Hand
    from engine.play.outcome import Outcome, Standing, Verdict
    from engine.types import Json


class Rules:
    id = ""
    sides: tuple[int, ...] = (0, 1, 0, 1)
    """The side of each seat."""
    clockwise = False
    block_by = "player"
    """Whose pips decide a block: the single lowest `player`, or each `side` together."""
    losers_shake = False
    defaults: ClassVar[Json] = {}
    allowed: ClassVar[dict[str, range | tuple[Any, ...]]] = {}
    presets: ClassVar[dict[str, Json]] = {}

    def __init__(self, options: object) -> None:
        self.options = dict(self.defaults)
        for name, value in mapping(options, "options").items():
            if name not in self.defaults:
                known = ", ".join(self.defaults)
                raise RuleError("unknown_option", rules=self.id, found=quoted(name), known=known)
            allowed = self.allowed[name]
            if isinstance(allowed, range):
                self.options[name] = whole(value, name, allowed.start, allowed.stop - 1)
            else:
                self.options[name] = one_of(value, name, allowed)
        self.side_count = max(self.sides) + 1
        self.redeal_doubles: int = self.options.get("redeal_doubles", 0)

    def bonuses(self) -> tuple[str, ...]:
        """The bonuses that these rules pay."""
        raise NotImplementedError

    def bonus(self, before: Hand, tile: int) -> str | None:
        """What going out with this tile would be called, whether or not it pays."""
        raise NotImplementedError

    def settle(self, standing: Standing, outcome: Outcome) -> Verdict:
        """Score a hand. `standing` already includes the points for its passes."""
        raise NotImplementedError

    def match_winner(self, score: list[int]) -> int | None:
        raise NotImplementedError

    def can_arise(self, score: list[int]) -> bool:
        return True

    def pass_award(self, seat: int, latest: int) -> tuple[int, int]:
        """The side paid for a pass, and how much. `latest` laid the most recent tile."""
        return 0, 0

    def with_passes(self, score: list[int], passes: list[tuple[int, int]]) -> list[int]:
        total = list(score)
        for seat, latest in passes:
            side, points = self.pass_award(seat, latest)
            total[side] += points
        return total

    def seats_of(self, side: int) -> list[int]:
        return [seat for seat in range(4) if self.sides[seat] == side]

    def by_fewest_pips(self, side: int, outcome: Outcome) -> list[int]:
        """A side's seats, led by the one who went out or held fewer pips."""
        seats = self.seats_of(side)
        if outcome.end == "out" and outcome.by in seats:
            return [outcome.by] + [seat for seat in seats if seat != outcome.by]
        return sorted(seats, key=lambda seat: outcome.pips[seat])
