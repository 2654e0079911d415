"""How safe a player's history is: where it is kept, and what would bring it back."""

from __future__ import annotations

from browser import window

from client.platform.language import t, tn
from client.platform.storage.database import read_value
from client.platform.storage.history_index import count_unsynced
from client.platform.sync.schedule import last_outcome
from client.ui.cards import KEY_ICON, way_to

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.markup import Markup

_SHIELD = "M12 3l8 3v6q0 6-8 9-8-3-8-9V6zM8.5 12l2.5 2.5 4.5-5"


async def safety_row() -> Markup:
    """A row that says how things stand, and leads to Devices and files. Raises StorageError."""
    if not window.knockSite.relay:
        advice = t("Save everything to a file now and then.")
        return way_to("devices", KEY_ICON, t("Your history is only on this device"), advice)
    account = (await read_value("sync") or {}).get("account", {})
    devices, has_phrase = len(account.get("devices", [])), bool(account.get("recovery"))
    waiting, refused = await count_unsynced()
    if not has_phrase and devices < 2:
        advice = t("There is no way back to it yet if you lose this device.")
        return way_to("devices", KEY_ICON, t("Keep your history safe"), advice)
    if waiting or refused or last_outcome() == "unsaved":
        left = t("The latest changes are only on this device.")
        return way_to("devices", "clock", t("Not all of your history is synced"), left)
    ways_back = [
        devices > 1 and tn("{n} linked device", "{n} linked devices", devices - 1),
        has_phrase and t("Recovery phrase"),
    ]
    detail = " · ".join([t("On the server"), *[way for way in ways_back if way]])
    return way_to("devices", _SHIELD, t("Your history is safe"), detail)
