"""Logs on a device: holding them, adding to them, and what to make of the server's answers."""

from __future__ import annotations

from engine.edits.edit import MOST_EDITS
from engine.sync.token_sets import adds_to, end_all, fresh, unite
from engine.sync.unseen import entered_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.types import Edit
    from engine.sync.types import Holding, LocalStore, LogAnswer, Offer, TokenSet

_MOST_KEYS = 8


def _unheld(name: str) -> Holding:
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


async def held(local_store: LocalStore, name: str) -> Holding | None:
    holding = await local_store.holding(name)
    return holding if holding and holding["holds"]["live"] else None


def live_keys(holding: Holding) -> list[str]:
    return [key for key in holding["keys"] if key not in holding.get("retired", [])]


def is_apart(holding: Holding) -> bool:
    """A removed device's copy. With a new key, any guest of both would join it to the others'."""
    return bool(holding.get("lost_keys")) and not holding["keys"]


def _add_keys(holding: Holding, keys: list[str]) -> None:
    """Retired keys make room for them. Until then, they help to rebuild a lost database."""
    holding["keys"] = holding["keys"] + [key for key in keys if key not in holding["keys"]]
    live = live_keys(holding)
    holding["keys"] = (live + [key for key in holding["keys"] if key not in live])[:_MOST_KEYS]


async def hold(
    local_store: LocalStore, name: str, key: str | None, token: str, anew: bool = False
) -> Holding:
    """Makes or joins a log. A hold that is taken `anew` outlives a deletion that is on its way."""
    holding = await local_store.holding(name) or _unheld(name)
    is_new_key = key is not None and key not in holding["keys"]
    is_new_hold = anew or not holding["holds"]["live"]
    if key is not None and is_new_key:
        _add_keys(holding, [key])
    if is_new_hold:
        holding["holds"] = unite(holding["holds"], fresh(token))
    if is_new_key or is_new_hold:
        _make_wait(local_store, holding)
    return holding


def share(local_store: LocalStore, holding: Holding, key: str) -> None:
    """Gives a log a key that this device has just made."""
    _add_keys(holding, [key])
    holding["made"] = [*holding.get("made", []), key][-_MOST_KEYS:]
    _make_wait(local_store, holding)


def _make_wait(local_store: LocalStore, holding: Holding) -> None:
    holding["waits"] += 1
    local_store.put_holding(holding)


async def add_edits(local_store: LocalStore, holding: Holding, edits: list[Edit]) -> None:
    if await _append(local_store, holding, edits):
        _make_wait(local_store, holding)


async def _append(local_store: LocalStore, holding: Holding, edits: list[Edit]) -> bool:
    distinct = list({"#" + edit["id"]: edit for edit in edits}.values())
    new = await local_store.lacking(holding["name"], distinct)
    local_store.put_edits(holding["name"], holding["count"], new)
    holding["count"] += len(new)
    holding["clock"] = max([holding["clock"], *[edit["clock"] for edit in new]])
    return bool(new)


async def let_go(
    local_store: LocalStore, name: str, also_ending: TokenSet | None = None
) -> Holding | None:
    """None if it was not held. Edits that others have yet to get are still sent."""
    holding = await held(local_store, name)
    if holding is None:
        return None
    holding["holds"] = end_all(unite(holding["holds"], also_ending))
    rows = await local_store.edits_from(name, 0, 2 * MOST_EDITS)
    holding["entered"] = entered_in([edit for _, edit in rows])
    _drop(local_store, holding, holding["sent"] if holding["cursor"] else holding["count"])
    _make_wait(local_store, holding)
    return holding


def _drop(local_store: LocalStore, holding: Holding, end: int) -> None:
    local_store.drop_edits(holding["name"], 0, end)
    holding["sent"], holding["cursor"], holding["has_synced"] = end, "", False
    holding["edition"] += 1
    holding["refusal"] = None
    if end == holding["count"]:
        holding["keys"], holding["count"], holding["sent"], holding["accepted"] = [], 0, 0, 0


async def ask_about(local_store: LocalStore, name: str) -> None:
    _make_wait(local_store, await local_store.holding(name) or _unheld(name))


def start_over(local_store: LocalStore, holding: Holding, token: str | None) -> None:
    """A token is the fresh hold of a device that was removed. Its copies are now its own."""
    if token is not None:
        if holding["keys"]:
            holding["keys"], holding["lost_keys"] = [], True
        holding["holds"] = fresh(token) if holding["holds"]["live"] else fresh()
    _make_wait(local_store, holding)


async def take_answer(local_store: LocalStore, offer: Offer, answer: LogAnswer, token: str) -> None:
    """The token is a fresh hold, for when it was deleted by someone who had not seen all of it."""
    offered, page, end = offer
    holding = await local_store.holding(offered["name"]) or offered
    if (holding["cursor"], holding["edition"]) != (offered["cursor"], offered["edition"]):
        return  # another tab has been here since
    has_more = holding["waits"] != offered["waits"]
    has_unseen = bool(holding["holds"]["live"]) and holding["count"] > holding["accepted"]
    holding["holds"] = unite(holding["holds"], answer["holds"])
    holding["refusal"] = answer.get("refusal")
    if has_unseen and not holding["holds"]["live"]:
        holding["holds"], has_more = unite(holding["holds"], fresh(token)), True
    elif not holding["holds"]["live"]:
        is_all_sent = end >= holding["count"] or holding["refusal"] is not None
        _drop(local_store, holding, holding["count"] if is_all_sent else end)
        has_more = not is_all_sent or adds_to(holding["holds"], answer["holds"])
    elif answer.get("reset"):
        holding["sent"], holding["cursor"], has_more = 0, "", True
    elif "cursor" in answer:
        await _take_edits(local_store, holding, page, end, answer)
        has_more = has_more or answer["more"] or holding["sent"] < holding["count"]
    holding["waits"] = holding["waits"] + 1 if has_more else 0
    local_store.put_holding(holding)


async def _take_edits(
    local_store: LocalStore,
    holding: Holding,
    page: list[tuple[int, Edit]],
    end: int,
    answer: LogAnswer,
) -> None:
    codes = {edit_id: code for edit_id, code in answer.get("refused", [])}
    # A person's edit that was once accepted stays, though after a restore the server may want it
    # from someone else. Nobody would bring back one of the server's own that it now disowns.
    refused = [
        (number, edit)
        for number, edit in page
        if edit["id"] in codes and (number >= holding["accepted"] or edit["by"] == "server")
    ]
    for number, _ in refused:
        local_store.drop_edits(holding["name"], number, number + 1)
    if refused:
        await local_store.set_aside(
            holding["name"], [(edit, codes[edit["id"]]) for _, edit in refused]
        )
        holding["edition"] += 1
    is_all_sent = end >= holding["count"]
    await _append(local_store, holding, answer["edits"])
    holding["sent"] = holding["count"] if is_all_sent else end
    holding["accepted"] = max(holding["accepted"], holding["sent"])
    holding["cursor"], holding["entered"] = answer["cursor"], None
    holding["has_synced"] = holding["has_synced"] or not answer["more"]
    holding["retired"] = answer.get("retired", [])
    _add_keys(holding, answer["keys"])
