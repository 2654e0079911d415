"""One round of sync: the outbox goes up, then the server's changes come down."""

from __future__ import annotations

from browser import window
from javascript import NULL

from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import from_json
from client.platform.storage.database import put_value, read_value, result_of, transact, write_value
from client.platform.storage.matches import entry_in, log_text_in, put_entry
from client.platform.storage.shelves import each_batch
from client.platform.sync.merge import merge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

_PAGE = 20
_PAGE_LETTERS = 500_000
_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


async def exchange() -> None:
    """Raises Problem or StorageError. Every step is safe to repeat, from any tab."""
    state = await read_value("sync") or {"cursor": "", "seen": "", "account": {}}
    while True:
        if not state.get("introduced"):
            await _introduce(state)
        more = await _upload(state, await _outbox())
        if more is False:
            more = await _download(state)
        if more is None:
            await _start_over(state)
        elif not more and not await _outbox():
            return


async def _introduce(state: Json) -> None:
    known = state["account"]
    label = next((name for name in _DEVICES if name in window.navigator.userAgent), "?")
    is_app = window.matchMedia("(display-mode: standalone)").matches
    siblings = [device["id"] for device in known.get("devices", []) if not device["this"]]
    message = {"label": label + (" (app)" if is_app else " (web)"), "siblings": siblings}
    state["account"] = await call("PUT", "device", {**message, "recovery": known.get("recovery")})
    state["introduced"] = True
    await write_value("sync", state)


async def _start_over(state: Json) -> None:
    """The server no longer has what it told us it had, or our account has changed."""

    async def use(transaction: Any, entries: list[Json]) -> None:
        for entry in entries:
            put_entry(transaction, {**entry, "sync": "waiting", "change": None, "share": None})

    await each_batch(use, True)
    state.update({"cursor": "", "seen": "", "introduced": False})
    await write_value("sync", state)


async def _outbox() -> list[tuple[Json, str]]:
    async def work(transaction: Any) -> list[tuple[Json, str]]:
        index = transaction.objectStore("matches").index("outbox")
        page: list[tuple[Json, str]] = []
        letters = 0
        for row in await result_of(index.getAll(NULL, _PAGE)):
            if letters < _PAGE_LETTERS:
                page.append((from_json(row.json), await log_text_in(transaction, row.id)))
                letters += len(page[-1][1]) + len(row.json)
        return page

    return await transact(work)


async def _upload(state: Json, page: list[tuple[Json, str]]) -> bool | None:
    """Whether anything was sent, or None if the server has lost track of us."""
    if not page:
        return False
    matches = [
        {"id": entry["id"], "deleted": True}
        if entry.get("deleted")
        else {"head": entry["head"], "log": log}
        for entry, log in page
    ]
    try:
        reply = await call("POST", "matches", {"seen": state["seen"], "matches": matches})
    except Problem as problem:
        if problem.code not in ("bad_message", "too_large"):
            raise
        if len(page) > 1:  # one match has spoiled the page, and must not hold up the rest
            return await _upload(state, page[: len(page) // 2])
        reply = {"seen": state["seen"], "results": [{"status": "refused", "reason": problem.reply}]}
    if reply.get("reset"):
        return None
    state["seen"] = reply["seen"]

    async def work(transaction: Any) -> None:
        for (sent, _), result in zip(page, reply["results"]):
            await _note_result(transaction, sent, result)
        put_value(transaction, "sync", state)

    await transact(work, True)
    return True


async def _note_result(transaction: Any, sent: Json, result: Json) -> None:
    if result["status"] == "differs":
        await merge(transaction, result["theirs"], True)
        return
    entry = await entry_in(transaction, sent["id"]) or sent
    is_as_sent = all([entry.get(key) == sent.get(key) for key in ("position", "edition")])
    if result["status"] == "stored":
        entry = {
            **entry,
            "change": result["change"],
            "sync": "synced" if is_as_sent else entry["sync"],
        }
    elif is_as_sent:
        entry = {**entry, "sync": "refused", "reason": result["reason"]}
    put_entry(transaction, entry)


async def _download(state: Json) -> bool | None:
    reply = await call("GET", f"matches?cursor={state['cursor']}&seen={state['seen']}")
    if reply.get("reset"):
        return None
    if reply["matches"] or reply["account"] != state["account"]:
        state.update({"cursor": reply["cursor"], "account": reply["account"]})

        async def work(transaction: Any) -> None:
            for theirs in reply["matches"]:
                await merge(transaction, theirs)
            put_value(transaction, "sync", state)

        await transact(work, True)
    return bool(reply["more"])
