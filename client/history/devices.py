"""Linking devices and the recovery phrase. The same page holds history as files."""

from __future__ import annotations

from client.history.files import Files
from client.history.labels import PHONE, when
from client.history.status import SyncStatus, problem_in_words
from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.platform.net.problems import Problem
from client.platform.page import find, toast
from client.platform.storage.database import StorageError, read_value
from client.platform.sync.devices import claim_code, link_code, recovery_phrase, remove_device
from client.platform.sync.schedule import sync_soon
from client.ui.controls import close_dialog, confirm, dialog, field_error, text_field
from client.ui.markup import Markup, h
from client.ui.qr import qr_code
from client.ui.router import rename
from client.ui.screen import Screen, icon
from engine.sync.token_sets import unite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.ui.types import Fields
    from engine.sync.types import LinkedDevice, SyncMemory

_LAPTOP = "M5 6h14v10H5zM3 19h18"
_KEY = "M8 11a4 4 0 100 8 4 4 0 000-8zM11 12l8-8M16 7l3 3"


class Devices(Screen):
    """The Devices and files page. `devices/CODE` comes from the QR code on another device."""

    def open(self) -> None:
        self._devices: list[LinkedDevice] = []
        self._has_phrase = self._is_asking = self._was_removed = False
        self._phrases: list[str] = []
        self._has_phrase_ended = False
        self._sync_line: Markup | None = None
        self._status, self._files = SyncStatus(self, self.draw), Files(self.show)
        self.parts = [self._status, self._files]
        self.show()
        self.every(2000, self._watch_for_link)
        self._status.follow()
        if self.path:
            rename("devices")
            detail = t("Both will share one history. Only link a device of your own.")
            confirm(t("Link this device?"), detail, t("Link"), "claim_scanned", self.path[0])

    def _watch_for_link(self) -> None:
        if find("dialog .qr") is not None:
            sync_soon()

    async def draw(self) -> None:
        before = len(self._devices) or 1
        try:
            memory: SyncMemory | None = await read_value("sync")
            self._sync_line = await self._status.markup()
        except StorageError:
            return
        if memory and (account := memory.get("account")):
            self._devices, self._has_phrase = account["devices"], bool(account["recovery"])
            phrases = unite(account.get("phrases"), None)
            self._phrases = phrases["live"]
            self._has_phrase_ended = bool(phrases["ended"]) and not self._has_phrase
            self._was_removed = account.get("stint", 0) > 0 and len(self._devices) == 1
        if len(self._devices) > before and find("dialog .qr") is not None:
            close_dialog()
            toast(t("Linked. Your matches are on their way."))
        self.show()

    def show(self) -> None:
        label = t("Link code or recovery phrase")
        field = text_field(label, "code", required=True, autocapitalize="off", spellcheck="false")
        about_phrase = (
            t("You have a recovery phrase. It brings your history to a new phone.")
            if self._has_phrase
            else t("If you lose every device, a recovery phrase brings your history back.")
        )
        if self._has_phrase_ended:
            about_phrase = _about_an_ended_phrase()
        self.show_page(
            t("Devices and files"),
            h("div.needs-relay", self._sync_line),
            h(
                "section.card.needs-relay",
                h("h2", t("Your devices")),
                self._was_removed
                and h(
                    "p.note", t("This device was unlinked from the others, and keeps its own copy.")
                ),
                h("div.stack", [_device_row(device) for device in self._devices]),
                h(
                    "button.primary.with-icon",
                    icon("plus"),
                    t("Link another device"),
                    do="show_link_code",
                ),
                h("form.row", field, h("button", t("Link")), do="claim"),
            ),
            h(
                "section.card.needs-relay",
                h("h2", t("Recovery phrase")),
                h("p.note", about_phrase),
                h("button.with-icon", icon(_KEY), t("Make a recovery phrase"), do="show_phrase"),
            ),
            self._files.markup(),
        )

    async def _asking(self, ask: Callable[[], Awaitable[None]], field: str = "") -> None:
        """Makes one request at a time, so that a second tap does nothing."""
        if self._is_asking:
            return
        self._is_asking = True
        try:
            await ask()
        except Problem as problem:
            if self.is_open:
                field_error(field, problem_in_words(problem.reply))
        finally:
            self._is_asking = False
        await self.draw()

    async def do_show_link_code(self, _: str) -> None:
        await self._asking(self._show_link_code)

    async def _show_link_code(self) -> None:
        code, seconds = await link_code()
        await self.draw()
        words = t(
            "On the other device, scan this, or type the code under History, Devices "
            "and files. It works once, for {n} minutes.",
            n=seconds // 60,
        )
        picture = qr_code(full_address("#/devices/" + code), t("QR code"))
        if self.is_open:
            dialog(t("Link another device"), h("b.code", spaced(code)), picture, h("p", words))

    async def do_show_phrase(self, confirmed: str) -> None:
        if self._has_phrase and not confirmed:
            detail = t("Every earlier one will stop working.")
            confirm(t("Make a new phrase?"), detail, t("Make a new one"), "show_phrase", "yes")
        else:
            await self._asking(self._show_phrase)

    async def _show_phrase(self) -> None:
        phrase = await recovery_phrase()
        words = t(
            "Write these words down. They bring your history to a new phone, "
            "and anyone who has them can read it."
        )
        dialog(t("Recovery phrase"), h("b.code.phrase", phrase), h("p", words))

    async def do_claim(self, fields: Fields) -> None:
        async def claim() -> None:
            has_arrived = await claim_code(fields["code"])
            toast(
                t("Linked and synced.")
                if has_arrived
                else t("Linked. Your matches are on their way.")
            )
            if self.is_open:
                find("input[name=code]").value = ""

        await self._asking(claim, "code")

    async def do_claim_scanned(self, code: str) -> None:
        await self.do_claim({"code": code})

    def do_ask_to_remove(self, device: str) -> None:
        detail = t("It keeps the matches it has, but gets no more. Its seats at tables come here.")
        detail += " " + t(
            "It is shut out of your clubs, events and pads, which get new invitations and codes. "
            "Those who are in them stay in."
        )
        detail += " " + t("A table's QR code changes only if you are at that event's desk.")
        if self._has_phrase:
            detail += " " + t("A recovery phrase that it made, typed or may know stops working.")
        confirm(t("Remove this device?"), detail, t("Remove"), "remove", device)

    async def do_remove(self, device: str) -> None:
        async def remove() -> None:
            await remove_device(device)

        phrases = self._phrases
        await self._asking(remove)
        if self.is_open and any([each not in self._phrases for each in phrases]):
            new = h("button.primary", t("Make a new one"), do="show_phrase", arg="yes")
            later = h("button", t("Not now"), do="dismiss")
            dialog(t("Recovery phrase"), h("p", _about_an_ended_phrase()), h("div.row", later, new))


def _about_an_ended_phrase() -> str:
    return t("Your recovery phrase stopped working when a device was removed. Make a new one.")


def _device_row(device: LinkedDevice) -> Markup:
    is_computer = device["label"].startswith(("Windows", "Mac", "Linux"))
    since = t("This device") if device["this"] else when(device["added"] * 1000)
    return h(
        "div.device",
        icon(_LAPTOP if is_computer else PHONE),
        h("span", h("b", device["label"] or "?"), h("small", since)),
        not device["this"] and h("button", t("Remove"), do="ask_to_remove", arg=device["id"]),
    )
