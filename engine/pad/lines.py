"""The lines of a pad in their order, and the places where two phones wrote at once.

Each line is a register, `line/ID`, which names the lines that it was written `after`. Two lines
written after the same one make a fork. Both count until a person settles it.
"""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, sequence, string, whole
from engine.play.noted import noted_action, noted_json
from engine.play.scored import outcome_json, scored_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log
    from engine.pad.types import Entry, Written

LINE = "line/"
MOST_LINES = 400
# Phones that write at once can pass the limit between them.
_MOST_READ = 500


class Line:
    """One line of a pad. If phones corrected it differently, the last of `versions` counts."""

    def __init__(self, name: str, versions: list[Written]) -> None:
        self.id = name
        self.versions = versions
        self.written = versions[-1]
        self.entry = self.written["entry"]
        self.is_struck = self.written.get("struck", False)
        self.parents: list[Line] = []
        self.children: list[Line] = []


def checked_entry(outside: object) -> Entry:
    """An entry from outside, with only what it may hold. Raises RuleError."""
    given = mapping(outside, "line")
    entry: Entry = {}
    if "noted" in given:
        entry["noted"] = noted_json(noted_action(given["noted"]))
    if "outcome" in given:
        entry["outcome"] = outcome_json(scored_action(given["outcome"]))
    if not entry:
        entry["passes"] = [
            [whole(seat, "passes", 0, 3) for seat in sequence(pair, "passes", 2)]
            for pair in sequence(given.get("passes"), "passes")[:100]
        ]
    return entry


def checked_line(outside: object) -> Written:
    """A line's value from outside, with only what it may hold. Raises RuleError."""
    given = mapping(outside, "line")
    written: Written = {
        "entry": checked_entry(given.get("entry")),
        "after": [string(name, "after", 64) for name in sequence(given.get("after"), "after")],
    }
    if "before" in given:
        written["before"] = string(given["before"], "before", 64)
    if given.get("struck") is True:
        written["struck"] = True
    if given.get("settled") is True:
        written["settled"] = True
    return written


def _versions(log: Log, key: str, checked: dict[str, Written]) -> list[Written]:
    found: list[Written] = []
    for edit in log.standing(key):
        try:
            written = checked.get(edit["id"]) or checked_line(edit["value"])
        except RuleError:  # from a later release, or not from Knock at all
            continue
        checked[edit["id"]] = written
        found = [other for other in found if not _say_the_same(other, written)] + [written]
    if len(found) < 2:
        return found
    # Crossing a line out never hides what someone else wrote there.
    return sorted(found, key=lambda written: not written.get("struck"))


def _say_the_same(one: Written, other: Written) -> bool:
    if one.get("struck") or other.get("struck"):
        return one.get("struck") == other.get("struck")
    return one["entry"] == other["entry"]


def lines_of(log: Log, checked: dict[str, Written]) -> list[Line]:
    """Every line, crossed out or not. Each phone's run of lines stays together.

    `checked` remembers, by id, the edits that have been read before.
    """
    known: dict[str, Line] = {}
    for key in log.written_keys(LINE)[:_MOST_READ]:
        versions = _versions(log, key, checked)
        if versions:
            line = Line(key[len(LINE) :], versions)
            for name in line.written["after"]:
                if LINE + name in known and known[LINE + name] not in line.parents:
                    line.parents.append(known[LINE + name])
                    known[LINE + name].children.append(line)
            known[key] = line
    ordered: list[Line] = []
    awaited = {LINE + line.id: len(line.parents) for line in known.values()}
    ready = [line for line in known.values() if not line.parents][::-1]
    while ready:
        line = ready.pop()
        above = known.get(LINE + line.written.get("before", ""))
        ordered.insert(ordered.index(above) if above and above in ordered else len(ordered), line)
        for child in line.children[::-1]:
            awaited[LINE + child.id] -= 1
            if not awaited[LINE + child.id]:
                ready.append(child)
    return ordered


def forks_in(lines: list[Line]) -> list[list[list[Line]]]:
    """Each fork that is still to be settled, as the run of lines that each phone wrote."""
    forks = []
    for starts in [[line for line in lines if not line.parents], *[n.children for n in lines]]:
        if len(starts) > 1:
            runs = [run for run in [_run_from(start) for start in starts] if run]
            is_open = any([not _is_settled(line) for run in runs for line in run])
            if len(runs) > 1 and is_open:
                forks.append(runs)
    return forks


def _is_settled(line: Line) -> bool:
    """Whether its fork was settled, unless one phone kept it while another crossed it out."""
    first = line.versions[0]
    was_dropped = first.get("struck") and first.get("settled") and first["entry"] == line.entry
    return line.written.get("settled", False) and not was_dropped


def _run_from(start: Line) -> list[Line]:
    """One phone's lines, up to the first whose writer had seen another phone's too."""
    run = [start]
    while following := [child for child in run[-1].children if len(child.parents) == 1]:
        run.append(following[0])
    return [line for line in run if not line.is_struck]
