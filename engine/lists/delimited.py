"""Telling a CSV file from a typed list, and splitting it. The browser has no `csv` module."""

from __future__ import annotations

from engine.lists.columns import find_heading
from engine.lists.lines import without_marker
from engine.lists.names import digits_in, visible

_SEPARATORS = "\t;|,"
_SAMPLED = 6000


def split_cells(text: str, separator: str) -> list[list[str]]:
    """Splits CSV text into rows of cells. A stray or unclosed quote is an ordinary letter."""
    rows: list[list[str]] = []
    lines, index = text.split("\n"), 0
    while index < len(lines):
        pieces, index = lines[index].split(separator), index + 1
        cells: list[str] = []
        while pieces:
            cell = pieces.pop(0)
            if cell.lstrip()[:1] == '"':
                whole, rest, after = cell.lstrip(), list(pieces), index
                while whole.count('"') % 2 and (rest or after < min(len(lines), index + 30)):
                    if rest:
                        whole += separator + rest.pop(0)
                    else:
                        rest, after = lines[after].split(separator), after + 1
                        whole += "\n" + rest.pop(0)
                if whole.count('"') % 2 == 0 and whole.rstrip()[-1] == '"':
                    cell, pieces, index = whole.rstrip()[1:-1].replace('""', '"'), rest, after
            cells.append(visible(cell) if cell else "")
        rows.append(cells)
    return rows


def find_separator(text: str) -> str | None:
    """The character between a CSV file's cells, or None if the text is a typed list."""
    best, most = None, 0.0
    for separator in [each for each in _SEPARATORS if each in text[:_SAMPLED]]:
        rows = [row for row in split_cells(text[:_SAMPLED], separator) if any(row)]
        wide = [row for row in rows if len(row) > 1]
        top = find_heading(rows)
        if not wide:
            continue
        widths = [len(row) for row in wide]
        agreeing = max([widths.count(width) for width in widths[:20]]) / len(rows)
        is_typed = [1 for row in wide if without_marker(row[0])[0] and without_marker(row[0])[1]]
        if top >= 0 and len(rows[top]) > 1 and ":" not in rows[top][0].rstrip(":"):
            score = 1 + agreeing + len(rows[top]) / 1000
        elif len(rows) > 1 and agreeing > 0.6 and 2 * len(is_typed) < len(wide):
            has_data = any([digits_in(c) or "@" in c or not c for row in wide for c in row])
            is_labelled = all([":" in row[0] and not digits_in(row[0][:1]) for row in wide])
            is_grid = separator != "," or has_data or max(widths) == 2
            score = agreeing if is_grid and not is_labelled else 0
        else:
            score = 0
        if score > most:
            best, most = separator, score
    return best
