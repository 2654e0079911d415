"""Logs on a device: holding them, adding to them, and what to make of the server's answers."""

from __future__ import annotations

from engine.edits.edit import MOST_EDITS
from engine.edits.receipts import bundle_of, bundles_of, is_receipt, keys_in, needless, new_receipts
from engine.sync.pads import MY_SEATS, PAD, update_history, update_seat
from engine.sync.token_sets import adds_to, end_all, fresh, unite
from engine.sync.unseen import entered_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.types import Edit
    from engine.sync.types import LocalStore, LogAnswer, Offer, StoredLog, TokenSet

MOST_KEYS = 8
_NO_RIGHT = ("not_club_organiser", "not_organiser")
_BUNDLES_AT_ONCE = 50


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
    """Stores edits to be sent. The server writes a log's receipts, once it has had the log."""
    if await _append(local_store, log, edits):
        if not log["accepted"]:
            await shrink(local_store, log, [edit["key"] for edit in edits])
        await _queue(local_store, log)


async def shrink(local_store: LocalStore, log: StoredLog, keys: list[str]) -> None:
    """Swaps some keys' spent edits for receipts. The caller must store the log."""
    for bundle in bundles_of(log["name"], keys):
        rows = await local_store.edits_between(log["name"], keys_in(log["name"], bundle))
        await _append(local_store, log, new_receipts(log["name"], [edit for _, edit in rows]))


async def _append(local_store: LocalStore, log: StoredLog, edits: list[Edit]) -> bool:
    """Stores the edits that the log lacks, and returns whether there were any."""
    if not edits:
        return False
    distinct = list({"#" + edit["id"]: edit for edit in edits}.values())
    new = await local_store.lacking(log["name"], distinct)
    bundles = bundles_of(log["name"], [edit["key"] for edit in new])
    for first in range(0, len(bundles), _BUNDLES_AT_ONCE):
        new = await _drop_needless(local_store, log, bundles[first : first + _BUNDLES_AT_ONCE], new)
    local_store.put_edits(log["name"], log["count"], new)
    log["count"] += len(new)
    log["clock"] = max([log["clock"], *[edit["clock"] for edit in new]])
    if log["name"] == MY_SEATS:
        for edit in new:
            await update_seat(local_store, edit["key"])
    return bool(new)


async def _drop_needless(
    local_store: LocalStore, log: StoredLog, bundles: list[str], new: list[Edit]
) -> list[Edit]:
    """Drops what receipts stand for, and returns the `new` edits that are still needed.

    Every register reads as it did, so the log's edition stays.
    """
    name = log["name"]
    ranges = [keys for bundle in bundles for keys in keys_in(name, bundle)]
    rows = await local_store.edits_between(name, ranges)
    inside: dict[str, list[Edit]] = {}
    for edit in [edit for _, edit in rows] + new:
        inside.setdefault(bundle_of(name, edit["key"]), []).append(edit)
    gone = {edit["id"] for bundle in bundles for edit in needless(inside.get(bundle, []))}
    numbers = {number for number, edit in rows if edit["id"] in gone}
    for number in numbers:
        local_store.drop_edits(log["name"], number, number + 1)
    log["kept_back"] = [number for number in log.get("kept_back", []) if number not in numbers]
    log["owed"] = [number for number in log.get("owed", []) if number not in numbers]
    return [edit for edit in new if edit["id"] not in gone]


def unsent(log: StoredLog) -> int:
    """About how many of a log's edits have yet to reach the server."""
    kept_back = [number for number in log.get("kept_back", []) if number < log["sent"]]
    return log["count"] - log["sent"] + len(kept_back)


async def offer_of(local_store: LocalStore, log: StoredLog, most: int) -> Offer:
    """A page of a log's unsent edits. Any room that is left goes to those to be tried again."""
    page = await local_store.edits_from(log["name"], log["sent"], most)
    end = page[-1][0] + 1 if len(page) == most else log["count"]
    waiting = [n for n in log.get("kept_back", []) + log.get("owed", []) if n < log["sent"]]
    again = []
    for number in sorted(waiting[: most - len(page)]):
        again += await local_store.edits_from(log["name"], number, 1)
    return log, again + page, end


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
    log["kept_back"], log["owed"] = [], []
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
    has_more, has_changed = False, log["waits"] != offered["waits"]
    is_ahead = log["count"] > log["accepted"] or bool(log.get("kept_back"))
    has_unseen = bool(log["holds"]["live"]) and is_ahead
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
        may_go_on, has_lost_a_receipt = await _take_refusals(local_store, log, page, answer)
        await _take_edits(local_store, log, end, answer)
        if has_lost_a_receipt:  # what it stood for was dropped here, and now counts again
            log["sent"], log["cursor"] = 0, ""
        has_more = may_go_on or answer["more"] or log["sent"] < log["count"]
    # A count that has changed is left alone, or two tabs would keep each other going for ever.
    if has_more:
        log["waits"] += 1
    elif not (has_changed and log["holds"]["live"]):
        log["waits"] = 0
    await _put(local_store, log)


async def _take_refusals(
    local_store: LocalStore, log: StoredLog, page: list[tuple[int, Edit]], answer: LogAnswer
) -> tuple[bool, bool]:
    """Keeps the refused edits that the server may yet take, and sets the others aside.

    Returns whether to try again at once, as some went through or the log has news, and whether a
    receipt was set aside.
    """
    codes = {"#" + edit_id: code for edit_id, code in answer.get("refused", [])}
    offered, never_taken = {number for number, _ in page}, set(log.get("kept_back", []))
    waited = len(never_taken) + len(log.get("owed", []))
    kept_back, owed = [
        [number for number in numbers if number not in offered]
        for numbers in (log.get("kept_back", []), log.get("owed", []))
    ]
    untried, new, aside = len(kept_back) + len(owed), [], []
    for number, edit in page:
        code = codes.get("#" + edit["id"])
        was_taken = number < log["accepted"] and number not in never_taken
        if code == "over_quota":
            (owed if was_taken else kept_back).append(number)
        elif code and not was_taken:
            new.append((number, edit, code))
        elif code and edit["by"] == "server":  # nobody would bring back what it now disowns
            aside.append((number, edit, code))
        elif code in _NO_RIGHT:
            owed.append(number)
    # A server that has lost edits may have lost the one that gave this author the right.
    is_behind = bool(owed) or (bool(new) and await _is_a_club_behind(local_store, log))
    for number, edit, code in new:
        if is_behind and code in _NO_RIGHT:
            kept_back.append(number)
        else:
            aside.append((number, edit, code))
    has_gained = len(owed) < len(log.get("owed", [])) or log["sent"] < log["accepted"]
    if has_gained and log["name"].startswith("club:"):
        await _try_desks_again(local_store)
    log["kept_back"], log["owed"] = kept_back, owed
    for number, _, _ in aside:
        local_store.drop_edits(log["name"], number, number + 1)
    if aside:
        await local_store.set_aside(log["name"], [(edit, code) for _, edit, code in aside])
        log["edition"] += 1
    left = len(kept_back) + len(owed)
    may_go_on = (untried > 0 and left < waited) or (left > 0 and bool(answer["edits"]))
    return may_go_on, any([is_receipt(edit) for _, edit, _ in aside])


async def _is_a_club_behind(local_store: LocalStore, log: StoredLog) -> bool:
    """Whether this is a desk, whose rights may come from a club, and a club has lost edits."""
    is_desk = log["name"].startswith("desk:")
    clubs = await local_store.logs_of("club") if is_desk else []
    return any([club.get("owed") or club["sent"] < club["accepted"] for club in clubs])


async def _try_desks_again(local_store: LocalStore) -> None:
    for desk in await local_store.logs_of("desk"):
        if desk.get("kept_back") or desk.get("owed"):
            await _queue(local_store, desk)


async def _take_edits(local_store: LocalStore, log: StoredLog, end: int, answer: LogAnswer) -> None:
    """Adds the server's edits, and notes what is now sent."""
    is_all_sent = end >= log["count"]
    await _append(local_store, log, answer["edits"])
    log["sent"] = log["count"] if is_all_sent else end
    log["accepted"] = max(log["accepted"], log["sent"])
    log["cursor"], log["entered"] = answer["cursor"], None
    log["has_synced"] = log["has_synced"] or not answer["more"]
    log["retired"] = answer.get("retired", [])
    _add_keys(log, answer["keys"])
