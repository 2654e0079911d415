"""The cells of an XLSX workbook. The caller unzips it, and lends its own XML parser."""

from __future__ import annotations

from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Doubt, Node, Row, Xml

LARGEST_UNZIPPED = 20 * 2**20
_MOST_COLUMNS = 200
_MOST_TAGS = 2_000_000


def is_needed(path: str) -> bool:
    """Whether a file of the archive is one of the parts that `Workbook` reads."""
    is_xml = path.startswith("xl/") and path.endswith((".xml", ".rels"))
    return is_xml and any([w in path.lower() for w in ("workbook", "sheet", "strings", "styles")])


class Workbook:
    """An XLSX workbook. `sheets` names those that are not hidden. Raises RuleError."""

    def __init__(self, parts: dict[str, str], xml: Xml) -> None:
        self._parts, self._xml = {path.lower(): text for path, text in parts.items()}, xml
        links = [xml.attributes(each) for each in self._find("_rels/workbook.xml.rels", "*")]
        targets = {link.get("Id"): link.get("Target", "").rpartition("xl/")[2] for link in links}
        self.sheets: list[str] = []
        self._paths: list[str] = []
        for sheet in [xml.attributes(each) for each in self._find("workbook.xml", "sheets/sheet")]:
            if sheet.get("state", "visible") == "visible" and sheet.get("id") in targets:
                self.sheets.append(sheet.get("name", ""))
                self._paths.append(targets[sheet.get("id")])
        if not self.sheets:
            raise RuleError("unreadable_list")
        self._strings = self._find("sharedStrings.xml", "si")
        fonts = self._find("styles.xml", "fonts/font")
        struck = [str(index) for index, font in enumerate(fonts) if self._is_struck(font)]
        formats = enumerate(self._find("styles.xml", "cellXfs/xf") if struck else [])
        self._struck = [str(i) for i, f in formats if xml.attributes(f).get("fontId") in struck]

    def _find(self, part: str, path: str) -> list[Node]:
        text = self._parts.get("xl/" + part.lower())
        if not text:
            return []
        # No workbook declares entities or has so many tags, and either could fill the memory.
        is_safe = "<!DOCTYPE" not in text and text.count("<") < _MOST_TAGS
        root = self._xml.parse(text) if is_safe else None
        if root is None:
            raise RuleError("unreadable_list")
        return self._xml.find(root, path)

    def _is_struck(self, font: Node) -> bool:
        marks = [self._xml.attributes(each) for each in self._xml.find(font, "strike")]
        return any([mark.get("val", "1") in ("1", "true") for mark in marks])

    def _text(self, node: Node, path: str) -> str:
        return "".join([self._xml.text(each) for each in self._xml.find(node, path)])

    def _string(self, node: Node, is_struck: bool) -> str:
        """A string's text. Any part that is struck out is written `~so~`, as in a chat."""
        text = self._text(node, "t")
        for run in self._xml.find(node, "r"):
            fonts, part = self._xml.find(run, "rPr"), self._text(run, "t")
            is_out = self._is_struck(fonts[0]) if fonts else is_struck
            text += f" ~{part.strip()}~ " if is_out and part.strip() else part
        return text.replace("_x000D_", "\n").replace("_x000A_", "\n").replace("_x0009_", " ")

    def rows(self, sheet: int, most: int) -> list[Row]:
        """A sheet's rows that have something in them, stopping at `most`."""
        rows: list[Row] = []
        try:
            for node in self._find(self._paths[sheet], "sheetData/row"):
                if len(rows) < most and self._xml.find(node, "c/*"):
                    row = self._row(node)
                    rows += [row] if any(row["cells"]) else []
        except (ValueError, IndexError):
            raise RuleError("unreadable_list") from None
        return rows

    def _row(self, node: Node) -> Row:
        xml = self._xml
        cells: list[str] = []
        is_hidden = xml.attributes(node).get("hidden") in ("1", "true")
        doubt: Doubt | None = "hidden" if is_hidden else None
        for place, cell in enumerate(xml.find(node, "c")[:_MOST_COLUMNS]):
            about, value, column = xml.attributes(cell), self._text(cell, "v"), 0
            for letter in about.get("r", "").rstrip("0123456789")[:4]:
                column = 26 * column + ord(letter) - ord("A") + 1
            kind, is_struck = about.get("t"), about.get("s") in self._struck
            if kind == "b":
                value = "true" if value == "1" else "false"
            elif kind == "s" and value:
                value = self._string(self._strings[int(value)], is_struck)
            elif not value:
                value = "".join([self._string(each, is_struck) for each in xml.find(cell, "is")])
            if value and is_struck and "~" not in value:
                doubt = doubt or "crossed_out"
            if value and column <= _MOST_COLUMNS:
                cells += [""] * ((column or place + 1) - 1 - len(cells)) + [value]
        return {"cells": cells, "doubt": doubt}
