"""Finding the players in a sign-up list, whatever kind of list it is.

Nobody is dropped silently: a doubtful name comes with its doubt, and a line that names nobody is
handed back as skipped.
"""

from __future__ import annotations

from engine.errors import RuleError
from engine.lists.chat import is_chat, read_chat
from engine.lists.columns import find_heading
from engine.lists.delimited import find_separator, split_cells
from engine.lists.grid import read_grid
from engine.lists.lines import read_lines
from engine.lists.names import name_key, visible

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import (
        ChosenList,
        ListEntry,
        ParsedList,
        Question,
        Role,
        Roster,
        Row,
        Team,
    )
    from engine.lists.workbook import Workbook

LARGEST_FILE = 2 * 2**20
LONGEST_LIST = 500_000
MOST_LINES = 2000
_GLANCE = 25


def read_text(
    text: str, roles: list[Role] | None = None, answered: list[Question] | None = None
) -> Roster:
    """Reads a pasted list, or a text or CSV file. Raises RuleError."""
    if len(text) > LONGEST_LIST:
        raise RuleError("list_too_long", limit=LONGEST_LIST)
    if text.startswith(("%PDF", "{\\rtf")) or text[:2000].rstrip("\x00").count("\x00") > 2:
        raise RuleError("unreadable_list")
    text = "\n".join(text.lstrip("\ufeff").replace("\x00", "").rstrip("\x1a").splitlines())
    if text[:5].lower().strip('"').startswith("sep="):
        text = text.partition("\n")[2]
    if len([1 for line in text.split("\n") if line.strip(" \t,;")]) > MOST_LINES:
        raise RuleError("too_many_lines", limit=MOST_LINES)
    lines = [visible(line) for line in text.split("\n", 20)[:20]]
    separator = None if is_chat([line for line in lines if line]) else find_separator(text)
    rows = split_cells(text, separator or "\x00")
    return read_rows([{"cells": cells, "doubt": None} for cells in rows], roles, answered)


def read_rows(
    rows: list[Row], roles: list[Role] | None = None, answered: list[Question] | None = None
) -> Roster:
    """Reads rows as a sheet, a chat or a typed list.

    `roles` overrules what columns seem to hold, and `answered` which of their values are ticked.
    """
    filled = [row for row in rows if any(row["cells"])]
    is_grid = any([len([1 for cell in row["cells"] if cell]) > 1 for row in filled])
    if is_grid or any([row["doubt"] or "\n" in "".join(row["cells"]) for row in filled]):
        return _roster(read_grid(filled, roles, answered))
    lines = ["".join(row["cells"]) for row in rows]
    return _roster(read_chat(lines) if is_chat([n for n in lines if n]) else read_lines(lines))


def read_sheet(
    workbook: Workbook,
    sheet: int,
    roles: list[Role] | None = None,
    answered: list[Question] | None = None,
) -> Roster:
    rows = _tidy_rows(workbook, sheet, MOST_LINES + 1)
    if len(rows) > MOST_LINES:
        raise RuleError("too_many_lines", limit=MOST_LINES)
    return read_rows(rows, roles, answered)


def _tidy_rows(workbook: Workbook, sheet: int, most: int) -> list[Row]:
    rows = workbook.rows(sheet, most)
    return [{**row, "cells": [visible(cell) for cell in row["cells"]]} for row in rows]


def likeliest_sheet(workbook: Workbook) -> int:
    """The sheet to read: the first with names under a heading, or else the fullest."""
    counts = []
    for sheet in range(len(workbook.sheets) if len(workbook.sheets) > 1 else 0):
        rows = _tidy_rows(workbook, sheet, _GLANCE)
        counts.append(len([1 for each in read_rows(rows)["entries"] if not each["doubt"]]))
        if counts[-1] > 1 and find_heading([row["cells"] for row in rows]) >= 0:
            return sheet
    return counts.index(max(counts)) if counts else 0


def _roster(parsed: ParsedList) -> Roster:
    entries: list[ListEntry] = []
    teams: list[Team] = []
    first: dict[str, int] = {}
    paired: set[int] = set()
    for group in parsed["groups"]:
        members = list(range(len(entries), len(entries) + len(group["entries"])))
        earlier = []
        for index, each in zip(members, group["entries"]):
            key = name_key(each["name"])
            if not each["doubt"] and first.setdefault(key, index) != index:
                each["doubt"] = "twice"
            earlier.append(first[key] if each["doubt"] == "twice" else index)
            entries.append(each)
        # Partners often name each other, and one may have signed up alone before.
        if 1 < len(members) < 4 and sorted(earlier) not in [sorted(t["members"]) for t in teams]:
            if len(set(earlier)) == len(earlier):
                members = [own if old in paired else old for own, old in zip(members, earlier)]
            teams.append({"members": members, "name": group["team"]})
            paired.update(members)
    return {
        "entries": entries,
        "teams": teams,
        "skipped": parsed["skipped"],
        "columns": parsed["columns"],
        "questions": parsed["questions"],
    }


def mark_present(roster: Roster, present: list[str]) -> None:
    """Untick those who are signed in already."""
    known = {name_key(name) for name in present}
    for each in roster["entries"]:
        if not each["doubt"] and name_key(each["name"]) in known:
            each["doubt"] = "present"


def choose(roster: Roster, ticked: dict[int, str] | None = None) -> ChosenList:
    """The ticked names, by entry and as edited, and the teams that have at least two of them."""
    if ticked is None:
        ticked = {i: each["name"] for i, each in enumerate(roster["entries"]) if not each["doubt"]}
    places = {index: place for place, index in enumerate(sorted(ticked))}
    teams: list[Team] = [
        {"members": [places[i] for i in team["members"] if i in places], "name": team["name"]}
        for team in roster["teams"]
    ]
    players = [ticked[index] for index in sorted(ticked)]
    return {"players": players, "teams": [team for team in teams if len(team["members"]) > 1]}
