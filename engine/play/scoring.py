"""The base of every way of scoring. By default, points add up and the highest total wins."""

from __future__ import annotations

from engine.play.outcome import Standing, Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from engine.play.hand import Hand
    from engine.play.outcome import Outcome
    from engine.play.seating import Seating
    from engine.play.types import BlockRule, Bonus, ExtraCode, Options, Term


def fits_both_ends(hand: Hand, tile: int) -> bool:
    """Whether the ends show different numbers, and the tile has them both."""
    left, right = hand.ends
    halves = hand.stock.tiles.halves[tile]
    return left != right and (halves == (left, right) or halves == (right, left))


class Scoring:
    points_to: Literal["nobody", "winner", "everyone"] = "winner"
    """Who scores pips when a hand ends."""
    low_wins = False
    counts_doubles = False
    losers_shake = False

    def __init__(self, options: Options, seating: Seating) -> None:
        self.options = options
        self.seating = seating
        self.block = options.get("block", "player")
        self.bonuses: dict[Bonus, int] = {}
        """What each bonus that these rules pay is worth."""

    def bonus(self, before: Hand, tile: int) -> Bonus | None:
        """What going out with this tile would be called, whether or not it pays."""
        return None

    def pass_gains(self, hand: Hand, seat: int) -> list[int] | None:
        """What each side gets for the pass that the seat has just made, if anything."""
        return None

    def pass_award(self, seat: int, latest: int) -> tuple[int, int]:
        """The side paid for a pass, and how much, knowing only who laid the `latest` tile."""
        return 0, 0

    def premio(self, played: int) -> int:
        return 0

    def extras(self, played: int) -> list[tuple[ExtraCode, int]]:
        """What a score pad may add besides pips and bonuses, each with its usual points."""
        return []

    def compared(self, blocker: int) -> list[list[int]]:
        """The groups of seats whose pips are compared in a block."""
        count = len(self.seating.sides)
        rule: BlockRule = self.block
        if rule == "teams":
            return [self.seating.seats_of(side) for side in range(self.seating.side_count)]
        seats = [blocker, (blocker + 1) % count] if rule == "next" else range(count)
        return [[seat] for seat in seats]

    def lightest(self, pips: list[int], blocker: int) -> list[int]:
        """The side of each group that has the lowest count in a block."""
        sides = self.seating.sides
        if self.block == "player":
            fewest = min(pips)
            return [side for side, count in zip(sides, pips) if count == fewest]
        groups = self.compared(blocker)
        counts = [sum([pips[seat] for seat in group]) for group in groups]
        return [sides[group[0]] for group, count in zip(groups, counts) if count == min(counts)]

    def hand_winner(self, outcome: Outcome) -> int | None:
        if outcome.end == "out":
            return self.seating.sides[outcome.by]
        lightest = self.lightest(outcome.pips, outcome.by)
        return lightest[0] if len(lightest) == 1 else self.tie_winner(lightest, outcome)

    def tie_winner(self, lightest: list[int], outcome: Outcome) -> int | None:
        return None

    def terms(self, standing: Standing, outcome: Outcome, winner: int | None) -> list[Term]:
        """What a hand whose pips are known is worth, apart from its bonus."""
        raise NotImplementedError

    def award(self, standing: Standing, winner: int | None, terms: list[Term]) -> Verdict:
        """The match after a hand worth `terms`. Who opens next is left for the caller to say."""
        score = standing.live_score()
        for term in terms:
            side = term.get("side", winner)
            if side is not None:
                score[side] += term["points"]
        return Verdict(winner, Standing(score, [], 0, standing.played + 1), terms)

    def leader(self, score: list[int]) -> int | None:
        best = min(score) if self.low_wins else max(score)
        return score.index(best) if score.count(best) == 1 else None

    def match_winner(self, score: list[int]) -> int | None:
        return self.leader(score) if max(score) >= self.options["target"] else None

    def can_arise(self, score: list[int]) -> bool:
        return True
