"""Two copies of one match that went different ways. Both are kept.

Which keeps the id, and the id of the other, follow from their play alone. So every device and the
server come to the same matches, whatever the order in which the copies met.
"""

from __future__ import annotations

from engine.edits.edit import stable_id
from engine.records.record import compare_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.records.types import Comparison
    from engine.sync.types import MatchCopy

_TERMS = ("rules", "options", "start")


def compare(ours: MatchCopy, theirs: MatchCopy) -> Comparison:
    """Neither may hold table talk, so only the place where they part need be looked at."""
    at = _length_shared(ours["log"], theirs["log"])
    return compare_matches(
        ours["head"], ours["log"][at : at + 3], theirs["head"], theirs["log"][at : at + 3]
    )


def compare_play(ours: MatchCopy, theirs: MatchCopy) -> Comparison:
    """Whatever their heads say."""
    return compare(ours, {**theirs, "head": ours["head"]})


def _length_shared(log: list[str], other: list[str]) -> int:
    at, most = 0, min(len(log), len(other))
    for step in (256, 1):
        while at + step <= most and log[at : at + step] == other[at : at + step]:
            at += step
    return at


def gives_way(ours: MatchCopy, theirs: MatchCopy) -> bool:
    """Whether, of two forked lines, ours is the one to take a new id."""
    return _parting(ours, theirs)[1] > _parting(theirs, ours)[1]


def forked_off(line: MatchCopy, staying: MatchCopy) -> MatchCopy:
    """The line under an id of its own."""
    head = line["head"]
    root = head.get("forked_from")
    if not isinstance(root, str):
        root = head["id"]
    new_id = "v" + stable_id([root, *_parting(line, staying)])
    if new_id == head["id"]:  # only a file written by hand can bring this about
        new_id = "v" + stable_id(new_id)
    return {**line, "head": {**head, "id": new_id, "forked_from": root}}


def _parting(line: MatchCopy, other: MatchCopy) -> tuple[str, str]:
    """Where a line leaves another, and what it does there."""
    ours, theirs = _terms(line), _terms(other)
    if ours != theirs:
        return "", ours
    log = line["log"]
    at = _length_shared(log, other["log"])
    return f"{at} " + "\n".join(log[max(0, at - 60) : at]), "".join(log[at : at + 1])


def _terms(line: MatchCopy) -> str:
    return stable_id([line["head"].get(key) for key in _TERMS])
