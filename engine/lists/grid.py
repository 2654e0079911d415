"""A sheet with columns: a form's answers, a ticket export, or a list typed into cells."""

from __future__ import annotations

from engine.lists.columns import find_heading, judge_columns, players_with_surnames
from engine.lists.lines import section_of, team_name, without_marker
from engine.lists.names import bare_name, name_key, person, split_people
from engine.lists.words import (
    CANCELLED,
    NO,
    SPECTATING,
    TITLES,
    WAITING,
    YES,
    doubt_in,
    folded,
    has,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Doubt, Group, ListEntry, ParsedList, Role, Row

_TELLING = CANCELLED | WAITING | SPECTATING
_TOTALS = ("total", "totals", "totales", "subtotal", "count", "sum", "suma")


def _doubt_of_status(heading: str, value: str) -> Doubt | None:
    """The doubt that a status cell raises: a yes under `Refunded?`, or a no under `Coming?`."""
    said, asked = words(value), doubt_in(heading)
    if asked:
        return asked if has(said[:1], YES | _TELLING) else None
    is_unpaid = has(said, {"paid", "pagado", "checked", "partially", "parcialmente"})
    if is_unpaid:
        return None
    return doubt_in(value) or ("out" if said[:1] and said[0] in NO else None)


class _Grid:
    def __init__(self, headings: list[str], roles: list[Role]) -> None:
        self.headings, self.roles = headings, roles
        self.players = players_with_surnames(headings, roles)
        self._told: dict[str, Doubt | None] = {}

    def doubt_of(self, cells: list[str]) -> Doubt | None:
        """The doubt that a row raises. A bare `Refunded` or `Waiting list` counts in any column."""
        for heading, role, cell in zip(self.headings, self.roles, cells):
            if role == "status":
                if heading + cell not in self._told:
                    self._told[heading + cell] = _doubt_of_status(heading, cell)
                doubt = self._told[heading + cell]
            elif role == "ignored" and cell[:1].isalpha() and len(cell) < 30 and "@" not in cell:
                if cell not in self._told:
                    said = words(cell)
                    is_telling = len(said) < 5 and has(said, _TELLING) and "partially" not in said
                    self._told[cell] = doubt_in(cell) if is_telling else None
                doubt = self._told[cell]
            else:
                continue
            if doubt:
                return doubt
        return None

    def people(self, cells: list[str], source: str, doubt: Doubt | None) -> list[ListEntry]:
        found: list[ListEntry] = []
        for columns in self.players:
            parts = [cells[index] for index in columns if cells[index][:1] != "#"]
            text = without_marker(parts[0])[1] if parts and parts[0] else ""
            for surname in parts[1:]:
                if bare_name(surname) and not name_key(text).endswith(" " + name_key(surname)):
                    text += " " + surname
                elif bare_name(surname) and surname in parts[2:]:  # Díaz Díaz
                    text += " " + surname
            is_one = len(columns) > 1 or "," in text or len(self.players) > 1
            is_one = is_one and "&" not in text
            for part in [text] if is_one or folded(text) == "n a" else split_people(text, False):
                found += person(part, source, doubt)
        return found


def read_grid(rows: list[Row], chosen: list[Role] | None = None) -> ParsedList:
    """Reads the players from rows with columns. `chosen` overrules what each seems to hold."""
    width = max([len(row["cells"]) for row in rows])
    grid = [row["cells"] + [""] * (width - len(row["cells"])) for row in rows]
    top = find_heading(grid)
    headings = grid[top] if top >= 0 else [""] * width
    start = top + 1
    while top < 0 and start < len(grid) - 1 and _is_title(grid[start], grid[start + 1 :]):
        start += 1
    columns = [[cells[index] for cells in grid[start:]] for index in range(width)]
    roles = chosen or judge_columns(headings, columns)
    reader = _Grid(headings, roles)
    groups: list[Group] = []
    teams: dict[str, Group] = {}
    skipped = [_as_line(cells) for cells in grid[: max(top, 0) if top >= 0 else start]]
    section: Doubt | None = None
    for row, cells in zip(rows[start:], grid[start:]):
        source = _as_line(cells)
        heading = section_of(source) if len([1 for cell in cells if cell]) == 1 else False
        if not isinstance(heading, bool):
            section = heading
        is_total = folded(source.partition(" ")[0]) in _TOTALS
        is_about_people = isinstance(heading, bool) and cells != headings and not is_total
        doubt = row["doubt"] or section or reader.doubt_of(cells)
        entries = reader.people(cells, source, doubt) if is_about_people else []
        if not entries:
            skipped += [source] if any([letter.isalpha() for letter in source]) else []
            continue
        if len(entries) == 1 and has(words(entries[0]["name"]), TITLES) and source in cells:
            entries[0]["doubt"] = entries[0]["doubt"] or "not_a_name"
        label = cells[roles.index("team")] if "team" in roles else ""
        key = "@" + folded(label)
        if label and key in teams and len(entries) == 1:
            teams[key]["entries"].append(entries[0])
        else:
            groups.append({"entries": entries, "team": team_name(label)})
            if folded(label) and folded(label) not in NO | {"n a", "none", "ninguno"}:
                teams[key] = groups[-1]
    return {
        "groups": groups,
        "skipped": skipped,
        "columns": [
            {"heading": heading, "sample": _as_line(values[:3]), "role": role}
            for heading, values, role in zip(headings, columns, roles)
        ],
    }


def _is_title(cells: list[str], following: list[list[str]]) -> bool:
    filled = [cell for cell in cells if cell]
    is_narrower = len(filled) == 1 and all([len(_filled(row)) > 1 for row in following[-2:]])
    return is_narrower and (has(words(filled[0]), TITLES) or filled[0].endswith(":"))


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _as_line(cells: list[str]) -> str:
    return ", ".join(_filled(cells))[:200]
