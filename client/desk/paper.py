"""The event on paper and in files."""

from __future__ import annotations

from client.desk.boards import TIE_BREAKS, pairing_card, ranked, round_names, standings_table
from client.platform.language import t
from client.platform.net.http import full_address
from client.platform.page import to_json
from client.platform.sharing import download
from client.platform.spreadsheet import BYTE_ORDER_MARK, as_text, csv_line
from client.ui.markup import Markup, h
from client.ui.qr import qr_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


def pad_address(desk: Json, match: Json) -> str:
    return full_address(f"#/pad/{desk['code']}/{match['token']}")


def printout(desk: Json, kind: str, with_codes: bool) -> list[Any]:
    event = desk["event"]
    if kind == "standings" or not event["rounds"]:
        return [h("h2", event["title"], " · ", t("Standings")), standings_table(event)]
    title, matches = h("h2", event["title"], " · ", round_names(event)[-1]), event["rounds"][-1]
    if kind == "pairings":
        return [title, h("div.pairings", [pairing_card(event, match, None) for match in matches])]
    return [
        _score_sheet(desk, match, title, with_codes)
        for match in matches
        if len(match["teams"]) == 2
    ]


def _score_sheet(desk: Json, match: Json, title: Markup, with_code: bool) -> Markup:
    names = [h("th", desk["event"]["teams"][team], scope="col") for team in match["teams"]]
    rows = [
        h("tr", h("th", label, scope="row"), h("td"), h("td"))
        for label in [*range(1, 13), t("Score")]
    ]
    code = with_code and qr_code(pad_address(desk, match), t("QR code"))
    heading = h("div.versus", h("div", title, h("h3", t("Table {n}", n=match["table"]))), code)
    return h("section.score-sheet", heading, h("table", h("tr", h("td"), names), rows))


def export_event(desk: Json) -> None:
    """With the organiser's key, so that importing it moves the desk."""
    event = {**desk["event"], "desk": {"code": desk["code"], "key": desk["key"]}}
    download("knock-event.json", "application/json", [to_json(event), "\n"])


def export_standings(event: Json) -> None:
    lines = [
        csv_line(
            ["#", t("Team"), t("Played"), t("Wins"), t("Differential"), t("Points"), t("Note")]
        )
    ]
    for place, row in ranked(event):
        note = t("Removed") if row["removed"] else t(TIE_BREAKS.get(row["decided_by"] or "", ""))
        figures = [row[key] for key in ("played", "wins", "differential", "points")]
        lines.append(csv_line([place, as_text(event["teams"][row["team"]]), *figures, note]))
    download("knock-standings.csv", "text/csv", [BYTE_ORDER_MARK, *lines])
