"""The mined puzzles, and a player's own mistakes, with how far the player has got with each.

Progress is a log of edits. Its registers are only ever set to True, so devices never disagree.
"""

from __future__ import annotations

from engine.coach.review import kind_of_mistake
from engine.puzzles.mined import PUZZLES
from engine.puzzles.notation import id_of, written

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.coach.types import Judgement, Theme
    from engine.edits.log import Log
    from engine.play.match import Match
    from engine.puzzles.types import Puzzle, Standing

THEMES: tuple[Theme, ...] = ("counting", "blocking", "partner", "bonus")
GAMES = ("six-love", "cafe")
WORTH_REPEATING = 10
"""The points of chance that a mistake must have cost to come back as a puzzle."""


def mined(theme: Theme) -> list[Puzzle]:
    """Easiest first. A line is its game, its grade and its answer, then the position."""
    return [
        {
            "id": id_of(GAMES[int(line[0])], line[4:]),
            "rules": GAMES[int(line[0])],
            "options": {},
            "position": line[4:],
            "answers": [line[2] + "-" + line[3]],
            "theme": theme,
            "grade": int(line[1]),
        }
        for line in PUZZLES[theme].strip().split("\n")
    ]


def from_mistake(judgement: Judgement, before: Match) -> Puzzle:
    view = judgement["turn"]["view"]
    seat, score = view["seat"], before.standing.score
    assert seat is not None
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


def own_mistakes(log: Log) -> list[Puzzle]:
    """The latest first."""
    fields = ("id", "rules", "options", "position", "answers", "theme", "grade")
    found: list[Puzzle] = [
        value
        for _, value in log.items("mistake/")
        if isinstance(value, dict) and all([field in value for field in fields])
    ]
    return found[::-1]


def standing(log: Log, puzzle: Puzzle) -> Standing:
    if log.value("perfect/" + puzzle["id"]):
        return "perfect"
    if log.value("solved/" + puzzle["id"]):
        return "solved"
    return "missed" if log.value("missed/" + puzzle["id"]) else "new"


def attempt(log: Log, puzzle: Puzzle, is_right: bool) -> dict[str, bool]:
    """The changes that record an attempt. Being shown the answer counts as a miss."""
    before = standing(log, puzzle)
    if before in ("solved", "perfect"):
        return {}
    outcome = "missed" if not is_right else "perfect" if before == "new" else "solved"
    return {outcome + "/" + puzzle["id"]: True}


def next_up(log: Log, puzzles: list[Puzzle], after: str = "") -> Puzzle | None:
    """The next one still to be solved, going round from the one whose id is `after`."""
    ids = [puzzle["id"] for puzzle in puzzles]
    start = ids.index(after) + 1 if after in ids else 0
    for puzzle in puzzles[start:] + puzzles[:start]:
        if puzzle["id"] != after and standing(log, puzzle) in ("new", "missed"):
            return puzzle
    return None
