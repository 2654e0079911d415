"""Moving to a better address: from the numeric one to the lasting name, and from there to HTTPS.

Each address has storage of its own. So the page syncs, gets the code of a move, and opens the new
address with it. The device there takes this one's place, and this address forgets its copy.
"""

from __future__ import annotations

from browser import document, window

from client.platform.net.identity import drop_secret
from client.platform.net.problems import Problem
from client.platform.page import find, from_json, load_gently, spawn, to_js, to_json
from client.platform.settings import change_setting, kept_aside
from client.platform.storage.database import (
    StorageError,
    put_value,
    read_value,
    result_of,
    transact,
    value_in,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject, SettingName
    from engine.types import Json

_PATIENCE = 5000
_SWITCHES: tuple[SettingName, ...] = ("sound", "vibration")


def chosen_switches() -> Json:
    """The settings of this device that the player has changed. Sync brings all the others."""
    stored = kept_aside("settings") or {}
    return {name: stored[name] for name in _SWITCHES if name in stored}


def take_switches(carried: Json) -> None:
    """Takes carried settings, except those that the player has already changed here."""
    chosen = chosen_switches()
    for name in _SWITCHES:
        if name in carried and name not in chosen:
            change_setting(name, carried[name])


async def site_at(address: str = "") -> Json:
    """What the server at an address says about itself. It is empty if that cannot be reached."""
    giving_up, options = window.AbortController.new(), to_js({})
    options.signal = giving_up.signal
    timer = window.setTimeout(lambda: giving_up.abort(), _PATIENCE)
    try:
        response = await window.fetch(address + "api/site", options)
        return from_json(await response.text())
    except Exception:  # the name is unknown here, or the certificate is not trusted
        return {}
    finally:
        window.clearTimeout(timer)


def plain_name(site: Json) -> str:
    return site["secure"].replace("https:", "http:", 1)


def is_plain_page_of(site: Json, address: str) -> bool:
    """Whether an address is the server's numeric one, or its name over plain HTTP."""
    ours = [site.get("address", ""), plain_name(site)] if "name" in site else []
    return bool(address) and address in [window.URL.new(each).href for each in ours if each]


async def can_reach(site: Json, address: str) -> bool:
    """Whether this same server answers there. Some Wi-Fi answers every name with its own page."""
    return (await site_at(address)).get("name") == site["name"]


async def link_to(address: str, screen: str, has_history: bool = True) -> str:
    """A link that opens a screen at another address, with the history. Raises as syncing does."""
    from client.platform.sync.devices import link_code

    note: Json = {"settings": chosen_switches(), "screen": screen}
    if has_history:
        note["code"] = (await link_code(True))[0]
        note["current"] = await read_value("current")
    elif not note["settings"]:
        return f"{address}#/{screen}"
    return f"{address}#/moved/{window.encodeURIComponent(to_json(note))}"


def leave_by(link: str) -> None:
    """Opens a link, and says which address it came from, so that it is obeyed without asking."""
    policy = document.createElement("meta")
    policy.name, policy.content = "referrer", "origin"
    document.head.appendChild(policy)
    window.location.replace(link)


class Mover:
    """Moves a plain page by itself: as it opens, or on a return to the home screen."""

    def __init__(self) -> None:
        self._acts = 0
        """How often the player has tapped or typed."""
        self._is_trying = self._is_forgetting = False
        for event in ("pointerdown", "keydown"):
            document.bind(event, self._note_act)
        window.bind("knock-screen", lambda _: self._try_at_home())
        window.bind("knock-synced", lambda _: spawn(self._forget_if_moved()))
        spawn(self._try())

    def _note_act(self, _: object) -> None:
        self._acts += 1

    def _try_at_home(self) -> None:
        if not document["home"].hidden:
            spawn(self._try())

    async def _try(self) -> None:
        if self._is_trying:
            return
        self._is_trying = True
        try:
            acts = self._acts
            link = await _link_to_the_best_address()
            is_at_home = not document["home"].hidden
            if link and acts == self._acts and (is_at_home or not acts) and find("dialog") is None:
                leave_by(link)
        except (Problem, StorageError):  # the player stays here, where everything works
            pass
        finally:
            self._is_trying = False

    async def _forget_if_moved(self) -> None:
        from client.platform.sync.schedule import last_outcome

        if last_outcome() != "moved" or self._is_forgetting:
            return
        self._is_forgetting = True
        if await transact(_empty_if_all_sent, True):
            window.localStorage.clear()
            window.location.reload()
        else:  # a tab left open has played on, and its next move will bring that too
            drop_secret()
            self._is_forgetting = False
            spawn(self._try())


async def _best_address(site: Json) -> str | None:
    here = window.location.origin + "/"
    if site.get("own", here) != here:
        return site["own"]
    if not is_plain_page_of(site, here):
        return None
    is_at_name = window.location.hostname == site["name"]
    if not is_at_name and not await can_reach(site, plain_name(site)):
        return None
    if await can_reach(site, site["secure"]):
        return site["secure"]
    return None if is_at_name else plain_name(site)


async def _link_to_the_best_address() -> str | None:
    if window.location.hash.startswith(("#/moved", "#/trust")):
        return None
    address = await _best_address(await site_at())
    if address is None:
        return None
    await load_gently("client.platform.sync.devices")
    from client.platform.sync.schedule import sync_now

    if not await sync_now():
        return None
    kept, unsent = await transact(_counts)
    if unsent or (kept and find(".table") is not None):
        return None
    return await link_to(address, window.location.hash[2:], bool(kept))


async def _counts(transaction: BrowserObject) -> tuple[int, int]:
    """How many matches, logs and linked devices there are here, and how much the server lacks."""
    memory = await value_in(transaction, "sync") or {}
    kept, unsent = len(memory.get("account", {}).get("devices", [])[1:]), 0
    for name in ("matches", "logs"):
        store = transaction.objectStore(name)
        kept += await result_of(store.count())
        unsent += await result_of(store.index("outbox").count())
    return kept, unsent


async def _empty_if_all_sent(transaction: BrowserObject) -> bool:
    """Deletes this address's copy, which would bring deleted matches back at a later move."""
    if (await _counts(transaction))[1]:
        return False
    stored_format = await value_in(transaction, "format")
    names = transaction.objectStoreNames
    for index in range(names.length):
        transaction.objectStore(names.item(index)).clear()
    put_value(transaction, "format", stored_format)
    return True
