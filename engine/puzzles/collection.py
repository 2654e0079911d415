"""The mined puzzles, and a player's own mistakes, with how far the player has got with each.

Progress is a log of edits. Its registers are only ever set to True, so devices never disagree.
"""

from __future__ import annotations

from engine.puzzles.mined import PUZZLES
from engine.puzzles.mistakes import own_mistakes
from engine.puzzles.notation import id_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.coach.types import Theme
    from engine.edits.log import Log
    from engine.puzzles.types import Puzzle, Shelf, Standing

OWN: Shelf = "own"
SHELVES: tuple[Shelf, ...] = ("counting", "blocking", "partner", "bonus", OWN)
GAMES = ("six-love", "cafe")
_unpacked: dict[Shelf, list[Puzzle]] = {}


def mined(theme: Theme) -> list[Puzzle]:
    """A theme's puzzles, easiest first. A line is a game, a grade, an answer and a position."""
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


def on_shelf(log: Log, shelf: Shelf) -> list[Puzzle]:
    if shelf == "own":
        return own_mistakes(log)
    if shelf not in _unpacked:
        _unpacked[shelf] = mined(shelf)
    return _unpacked[shelf]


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
