"""Matches on the device.

A match is a `StoredMatch` and its actions. Those are in the `actions` store: a row for each action
played here, or one row for all that came from elsewhere.
"""

from __future__ import annotations

from browser import window

from client.platform.chance import random_id
from client.platform.page import announce, from_json, to_json
from client.platform.storage.database import StorageError, put_value, result_of, transact, value_in
from engine.errors import RuleError
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject
    from engine.sync.types import Played, StoredMatch, Tombstone

_join = window.Array.prototype.join
ANY = "*"
_MOST_LOOKED_AT = 40
REFUSED = 0
"""A number sorts before every id in the outbox."""
UNCOUNTED = "uncounted:"
"""With an id, the value that marks a match as changed since Statistics counted it."""
CAREER = "career\n"
"""The shelf of career matches, and the start of the keys of the career's checkpoints."""
unsaved_matches: dict[str, tuple[Played, list[str]]] = {}
"""The matches whose latest actions could not be stored, which sync sends all the same."""


def facets(entry: StoredMatch) -> tuple[str, str, str]:
    """The game, the partner's name and the result, as History filters by them."""
    head, winner = entry["head"], entry["summary"]["winner"]
    seat, partner, result = head.get("viewpoint"), "", "finished"
    try:
        sides = rules_for(head["rules"], head.get("options")).sides
    except RuleError:  # a later release's game
        seat = None
    if seat is not None:
        for other, side in enumerate(sides):
            if side == sides[seat] and other != seat:
                partner = head["players"][other]["name"]
        result = "won" if winner == sides[seat] else "lost"
    return head["rules"], partner, "unfinished" if winner is None else result


def shelf(game: str, partner: str, result: str) -> str:
    return f"{game}\n{partner}\n{result}\n"


def put_entry(transaction: BrowserObject, entry: StoredMatch | Tombstone) -> None:
    row: dict[str, object] = {"id": entry["id"], "json": to_json(entry)}
    if entry["sync"] != "synced" and not entry.get("is_mirror"):
        row["outbox"] = entry["id"] if entry["sync"] == "waiting" else REFUSED
    if "head" in entry:
        game, partner, result = facets(entry)
        order = entry["head"].get("started", "") + " " + entry["id"]
        row["partner"] = partner
        # One index key for each way of filtering, so a page of History never scans the rest.
        row["shelves"] = shelves = [
            shelf(g, p, r) + order
            for g in (ANY, game)
            for p in (ANY, partner)
            for r in (ANY, result)
        ]
        if "career" in entry["head"]:
            shelves.append(CAREER + order)
            outdated = window.IDBKeyRange.bound(CAREER + order, CAREER + "\uffff")
            transaction.objectStore("values").delete(outdated)
    transaction.objectStore("matches").put(row)
    mark_uncounted(transaction, entry["id"])


def mark_uncounted(transaction: BrowserObject, match_id: str) -> None:
    transaction.objectStore("values").put("1", UNCOUNTED + match_id)


async def entry_in(transaction: BrowserObject, match_id: str) -> StoredMatch | Tombstone | None:
    row = await result_of(transaction.objectStore("matches").get(match_id))
    return None if row is None else from_json(row.json)


def rows_of(match_id: str) -> BrowserObject:
    return window.IDBKeyRange.bound([match_id, 0], [match_id, 1 << 30])


def joined(rows: BrowserObject, between: str) -> str:
    return _join.call(rows, between)


async def log_text_in(transaction: BrowserObject, match_id: str) -> str:
    return joined(
        await result_of(transaction.objectStore("actions").getAll(rows_of(match_id))), "\n"
    )


def put_log_text(transaction: BrowserObject, match_id: str, text: str) -> None:
    rows = transaction.objectStore("actions")
    rows.delete(rows_of(match_id))
    if text:
        rows.add(text, [match_id, 0])


async def log_in(transaction: BrowserObject, match_id: str) -> list[str]:
    text = await log_text_in(transaction, match_id)
    return text.split("\n") if text else []


async def _live_entry(transaction: BrowserObject, match_id: str | None) -> StoredMatch | None:
    entry = await entry_in(transaction, match_id) if match_id else None
    return entry if entry is not None and "head" in entry else None


async def _newest_from_elsewhere(
    transaction: BrowserObject, result: str, since: str
) -> StoredMatch | None:
    """The latest match that only a linked device has played, of those begun after `since`."""
    wanted = shelf(ANY, ANY, result)
    keys = window.IDBKeyRange.bound(wanted + since + "!", wanted + "\uffff")
    request = transaction.objectStore("matches").index("shelves").openCursor(keys, "prev")
    for _ in range(_MOST_LOOKED_AT):
        cursor = await result_of(request)
        if cursor is None:
            break
        entry: StoredMatch = from_json(cursor.value.json)
        is_at_home = entry["head"].get("venue") == "device" and not entry["head"].get("practice")
        if is_at_home and entry.get("entered") and not entry.get("writer"):
            return entry
        getattr(cursor, "continue")()
    return None


async def _left_elsewhere(transaction: BrowserObject, since: str) -> StoredMatch | None:
    """The last match of the linked devices, if it is unfinished and was begun after `since`."""
    if await _newest_from_elsewhere(transaction, "unfinished", since) is None:
        return None
    entry = await _newest_from_elsewhere(transaction, ANY, since)
    return entry if entry is not None and entry["summary"]["winner"] is None else None


async def load_match(match_id: str | None) -> tuple[StoredMatch, list[str]] | None:
    """A match and its log.

    With no id it is the one last played here or, once that is over, one that a linked device has
    begun since and left unfinished.
    """

    async def work(transaction: BrowserObject) -> tuple[StoredMatch, list[str]] | None:
        entry = await _live_entry(transaction, match_id or await value_in(transaction, "current"))
        if not match_id and (entry is None or entry["summary"]["winner"] is not None):
            since = entry["head"].get("started", "") if entry else ""
            entry = await _left_elsewhere(transaction, since) or entry
        return None if entry is None else (entry, await log_in(transaction, entry["id"]))

    return await transact(work)


async def prefer_linked_match() -> None:
    """Has a newly linked device's unfinished match go before one that has no hand played yet."""

    async def work(transaction: BrowserObject) -> None:
        ours = await _live_entry(transaction, await value_in(transaction, "current"))
        theirs = await _left_elsewhere(transaction, "")
        if theirs and not (ours and ours["summary"]["hands"] and ours["summary"]["winner"] is None):
            put_value(transaction, "current", theirs["id"])

    await transact(work, True)


async def append_actions(played: Played, actions: list[str]) -> bool:
    """Store a table's latest actions. False, with nothing stored, if the match has moved on."""
    first, head = played["position"] - len(actions), played["head"]

    async def work(transaction: BrowserObject) -> bool:
        stored = await entry_in(transaction, played["id"])
        found = (stored["position"], stored.get("edition", 0)) if stored else (0, 0)
        if found != (first, played.get("edition", 0)):
            return False
        rows = transaction.objectStore("actions")
        for offset, action in enumerate(actions):
            rows.add(action, [played["id"], first + offset])
        if played["summary"]["winner"] is not None:  # one row is far quicker to read back
            put_log_text(transaction, played["id"], await log_text_in(transaction, played["id"]))
        before = stored or {"holds": {"live": [random_id()[:12]], "ended": []}}
        entry: StoredMatch = {**before, **played, "sync": "waiting"}  # type: ignore[typeddict-item]
        entry["writer"] = writer = entry.get("writer") or random_id()[:8]
        entered = entry.setdefault("entered", {})
        entered[writer] = entered.get(writer, 0) + 1
        put_entry(transaction, entry)
        if head.get("venue") == "device" and not head.get("practice"):
            put_value(transaction, "current", played["id"])
        return True

    try:
        is_current = await transact(work, True)
    except StorageError:
        if unsaved_matches.get(played["id"]) != (played, actions):
            unsaved_matches[played["id"]] = (played, list(actions))
            announce("played")
        raise
    unsaved_matches.pop(played["id"], None)
    return is_current
