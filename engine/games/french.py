"""French: the Jamaican game on a cross, for four, in which the lowest score wins."""

from __future__ import annotations

from engine.play.cross import Cross
from engine.play.opening import Opening
from engine.play.rules import Rules
from engine.play.scoring import Scoring
from engine.play.seating import each_alone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.hand import Hand
    from engine.play.outcome import Outcome, Standing
    from engine.play.types import ExtraCode, Term


class _OwnPips(Scoring):
    points_to = "everyone"
    low_wins = True
    counts_doubles = True

    def pass_gains(self, hand: Hand, seat: int) -> list[int] | None:
        """A fine for a player's every third pass running, and for three passes round the table."""
        moves, fine, fines = hand.moves, self.options["fine"], [0, 0, 0, 0]
        running = 0
        while 4 * running < len(moves) and moves[-1 - 4 * running][3] == "pass":
            running += 1
        if running % 3 == 0:
            fines[seat] += fine
        if (seat + 1) % 4 == hand.latest_to_play():
            for move in moves[-3:]:
                fines[move[0]] += fine
        return fines if any(fines) else None

    def extras(self, played: int) -> list[tuple[ExtraCode, int]]:
        return [("fine", self.options["fine"])] if self.options["fine"] else []

    def terms(self, standing: Standing, outcome: Outcome, winner: int | None) -> list[Term]:
        terms: list[Term] = []
        rule = self.options["held_double"]
        for seat, pips in enumerate(outcome.pips):
            doubles, again = outcome.doubles[seat], 0
            if doubles is not None and rule != "off":
                again = pips if rule == "hand" else doubles
            terms.append({"code": "own_pips", "points": pips, "side": seat})
            terms.append({"code": "held_double", "points": again, "side": seat})
            if outcome.double_out and self.options["double_out"]:
                terms.append({"code": "double_out", "points": pips + again, "side": seat})
        order = ("own_pips", "held_double", "double_out")
        return [term for code in order for term in terms if term["code"] == code and term["points"]]


class French(Rules):
    id = "french"
    says_pose = True
    seating = each_alone(4)
    layout = Cross
    opening = Opening("0-0", after_win="either_winner", after_tie="first_tile", later_tile="double")
    scored_by = _OwnPips
    defaults = {"target": 100, "held_double": "hand", "double_out": True, "fine": 10}
    allowed = {
        "target": range(1, 10001),
        "held_double": ("hand", "tile", "off"),
        "double_out": (True, False),
        "fine": range(1001),
    }
    short = {"target": 60}
