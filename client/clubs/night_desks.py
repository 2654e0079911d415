"""Between a club and the desk: what a night is told of its club, and opening one."""

from __future__ import annotations

from client.clubs.storage import stored_club
from client.desk.nights import desk_address, load_event, set_club
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.identity import author
from client.platform.net.problems import Problem, explain
from client.platform.page import toast
from client.platform.sync.schedule import sync_now
from client.ui.router import go
from engine.clubs.nights import picked_members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.club import Club
    from engine.clubs.types import Regular
    from engine.tournament.types import Event, Template


def _regulars(club: Club) -> list[Regular]:
    named = [person for person in club.regulars() if club.roster.name(person)]
    return [{"id": person, "name": club.roster.name(person)} for person in named]


def club_settings(club_id: str, club: Club) -> Template:
    """What makes a new night the club's."""
    return {
        "club": {"id": club_id, "name": club.name},
        "regulars": _regulars(club),
        "recent_partners": club.recent_partners(),
    }


async def adopt_event(club_id: str, club: Club, event: Event) -> None:
    """Gives an event to the club, or tells a planned night who has joined or been merged since."""
    await set_club(
        event["id"],
        {"id": club_id, "name": club.name},
        {name: club.roster.plays_as(member) for name, member in picked_members(event).items()},
        _regulars(club),
        club.recent_partners(),
    )


async def open_night(club_id: str, night_id: str) -> None:
    """Opens a night at its desk, which an organiser can always get, or else as the room sees it."""
    club = await stored_club(club_id, night_id)
    event, night = await load_event(night_id), club.night(night_id)
    is_organiser = club.roster.footing(club.roster.phones.get(author(), "")) == "organiser"
    why_not = t("That night's desk is on another phone, which has not been online yet.")
    if event is None and is_organiser:
        try:
            await call("POST", f"clubs/{club_id}/nights/{night_id}/desk")
            await sync_now()
            go(desk_address(night_id))
            return
        except Problem as problem:
            why_not = why_not if problem.code == "not_found" else explain(problem.reply)
    if event is not None:
        if is_organiser and not event["rounds"]:
            await adopt_event(club_id, club, event)
        go(desk_address(night_id))
    elif night and night["notice"]["code"]:
        go("e/" + night["notice"]["code"])
    else:
        toast(why_not)
