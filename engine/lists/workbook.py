"""The cells of an XLSX workbook, from its XML parts. Unzipping them is left to the caller.

The text is searched rather than parsed, so formatted but empty cells cost almost nothing.
"""

from __future__ import annotations

from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Doubt, Row

LARGEST_UNZIPPED = 20 * 2**20
_MOST_COLUMNS = 200
_ENTITIES = {"lt": "<", "gt": ">", "quot": '"', "apos": "'", "amp": "&"}


def is_needed(path: str) -> bool:
    """Whether a file of the archive is one of the parts that `Workbook` reads."""
    is_xml = path.startswith("xl/") and path.endswith((".xml", ".rels"))
    return is_xml and any([w in path.lower() for w in ("workbook", "sheet", "strings", "styles")])


def _attribute(element: str, name: str) -> str:
    tag = element.partition(">")[0].replace("'", '"') if '"' not in element[:80] else element
    return (" " + tag.partition(">")[0]).partition(f' {name}="')[2].partition('"')[0]


def _elements(xml: str, name: str) -> list[str]:
    """The XML of each element of that name, from just after the name to the start of the next."""
    return (
        xml.replace(f"<{name}>", f"<{name} >")
        .replace(f"<{name}/", f"<{name} /")
        .split(f"<{name} ")[1:]
    )


def _unescaped(text: str) -> str:
    pieces = text.split("&")
    for index in range(1, len(pieces)):
        code, _, rest = pieces[index].partition(";")
        if code[:1] == "#":
            pieces[index] = chr(int(code[2:], 16) if code[1] == "x" else int(code[1:])) + rest
        else:
            pieces[index] = _ENTITIES.get(code, "") + rest
    return "".join(pieces).replace("_x000D_", " ").replace("_x000A_", " ").replace("_x0009_", " ")


def _text(xml: str, name: str) -> str:
    parts = _elements(xml.partition("<rPh")[0], name)
    return _unescaped("".join([part.partition(">")[2].partition("<")[0] for part in parts]))


def _unprefixed(xml: str) -> str:
    """The XML without its namespace prefix. Some programs write `<x:row>` for `<row>`."""
    prefix, found, _ = xml[:400].rpartition("?>")[2].lstrip()[1:].split(" ")[0].partition(":")
    return xml.replace(f"<{prefix}:", "<").replace(f"</{prefix}:", "</") if found else xml


def _is_on(element: str, name: str) -> bool:
    return _attribute(element, name) in ("1", "true")


class Workbook:
    """An XLSX workbook. `sheets` names those that are not hidden. Raises RuleError."""

    def __init__(self, parts: dict[str, str]) -> None:
        self._parts = {path.lower(): xml for path, xml in parts.items()}
        targets = {
            _attribute(link, "Id"): "xl/" + _attribute(link, "Target").rpartition("xl/")[2]
            for link in _elements(self._part("xl/_rels/workbook.xml.rels"), "Relationship")
        }
        self.sheets: list[str] = []
        self._paths: list[str] = []
        for sheet in _elements(self._part("xl/workbook.xml"), "sheet"):
            link = sheet.partition(':id="')[2].partition('"')[0]
            if _attribute(sheet, "state") in ("", "visible") and link in targets:
                self.sheets.append(_unescaped(_attribute(sheet, "name")))
                self._paths.append(targets[link])
        if not self.sheets:
            raise RuleError("unreadable_list")
        self._strings = _elements(self._part("xl/sharedStrings.xml"), "si")
        styles = self._part("xl/styles.xml")
        fonts = _elements(styles.partition("</fonts>")[0], "font")
        struck = [
            str(index)
            for index, font in enumerate(fonts)
            if any([_attribute(s, "val") in ("", "1", "true") for s in _elements(font, "strike")])
        ]
        formats = _elements(styles.partition("<cellXfs")[2].partition("</cellXfs>")[0], "xf")
        self._struck = [str(i) for i, f in enumerate(formats) if _attribute(f, "fontId") in struck]

    def _part(self, path: str) -> str:
        return _unprefixed(self._parts.get(path.lower(), ""))

    def rows(self, sheet: int, most: int) -> list[Row]:
        """A sheet's rows that have something in them, stopping at `most`."""
        rows: list[Row] = []
        try:
            for xml in _elements(self._part(self._paths[sheet]), "row"):
                if ("</v>" in xml or "</is>" in xml) and len(rows) < most:
                    row = self._row(xml)
                    rows += [row] if any(row["cells"]) else []
        except (ValueError, IndexError, OverflowError):
            raise RuleError("unreadable_list") from None
        return rows

    def _row(self, xml: str) -> Row:
        cells: list[str] = []
        doubt: Doubt | None = "hidden" if _is_on(xml, "hidden") else None
        for place, cell in enumerate(_elements(xml.rpartition("</c>")[0], "c")):
            if "</v>" not in cell and "</is>" not in cell:
                continue
            column = 0
            for letter in _attribute(cell, "r").rstrip("0123456789"):
                column = 26 * column + ord(letter) - ord("A") + 1
            kind, value = _attribute(cell, "t"), _text(cell, "v") or _text(cell, "t")
            if kind == "s":
                value = _text(self._strings[int(value)], "t")
            elif kind == "b":
                value = "true" if value == "1" else "false"
            if value and self._struck and _attribute(cell, "s") in self._struck:
                doubt = doubt or "crossed_out"
            if column <= _MOST_COLUMNS:
                cells += [""] * ((column or place + 1) - 1 - len(cells)) + [value]
        return {"cells": cells, "doubt": doubt}
