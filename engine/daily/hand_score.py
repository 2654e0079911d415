"""How well one seat did in one hand, so that two tries at it can be compared."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.daily.types import DayScore, HandScore
    from engine.play.match import Match


def hand_score(match: Match, seat: int) -> HandScore:
    """How a seat did in the hand that has just ended. The margin is over the best other side."""
    rules, result = match.rules, match.result
    assert result is not None
    sides, mine = range(rules.side_count), rules.sides[seat]
    if rules.in_marks:
        merit = [-sum([result["pips"][each] for each in rules.seats_of(side)]) for side in sides]
    else:
        sign = -1 if rules.low_wins else 1
        merit = [sign * (result["score"][side] - result["before"][side]) for side in sides]
    margin = merit[mine] - max([merit[side] for side in sides if side != mine])
    if result["winner"] is None:
        return {"outcome": "tied", "margin": margin}
    return {"outcome": "won" if result["winner"] == mine else "lost", "margin": margin}


def hand_merit(score: HandScore) -> tuple[int, int]:
    return (("lost", "tied", "won").index(score["outcome"]), score["margin"])


def day_score(hands: list[HandScore]) -> DayScore:
    return {
        "won": len([hand for hand in hands if hand["outcome"] == "won"]),
        "pips": sum([hand["margin"] for hand in hands]),
    }
