"""CSV that opens properly in Excel."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

BYTE_ORDER_MARK = "\ufeff"
_FORMULA = "=+-@＝＋－＠"
_RUN = _FORMULA + "\t\r\n"
_TRUTHS_AND_ERRORS = (
    "true false #n/a #ref! #name? #value! #num! #null! #div/0! "
    "verdadero falso #n/d #¡ref! #¿nombre? #¡valor! #¡num! #¡nulo! #¡div/0!"
).split()
_BREAKS = ",;\t\r\n"
_MONTHS = (
    "january february march april may june july august september october november december "
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
).split()
_IN_NUMBERS = [*_MONTHS, *[month[:3] for month in _MONTHS], *"sept de am pm a p m e t z".split()]


_separator: list[str] = []


def _list_separator() -> str:
    """What Excel splits on here: a semicolon wherever a comma marks decimals."""
    if not _separator:
        from browser import window

        half = window.Intl.NumberFormat.new(window.navigator.language).format(0.5)
        _separator.append(";" if "," in half else ",")
    return _separator[0]


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    return '"' + value.replace('"', '""') + '"'


def _safe_to_split(name: str) -> str:
    """Marks formulas inside a name, which a spreadsheet with another separator would cut out."""
    marked, may_start_cell = "", False
    for letter in name:
        marked += "'" + letter if may_start_cell and letter in _FORMULA else letter
        may_start_cell = letter in _BREAKS or (may_start_cell and letter in ' "')
    return marked


def as_text(name: str) -> str:
    """Marks what a spreadsheet would otherwise take for a formula, a number, a date or a truth."""
    text = name.strip(" ").lower()
    words = "".join([letter if letter.isalpha() else " " for letter in text]).split()
    has_digit = any([letter.isdigit() for letter in text])
    is_number = has_digit and all([word in _IN_NUMBERS for word in words])
    is_changed = is_number or text in _TRUTHS_AND_ERRORS
    return ("'" if text and (text[0] in _RUN or is_changed) else "") + _safe_to_split(name)


def csv_line(cells: Sequence[object]) -> str:
    return _list_separator().join([_cell(value) for value in cells]) + "\r\n"
