"""People coming to a table and going from it."""

import secrets
from collections.abc import Callable

from engine.types import Json
from server.refusal import Refusal
from server.relay.table import Table

MOST_MEMBERS = 60


def arrive(table: Table, device: str, linked: list[str], sid: str, process: str, now: float) -> str:
    """Returns the member's key. A seat taken on one device is open to those linked to it."""
    state, members = table.state, table.state["members"]
    own = [device, *linked]
    if any(key in state["removed"] for key in own):
        raise Refusal("removed")
    key = next((k for k in own if k in members and members[k]["seat"] is not None), device)
    if key not in members:
        if len(members) >= MOST_MEMBERS:
            raise Refusal("table_full")
        members[key] = {
            "id": secrets.token_hex(4),
            "name": "",
            "seat": None,
            "sockets": {},
            "away_since": None,
            "covered": False,
            "ready": False,
            "share": "",
        }
    member = members[key]
    if sid not in member["sockets"] and len(member["sockets"]) >= 8:
        del member["sockets"][next(iter(member["sockets"]))]
    if member["seat"] is not None and table.is_paused():
        # Time stood still while nobody was here.
        table.restart_timer(now)
        for other in table.seated().values():
            other["away_since"] = now
    member["sockets"][sid] = process
    member.update(away_since=None, covered=False, left=False, absent=False)
    table.is_changed = True
    return key


def drop_sockets(table: Table, is_gone: Callable[[str, str], bool], now: float) -> None:
    """`is_gone` is asked about each socket's id and process."""
    members = table.state["members"]
    for key, member in list(members.items()):
        gone = [sid for sid, process in member["sockets"].items() if is_gone(sid, process)]
        for sid in gone:
            del member["sockets"][sid]
            table.is_changed = True
        if gone and not member["sockets"]:
            member["away_since"] = now
            if member["seat"] is None:
                del members[key]


def give_up_seat(table: Table, member: Json) -> None:
    """In the lobby the seat is freed. In a match it stays theirs, and a bot may cover it."""
    if table.progress is None:
        member["seat"] = None
    elif table.state["cover"]:
        member["covered"] = True
    if table.state["host"] == member["id"]:
        hand_on_hosting(table, member)
    table.is_changed = True


def hand_over_seat(old: str, new: str, table: Table, now: float) -> None:
    """A device that is removed from an account leaves its seat to the one that removed it."""
    members = table.state["members"]
    if old in members and members.get(new, {}).get("seat") is None:
        members[new] = {**members.pop(old), "sockets": {}, "away_since": now}
        table.is_changed = True


def hand_on_hosting(table: Table, host: Json) -> None:
    others = [member for member in table.seated().values() if member is not host]
    others.sort(key=lambda member: not member["sockets"])
    if others or host["seat"] is None:
        table.state["host"] = others[0]["id"] if others else None
