"""A player's own mistakes, as puzzles to come back to."""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.coach.review import kind_of_mistake
from engine.games import rules_of
from engine.puzzles.notation import id_of, written

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeGuard

    from engine.coach.types import Judgement
    from engine.edits.log import Log
    from engine.play.match import Match
    from engine.puzzles.types import Puzzle

_WORTH_REPEATING = 9
"""The least that a mistake must cost, in points of chance, to become a puzzle."""


def is_worth_repeating(judgement: Judgement) -> bool:
    """Whether a play was a bad enough mistake, in a game that a puzzle's notation can write."""
    is_classic = rules_of(judgement["turn"]["view"]).is_classic
    return is_classic and judgement["cost"] >= _WORTH_REPEATING


def from_mistake(judgement: Judgement, before: Match) -> Puzzle:
    view = judgement["turn"]["view"]
    seat, score = seat_of(view), before.standing.score
    position = written(before, seat)
    return {
        "id": id_of(view["rules"], position),
        "rules": view["rules"],
        "options": view["options"],
        "position": position,
        "answers": [action[2:5] for action in judgement["good"]],
        "theme": kind_of_mistake(judgement),
        "grade": 0,
        "score": [score[(seat + side) % len(score)] for side in range(len(score))],
        "is_forced": not view["openers"],
    }


def _is_puzzle(value: object) -> TypeGuard[Puzzle]:
    """Whether a value from a log has the shape of a puzzle. Another device may have written it."""
    fields = ("id", "rules", "options", "position", "answers", "theme")
    return isinstance(value, dict) and value.get("grade") == 0 and all([f in value for f in fields])


def own_mistakes(log: Log) -> list[Puzzle]:
    """The puzzles made from the player's mistakes, oldest first so that each keeps its number."""
    return [value for _, value in log.items("mistake/") if _is_puzzle(value)]
