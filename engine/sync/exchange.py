"""One round of sync: logs go both ways, then matches go up, then the server's changes come down.

Every step is safe to repeat, from any tab. A reply is applied in one transaction with the cursor
that follows it.
"""

from __future__ import annotations

import engine.sync.logs as logs
import engine.sync.matches as matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Mapping
    from typing import Any

    from engine.sync.types import (
        Account,
        Device,
        LocalStore,
        LogAnswer,
        Offer,
        Reason,
        StoredMatch,
        SyncMemory,
        Tombstone,
        Upload,
    )

_PAGE_MATCHES, _PAGE_LETTERS = 20, 500_000
_PAGE_LOGS, _PAGE_EDITS = 20, 200
_BATCH = 100
_MOST_FRESH_STARTS = 5


class SyncFailed(Exception):
    def __init__(self, reply: Reason) -> None:
        self.reply = reply


class _LostTrack(Exception):
    """The server lacks something that it told us it had, or this device has been removed."""


class Exchange:
    """One run of sync for a device."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._memory: SyncMemory = {}
        self._refused: list[str] = []
        self._has_read_feed = False

    async def run(self, with_matches: bool = True) -> None:
        """Syncs until nothing waits. Raises SyncFailed, or whatever storage raises."""
        for _ in range(_MOST_FRESH_STARTS):
            try:
                await self._recall()
                while (
                    await self._exchange_logs(with_matches)
                    or (with_matches and await self._upload())
                    or (with_matches and await self._download())
                ):
                    pass
                return
            except _LostTrack:
                await self._remember({"introduced": False}, None)
        raise SyncFailed({"error": "storage"})

    async def ask(self, method: str, path: str, body: Mapping[str, object] | None = None) -> Any:
        """Makes a request and returns the reply. Raises SyncFailed."""
        reply = await self._device.call(method, path, body)
        if "error" in reply:
            raise SyncFailed(reply)
        if reply.get("reset"):
            raise _LostTrack
        return reply

    async def _remember(
        self, changes: SyncMemory, work: Callable[[LocalStore], Awaitable[None]] | None
    ) -> None:
        """Stores changes to the memory and does `work`, unless another tab has started over."""

        async def with_memory(local_store: LocalStore) -> SyncMemory:
            memory = await local_store.memory()
            if memory.get("round", 0) == self._memory.get("round", 0):
                memory.update(changes)
                local_store.put_memory(memory)
                if work is not None:
                    await work(local_store)
            return memory

        self._memory = await self._device.write(with_memory)

    async def _recall(self) -> None:
        async def work(local_store: LocalStore) -> SyncMemory:
            return await local_store.memory()

        self._memory = await self._device.read(work)
        if not self._memory.get("introduced"):
            await self._start_over()

    async def _start_over(self) -> None:
        """Tells the server whom we were linked to, and queues everything to go up again."""
        link_epoch = self._memory.get("stint", 0)
        message: dict[str, object] = {"label": self._device.label, "stint": link_epoch}
        known = self._memory.get("account")
        if known:
            message["siblings"] = [each["id"] for each in known["devices"] if not each["this"]]
            message["name"] = "".join([d.get("name", "") for d in known["devices"] if d["this"]])
            for key, value in known.items():
                if key in ("recovery", "phrases", "removed", "replaced"):
                    message[key] = value
        account: Account = await self.ask("PUT", "device", message)
        await self._queue_everything(
            self._device.new_id() if account["stint"] > link_epoch else None
        )
        self._refused, self._has_read_feed = [], False
        await self._remember(
            {
                "cursor": "",
                "feed": "",
                "seen": account["seen"],
                "account": account
                if account["stint"] > link_epoch
                else _with_siblings(account, known),
                "stint": account["stint"],
                "introduced": True,
                "round": self._memory.get("round", 0) + 1,
            },
            None,
        )

    async def _queue_everything(self, token: str | None) -> None:
        """Has every match and log offered again. A removed device gives them a new `token`."""
        last_match = last_log = ""

        async def some_matches(local_store: LocalStore) -> str:
            entries = await local_store.entries_after(last_match, _BATCH)
            for entry in entries:
                matches.start_over(local_store, entry, token)
            return entries[-1]["id"] if entries else ""

        async def some_logs(local_store: LocalStore) -> str:
            found = await local_store.logs_after(last_log, _BATCH)
            for log in found:
                await logs.start_over(local_store, log, token)
            return found[-1]["name"] if found else ""

        while last_match := await self._device.write(some_matches):
            pass
        while last_log := await self._device.write(some_logs):
            pass

    async def _exchange_logs(self, retries_refused: bool) -> bool:
        """Exchanges one page of logs, and returns whether there may be more to do."""

        async def gather(local_store: LocalStore) -> list[Offer]:
            offers: list[Offer] = []
            edits_left = most
            for log in await local_store.unsettled_logs(_PAGE_LOGS + len(self._refused)):
                is_due = log["waits"] or (retries_refused and log["name"] not in self._refused)
                if is_due and edits_left > 0 and len(offers) < _PAGE_LOGS:
                    offers.append(await logs.offer_of(local_store, log, edits_left))
                    edits_left -= len(offers[-1][1])
            return offers

        most = _PAGE_EDITS
        while True:
            offers = await self._device.read(gather)
            if not offers and self._has_read_feed:
                return False
            try:
                reply = await self.ask("POST", "logs", self._log_message(offers))
                break
            except SyncFailed as failure:
                if failure.reply["error"] != "too_large" or most == 1:
                    raise
                most //= 2

        token = self._device.new_id()

        async def apply(local_store: LocalStore) -> None:
            for offer, answer in zip(offers, reply["logs"]):
                await logs.take_answer(local_store, offer, answer, token)
            for name in reply["changed"]:
                await logs.ask_about(local_store, name)

        if offers or reply["feed"] != self._memory.get("feed"):
            await self._remember({"feed": reply["feed"]}, apply)
        answers: list[LogAnswer] = reply["logs"]
        self._refused += [answer["name"] for answer in answers if "refusal" in answer]
        is_news = any([answer.get("edits") or not answer["holds"]["live"] for answer in answers])
        self._device.has_stored([answer["name"] for answer in answers], is_news)
        self._has_read_feed = not reply["more"]
        return bool(offers or reply["changed"] or reply["more"])

    def _log_message(self, offers: list[Offer]) -> dict[str, object]:
        offered = [
            {
                "name": log["name"],
                "keys": log["keys"],
                "made": log.get("made", []),
                "holds": log["holds"],
                "links": log.get("links", {}),
                "cursor": log["cursor"],
                "edits": [edit for _, edit in page],
                "entered": log.get("entered"),
            }
            for log, page, _ in offers
        ]
        memory = self._memory
        return {"stint": memory["stint"], "feed": memory.get("feed", ""), "logs": offered}

    async def _upload(self) -> bool:
        """Sends one page of waiting matches, and returns whether there was any."""

        async def gather(local_store: LocalStore) -> list[tuple[StoredMatch | Tombstone, Upload]]:
            page: list[tuple[StoredMatch | Tombstone, Upload]] = []
            letters = 0
            for entry in await local_store.waiting_entries(_PAGE_MATCHES):
                if letters < _PAGE_LETTERS:
                    page.append((entry, await matches.upload_of(local_store, entry)))
                    letters += len(page[-1][1].get("log", ""))
            return page

        page = await self._device.read(gather)
        if not page:
            return False
        reply = await self._send_matches([upload for _, upload in page])

        async def apply(local_store: LocalStore) -> None:
            for (entry, _), result in zip(page, reply["results"]):
                await matches.take_result(local_store, entry, result)

        await self._remember({"seen": reply["seen"]}, apply)
        self._device.has_stored([], "differs" in [each["status"] for each in reply["results"]])
        return True

    async def _send_matches(self, uploads: list[Upload]) -> Any:
        link_epoch, seen = self._memory["stint"], self._memory["seen"]
        try:
            return await self.ask(
                "POST", "matches", {"stint": link_epoch, "seen": seen, "matches": uploads}
            )
        except SyncFailed as failure:
            if failure.reply["error"] not in ("bad_message", "too_large"):
                raise
            if len(uploads) == 1:
                return {"seen": seen, "results": [{"status": "refused", "reason": failure.reply}]}
        # One match has spoiled the page, and must not hold up the rest.
        return await self._send_matches(uploads[: len(uploads) // 2])

    async def _download(self) -> bool:
        """Stores one page of the server's matches, and returns whether there is more to do."""
        memory = self._memory
        query = f"cursor={memory['cursor']}&seen={memory['seen']}&stint={memory['stint']}"
        reply = await self.ask("GET", "matches?" + query)
        news: list[bool] = []

        async def apply(local_store: LocalStore) -> None:
            for theirs in reply["matches"]:
                news.append(await matches.take_copy(local_store, theirs))

        account: Account = reply["account"]
        known = _with_siblings(account, memory.get("account"))
        if reply["matches"] or known != memory.get("account") or account["seen"] != memory["seen"]:
            changes: SyncMemory = {"cursor": reply["cursor"], "seen": account["seen"]}
            await self._remember({**changes, "account": known}, apply)
            self._device.has_stored([], any(news))
        return bool(reply["more"]) or await self._device.read(_has_waiting)


async def _has_waiting(local_store: LocalStore) -> bool:
    first = await local_store.unsettled_logs(1)
    return bool(await local_store.waiting_entries(1)) or any([log["waits"] for log in first])


def _with_siblings(account: Account, known: Account | None) -> Account:
    """The account, with the devices that the server has lost and is not known to have removed."""
    present = [device["id"] for device in account["devices"]]
    newly_removed = [
        removal.split(".")[0]
        for removal in account["removed"]
        if known is None or removal not in known.get("removed", [])
    ]
    away = [
        device
        for device in (known.get("devices", []) if known else [])
        if not device["this"] and device["id"] not in present + newly_removed
    ]
    return {**account, "devices": account["devices"] + away}


async def note_account(device: Device, account: Account) -> None:
    """Stores what the server said on a change to the account, so that its loss is noticed."""

    async def work(local_store: LocalStore) -> None:
        memory = await local_store.memory()
        if account["stint"] == memory.get("stint"):
            memory["account"] = _with_siblings(account, memory.get("account"))
            memory["seen"] = memory["seen"].split(",")[0] + "," + account["seen"]
            local_store.put_memory(memory)

    await device.write(work)
