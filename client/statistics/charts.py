"""Charts, as SVG. Each has its numbers in words too, for a screen reader."""

from __future__ import annotations

from client.platform.dates import date_in_words, number_in_words
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.statistics.totals import Pair

_WIDTH, _TOP, _BASE, _LEFT = 300, 8, 128, 32
_MOST_DATES = 5


def legend(ours: str, theirs: str) -> Markup:
    return h("p.legend", h("span.ours", ours), h("span.theirs", theirs))


def _step(tallest: int) -> int:
    """A round number, of which at most four reach the tallest column."""
    scale = 1
    while True:
        for step in (scale, 2 * scale, 5 * scale):
            if 4 * step >= tallest:
                return step
        scale *= 10


def _period_in_words(period: str) -> list[str]:
    """A period's label, in lines. A month has its whole year, so it never reads as a day."""
    if len(period) == 4:
        return [period]
    if len(period) == 7:
        return [date_in_words(period + "-15T12:00", month="short"), period[:4]]
    return [date_in_words(period + "T12:00", day="numeric", month="short")]


def columns(periods: list[tuple[str, Pair]]) -> Markup:
    """For each period, what was won stands beside what was lost."""
    tallest = max([max(pair) for _, pair in periods])
    step = _step(tallest)
    ceiling = (tallest + step - 1) // step * step
    labels, shapes = [_period_in_words(period) for period, _ in periods], []
    for count in range(0, ceiling + 1, step):
        y = _BASE - (_BASE - _TOP) * count // ceiling
        shapes.append(h("path.grid" if count else "path.axis", d=f"M{_LEFT} {y}H{_WIDTH}"))
        shapes.append(h("text", count, x=_LEFT - 5, y=y + 4, text_anchor="end"))
    room = (_WIDTH - _LEFT - 14) // len(periods)
    width, dated = min(room * 2 // 5, 26), (len(periods) + _MOST_DATES - 1) // _MOST_DATES
    for index, (_, pair) in enumerate(periods):
        middle = _LEFT + index * room + room // 2
        for kind, x, count in (("ours", middle - width, pair[0]), ("theirs", middle, pair[1])):
            height = (_BASE - _TOP) * count // ceiling
            shapes.append(h("rect." + kind, x=x, y=_BASE - height, width=width, height=height))
        if (len(periods) - 1 - index) % dated == 0:
            shapes.append(h("path.axis", d=f"M{middle} {_BASE}v4"))
            for line, text in enumerate(labels[index]):
                shapes.append(h("text", text, x=middle, y=145 + 14 * line, text_anchor="middle"))
    said = [f"{' '.join(label)}: {a}–{b}" for label, (_, (a, b)) in zip(labels, periods)]
    box = f"0 0 {_WIDTH} {136 + 14 * len(labels[0])}"
    return h("svg.plot", shapes, viewBox=box, role="img", label="; ".join(said))


def bars(pairs: list[tuple[str, Pair]], first: str, second: str) -> Markup:
    """A bar for each pair, whose halves have these names. One pair alone is said in words."""
    if len(pairs) == 1:
        label, (ours, theirs) = pairs[0]
        return h("p.one-pair", h("b", label), h("span", f"{first}: {ours} · {second}: {theirs}"))
    rows = []
    longest = max([sum(pair) for _, pair in pairs] + [1])
    for label, (ours, theirs) in pairs:
        won, lost = 100 * ours // longest, 100 * theirs // longest
        parts = [
            h("rect.ours", width=won, height=10),
            h("rect.theirs", x=won, width=lost, height=10),
        ]
        bar = h("svg", parts, viewBox="0 0 100 10", preserveAspectRatio="none", aria_hidden="true")
        rows.append(h("tr", h("th", label, scope="row"), h("td", bar), h("td", f"{ours}–{theirs}")))
    return h("div.stack", h("table.pairs", rows), legend(first, second))


def gauge(value: float, usual: tuple[float, float, float]) -> Markup:
    """A dot on a scale, whose shaded part is what usually happens."""
    low, mean, high = usual

    def place(number: float) -> int:
        return max(8, min(_WIDTH - 8, 150 + int(90 * (number - mean) / (high - mean))))

    shapes = [h("rect.band", x=place(low), y=3, width=place(high) - place(low), height=12)]
    shapes.append(h("path.axis", d=f"M0 15H{_WIDTH}"))
    for number in usual:
        shapes.append(h("path.axis", d=f"M{place(number)} 15v4"))
        shapes.append(
            h("text", number_in_words(number), x=place(number), y=31, text_anchor="middle")
        )
    shapes.append(h("circle.ours", cx=place(value), cy=9, r=6))
    return h("svg.plot", shapes, viewBox=f"0 0 {_WIDTH} 34", aria_hidden="true")
