"""Offering the way back to a history, and a recovery phrase: once for each kind of occasion."""

from __future__ import annotations

from browser import document, window

from client.platform.language import N_, t
from client.platform.page import find
from client.platform.settings import change_setting, setting
from client.platform.storage.database import StorageError, read_value
from client.ui.cards import KEY_ICON
from client.ui.markup import Markup, h, render
from client.ui.screen import icon

_REASONS = {
    "club": N_("If you lose this device, it brings the club back."),
    "event": N_("If you lose this device, it brings the event back."),
}


def played_before() -> Markup:
    """The button for a page that is empty."""
    return h("button.quiet", t("Played before?"), go="played-before")


async def lacks_phrase() -> bool:
    """Whether there is a server, and it is not known to have a phrase for this account."""
    if not window.knockSite.relay:
        return False
    try:
        memory = await read_value("sync") or {}
    except StorageError:
        return False
    return not memory.get("account", {}).get("recovery")


def is_first_offer(occasion: str) -> bool:
    """Whether a phrase has never been offered on this kind of occasion. From now on it has."""
    offered = setting("declined") or []
    if occasion not in offered:
        change_setting("declined", [*offered, occasion])
    return occasion not in offered


async def offer_phrase(occasion: str) -> None:
    """Puts an offer above the next screen to open, until that is left or the offer is closed."""
    if not await lacks_phrase() or not is_first_offer(occasion):
        return
    banner = document.createElement("aside")
    banner.className = "phrase-offer"
    banner.setAttribute("aria-label", t("Recovery phrase"))
    words = h("span", h("b", t("Make a recovery phrase")), " ", h("small", t(_REASONS[occasion])))
    offer = h("button.errand", icon(KEY_ICON), words, go="phrase")
    banner.innerHTML = render([offer, h("button.icon", icon("close"), label=t("Not now"))])
    find("button.icon", banner).bind("click", lambda _: banner.remove())

    def show(_: object) -> None:
        document["screen"].before(banner)
        window.addEventListener("knock-screen", lambda _: banner.remove(), {"once": True})

    window.addEventListener("knock-screen", show, {"once": True})
