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

DEEPEST_FORK = 20
"""How many forks of forks are followed for one copy."""
_TERMS = ("rules", "options", "start")


def compare(ours: MatchCopy, theirs: MatchCopy) -> Comparison:
    """Compares two copies that have no table talk, by the place where they part."""
    at = length_shared(ours["log"], theirs["log"])
    return compare_matches(
        ours["head"], ours["log"][at : at + 3], theirs["head"], theirs["log"][at : at + 3]
    )


def compare_play(ours: MatchCopy, theirs: MatchCopy) -> Comparison:
    """Compares two copies by their actions alone."""
    return compare(ours, {**theirs, "head": ours["head"]})


def length_shared(log: list[str], other: list[str]) -> int:
    """How many actions two copies share before they part."""
    at, most = 0, min(len(log), len(other))
    for step in (256, 1):
        while at + step <= most and log[at : at + step] == other[at : at + step]:
            at += step
    return at


def takes_new_id(ours: MatchCopy, theirs: MatchCopy) -> bool:
    """Whether, of two forked copies, ours is the one to take a new id."""
    return _parting(ours, theirs)[1] > _parting(theirs, ours)[1]


def forked_off(copy: MatchCopy, staying: MatchCopy) -> MatchCopy:
    """A copy under an id of its own."""
    head = copy["head"]
    root = head.get("forked_from")
    if not isinstance(root, str):
        root = head["id"]
    new_id = "v" + stable_id([root, *_parting(copy, staying)])
    if new_id == head["id"]:  # only a file written by hand can bring this about
        new_id = "v" + stable_id(new_id)
    return {**copy, "head": {**head, "id": new_id, "forked_from": root}}


def _parting(copy: MatchCopy, other: MatchCopy) -> tuple[str, str]:
    """Where a copy leaves another, and what it does there."""
    ours, theirs = _terms(copy), _terms(other)
    if ours != theirs:
        return "", ours
    log = copy["log"]
    at = length_shared(log, other["log"])
    return f"{at} " + "\n".join(log[max(0, at - 60) : at]), "".join(log[at : at + 1])


def _terms(copy: MatchCopy) -> str:
    return stable_id([copy["head"].get(key) for key in _TERMS])
