"""When and where a night is, and the ways to pass that on."""

from __future__ import annotations

from client.desk.boards import event_title
from client.platform.dates import date_in_words, time_in_words
from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.platform.page import timestamp
from client.platform.transfer import download
from client.ui.markup import Markup, h
from client.ui.qr import qr_code
from client.ui.screen import icon, icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.tournament.types import About, Event

_CALENDAR = "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4"
_PIN = "M12 21c-9-9-7-18 0-18s9 9 0 18zM12 9v1"


def room_link(event: Event) -> str:
    return full_address("e/" + event["code"]) if "code" in event else ""


def room_code(event: Event) -> Content:
    link = room_link(event)
    return [qr_code(link, t("QR code for {link}", link=link)), h("b.code", spaced(event["code"]))]


def signpost(event: Event) -> Markup:
    """The room's code for a projector, with what it is for."""
    link, why = room_link(event), t("Scan to find your table and follow the scores")
    if event.get("sign_in_open"):
        why = t("Scan to sign in")
    address = h("p", t("Or go to {link}", link=link.split("//")[-1]))
    words = h("div", h("h2", why), h("b.code", spaced(event["code"])), address)
    kind = "div.room-code" if event["teams"] else "div.room-code.signing-in"
    return h(kind, qr_code(link, t("QR code for {link}", link=link)), words, data_awake=True)


def when_in_words(event: About) -> str:
    time = time_in_words(event.get("time", ""))
    day = event.get("date") and date_in_words(
        event["date"] + "T12:00", weekday="long", day="numeric", month="long"
    )
    return " · ".join(filter(None, [day, time]))


def particulars(event: About) -> Content:
    lines = [(_CALENDAR, when_in_words(event)), (_PIN, event.get("place", ""))]
    return [
        [h("p.particular", icon(shape), h("b", words)) for shape, words in lines if words],
        event.get("note") and h("p.own-lines", event["note"]),
    ]


def passing_on(event: Event, with_poster: bool) -> Markup:
    """Makes the buttons for `share_night`, `save_calendar` and `poster`."""
    return h(
        "div.passing-on",
        "code" in event and h("button", icon("share"), t("Share the link"), do="share_night"),
        "date" in event and h("button", icon(_CALENDAR), t("Add to calendar"), do="save_calendar"),
        with_poster and h("button", icon("printer"), t("Print a poster"), do="poster"),
    )


def night_card(event: Event) -> Markup:
    """Makes the desk's card with the night's details."""
    club = event.get("club")
    return h(
        "section.card",
        h(
            "div.versus",
            h("h2", t("The night")),
            icon_button("pencil", t("Change the details"), "details"),
        ),
        particulars(event),
        club
        and h("p.particular", icon("people"), h("a", club["name"], href="#/clubs/" + club["id"])),
        passing_on(event, True),
    )


def save_calendar(event: Event) -> None:
    from engine.tournament.calendar import calendar_file

    text = calendar_file(event, event_title(event), room_link(event), timestamp())
    download("knock-night.ics", "text/calendar", [text])
