"""What a player asks of the server about devices and links. Each raises SyncFailed."""

from __future__ import annotations

from engine.sync.exchange import Exchange, SyncFailed, note_account
from engine.sync.logs import add_links, held
from engine.sync.matches import is_live
from engine.sync.pads import PAD
from engine.sync.token_sets import unite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.sync.types import Device, LocalStore


async def _sync_first(device: Device) -> Exchange:
    """Syncs, since deletions made so far must reach the server before it knows another device."""
    exchange = Exchange(device)
    await exchange.run()
    return exchange


async def link_code(device: Device, is_move: bool = False) -> tuple[str, int]:
    """Asks for a link code. Returns it, and for how many seconds it works.

    Whoever claims the code of a move takes this device's place.
    """
    reply = await (await _sync_first(device)).ask("POST", "link", {"move": is_move})
    return reply["code"], reply["seconds"]


async def claim(device: Device, code: str) -> None:
    """Joins the account that a link code or a recovery phrase belongs to."""
    account = await (await _sync_first(device)).ask("POST", "claim", {"code": code})
    await note_account(device, account)


async def rename_device(device: Device, other: str, name: str) -> None:
    account = await (await _sync_first(device)).ask("PUT", "devices/" + other, {"name": name})
    await note_account(device, account)


async def remove_device(device: Device, other: str) -> None:
    async def stop_vouching(local_store: LocalStore) -> None:
        memory = await local_store.memory()
        known = memory["account"]
        known["devices"] = [each for each in known["devices"] if each["id"] != other]
        local_store.put_memory({**memory, "introduced": False})

    exchange = await _sync_first(device)
    try:
        await note_account(device, await exchange.ask("DELETE", "devices/" + other))
    except SyncFailed as failure:
        if failure.reply["error"] != "not_found":
            raise
        # The server has lost it, and would link it again on our word if it came back.
        await device.write(stop_vouching)
        await exchange.run()


async def recovery_phrase(device: Device) -> str:
    """Asks for a new recovery phrase, which ends the earlier ones."""
    reply = await (await _sync_first(device)).ask("POST", "recovery")
    await note_account(device, reply["account"])
    return reply["phrase"]


async def set_sharing(device: Device, match_id: str, shared: bool) -> None:
    """Makes a link to a match or a pad, or withdraws all its links.

    The device remembers either, in case the server comes to forget.
    """
    exchange = await _sync_first(device)
    reply = await exchange.ask("PUT" if shared else "DELETE", f"matches/{match_id}/share")

    async def work(local_store: LocalStore) -> None:
        entry, pad = await local_store.entry(match_id), await held(local_store, PAD + match_id)
        if is_live(entry) and not entry.get("is_mirror"):
            links = unite(entry.get("links"), reply["links"])
            local_store.put_entry({**entry, "links": links, "sync": "waiting"})
        elif pad is not None:
            await add_links(local_store, pad, reply["links"])

    await device.write(work)
