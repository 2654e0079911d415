"""Sharing a match or a pad by a link."""

from __future__ import annotations

from engine.sync.exchange import Exchange
from engine.sync.logs import add_links, held
from engine.sync.matches import is_live
from engine.sync.pads import PAD
from engine.sync.token_sets import unite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.sync.types import Device, LocalStore


async def set_sharing(device: Device, match_id: str, shared: bool) -> None:
    """Makes a link or withdraws them all. Raises SyncFailed.

    The device remembers either, in case the server comes to forget.
    """
    exchange = Exchange(device)
    await exchange.run()
    reply = await exchange.ask("PUT" if shared else "DELETE", f"matches/{match_id}/share")

    async def work(local_store: LocalStore) -> None:
        entry, pad = await local_store.entry(match_id), await held(local_store, PAD + match_id)
        if is_live(entry) and not entry.get("is_mirror"):
            links = unite(entry.get("links"), reply["links"])
            local_store.put_entry({**entry, "links": links, "sync": "waiting"})
        elif pad is not None:
            await add_links(local_store, pad, reply["links"])

    await device.write(work)
