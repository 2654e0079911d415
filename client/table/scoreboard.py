"""The score at a glance: marks where hands are counted, and a gauge where points are."""

from __future__ import annotations

from client.platform.language import t
from client.ui.markup import Markup, h
from client.ui.pieces import face

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.seat_names import Seating
    from client.ui.types import Content

_MOST_MARKS, _SHORT_NAME = 7, 9


def gauge(seating: Seating, now: int, before: int) -> Markup:
    """A side's way to the target. Marks gained or wiped since `before` are animated."""
    target = seating.rules.target
    if not seating.rules.in_marks or target > _MOST_MARKS:
        bar = h("progress", value=max(0, min(now, target)), max=target)
        return h("span.gauge", bar, aria_hidden="true")
    marks = ""
    for mark in range(target):
        if mark < now:
            marks += '<i class="on"></i>' if mark < before else '<i class="on new"></i>'
        else:
            marks += '<i class="wiped"></i>' if mark < before else "<i></i>"
    return h("span.gauge.marks", Markup(marks), aria_hidden="true")


def faces_of(seating: Seating, side: int) -> Markup:
    seats = seating.seats_of(side)
    return h("span.faces", [face(seating.players[s], s, seating.own_name(s)) for s in seats])


def scoreboard(seating: Seating, score: list[int], before: list[int]) -> Content:
    """The score, in two rows. With more sides, the others' scores stand at their seats."""
    sides, rules = seating.sides(), seating.rules
    shown = sides if len(sides) == 2 else sides[:1]
    has_room = all([len(seating.side_name(side)) <= _SHORT_NAME for side in shown])
    rows = [
        h(
            "div.side.near" if side == sides[0] else "div.side",
            h("span" if has_room else "span.unseen", seating.side_name(side)),
            not has_room and faces_of(seating, side),
            gauge(seating, score[side], before[side]),
            " ",
            h("b", score[side]),
        )
        for side in shown
    ]
    if len(sides) == 2:
        return rows
    others = [h("span.unseen", f"{seating.side_name(side)} {score[side]}") for side in sides[1:]]
    goal = t("Low score wins") if rules.low_wins else t("First to {n}", n=rules.target)
    return [rows, others, h("small.goal", goal)]
