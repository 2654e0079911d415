"""CSV that opens properly in Excel."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BYTE_ORDER_MARK = "\ufeff"


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    return '"' + value.replace('"', '""') + '"'


def as_text(name: str) -> str:
    """Marks what a spreadsheet would otherwise take for a formula, a number, a date or a truth."""
    is_plain = name[:1].isalpha() and not name[-1:].isdigit()
    is_plain = is_plain and name.lower() not in ("true", "false", "verdadero", "falso")
    return name if is_plain or not name else "'" + name


def csv_line(cells: list[Any]) -> str:
    return ",".join([_cell(value) for value in cells]) + "\r\n"
