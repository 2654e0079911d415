"""Draw: for two or three, with a boneyard."""

from __future__ import annotations

from engine.play.opening import Opening
from engine.play.rules import Rules
from engine.play.scoring import Scoring
from engine.play.seating import each_alone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.outcome import Outcome, Standing
    from engine.play.types import Options, Term


class _OthersPips(Scoring):
    def terms(self, standing: Standing, outcome: Outcome, winner: int | None) -> list[Term]:
        if winner is None:
            return []
        return [{"code": "others_pips", "points": sum(outcome.pips) - outcome.pips[winner]}]


class Draw(Rules):
    id = "draw"
    opening = Opening("highest", after_win="either_winner", after_tie="same_player")
    scored_by = _OthersPips
    defaults = {"players": 2, "target": 100, "boneyard": "draw"}
    allowed = {"players": (2, 3), "target": range(1, 10001), "boneyard": ("draw", "asleep")}
    short = {"target": 50}

    def arrange(self, options: Options) -> None:
        self.seating = each_alone(options["players"])
        self.draws = options["boneyard"] == "draw"
