"""CSV that opens properly in Excel."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

BYTE_ORDER_MARK = "\ufeff"
_RUN = "=+-@\t\r\n＝＋－＠"
_TRUTHS_AND_ERRORS = "true false verdadero falso #n/a #ref! #name? #value! #num! #null! #div/0!"
_MONTHS = (
    "january february march april may june july august september october november december "
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
).split()
_IN_NUMBERS = [*_MONTHS, *[month[:3] for month in _MONTHS], *"sept de am pm a p m e t z".split()]


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    return '"' + value.replace('"', '""') + '"'


def as_text(name: str) -> str:
    """Marks what a spreadsheet would otherwise take for a formula, a number, a date or a truth."""
    text = name.strip(" ").lower()
    words = "".join([letter if letter.isalpha() else " " for letter in text]).split()
    has_digit = any([letter.isdigit() for letter in text])
    is_number = has_digit and all([word in _IN_NUMBERS for word in words])
    is_changed = is_number or text in _TRUTHS_AND_ERRORS.split()
    return "'" + name if text and (text[0] in _RUN or is_changed) else name


def csv_line(cells: Sequence[object]) -> str:
    return ",".join([_cell(value) for value in cells]) + "\r\n"
