"""A sheet with columns: a form's answers, a ticket export, or a list typed into cells."""

from __future__ import annotations

from engine.lists.columns import (
    find_heading,
    is_about_other_things,
    judge_columns,
    players_with_surnames,
    spare_names,
)
from engine.lists.lines import section_of, team_name, without_marker
from engine.lists.names import (
    bare_name,
    beside_struck,
    is_remark,
    name_key,
    person,
    split_note,
    split_people,
    split_struck,
)
from engine.lists.questions import answer_in, question
from engine.lists.words import NO, TITLES, folded, has, phrases, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Doubt, Group, ListEntry, ParsedList, Question, Role, Row

_TOTALS = ("total", "totals", "totales", "subtotal", "count", "sum", "suma")
_SEVERAL = phrases("names players members nombres jugadores integrantes pair pareja")
_TIMES = phrases("timestamp marca date fecha time hora created submitted")


class _Grid:
    def __init__(self, headings: list[str], roles: list[Role], columns: list[list[str]]) -> None:
        self.players = players_with_surnames(headings, roles)
        self.spares = [spare_names(headings, roles, own[0]) for own in self.players]
        self.are_pairs = False
        if [len(own) for own in self.players] == [1]:
            index = self.players[0][0]
            is_plural = has(words(headings[index]), _SEVERAL) and "team" in roles
            broken = [cell for cell in columns[index] if "\n" in cell]
            self.are_pairs = is_plural or 2 * len(broken) > len(_filled(columns[index]))

    def people(self, cells: list[str], source: str, doubt: Doubt | None) -> list[ListEntry]:
        found: list[ListEntry] = []
        for own, spares in zip(self.players, self.spares):
            surnames = [cells[index] for index in own[1:] if bare_name(cells[index])]
            text = _with_surnames(cells[own[0]], surnames)
            for spare in [_with_surnames(cells[i], surnames) for i in spares if cells[i]]:
                if set(words(text)) < set(words(spare)) or text[:1] == "#":
                    text = spare
            text, struck = split_struck(text)
            found += self._in_cell(text, source, doubt or beside_struck(text, struck), len(own))
            found += self._in_cell(struck, source, "crossed_out", 1)
        return found

    def _in_cell(self, text: str, source: str, doubt: Doubt | None, parts: int) -> list[ListEntry]:
        lines: list[str] = []
        for line in [without_marker(line)[1] for line in text.split("\n") if line]:
            if lines and (is_remark(line) or not bare_name(split_note(line)[0])):
                lines[-1] += f" ({line.strip('()')})"
            else:
                lines.append(line)
        are_whole = all([" " in line and not line[0].islower() for line in lines])
        if lines[1:] and not (self.are_pairs or are_whole):
            lines, doubt = [" ".join(lines)], doubt or "joined"
        if parts > 1 and " #" in text:  # a surname that is an error
            doubt = doubt or "garbled"
        found: list[ListEntry] = []
        for line in lines:
            is_one = parts > 1 or "," in line or len(self.players) > 1
            is_one = (is_one and "&" not in line and not self.are_pairs) or folded(line) == "n a"
            for part in [line] if is_one else split_people(line, self.are_pairs):
                found += person(part, source, doubt)
        return found


def _with_surnames(name: str, surnames: list[str]) -> str:
    """The name, and those of the surnames that it does not end with already."""
    for count in range(len(surnames), 0, -1):
        if name_key(name).endswith(" " + name_key(" ".join(surnames[:count]))):
            return " ".join([name, *surnames[count:]])
    return " ".join([name, *surnames]).strip()


def _refusal(questions: list[Question], cells: list[str]) -> str | None:
    """The first of a row's answers that is not ticked."""
    for asked in questions:
        value = answer_in(cells[asked["column"]])
        for each in asked["answers"]:
            if not each["is_ticked"] and each["value"].lower() == value.lower():
                return value
    return None


def _is_newest_first(headings: list[str], columns: list[list[str]]) -> bool:
    """Whether the rows' dates run backwards, whichever way round they are written."""
    for heading, cells in zip(headings, columns):
        if has(words(heading), _TIMES):
            figures = ["".join([c if c in "0123456789" else " " for c in cell]) for cell in cells]
            stamps = [[int(n[:9]) for n in each.split()] for each in figures if each.strip()]
            is_iso = all([stamp[0] > 31 or len(stamp) < 3 for stamp in stamps])
            orders = [(0, 1, 2)] if is_iso else [(2, 1, 0), (2, 0, 1)]
            ways = [[[s[i : i + 1] for i in order] + [s[3:]] for s in stamps] for order in orders]
            is_forwards = any([way == sorted(way) for way in ways])
            return not is_forwards and any([way[::-1] == sorted(way) for way in ways])
    return False


def _is_short_for(one: str, other: str) -> bool:
    """Whether either name is a part of the other, as `Beto` is of `Beto Cruz`."""
    first, second = set(words(one)), set(words(other))
    return first < second or second < first


def _take_latest_answers(signed: list[tuple[list[ListEntry], str]]) -> None:
    """Unticks whoever's own last row is a no. Another address means another person."""
    latest = {name_key(entries[0]["name"]): (entries[0], address) for entries, address in signed}
    by_address = {address: entries[0] for entries, address in signed if address}
    for entries, address in signed:
        for each in entries:
            last, last_address = latest.get(name_key(each["name"]), (each, ""))
            if address and _is_short_for(each["name"], by_address[address]["name"]):
                last, last_address = by_address[address], address
            is_another = each is entries[0] and address and last_address not in ("", address)
            if last["doubt"] == "answer" and not each["doubt"] and not is_another:
                each["doubt"], each["answer"] = "answer", last["answer"]


def read_grid(
    rows: list[Row], chosen: list[Role] | None = None, answered: list[Question] | None = None
) -> ParsedList:
    """Reads the players from rows with columns.

    `chosen` overrules what each column seems to hold, and `answered` which values are ticked.
    """
    width = max([len(row["cells"]) for row in rows])
    grid = [row["cells"] + [""] * (width - len(row["cells"])) for row in rows]
    top = find_heading(grid)
    headings = grid[top] if top >= 0 else [""] * width
    start = top + 1
    while top < 0 and start < len(grid) - 1 and _is_title(grid[start], grid[start + 1 :]):
        start += 1
    body = [cells for cells in grid[start:] if cells != headings and not _is_total(cells)]
    columns = [[cells[index] for cells in body or grid] for index in range(width)]
    roles = chosen or judge_columns(headings, columns)
    reader = _Grid(headings, roles, columns)
    asked = [
        question(index, heading, columns[index], role == "status", is_about_other_things(heading))
        for index, (heading, role) in enumerate(zip(headings, roles))
        if role in ("status", "ignored")
    ]
    questions = answered or [each for each in asked if each and each["answers"]]
    signed: list[tuple[list[ListEntry], str]] = []
    groups: list[Group] = []
    teams: dict[str, Group] = {}
    skipped = [_as_line(cells) for cells in grid[: max(top, 0) if top >= 0 else start]]
    section: Doubt | None = None
    for row, cells in zip(rows[start:], grid[start:]):
        source = _as_line(cells)
        heading = section_of(source) if len([1 for cell in cells if cell]) == 1 else False
        if not isinstance(heading, bool):
            section = heading
        is_about_people = isinstance(heading, bool) and cells != headings and not _is_total(cells)
        doubt, refusal = row["doubt"] or section, _refusal(questions, cells)
        entries = reader.people(cells, source, doubt) if is_about_people else []
        if not entries:
            skipped += [source] if any([letter.isalpha() for letter in source]) else []
            continue
        if len(entries) == 1 and has(words(entries[0]["name"]), TITLES) and source in cells:
            entries[0]["doubt"] = entries[0]["doubt"] or "not_a_name"
        for each in [each for each in entries if refusal is not None and not each["doubt"]]:
            each["doubt"], each["answer"] = "answer", refusal or ""
        signed.append((entries, "".join([cell.lower() for cell in cells if "@" in cell][:1])))
        label = cells[roles.index("team")] if "team" in roles else ""
        key = "@" + folded(label)
        if label and key in teams and len(entries) == 1:
            teams[key]["entries"].append(entries[0])
        else:
            groups.append({"entries": entries, "team": team_name(label)})
            if folded(label) and folded(label) not in NO | {"n a", "none", "ninguno"}:
                teams[key] = groups[-1]
    if len({name_key(entries[0]["name"]) for entries, _ in signed}) < len(signed):
        signed = signed[::-1] if _is_newest_first(headings, columns) else signed
    _take_latest_answers(signed)
    return {
        "questions": questions,
        "groups": groups,
        "skipped": skipped,
        "columns": [
            {"heading": heading, "sample": _as_line(values[:3]), "role": role}
            for heading, values, role in zip(headings, columns, roles)
        ],
    }


def _is_total(cells: list[str]) -> bool:
    return folded(_as_line(cells).partition(" ")[0]) in _TOTALS


def _is_title(cells: list[str], following: list[list[str]]) -> bool:
    filled = [cell for cell in cells if cell]
    is_narrower = len(filled) == 1 and all([len(_filled(row)) > 1 for row in following[-2:]])
    return is_narrower and (has(words(filled[0]), TITLES) or filled[0].endswith(":"))


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _as_line(cells: list[str]) -> str:
    return ", ".join(_filled(cells))[:200].replace("\n", " / ")
