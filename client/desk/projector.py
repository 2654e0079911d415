"""Fitting a page's boards to a projector."""

from __future__ import annotations

from browser import document, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import Element

_SMALLEST_TYPE = 11


def _bottom_at(column: Element, size: int) -> float:
    """How far down the page a column reaches at a size of type. Too wide counts as too long."""
    column.style.fontSize = f"{size}px"
    if any([each.scrollWidth > each.clientWidth + 1 for each in column.select(".diagram")]):
        return 10**9
    return column.getBoundingClientRect().bottom + window.scrollY


def fit_projector() -> None:
    """Gives each column of a projector about the largest type that shows it all.

    It starts from the size that the column has, since trying each is most of a redraw.
    """
    room = window.innerHeight - 20 if window.innerWidth >= 800 else 10**9
    for column in document.select(".projector .boards > section"):
        largest = max(min(window.innerWidth // 40, column.clientWidth // 21), 18)
        size = min(largest, int(column.style.fontSize[:-2] or largest))
        while 8 * _bottom_at(column, size) < 7 * room and size < largest:
            size = min(largest, size * 16 // 15 + 1)
        while size > _SMALLEST_TYPE and _bottom_at(column, size) >= room:
            size = size * 15 // 16
        column.style.fontSize = f"{size}px"
