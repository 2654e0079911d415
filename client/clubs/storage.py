"""Clubs on this device."""

from __future__ import annotations

from client.platform.dates import local_day
from client.platform.net.http import call
from client.platform.net.identity import author
from client.platform.net.problems import Problem
from client.platform.page import load_gently, now
from client.platform.settings import change_setting, reread_setting
from client.platform.storage.database import read_value, write_value
from client.platform.storage.digests import digest_of
from client.platform.storage.logs import blank_history, forget_log, log_names, open_log
from engine.clubs.club import STANDING_KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.platform.storage.logs import OpenLog
    from engine.clubs.club import Club
    from engine.clubs.types import Footing, Front
    from engine.types import Json

_SHUT_OUT: dict[str, Footing | None] = {"not_member": None, "removed_from_club": "removed"}


def today() -> str:
    return local_day(now())


def log_name(club_id: str) -> str:
    return "club:" + club_id


async def open_club(club_id: str, create: bool = False, night_id: str = "") -> OpenLog | None:
    """Opens a club's log without its results, and without its nights but for one."""
    keys = [*STANDING_KEYS, "night/" + night_id] if night_id else list(STANDING_KEYS)
    return await open_log(log_name(club_id), create=create, prefixes=keys)


async def stored_club(club_id: str, night_id: str = "") -> Club:
    """A club that is known to be on this device, with its past and perhaps one more night."""
    from client.clubs.past import read_club

    log = await open_club(club_id, night_id=night_id)
    assert log is not None
    return await read_club(log)


async def front_of(club_id: str, if_slow: Callable[[], object] | None = None) -> Front | None:
    """A club's first page. It takes one small read, unless the club has changed."""
    # First, so that totals of a part of the club are never taken for those of the whole.
    standing = await open_log(log_name(club_id), prefixes=[])
    digest = await digest_of(log_name(club_id), "front")
    front: Front = digest.value
    if not digest.is_current:
        await load_gently("client.clubs.past")
        from client.clubs.past import read_club

        log = await open_club(club_id)
        if log is None:
            note_membership(club_id, None)
            return None
        front = (await read_club(log, if_slow)).front(author(), today())
        await digest.store(front)
        await _forget_names_taken_off(log)
    front = front.copy()
    front["footing"] = true_footing(front["footing"], standing.refusal if standing else None)
    front["is_arriving"] = standing is not None and standing.is_arriving
    if not is_in(front):
        front["coming"] = []
    note_membership(club_id, front)
    return front


def true_footing(footing: Footing | None, refusal: str | None) -> Footing | None:
    """A footing as the server has it. Someone who is shut out is not sent the edit that says so."""
    return _SHUT_OUT.get(refusal or "", footing) if footing in ("organiser", "member") else footing


async def _forget_names_taken_off(log: OpenLog) -> None:
    for key, name in log.items("name/"):
        if name == "" and any([edit["value"] for edit in log.history(key)]):
            await blank_history(log.name, key, "")


async def clubs_here() -> list[tuple[str, Front]]:
    found = []
    for name in await log_names("club"):
        club_id = name.partition(":")[2]
        front = await front_of(club_id)
        if front is not None:
            found.append((club_id, front))
    for club_id in reread_setting("clubs") or {}:
        if club_id not in dict(found):  # it was left or deleted on a linked device
            note_membership(club_id, None)
    return found


async def rename_me(before: str, after: str) -> None:
    """Carries my new name to the clubs that knew me by the old one. Raises StorageError."""
    for club_id, front in await clubs_here():
        log, key = await open_club(club_id), f"name/{front['me']}"
        if is_in(front) and log is not None and log.value(key) == before:
            await log.save({key: after})
            await front_of(club_id)  # which notes the name that a night's sign-in offers


def is_in(front: Front) -> bool:
    return front["footing"] in ("organiser", "member")


async def forget_club(club_id: str) -> None:
    await forget_log(log_name(club_id))
    note_membership(club_id, None)


def note_membership(club_id: str, front: Front | None) -> None:
    """Notes who this player is in a club, for the pad and an event's room to read."""
    before = reread_setting("clubs") or {}
    after = {key: before[key] for key in before if key != club_id}
    if front is not None and is_in(front):
        me = front.get("claimed") or {"id": front["me"], "name": front["my_name"]}
        after[club_id] = {"member": me["id"], "name": me["name"], "club": front["name"]}
    if after != before:
        change_setting("clubs", after)


async def last_answer(club_id: str, question: str) -> Json | None:
    """What the server last said to `ask_server`."""
    kept = await read_value(_answer_key(club_id, question))
    return kept["answer"] if kept and kept["question"] == question else None


async def ask_server(club_id: str, question: str) -> Json | None:
    """Asks about a club, and keeps the answer to show offline. None if there is no answer."""
    try:
        answer = await call("GET", f"clubs/{club_id}/{question}")
    except Problem:
        return None
    await keep_answer(club_id, question, answer)
    return answer


async def keep_answer(club_id: str, question: str, answer: object) -> None:
    await write_value(_answer_key(club_id, question), {"question": question, "answer": answer})


def _answer_key(club_id: str, question: str) -> str:
    return f"club:{club_id}:{question.partition('/')[0]}"
