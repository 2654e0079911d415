"""A list typed by hand: numbered or not, with a title, pairs, a waiting list and a sign-off."""

from __future__ import annotations

from engine.lists.names import (
    DASHES,
    are_mostly_names,
    bare_name,
    beside_struck,
    digits_in,
    is_like_a_name,
    is_remark,
    person,
    split_note,
    split_people,
    split_struck,
)
from engine.lists.words import (
    MAYBE,
    PLAYERS,
    REFUSING,
    SPECTATING,
    TEAMS,
    TITLES,
    WAITING,
    YES,
    doubt_in,
    has,
    phrases,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Doubt, ParsedList

_BULLETS = "-–—•·◦▪●○‣⁃☐☑✓✔✅▫◾🔹🔸👉➡>+"
_SECTIONS = PLAYERS | WAITING | MAYBE | REFUSING | SPECTATING
_IN_HEADINGS = {word for phrase in _SECTIONS for word in phrase.split()} | phrases(
    "list lista on the it of de del en los las so far your full completo y and apellido apellidos"
)


def without_marker(line: str) -> tuple[str, str]:
    """What marks the line as an item (`number`, `bullet` or nothing), and the rest of it."""
    figure = ([letter for letter in line[:12] if letter.isalnum()] or [""])[0]
    signs, _, rest = line.partition(figure or "\n")
    if signs and figure.isdigit() and all([s > "\u2000" or s in " *-" for s in signs]):
        after = rest.lstrip("0123456789")[:1]
        is_numbered = after in (".", ")", "-", "\u20e3") or signs.strip()[:1] in _BULLETS
        mark, text = without_marker(figure + rest)
        if mark and is_numbered and signs.strip(" *"):  # ✅1) Ana
            return mark, f"{text} {signs.strip(' *-')}".strip()
    text = line.lstrip("*_#(") if line.lstrip("*_#(")[:1].isdigit() else line
    rest = text.lstrip("0123456789\u20e3🔟①②③④⑤⑥⑦⑧⑨⑩")
    number = text[: len(text) - len(rest)]
    if 0 < digits_in(number) < 4 or (number and not digits_in(number)):
        after = rest.lstrip(" \t.)-–:º°")
        is_time_or_date = rest[:1] in ":.-/" and rest[1:2].isdigit()
        is_set_off = after != rest or not rest or not number.isdigit() or rest[0].isupper()
        if is_set_off and not is_time_or_date and words(rest)[:1] not in (["pm"], ["am"]):
            return "number", after
    if line[:1] in _BULLETS and not line[1:2].isdigit() or line[:2] == "* ":
        return "bullet", line[1:].lstrip(" \t-")
    return "", line


def section_of(line: str) -> Doubt | None | bool:
    """What a heading such as `Waiting list` says of those under it. False if it is not one."""
    said = [word for word in words(split_note(line)[0]) if not word.isdigit()]
    is_announced = line.rstrip("*_ ").endswith(":")
    if has(said, _SECTIONS) and (is_announced or all([word in _IN_HEADINGS for word in said])):
        return doubt_in(" ".join(said))
    return False


def _unrolled(line: str) -> list[str]:
    """Splits a line such as `1. Ana 2. Beto` into one line for each item."""
    for mark in ".)":
        if f" 2{mark}" in line and f" 1{mark}" in f" {line}":
            lines, rest, number = [], f" {line}", 1
            while f" {number}{mark}" in rest:
                before, _, after = rest.partition(f" {number}{mark}")
                lines.append(before.strip(" ,"))
                rest, number = f"{number}{mark}{after}", number + 1
            return [*lines, rest]
    return [line]


def _split_label(text: str) -> tuple[str, str]:
    """Splits `Los Tigres: Ana & Beto` or `Ana & Beto (Los Tigres)` into label and players."""
    for mark in (":", *DASHES, "="):
        label, found, rest = text.partition(mark)
        if found and "(" not in label and "//" not in rest:
            is_team = words(label)[:1] and words(label)[0] in TEAMS
            if is_team or (len(split_people(rest, True)) > 1 and is_like_a_name(rest)):
                return label, rest
    outside, note = split_note(text)
    if note and len(split_people(outside, True)) > 1 and text.rstrip().endswith(")"):
        if note[0].isupper() and not is_remark(note) and len(note.split()) > 1:
            return note, outside
    return (outside, note) if len(split_people(note, True)) == 2 and note.istitle() else ("", text)


def team_name(label: str) -> str:
    """The team name in a label. It is empty for `Team 1`, which only counts the teams."""
    said = [word for word in words(label) if not word.isdigit() and len(word) > 1]
    return "" if all([word in TEAMS for word in said]) else label.strip(' *_:"“”')[:40]


def _is_dashed_pair(text: str) -> bool:
    halves = text.replace(" – ", "-").split("-")
    are_names = all([is_like_a_name(half) and not is_remark(half) for half in halves])
    if len(halves) != 2 or not are_names or has(words(halves[1]), YES):
        return False
    return len(halves[0].split()) == len(halves[1].split()) and halves[1].strip()[0].isupper()


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self.lines = [(line, *without_marker(line)) for line in lines]
        self.parsed: ParsedList = {"groups": [], "skipped": [], "columns": [], "questions": []}
        marks = [mark for _, mark, text in self.lines if mark and bare_name(text)]
        self._marker = "number" if marks.count("number") > 1 else "bullet" * (len(marks) > 1)
        items = [text for _, mark, text in self.lines if mark == self._marker and bare_name(text)]
        self._are_pairs = 2 * len([1 for i in items if split_people(i, True)[1:]]) > len(items)
        dashed = len([1 for item in items if _is_dashed_pair(item)])
        self._are_dashed = dashed > 1 and 3 * dashed > 2 * len(items)
        self._section: Doubt | None = None
        self._follows_item = False
        # Each heading that may name a team, with where its groups begin.
        self._blocks: list[tuple[str, int]] = []

    def read(self, line: str, mark: str, text: str) -> None:
        follows_item, self._follows_item = self._follows_item, False
        if not bare_name(text) and digits_in(text) < 7:
            return
        label, _, rest = text.partition(":")
        section = section_of(label + ":" * (":" in text)) if mark != "number" else False
        is_player_label = len(words(label)) == 2 and words(label)[1].isdigit()
        if not isinstance(section, bool):
            if not is_player_label:
                self._section, self._follows_item = section, True
                self._blocks.append(("", len(self.parsed["groups"])))
            if not self._add(rest, line, self._section, True):
                self.parsed["skipped"].append(line)
            return
        is_team_heading = words(text)[0] in TEAMS and not rest and not split_people(text, True)[1:]
        if mark != "number" and (text.rstrip("*_ ").endswith(":") or is_team_heading):
            is_about_the_night = has(words(text), TITLES) and bool(self.parsed["groups"])
            self._section = "not_a_name" if is_about_the_night else None
            self._blocks.append((text, len(self.parsed["groups"])))
            self._follows_item = not has(words(text), TITLES)
            self.parsed["skipped"].append(line)
            return
        people = split_people(_split_label(text)[1], True)
        is_name = any([is_like_a_name(each["name"]) for p in people for each in person(p, line)])
        is_name = is_name and not (rest and has(words(label), TITLES) and not people[1:])
        is_team = bool(rest) and words(text)[0] in TEAMS
        is_item = (bool(mark) and mark == self._marker) or is_team
        is_apart = bool(self._marker) and not (is_item or follows_item or self._section)
        is_name = is_name and (not is_apart or bare_name(text).istitle())
        if not is_item and not (is_name and _is_clear_of_titles(text, people)):
            self.parsed["skipped"].append(line)
            return
        doubt = self._section
        if is_item and doubt == "not_a_name" and mark == "number" and is_name:
            doubt = None if not self._has_numbered_names() else doubt
        if is_apart:
            doubt = "outside"
        elif is_item and not is_name and has(words(text), TITLES) and not text.istitle():
            doubt = doubt or "not_a_name"
        if not self._add(text, line, doubt, False):
            self.parsed["skipped"].append(line)
        self._follows_item = doubt != "outside"

    def _has_numbered_names(self) -> bool:
        groups = self.parsed["groups"]
        return any([each["doubt"] is None for group in groups for each in group["entries"]])

    def _add(self, text: str, line: str, doubt: Doubt | None, is_run_on: bool) -> bool:
        groups = self.parsed["groups"]
        before = len(groups)
        for versus in (" vs. ", " VS ", " v ", " contra "):
            text = text.replace(versus, " vs ")
        text, struck = split_struck(text)
        if struck:
            self._add(text, line, doubt or beside_struck(text, struck), is_run_on)
            text, doubt = without_marker(struck)[1], "crossed_out"
        label, text = _split_label(text)
        sides = text.split(" vs ")
        if len(split_people(text, True)) > 3 and ("&" in text or "/" in text):
            sides = [pair for side in sides for pair in side.replace(";", ",").split(",")]
        for side in sides:
            parts = split_people(side, self._are_pairs or is_run_on or bool(label))
            if self._are_dashed and _is_dashed_pair(side):
                parts = side.replace(" – ", "-").split("-")
            entries = [each for part in parts for each in person(part, line, doubt)]
            is_enumeration = "," in side and (is_run_on or len(self.lines) == 1 or not label)
            is_enumeration = is_enumeration and (len(entries) > 2 or not self._marker)
            if len(entries) > 3 or is_enumeration:
                groups += [{"entries": [each], "team": ""} for each in entries]
            elif entries:
                groups.append({"entries": entries, "team": team_name(label)})
        return len(groups) > before

    def join_blocks(self) -> None:
        """Makes teams of the headings that each stand over two or three names."""
        groups = self.parsed["groups"]
        ends = [start for _, start in self._blocks[1:]] + [len(groups)]
        blocks = [
            (label, start, end)
            for (label, start), end in zip(self._blocks, ends)
            if label and 1 < end - start < 4
        ]
        for label, start, end in blocks[::-1] if len(blocks) > 1 else []:
            entries = [each for group in groups[start:end] for each in group["entries"]]
            if len(entries) == end - start:
                groups[start:end] = [{"entries": entries, "team": team_name(label)}]


def _is_clear_of_titles(text: str, people: list[str]) -> bool:
    """Whether a line lists people, unlike a title such as `Friday, Tito's`."""
    return len(people) < 2 or are_mostly_names([split_note(p)[0] for p in people])


def read_lines(lines: list[str]) -> ParsedList:
    reader = _Reader([each for line in lines for each in _unrolled(line)])
    for line, mark, text in reader.lines:
        reader.read(line, mark, text)
    reader.join_blocks()
    return reader.parsed
