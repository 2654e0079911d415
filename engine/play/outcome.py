"""How a hand ended and what that does to a match, with no tiles in it: all that scoring needs."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

    from engine.play.types import Bonus, Ending, Note, Result, Term


def _added(points: Sequence[int], more: Sequence[int]) -> list[int]:
    total, side = [*points], 0
    for gained in more:
        total[side] += gained
        side += 1
    return total


class Outcome:
    """How a hand ended. `by` laid the last tile, and `pips` is what each seat holds.

    `passes` are those still to be paid for, each as the seat that passed and the seat that had laid
    the latest tile. `bonus` is the one that the last tile earned. Where doubles cost more,
    `doubles` has the pips on each seat's (None if it holds none), and `double_out` says that the
    hand went out with one.
    """

    __slots__ = ("bonus", "by", "double_out", "doubles", "end", "opener", "passes", "pips")

    def __init__(
        self,
        end: Ending,
        by: int,
        opener: int,
        pips: list[int],
        passes: list[tuple[int, int]],
        bonus: Bonus | None,
    ) -> None:
        self.end = end
        self.by = by
        self.opener = opener
        self.pips = pips
        self.passes = passes
        self.bonus = bonus
        self.doubles: Sequence[int | None] = ()
        self.double_out = False


class Standing:
    """The score and the right to open, as of the latest deal or result. Immutable.

    `openers` may open, and the first of them does if nobody chooses. With no openers, the game's
    first tile opens. `ties` counts the tied hands that the next decided one is worth, and `played`
    the hands played to their end. `gains` are the points that each side has had since, for passes;
    it is empty until there are some.
    """

    __slots__ = ("gains", "openers", "played", "score", "ties")

    def __init__(
        self,
        score: list[int],
        openers: list[int],
        ties: int = 0,
        played: int = 0,
        gains: Sequence[int] = (),
    ) -> None:
        self.score = score
        self.openers = openers
        self.ties = ties
        self.played = played
        self.gains = gains

    def live_score(self) -> list[int]:
        return _added(self.score, self.gains)

    def gaining(self, more: list[int]) -> Standing:
        gains = _added(more, self.gains) if self.gains else more
        return Standing(self.score, self.openers, self.ties, self.played, gains)


class Verdict:
    """What a game makes of a hand.

    `terms` add up to what was gained, and `note` names anything else that moved the score. Where
    it `starts_afresh`, the next hand opens as the first did, whoever won this one.
    """

    __slots__ = ("note", "standing", "starts_afresh", "terms", "winner")

    def __init__(
        self, winner: int | None, standing: Standing, terms: list[Term], note: Note | None = None
    ) -> None:
        self.winner = winner
        self.standing = standing
        self.terms = terms
        self.note = note
        self.starts_afresh = note == "restart" or note == "one_all"

    def result(
        self, before: Standing, end: Ending | Literal["noted"], by: int, bonus: Bonus | None
    ) -> Result:
        after = self.standing
        return {
            "end": end,
            "winner": self.winner,
            "score": [*after.score],
            "bonus": bonus,
            "openers": sorted(after.openers),
            "by": by,
            "before": [*before.score],
            "pass_points": [*before.gains] or [0] * len(before.score),
            "terms": self.terms,
            "note": self.note,
            "ties": after.ties,
        }
