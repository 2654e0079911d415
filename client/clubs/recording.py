"""Between a club and the desk: starting a night, and writing down how it went."""

from __future__ import annotations

from client.clubs.keeping import open_club, today
from client.desk.nights import create_night, desk_address, events_here, load_event, set_club
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.page import toast
from client.ui.router import go
from engine.clubs.club import Club
from engine.clubs.nights import record_night

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.types import Night, Regular
    from engine.tournament.types import Event, Template


def _regulars(club: Club) -> list[Regular]:
    named = [person for person in club.regulars() if club.roster.name(person)]
    return [{"id": person, "name": club.roster.name(person)} for person in named]


async def start_night(club_id: str, club: Club, like: Night | None) -> str:
    """Returns the address of its desk."""
    template: Template = {
        "title": club.name,
        "date": today(),
        "club": {"id": club_id, "name": club.name},
        "regulars": _regulars(club),
        "recent_partners": club.recent_partners(),
    }
    if like is not None:
        notice = like["notice"]
        template.update(like["format"])  # type: ignore[typeddict-item]
        template.update({"time": notice["time"], "place": notice["place"], "note": notice["note"]})
        template["title"] = notice["title"] or club.name
    return await create_night(template)


async def adopt_event(club_id: str, club: Club, event: Event) -> None:
    """Also tells a planned night of those who have joined since."""
    await set_club(
        event["id"],
        {"id": club_id, "name": club.name},
        None,
        _regulars(club),
        club.recent_partners(),
    )


async def open_night(club_id: str, club: Club, night_id: str) -> None:
    """At its desk, where this device has that, and otherwise as the room sees it."""
    event, night = await load_event(night_id), club.night(night_id)
    if event is not None:
        if not event["rounds"]:
            await adopt_event(club_id, club, event)
        go(desk_address(night_id))
    elif night and night["notice"]["code"]:
        go("e/" + night["notice"]["code"])
    else:
        toast(t("That night's desk is on another phone, which has not been online yet."))


def club_of(event: Event) -> str:
    return event["club"]["id"] if event.get("club") else ""


async def record_nights(only: str | None) -> bool:
    """For one club, or all. Returns whether anything changed. Only an organiser's desk counts."""
    events, has_changed = await events_here(), False
    for club_id in sorted({club_of(event) for event in events if club_of(event)}):
        book = await open_club(club_id) if only in (None, club_id) else None
        if book is None:
            continue
        club = Club(book.log)
        me = club.roster.phones.get(author())
        for event in events if me and club.roster.footing(me) == "organiser" else []:
            changes = record_night(club, event) if club_of(event) == club_id else {}
            if changes:
                await book.save(changes)
                club, has_changed = Club(book.log), True
        book.close()
    return has_changed
