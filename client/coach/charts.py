"""The coach's drawings: a line of percentages, and bars."""

from __future__ import annotations

from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def line_chart(
    title: str, points: list[tuple[int, int]], span: tuple[str, str], marked: list[int]
) -> Markup:
    """Draws percentages as a line. A point is (place along the bottom, percentage).

    `span` names the two ends.
    """
    last = max(points[-1][0], 1)
    spots = [(36 + 254 * place // last, 106 - percent) for place, percent in points]
    shapes = [
        h("path.grid", d="M36 6H294M36 56H294M36 106H294"),
        [h("text", f"{n}%", x=31, y=110 - n, text_anchor="end") for n in (0, 50, 100)],
        h("text", span[0], x=36, y=122),
        h("text", span[1], x=294, y=122, text_anchor="end"),
        h("polyline", points=" ".join([f"{x},{y}" for x, y in spots])),
        [h("circle.slip", cx=spots[index][0], cy=spots[index][1], r=5) for index in marked],
    ]
    words = title + ": " + ", ".join([f"{percent}%" for _, percent in points])
    drawing = h("svg.coach-chart", shapes, viewBox="0 0 300 126", role="img", label=words)
    return h("section.card", h("h2", title), drawing)


def bars(rows: list[tuple[str, int]], signed: bool, with_unit: Callable[[int], str]) -> Markup:
    """Draws a bar for each row. Signed amounts go either way from the middle."""
    reach = max([50 if signed else 1] + [abs(amount) for _, amount in rows])
    start, room = (50, 50) if signed else (0, 100)
    lines = []
    for name, amount in rows:
        width = room * abs(amount) // reach
        bar = h(
            "rect.slip" if amount < 0 or not signed else "rect",
            x=start - (width if amount < 0 else 0),
            width=width,
            height=10,
        )
        shapes = [bar, signed and h("path.grid", d="M50 0V10")]
        drawing = h(
            "svg", shapes, viewBox="0 0 100 10", preserveAspectRatio="none", aria_hidden="true"
        )
        figure = ("−" if amount < 0 else "+" if signed and amount else "") + with_unit(abs(amount))
        lines.append(h("tr", h("th", name, scope="row"), h("td", drawing), h("td", figure)))
    return h("table.coach-bars", lines)
