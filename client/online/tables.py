"""The tables of this player's devices, as the server last listed them, and leaving one."""

from __future__ import annotations

from browser import window

from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import announce, feature, now
from client.platform.settings import change_setting, keep_aside, kept_aside, reread_setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.online.types import TableLine

BETWEEN_REFRESHES = 5000
"""A table in play changes with every move, and its line in a list need not keep up."""
_STAYS_AWAKE = 15 * 60_000
_STAYS_PRESSING = 24 * 3_600_000
"""How long a live table that has gone quiet is still worth going back to."""


def known_tables() -> list[TableLine]:
    """The tables as last listed. Each `deadline` is a moment, and not the time left."""
    leaving = _leaving()
    return [table for table in kept_aside("tables") or [] if table["code"] not in leaving]


def is_current(table: TableLine) -> bool:
    is_recent = table["slow"] or table["changed"] > now() - _STAYS_PRESSING
    return is_recent and (table["winner"] is None or (table["slow"] and table["your_move"]))


def is_my_move(table: TableLine) -> bool:
    """Whether a table waits for this player. A live one that has long been quiet does not."""
    is_awake = table["slow"] or table["changed"] > now() - _STAYS_AWAKE
    return table["your_move"] and is_awake and is_current(table)


async def refresh_tables() -> bool:
    """Fetches the list and my invitations, and returns whether the server answered."""
    try:
        await send_departures()
        reply = await call("GET", "tables")
    except Problem:  # the last list stands
        return False
    tables: list[TableLine] = reply["tables"]
    keep_aside("invitations", reply.get("invitations", []))
    for table in tables:
        table["deadline"] = table["deadline"] and now() + table["deadline"]
    _keep(tables)
    return True


def note_my_move(code: str, is_mine: bool) -> None:
    """Updates a listed table's turn, so that the home screen is right without the server."""
    tables = known_tables()
    for table in tables:
        if table["code"] == code and table["your_move"] != is_mine:
            table["your_move"], table["awaited"] = is_mine, []
            _keep(tables)


def _keep(tables: list[TableLine]) -> None:
    keep_aside("tables", tables)
    if feature(window.navigator, "setAppBadge") is not None:
        moves = len([table for table in tables if is_my_move(table)])
        window.navigator.setAppBadge(moves).catch(lambda _: None)
    announce("tables")


def _leaving() -> list[str]:
    return reread_setting("leaving") or []


async def leave_table(code: str) -> bool:
    """Leaves a table. Returns False if the server has yet to hear; it is told later."""
    change_setting("leaving", [*_leaving(), code])
    _keep(known_tables())
    try:
        await send_departures()
    except Problem:
        return False
    return True


def stay_at_table(code: str) -> None:
    if code in _leaving():
        change_setting("leaving", [other for other in _leaving() if other != code])


async def send_departures() -> None:
    """Tells the server of the tables that the player has left. Raises Problem."""
    while _leaving():
        code = _leaving()[0]
        try:
            await call("DELETE", "tables/" + code)
        except Problem as problem:
            if problem.code not in ("no_such_table", "not_found"):
                raise
        stay_at_table(code)
