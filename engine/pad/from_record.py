"""Edits made from a whole match: a pad that the first release stored or uploads, or an import.

The same match gives the same edits on every device, so copies that migrate apart still merge.
"""

from __future__ import annotations

from engine.edits.edit import check_edit, fixed_edit
from engine.errors import RuleError
from engine.games import rules_of
from engine.pad.lines import LINE, MOST_LINES, checked_entry, checked_line, lines_of
from engine.play.actions import kind_of, read_action
from engine.play.noted import noted_json, read_stop
from engine.play.scored import outcome_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from engine.edits.log import Log
    from engine.edits.types import Edit
    from engine.pad.lines import Line
    from engine.pad.types import Changes, Entry
    from engine.records.types import Head

_ELSEWHERE = "format id venue players started passes called revision side_names is_mirror".split()


def is_pad(head: Head, actions: list[str]) -> bool:
    """Whether a pad can hold that match. If not, it stays in History as it is."""
    if head.get("venue") != "pad" or len(actions) > MOST_LINES:
        return False
    return "deal" not in [kind_of(each) for each in actions]


def opening_edits(head: Head) -> list[Edit]:
    """The game and the names. Every phone that scans a table's code makes the same ones."""
    values: dict[str, object] = {"game": _game_in(head)}
    for seat, player in enumerate(head.get("players", [])):
        values[f"player/{seat}"] = player["name"]
    names = head.get("side_names")
    for side, name in enumerate(names[:4] if isinstance(names, list) else []):
        values[f"side/{side}"] = name
    values["started"] = head.get("started")
    return [fixed_edit(key, value, 1) for key, value in values.items() if value]


def _game_in(head: Mapping[str, object]) -> dict[str, object]:
    game = {}
    for key in [key for key in head if key not in _ELSEWHERE]:
        try:
            game[key] = check_edit(fixed_edit("game", head[key], 1))["value"]
        except RuleError:  # some other program's key, with a fraction or a great deal in it
            continue
    return game


def _entries(head: Head, actions: list[str]) -> list[Entry]:
    entries: list[Entry] = []
    for action in actions:
        if kind_of(action) == "scored":
            entries.append({"outcome": outcome_json(action)})
        elif kind_of(action) == "noted":
            entries.append({"noted": noted_json(action)})
    if head.get("passes"):
        entries.append(checked_entry({"passes": head.get("passes")}))
    return entries


def _has_said(log: Log, line: Line, entry: Entry) -> bool:
    """Whether the line says that now, or once did. Who opened makes no difference."""
    for edit in log.history(LINE + line.id):
        try:
            said = checked_line(edit["value"])["entry"]
        except RuleError:
            continue
        if "outcome" not in said:
            is_same = said == entry
        elif "outcome" in entry:
            is_same = {**said["outcome"], "opener": 0} == {**entry["outcome"], "opener": 0}
        else:  # the passes of a hand that has been finished since
            passes = entry.get("passes", [])
            is_same = bool(passes) and said["outcome"]["passes"][: len(passes)] == passes
        if is_same:
            return True
    return False


def _is_readable_by_older_app(line: Line) -> bool:
    if "passes" in line.entry:
        return not line.is_struck and not line.children
    return not line.is_struck and "outcome" in line.entry


def adopt(log: Log, head: Head, actions: list[str]) -> list[Edit]:
    """The edits that add to a log whatever this copy of its match has and the log lacks.

    Nothing is taken away: a hand that differs becomes a clash. Raises RuleError.
    """
    is_known = log.value("game") is not None
    if is_known and head.get("is_mirror") and "noted" in [kind_of(each) for each in actions]:
        return []  # a mirror, and one that no older app can have changed
    edits = [] if is_known else opening_edits(head)
    lines, clock = lines_of(log, {}), max(log.clock, 1)
    after: list[str] = []
    for index, entry in enumerate(_entries(head, actions)):
        while lines and not _is_readable_by_older_app(lines[0]):
            if _has_said(log, lines[0], entry):
                break
            lines.pop(0)
        clock += 1
        if not lines:
            name = f"old{index}-{clock}" if log.history(f"{LINE}old{index}") else f"old{index}"
            edits.append(fixed_edit(LINE + name, {"entry": entry, "after": after}, clock))
            after = [name]
            continue
        line = lines.pop(0)
        key, after = LINE + line.id, [line.id]
        if not _has_said(log, line, entry):
            outgrown = [edit["id"] for edit in log.standing(key) if "passes" in line.entry]
            edits.append(fixed_edit(key, {**line.written, "entry": entry}, clock, outgrown))
    for key, value in _endings(head, actions).items():
        if value not in [edit["value"] for edit in log.history(key)]:
            edits.append(fixed_edit(key, value, clock + 1))
    return edits


def _endings(head: Head, actions: list[str]) -> Changes:
    rules = rules_of(head)
    endings: Changes = {"ended": {"by": "clock"}} if head.get("called") else {}
    for action in actions[-2:]:
        if kind_of(action) == "concede":
            endings["ended"] = {"by": "concession", "side": rules.sides[read_action(action).seat]}
        elif kind_of(action) == "stopped":
            stop = read_stop(action, rules)
            ruling = {"score": [], "winner": stop["winner"], "forfeit": False}
            endings.update(
                {"ended": {"by": "clock"}} if stop["by"] == "clock" else {"desk": ruling}
            )
    return endings


def table_key(pad_id: str) -> str:
    """Whoever has the table's code has its sheet."""
    return (pad_id + "-at-an-event")[:64]
