"""Café 250: Spanish partner dominoes."""

from __future__ import annotations

from engine.games.base import Rules
from engine.play.outcome import Standing, Verdict
from engine.play.tiles import BLANK_BLANK, HALVES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.hand import Hand
    from engine.play.outcome import Outcome


class Cafe(Rules):
    id = "cafe"
    clockwise = True
    block_by = "side"
    losers_shake = True
    defaults = {
        "target": 250,
        "pass_points": 10,
        "partner_pass": "pays",
        "count": "all",
        "capicu_points": 50,
        "chuchazo_points": 50,
        "redeal_doubles": 4,
    }
    allowed = {
        "target": range(1, 10001),
        "pass_points": range(1001),
        "partner_pass": ("pays", "free"),
        "count": ("all", "losers"),
        "capicu_points": range(1001),
        "chuchazo_points": range(1001),
        "redeal_doubles": (4, 5, 0),
    }

    def bonuses(self) -> tuple[str, ...]:
        return tuple([name for name in ("capicu", "chuchazo") if self.options[name + "_points"]])

    def bonus(self, before: Hand, tile: int) -> str | None:
        if tile == BLANK_BLANK:
            return "chuchazo"
        left, right = before.ends
        fits_both = left != right and HALVES[tile] == (max(left, right), min(left, right))
        return "capicu" if fits_both else None

    def pass_award(self, seat: int, latest: int) -> tuple[int, int]:
        free = self.options["partner_pass"] == "free" and self.sides[seat] == self.sides[latest]
        return 1 - self.sides[seat], 0 if free else self.options["pass_points"]

    def settle(self, standing: Standing, outcome: Outcome) -> Verdict:
        pips = outcome.pips
        held = [pips[0] + pips[2], pips[1] + pips[3]]
        if outcome.end == "out":
            winner = self.sides[outcome.by]
        elif held[0] == held[1]:
            return Verdict(None, Standing(standing.score, self.next_openers(None, outcome)), [])
        else:
            winner = held.index(min(held))
        terms = [("losers_pips", held[1 - winner])]
        if self.options["count"] == "all":
            terms.append(("winners_pips", held[winner]))
        if outcome.bonus:
            terms.append((outcome.bonus, self.options[outcome.bonus + "_points"]))
        score = list(standing.score)
        score[winner] += sum([points for _, points in terms])
        return Verdict(winner, Standing(score, self.next_openers(winner, outcome)), terms)

    def next_openers(self, winner: int | None, outcome: Outcome) -> list[int]:
        if winner is None:
            return [outcome.opener]
        if self.sides[outcome.by] == winner:
            return [outcome.by]
        return self.by_fewest_pips(winner, outcome)

    def match_winner(self, score: list[int]) -> int | None:
        if max(score) < self.options["target"] or score[0] == score[1]:
            return None
        return score.index(max(score))
