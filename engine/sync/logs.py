"""Logs on a device: holding them, adding to them, and what to make of the server's answers."""

from __future__ import annotations

from engine.edits.edit import MOST_EDITS
from engine.sync.pads import PAD, update_history
from engine.sync.token_sets import adds_to, end_all, fresh, unite
from engine.sync.unseen import entered_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.types import Edit
    from engine.sync.types import LocalStore, LogAnswer, Offer, StoredLog, TokenSet

MOST_KEYS = 8


def unheld(name: str) -> StoredLog:
    """A log that this device knows only by name."""
    return {
        "name": name,
        "keys": [],
        "holds": fresh(),
        "clock": 0,
        "count": 0,
        "sent": 0,
        "accepted": 0,
        "cursor": "",
        "waits": 0,
        "has_synced": False,
        "refusal": None,
        "edition": 0,
    }


async def held(local_store: LocalStore, name: str) -> StoredLog | None:
    """A log on this device, unless it has been deleted."""
    log = await local_store.stored_log(name)
    return log if log and log["holds"]["live"] else None


def live_keys(log: StoredLog) -> list[str]:
    return [key for key in log["keys"] if key not in log.get("retired", [])]


def is_apart(log: StoredLog) -> bool:
    """Whether it is a removed device's copy of a shared log, which must not be shared again.

    With a new key, any guest of both copies would join it to the one that the others have.
    """
    return bool(log.get("lost_keys")) and not log["keys"]


def _add_keys(log: StoredLog, keys: list[str]) -> None:
    """Adds keys, dropping retired ones last: those still help to rebuild a lost database."""
    log["keys"] = log["keys"] + [key for key in keys if key not in log["keys"]]
    live = live_keys(log)
    log["keys"] = (live + [key for key in log["keys"] if key not in live])[:MOST_KEYS]


async def hold(
    local_store: LocalStore, name: str, key: str | None, token: str, anew: bool = False
) -> StoredLog:
    """Makes or joins a log. A hold that is taken `anew` outlives a deletion that is on its way."""
    log = await local_store.stored_log(name) or unheld(name)
    is_new_key = key is not None and key not in log["keys"]
    is_new_hold = anew or not log["holds"]["live"]
    if key is not None and is_new_key:
        _add_keys(log, [key])
    if is_new_hold:
        log["holds"] = unite(log["holds"], fresh(token))
    if is_new_key or is_new_hold:
        await _queue(local_store, log)
    return log


async def share(local_store: LocalStore, log: StoredLog, key: str) -> None:
    """Gives a log a key that this device has just made."""
    _add_keys(log, [key])
    log["made"] = [*log.get("made", []), key][-MOST_KEYS:]
    await _queue(local_store, log)


async def add_links(local_store: LocalStore, log: StoredLog, links: TokenSet) -> None:
    """Remembers the shared links to a pad, in case the server comes to forget them."""
    log["links"] = unite(log.get("links"), links)
    await _queue(local_store, log)


async def _queue(local_store: LocalStore, log: StoredLog) -> None:
    """Stores a log as one that the next sync must offer."""
    log["waits"] += 1
    await _put(local_store, log)


async def _put(local_store: LocalStore, log: StoredLog) -> None:
    """Stores a log, and a pad's History entry with it. Every change to a log ends here."""
    local_store.put_log(log)
    if log["name"].startswith(PAD):
        await update_history(local_store, log)


async def edits_in(local_store: LocalStore, name: str) -> list[Edit]:
    rows = await local_store.edits_from(name, 0, 2 * MOST_EDITS)
    return [edit for _, edit in rows]


async def add_edits(local_store: LocalStore, log: StoredLog, edits: list[Edit]) -> None:
    if await _append(local_store, log, edits):
        await _queue(local_store, log)


async def _append(local_store: LocalStore, log: StoredLog, edits: list[Edit]) -> bool:
    """Stores the edits that the log lacks, and returns whether there were any."""
    distinct = list({"#" + edit["id"]: edit for edit in edits}.values())
    new = await local_store.lacking(log["name"], distinct)
    local_store.put_edits(log["name"], log["count"], new)
    log["count"] += len(new)
    log["clock"] = max([log["clock"], *[edit["clock"] for edit in new]])
    return bool(new)


async def let_go(local_store: LocalStore, name: str) -> None:
    """Deletes this device's copy of a log. Unsent edits still go out, to others who share it."""
    log = await held(local_store, name)
    if log is None:
        return
    log["holds"] = end_all(log["holds"])
    log["entered"] = entered_in(await edits_in(local_store, name))
    _drop(local_store, log, log["sent"] if log["cursor"] else log["count"])
    await _queue(local_store, log)


def _drop(local_store: LocalStore, log: StoredLog, end: int) -> None:
    """Deletes a log's edits below `end`. With none left, its keys go too."""
    local_store.drop_edits(log["name"], 0, end)
    log["sent"], log["cursor"], log["has_synced"] = end, "", False
    log["edition"] += 1
    log["refusal"], log["links"] = None, end_all(log.get("links"))
    if end == log["count"]:
        log["keys"], log["count"], log["sent"], log["accepted"] = [], 0, 0, 0


async def ask_about(local_store: LocalStore, name: str) -> None:
    """Has the next sync ask about a log, which may be new to this device."""
    await _queue(local_store, await local_store.stored_log(name) or unheld(name))


async def start_over(local_store: LocalStore, log: StoredLog, token: str | None) -> None:
    """Queues a log to be offered again. A removed device's copy gets `token` as its only hold."""
    if token is not None:
        if log["keys"]:
            log["keys"], log["lost_keys"] = [], True
        log["holds"] = fresh(token) if log["holds"]["live"] else fresh()
        log["links"] = fresh()
    await _queue(local_store, log)


async def take_answer(local_store: LocalStore, offer: Offer, answer: LogAnswer, token: str) -> None:
    """Stores the server's answer about a log.

    `token` is a fresh hold, for a log that was deleted by someone who had not seen all of it.
    """
    offered, page, end = offer
    log = await local_store.stored_log(offered["name"]) or offered
    if (log["cursor"], log["edition"]) != (offered["cursor"], offered["edition"]):
        return  # another tab has been here since
    has_more = log["waits"] != offered["waits"]
    has_unseen = bool(log["holds"]["live"]) and log["count"] > log["accepted"]
    log["holds"] = unite(log["holds"], answer["holds"])
    log["links"] = unite(log.get("links"), answer.get("links"))
    log["refusal"] = answer.get("refusal")
    if has_unseen and not log["holds"]["live"]:
        log["holds"], has_more = unite(log["holds"], fresh(token)), True
    elif not log["holds"]["live"]:
        is_all_sent = end >= log["count"] or log["refusal"] is not None
        _drop(local_store, log, log["count"] if is_all_sent else end)
        has_more = not is_all_sent or adds_to(log["holds"], answer["holds"])
    elif answer.get("reset"):
        log["sent"], log["cursor"], has_more = 0, "", True
    elif "cursor" in answer:
        await _take_edits(local_store, log, page, end, answer)
        has_more = has_more or answer["more"] or log["sent"] < log["count"]
    log["waits"] = log["waits"] + 1 if has_more else 0
    await _put(local_store, log)


async def _take_edits(
    local_store: LocalStore,
    log: StoredLog,
    page: list[tuple[int, Edit]],
    end: int,
    answer: LogAnswer,
) -> None:
    """Sets aside the edits that were refused, adds the server's, and notes what is now sent."""
    codes = {edit_id: code for edit_id, code in answer.get("refused", [])}
    # A person's edit that was once accepted stays, though after a restore the server may want it
    # from someone else. Nobody would bring back one of the server's own that it now disowns.
    refused = [
        (number, edit)
        for number, edit in page
        if edit["id"] in codes and (number >= log["accepted"] or edit["by"] == "server")
    ]
    for number, _ in refused:
        local_store.drop_edits(log["name"], number, number + 1)
    if refused:
        await local_store.set_aside(log["name"], [(edit, codes[edit["id"]]) for _, edit in refused])
        log["edition"] += 1
    is_all_sent = end >= log["count"]
    await _append(local_store, log, answer["edits"])
    log["sent"] = log["count"] if is_all_sent else end
    log["accepted"] = max(log["accepted"], log["sent"])
    log["cursor"], log["entered"] = answer["cursor"], None
    log["has_synced"] = log["has_synced"] or not answer["more"]
    log["retired"] = answer.get("retired", [])
    _add_keys(log, answer["keys"])
