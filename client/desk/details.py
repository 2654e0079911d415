"""The fields that describe a night, for a new one and for changing one."""

from __future__ import annotations

from client.platform.language import t
from client.ui.controls import number_field, text_field
from client.ui.markup import h
from engine.tournament.about import LONGEST_MATCH, SHORTEST_MATCH, USUAL_MATCH
from engine.tournament.people import MOST_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields
    from engine.tournament.types import About, Template


def title_field(title: str) -> Content:
    return text_field(t("Name of the event"), "title", title, maxlength=60)


def when_fields(night: About) -> Content:
    dates = {"type": "date", "min": "2000-01-01", "max": "2999-12-31"}
    return h(
        "div.row.when",
        text_field(t("Date"), "date", night.get("date", ""), **dates),
        text_field(t("Starts at"), "time", night.get("time", ""), type="time"),
    )


def other_fields(night: About) -> Content:
    capacity, minutes = night.get("capacity") or "", night.get("minutes", USUAL_MATCH)
    note = h("textarea", night.get("note", ""), name="note", rows=3, maxlength=500)
    return [
        text_field(t("Where"), "where", night.get("place", ""), maxlength=100),
        h(
            "div.row",
            number_field(t("Most players"), "capacity", capacity, 4, MOST_PLAYERS),
            number_field(t("Minutes a match"), "minutes", minutes, SHORTEST_MATCH, LONGEST_MATCH),
        ),
        h("label.field", h("span", t("A note for the players")), note),
    ]


def details_in(fields: Fields) -> Template:
    return {
        "title": fields["title"].strip(),
        "date": fields["date"],
        "time": fields["time"][:5],
        "place": fields["where"].strip(),
        "note": fields["note"].strip(),
        "capacity": int(float(fields["capacity"] or 0)),
        "minutes": int(float(fields["minutes"] or USUAL_MATCH)),
    }
