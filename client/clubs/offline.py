"""Working out a club's nights and counted pads on this device, while no server can."""

from __future__ import annotations

from client.clubs.past import read_club
from client.clubs.storage import log_name, open_club
from client.platform.dates import local_day
from client.platform.net.identity import author
from client.platform.page import load_gently
from client.platform.storage.database import read_value, write_value
from client.platform.storage.local_store import in_local_store
from client.platform.storage.logs import open_log
from client.platform.storage.matches import load_match
from client.platform.sync.schedule import sync_now
from engine.clubs.club import Club
from engine.clubs.derived import night_changes, pad_changes
from engine.clubs.rights import member_may_write
from engine.sync.logs import unsent as unsent_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.storage.local_store import BrowserStore
    from engine.sync.types import StoredLog

_MOST_LOGS = 30_000


async def take_in_unsent(club_id: str) -> None:
    """Writes into a club what its desks and pads here say, unless they can be sent instead."""
    key = f"club:{club_id}:taken"
    taken: dict[str, int] = await read_value(key) or {}
    if await _unsent(taken):
        await sync_now()
    unsent, log = await _unsent(taken), await open_club(club_id)
    if log is None or log.refusal not in (None, "over_quota"):
        return
    club = Club(log)
    me = club.roster.phones.get(author(), "")
    is_organiser = bool(me) and club.roster.footing(me) == "organiser"
    for name in unsent:
        kind, _, log_id = name.partition(":")
        if kind == "pad":
            await _recount(club_id, log_id, None if is_organiser else club.roster.members_of(me))
        elif is_organiser:
            await _record(club_id, log_id)
    if unsent:
        await write_value(key, {**taken, **unsent})
    if is_organiser:
        await _call_off_deleted(club_id, await read_club(log))


async def _unsent(taken: dict[str, int]) -> dict[str, int]:
    """The desks and pads with edits that neither the server nor the club has, and their sizes."""

    async def work(local_store: BrowserStore) -> list[StoredLog]:
        return await local_store.unsettled_logs(_MOST_LOGS)

    stored = await in_local_store(work)
    return {
        each["name"]: each["count"]
        for each in stored
        if each["name"].startswith(("desk:", "pad:")) and each["holds"]["live"]
        if unsent_in(each) and each["count"] != taken.get(each["name"])
    }


async def _recount(club_id: str, pad_id: str, mine: list[str] | None) -> None:
    """Corrects a counted pad's result. A member, who is `mine`, corrects only their own."""
    key = "pad/" + pad_id
    log = await open_log(log_name(club_id), prefixes=[key])
    if log is None or not log.history(key):
        return
    found = await load_match(pad_id)
    if found and (mine is None or member_may_write(key, None, mine, log.history(key))):
        if changes := pad_changes(log, pad_id, found[0]["head"], found[0]["summary"]):
            await log.save(changes)


async def _record(club_id: str, desk_id: str) -> None:
    """Writes a night that the club lists or this device gave it, unless the club knows more."""
    desk = await open_log("desk:" + desk_id, prefixes=["about/club"])
    givers = [edit["by"] for edit in desk.history("about/club")] if desk else []
    if not givers:
        return
    log = await open_club(club_id, night_id=desk_id)
    if log is None or (author() not in givers and not log.history("night/" + desk_id)):
        return
    await load_gently("client.desk.nights")
    from client.desk.nights import load_event

    event, club = await load_event(desk_id), Club(log)
    before = club.night(desk_id)
    if event and "club" in event and event["club"]["id"] == club_id:
        if before is None or before["revision"] <= event["revision"]:
            if changes := night_changes(club, desk_id, event, local_day):
                await log.save(changes)


async def _call_off_deleted(club_id: str, club: Club) -> None:
    """Calls off each night that was planned here, and deleted here before it went online."""
    for night in club.nights:
        key, desk = "night/" + night["notice"]["id"], "desk:" + night["notice"]["id"]
        if not (night["teams"] or night["notice"]["code"]):
            log = await open_log(log_name(club_id), prefixes=[key])
            is_mine = log is not None and log.history(key)[-1]["by"] == author()
            if log is not None and is_mine and await open_log(desk, prefixes=[]) is None:
                await log.save({key: None})
