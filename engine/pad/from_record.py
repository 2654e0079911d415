"""Turning a pad's match record into edits, for an import, an upload or a migration.

The same record gives the same edits everywhere, so copies that are converted apart still merge.
"""

from __future__ import annotations

from engine.edits.edit import MOST_EDITS, check_edit, fixed_edit, stable_id
from engine.edits.log import Log
from engine.errors import RuleError
from engine.fields import sequence
from engine.games import rules_of
from engine.pad.lines import LINE, MOST_LINES, checked_entry
from engine.pad.sheet import Sheet
from engine.pad.table_ids import is_old_table_id, renamed_table_edits, renamed_table_id
from engine.play.actions import kind_of, read_action
from engine.play.noted import noted_json, read_stop
from engine.play.scored import outcome_json
from engine.records.record import compare_logs, write_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from engine.edits.types import Edit
    from engine.pad.types import Changes, Entry
    from engine.records.types import Head

_ELSEWHERE = "format id venue players started passes called revision side_names is_mirror".split()


def is_pad(head: Head, actions: list[str]) -> bool:
    """Whether a match was scored on a pad, and fits in one. Any other stays a match."""
    if head.get("venue") != "pad" or len(actions) > MOST_LINES:
        return False
    return "deal" not in [kind_of(each) for each in actions]


def opening_edits(head: Head) -> list[Edit]:
    """The edits that set the game and the names. Every phone makes the same ones."""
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


def edits_of(head: Head, actions: list[str]) -> list[Edit]:
    """The whole log of a pad's record. Raises RuleError."""
    return opening_edits(head) + _play_edits(head, actions)


def _play_edits(head: Head, actions: list[str]) -> list[Edit]:
    edits: list[Edit] = []
    for index, entry in enumerate(_entries(head, actions)):
        after = [f"old{index - 1}"] if index else []
        edits.append(fixed_edit(f"{LINE}old{index}", {"entry": entry, "after": after}, index + 2))
    clock = len(edits) + 2
    return edits + [fixed_edit(key, value, clock) for key, value in _endings(head, actions).items()]


def merge_record(log: Log, head: Head, actions: list[str]) -> tuple[str, list[Edit]]:
    """The pad that a record belongs in, and the edits to add to it. Raises RuleError.

    `log` is what is known under the record's id. Two records of one pad merge line by line, and a
    hand that differs becomes a clash. Lines written since cannot be paired with a record's, so a
    record that says something else then becomes a second version, and no hand counts twice.
    """
    if log.value("game") is None:
        return head["id"], edits_of(head, actions)
    sheet, edits = Sheet(head["id"], log), _play_edits(head, actions)
    new = [edit for edit in edits if edit not in log.history(edit["key"])]
    if sheet.rules.id == head["rules"]:
        if not new or compare_logs(actions, sheet.actions) in ("same", "behind"):
            return head["id"], []
        if all([line.id.startswith("old") for line in sheet.lines]):
            return head["id"], new
    second = second_version(head, actions)
    return second["id"], edits_of(second, actions)


def import_record(log: Log, head: Head, actions: list[str]) -> tuple[str, list[Edit]]:
    """Like `merge_record`, for a record from outside, which may bring the pad's own `edits`.

    An id that holds a table's token is replaced, so `log` is that of `renamed_table_id`.
    """
    given = sequence(head.get("edits", []), "edits")[:MOST_EDITS]
    pad_id, edits = head["id"], [check_edit(each) for each in given]
    if edits:
        Sheet(pad_id, Log(edits))  # which refuses a game that cannot be read
    else:
        pad_id, edits = merge_record(log, head, actions)
    if is_old_table_id(pad_id):
        return renamed_table_id(pad_id), renamed_table_edits(pad_id, edits)
    return pad_id, edits


def second_version(head: Head, actions: list[str]) -> Head:
    """A record's head under an id of its own, which is the same wherever it is worked out."""
    hands = write_record(head, actions)["hands"]
    new_id = "v" + stable_id([head["id"], head.get("revision"), hands])
    second: Any = {key: head.get(key) for key in head if key not in ("event", "edits")}
    second.update({"id": new_id, "forked_from": renamed_table_id(head["id"])})
    return second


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
