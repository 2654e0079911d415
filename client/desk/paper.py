"""The event on paper and in files."""

from __future__ import annotations

from browser import window

from client.desk.boards import (
    annotated_rows,
    event_title,
    final_played,
    pairing_card,
    prize_for,
    round_names,
    shown_matches,
    sitting_out,
    standings_table,
    winners,
)
from client.desk.diagrams import diagrams
from client.desk.invitation import particulars, room_code, room_link
from client.games.names import game_name
from client.platform.language import t, tn
from client.platform.net.http import full_address
from client.platform.page import find, pause, to_json
from client.platform.spreadsheet import BYTE_ORDER_MARK, as_text, csv_line
from client.platform.transfer import download
from client.ui.markup import Markup, h, render
from client.ui.pieces import tile_picture
from client.ui.qr import qr_code
from engine.tournament.event import counts_hands
from engine.tournament.ledger import is_over

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.desk.storage import OpenDesk
    from client.ui.types import Content
    from engine.tournament.types import Event, EventMatch


def pad_address(event: Event, match: EventMatch) -> str:
    return full_address(f"#/pad/{event['code']}/{match['token']}")


async def print_out(content: Content) -> None:
    paper = find(".printout")
    paper.innerHTML = render([content])
    for _ in range(100):  # for the QR codes to arrive
        if all([image.complete for image in paper.select("img")]):
            break
        await pause(100)
    window.print()


def _heading(event: Event, what: str) -> Markup:
    return h("h2", event_title(event), " · ", what)


def standings_page(event: Event) -> Content:
    return [
        _heading(event, t("Standings")),
        winners(event),
        standings_table(event),
        diagrams(event),
    ]


def pairings_page(event: Event, index: int) -> Content:
    cards = [pairing_card(event, match, None) for match in shown_matches(event, index)]
    return [_heading(event, round_names(event)[index]), h("div.pairings", cards)]


def score_sheets(event: Event, index: int, with_codes: bool) -> Content:
    matches, title = shown_matches(event, index), _heading(event, round_names(event)[index])
    resting = [sitting_out(event, match) for match in matches if len(match["teams"]) == 1]
    totals = [t("Score"), t("Winners")] if counts_hands(event["rules"]) else [t("Score")]
    rows = [
        h("tr", h("th", label, scope="row"), h("td"), h("td")) for label in [*range(1, 13), *totals]
    ]
    sheets = []
    for match in [match for match in matches if len(match["teams"]) == 2]:
        names = [h("th", event["teams"][team], scope="col") for team in match["teams"]]
        code = with_codes and "token" in match and qr_code(pad_address(event, match), t("QR code"))
        heading = h("div.versus", h("div", title, h("h3", t("Table {n}", n=match["table"]))), code)
        table = h("table", h("tr", h("td"), names), rows)
        sheets.append(h("section.score-sheet", heading, table, resting))
    return sheets


def poster(event: Event) -> Markup:
    capacity, prizes = event.get("capacity"), " · ".join(filter(None, event["prizes"]))
    return h(
        "section.poster",
        h("div.logo", [tile_picture(name) for name in ("6-5", "6-6", "6-4")]),
        h("h2", event_title(event)),
        particulars(event),
        h(
            "p",
            game_name(event["rules"]),
            capacity and " · " + tn("{n} place", "{n} places", capacity) or None,
        ),
        prizes and h("p", t("Prizes"), ": ", prizes),
        "code" in event
        and [h("h3", t("Scan to say that you are coming")), room_code(event), room_link(event)],
    )


async def export_event(desk: OpenDesk) -> None:
    """Saves the event with its key and edits, so that importing it joins this desk."""
    key, code = await desk.live_key(), desk.event.get("code")
    edits = [edit for edit in desk.log.edits() if edit["key"] != "key"]
    live = {"id": desk.id, "code": code, "key": key, "edits": edits}
    download("knock-event.json", "application/json", [to_json({**desk.event, "desk": live}), "\n"])


def export_standings(event: Event) -> None:
    titles = ["#", t("Team"), t("Played"), t("Wins"), t("Differential"), t("Points"), t("Note")]
    lines, final = [csv_line([*titles, t("Final"), t("Prize"), t("Players")])], final_played(event)
    in_final = dict(zip(final["teams"], final.get("score", []))) if final else {}
    is_decided = is_over(event)
    for place, row, note in annotated_rows(event):
        team = row["team"]
        cells = [
            place,
            as_text(event["teams"][team]),
            *[row["played"], row["wins"], row["differential"], row["points"]],
            note,
            in_final.get(team),
            as_text(prize_for(event, place) if is_decided else ""),
            as_text(" & ".join(event["members"][team])),
        ]
        lines.append(csv_line(cells))
    download("knock-standings.csv", "text/csv", [BYTE_ORDER_MARK, *lines])
