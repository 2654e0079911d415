"""Between a club and the desk: starting a night, and writing down how it went."""

from __future__ import annotations

from client.clubs.storage import open_club, today
from client.desk.nights import create_night, desk_address, load_event, set_club
from client.platform.dates import local_day
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.page import toast
from client.platform.storage.database import read_value, write_value
from client.platform.storage.digests import catch_up
from client.platform.storage.logs import log_names
from client.ui.router import go
from engine.clubs.club import Club
from engine.clubs.nights import picked_members, record_night
from engine.tournament.event import all_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.types import Changes, Night, Regular
    from engine.tournament.types import Event, Template

_PLANNED = "planned-nights"
"""The club of each desk here that has not begun, so that its deletion can be noticed."""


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
    """Also tells a planned night of those who have joined, or been merged, since."""
    await set_club(
        event["id"],
        {"id": club_id, "name": club.name},
        {name: club.roster.plays_as(member) for name, member in picked_members(event).items()},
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


async def record_nights() -> None:
    """A desk is read only if it has changed since last time, so years of nights cost little."""
    names = await log_names("desk")
    planned: dict[str, str] = await read_value(_PLANNED) or {}
    before = dict(planned)
    for name in names + [name for name in planned if name not in names]:
        news, desk_id = await catch_up(name), name.partition(":")[2]
        if news.digest and not len(news.after):
            continue
        event = await load_event(desk_id)
        club_id = planned.pop(name, "")
        if event is not None:
            club_id = club_of(event)
            if club_id and not event["rounds"]:
                planned[name] = club_id
        if (not club_id or await _record(club_id, desk_id, event)) and name in names:
            await news.store(True)
    if planned != before:
        await write_value(_PLANNED, planned)


async def _record(club_id: str, desk_id: str, event: Event | None) -> bool:
    """False unless this device is an organiser's. A night deleted before play is called off."""
    log = await open_club(club_id)
    if log is None:
        return False
    club = Club(log)
    me, night = club.roster.phones.get(author()), club.night(desk_id)
    if not me or club.roster.footing(me) != "organiser":
        return False
    changes: Changes = {}
    if event is not None:
        dated = event.copy()
        dated["date"] = date_of(event)
        changes = record_night(club, dated)
    elif night and not night["teams"]:
        changes = {"night/" + desk_id: None}
    if changes:
        await log.save(changes)
    return True


def date_of(event: Event) -> str:
    """Events from before there were clubs have no date, but their matches have times."""
    began = [match["started"] for match in all_matches(event) if match.get("started")]
    return event.get("date") or (local_day(min(began)) if began else "")
