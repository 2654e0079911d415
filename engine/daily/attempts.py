"""One player's daily deals, read from their log.

`moves/DATE/HAND` is written at each choice, so that no reload or other device offers it again.
`hand/DATE/HAND` is a finished hand and `day/DATE` a finished day. The first of each counts.
A finished day's moves and hands are dropped, since its result holds them.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.daily.types import Day
    from engine.edits.log import Log

LOG_NAME = "daily:mine"


def _written(log: Log, key: str) -> list[object]:
    return [edit["value"] for edit in log.history(key) if edit["value"]]


def counted_day(log: Log, date: str) -> Day | None:
    days = _written(log, "day/" + date)
    return days[0] if days else None  # type: ignore[return-value]


def finished_hands(log: Log, date: str) -> list[str]:
    hands: list[str] = []
    while versions := _written(log, f"hand/{date}/{len(hands)}"):
        hands.append(str(versions[0]))
    return hands


def moves_so_far(log: Log, date: str, hand: int) -> list[str]:
    """The moves made in an unfinished hand. Where two devices differ, the earlier choice counts."""
    line: list[str] = []
    for written in _written(log, f"moves/{date}/{hand}"):
        moves = str(written).split(",")
        if moves[: len(line)] == line:
            line = moves
    return line


def has_begun(log: Log, date: str) -> bool:
    return bool(log.history(f"moves/{date}/0") or log.history(f"hand/{date}/0"))
