"""How a hand ended, with no tiles in it: all that scoring needs."""

from __future__ import annotations


class Outcome:
    """`end` is `out` or `blocked`, `by` laid the last tile, and `pips` is what each seat holds.

    `passes` are as in `Hand.passes`. `bonus` is the one that the last tile earned, if any.
    """

    __slots__ = ("bonus", "by", "end", "opener", "passes", "pips")

    def __init__(
        self,
        end: str,
        by: int,
        opener: int,
        pips: list[int],
        passes: list[tuple[int, int]],
        bonus: str | None,
    ) -> None:
        self.end = end
        self.by = by
        self.opener = opener
        self.pips = pips
        self.passes = passes
        self.bonus = bonus


class Standing:
    """The match between two hands.

    `openers` may open with any tile, and the first of them does if nobody chooses. With no
    openers, 6-6 opens. `ties` counts the tied hands that the next decided one is worth.
    """

    __slots__ = ("openers", "score", "ties")

    def __init__(self, score: list[int], openers: list[int], ties: int = 0) -> None:
        self.score = score
        self.openers = openers
        self.ties = ties


class Verdict:
    """What a rule set makes of an outcome.

    `terms` are the (code, points) that add up to the winners' gain, and `note` is a code for
    anything else that moved the score, such as `bruk`.
    """

    __slots__ = ("note", "standing", "terms", "winner")

    def __init__(
        self,
        winner: int | None,
        standing: Standing,
        terms: list[tuple[str, int]],
        note: str | None = None,
    ) -> None:
        self.winner = winner
        self.standing = standing
        self.terms = terms
        self.note = note
