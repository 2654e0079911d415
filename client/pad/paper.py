"""The sheet as it looks on paper: a column for each side, with its total at the foot."""

from __future__ import annotations

from client.pad.labels import points_for, signed
from client.platform.language import t, tn
from client.platform.net.problems import explain_rule
from client.ui.markup import h
from engine.pad.changes import quick_extras
from engine.pad.sheet import extras_in, is_hand
from engine.play.count import wiped_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.markup import Markup
    from client.ui.types import Content
    from engine.pad.sheet import Row, Sheet
    from engine.pad.types import Entry
    from engine.play.rules import Rules

_MOST_MARKS = 10
# Each line of the open pad as it was last drawn, and all that its drawing depends on.
_drawn: dict[str, tuple[list[object], Markup]] = {}


def _as_written(entry: Entry, rules: Rules) -> list[tuple[str, list[str]]]:
    """For each side, the number on a line and the notes beside it, whatever the score was."""
    noted, outcome = entry.get("noted", {}), entry.get("outcome")
    points = (noted.get("points", []) + [0] * 4)[: rules.side_count]
    notes: list[list[str]] = [[] for _ in points]
    winner, bonus = noted.get("winner"), noted.get("bonus")
    if outcome and outcome["end"] == "out":
        winner, bonus = rules.sides[outcome["by"] % rules.seat_count], outcome["bonus"]
    if winner is not None and bonus and winner < len(points):
        points[winner] += 0 if rules.in_marks else rules.bonus_points(bonus)
        notes[winner].append(points_for(bonus))
    for extra in extras_in(entry, rules):
        points[extra["side"] % len(points)] += extra["points"]
        notes[extra["side"] % len(points)].append(points_for(extra["code"]))
    return [
        (str(n) if n else "✓" if side == winner else "", notes[side])
        for side, n in enumerate(points)
    ]


def entry_in_words(entry: Entry, rules: Rules, names: list[str]) -> str:
    words = _cells_in_words(_as_written(entry, rules), names)
    if "outcome" in entry:
        pips = ", ".join([str(count) for count in entry["outcome"]["pips"]])
        return " · ".join([part for part in (words, pips and t("Pips: {n}", n=pips)) if part])
    return words or t("Tied hand")


def _cells_in_words(cells: list[tuple[str, list[str]]], names: list[str]) -> str:
    return ", ".join(
        [
            f"{name} {number}".strip() + (f" ({', '.join(notes)})" if notes else "")
            for name, (number, notes) in zip(names, cells)
            if number or notes
        ]
    )


def _cells(row: Row, rules: Rules) -> list[tuple[str, list[str]]]:
    cells = _as_written(row.line.entry, rules)
    if not row.counts:
        return cells
    result = row.result
    wiped = wiped_in(result) if result else []
    for side, gain in enumerate(row.gains):
        notes, has_won = cells[side][1], result is not None and result["winner"] == side
        number = str(gain) if gain and side not in wiped else "✓" if has_won else ""
        if side in wiped:
            notes.append(t("Bruk!"))
        elif result and "outcome" in row.line.entry and not rules.in_marks:
            terms = [
                n["points"] for n in result["terms"] if n.get("side", result["winner"]) == side
            ]
            parts = [str(n) for n in [result["pass_points"][side], *terms] if n]
            notes += [" + ".join(parts)] if len(parts) > 1 else []
        cells[side] = (number.replace("-", "−"), notes)
    return cells


def _line(row: Row, sheet: Sheet, names: list[str], is_clashing: bool, can_write: bool) -> Markup:
    cells, is_whole = _cells(row, sheet.rules), is_hand(row.line.entry)
    words = _cells_in_words(cells, names)
    remark = explain_rule(row.fault) if row.fault else "" if words else t("Tied hand")
    label = t("Hand {n}", n=row.number) + ": " + (words or remark)
    return h(
        "button.line"
        + ".minor" * (not is_whole)
        + ".idle" * (not row.counts)
        + ".clash" * is_clashing,
        h("i", row.number if is_whole and row.counts else ""),
        [h("span", h("b", number), h("small", " · ".join(notes))) for number, notes in cells],
        remark and h("em", remark),
        do="correct",
        arg=row.line.id,
        label=label,
        disabled=not can_write,
    )


def lines(sheet: Sheet, names: list[str], can_write: bool) -> Markup:
    clashing = [line for fork in sheet.forks for run in fork for line in run] + sheet.disputed
    drawn: list[Content] = []
    before = dict(_drawn)
    _drawn.clear()
    late = [row for row in sheet.rows if not row.counts and not row.fault]
    for row in sheet.rows:
        if late and row is late[0]:
            words = tn(
                "The match ended here. The line below is kept, but does not count.",
                "The match ended here. The {n} lines below are kept, but do not count.",
                len(late),
            )
            drawn.append(h("p.note", words))
        key, is_clashing = "line " + row.line.id, row.line in clashing
        facts: list[object] = [row, names, is_clashing, can_write]
        if key not in before or before[key][0] != facts:
            before[key] = (facts, _line(row, sheet, names, is_clashing, can_write))
        _drawn[key] = before[key]
        drawn.append(before[key][1])
    if can_write and not sheet.rows:
        hint = t("Tap the winners' total, below, to write a hand.")
        drawn.append(
            h("p.note", t("Tap a total, below, to write a hand.") if sheet.rules.low_wins else hint)
        )
    elif can_write and len(sheet.rows) == 1:
        drawn.append(h("p.note", t("Tap a line to correct it.")))
    heading = h("div.line.heading", h("i"), [h("span", name) for name in names], aria_hidden="true")
    return h("div.paper", heading, drawn, role="group", label=t("The hands"), tabindex=0)


def totals(sheet: Sheet, names: list[str], can_write: bool) -> Markup:
    rules, score = sheet.rules, sheet.played.summary["score"]
    buttons = []
    for side, total in enumerate(sheet.totals()):
        marks = rules.in_marks and rules.target <= _MOST_MARKS
        reached = [h("i.won" if n < score[side] else "i") for n in range(rules.target * marks)]
        bar = h("progress", max=rules.target, value=max(score[side], 0), aria_hidden="true")
        buttons.append(
            h(
                "button.total" + ".winner" * (sheet.winner == side),
                h("span", names[side]),
                " ",
                h("b", str(total).replace("-", "−")),
                h("span.chalk", reached) if marks else bar,
                do="side",
                arg=side,
                disabled=not can_write,
            )
        )
    return h("div.totals", buttons)


def extra_buttons(sheet: Sheet, names: list[str], do: str) -> Content:
    """Under each side, what one tap can give it. The argument is `SIDE CODE POINTS`."""
    offers: list[tuple[str, int]] = list(quick_extras(sheet))
    if sheet.rules.in_marks:
        offers = [(bonus, 0) for bonus in sheet.rules.bonuses()]
    columns = [
        h(
            "div",
            [
                h(
                    "button",
                    h("small", points_for(code)),
                    bool(points) and [" ", h("b", signed(points))],
                    do=do,
                    arg=f"{side} {code} {points}",
                    label=f"{points_for(code)} {signed(points) if points else ''}".strip()
                    + ": "
                    + name,
                    type="button",
                )
                for code, points in offers
            ],
        )
        for side, name in enumerate(names)
    ]
    return bool(offers) and h("div.extras", columns)
