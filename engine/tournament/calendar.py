"""A night as an iCalendar file (RFC 5545)."""

from __future__ import annotations

from engine.records.sha256 import sha256
from engine.tournament.rounds import GRACE, MINUTE, match_time
from engine.tournament.systems import rounds_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Event

_LONGEST_LINE = 75

_USUAL_TEAMS = 8


def _escaped(text: str) -> str:
    for mark in ("\\", ";", ","):
        text = text.replace(mark, "\\" + mark)
    return "".join([letter for letter in "\\n".join(text.splitlines()) if letter >= " "])


def _folded(line: str) -> str:
    """Wraps a line at the format's limit, which is in bytes, and never splits a letter."""
    folded, length = "", 0
    for letter in line:
        size = 1 + len([1 for limit in (0x7F, 0x7FF, 0xFFFF) if ord(letter) > limit])
        if length + size > _LONGEST_LINE:
            folded, length = folded + "\r\n ", 1
        folded, length = folded + letter, length + size
    return folded + "\r\n"


def calendar_id(desk_id: str) -> str:
    """What calendars know a night by, whatever its code. It gives nothing of its desk away."""
    return "knock-" + sha256("calendar " + desk_id)[:24]


def calendar_file(event: Event, title: str, link: str, made: str) -> str:
    """The file's text. `made` is an ISO time; the start has no zone, and goes by the wall clock."""
    day = event["date"].replace("-", "")
    when = [f"DTSTART;VALUE=DATE:{day}"]
    if event.get("time"):
        teams = len(event["teams"]) or event.get("capacity", 0) // 2 or _USUAL_TEAMS
        minutes = (
            rounds_for(event, teams, event["rounds_planned"])
            * (match_time(event) + GRACE)
            // MINUTE
        )
        when = [f"DTSTART:{day}T{event['time'].replace(':', '')}00", f"DURATION:PT{minutes}M"]
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Knock//Dominoes//EN",
        "BEGIN:VEVENT",
        "UID:" + (event.get("calendar_id") or calendar_id(event["id"])),
        f"SEQUENCE:{event['revision']}",
        f"DTSTAMP:{made[:19].replace('-', '').replace(':', '')}Z",
        *when,
        "SUMMARY:" + _escaped(title),
        "LOCATION:" + _escaped(event.get("place", "")),
        "DESCRIPTION:" + _escaped(f"{event.get('note', '')}\n{link}".strip()),
        *(["URL:" + link] if link else []),
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join([_folded(line) for line in lines])
