"""Linking, naming and removing devices. The same page has the recovery phrase and the files."""

from __future__ import annotations

from client.account.phrase import PhraseMaker
from client.account.requests import Requests, code_field
from client.history.files import Files
from client.history.labels import PHONE, when
from client.history.status import SyncStatus
from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.platform.page import find, toast
from client.platform.storage.database import StorageError, read_value
from client.platform.sync.devices import link_code, remove_device, rename_device
from client.ui.controls import close_dialog, confirm, dialog, field_error, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.qr import qr_code
from client.ui.router import rename
from client.ui.screen import Screen, icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Fields
    from engine.sync.types import LinkedDevice, SyncMemory

_LAPTOP = "M5 6h14v10H5zM3 19h18"


class Devices(Screen):
    """The Devices and files page. `devices/CODE` comes from the QR code on another device."""

    def open(self) -> None:
        self._devices: list[LinkedDevice] = []
        self._was_removed = False
        self._requests, self._phrase = Requests(self), PhraseMaker(self, self.draw)
        self._sync_line: Markup | None = None
        self._status, self._files = SyncStatus(self, self.draw), Files(self.show)
        self.parts = [self._status, self._files, self._phrase]
        self.show()
        self._status.follow()
        if self.path:
            rename("devices")
            detail = t("Both will share one history. Only link a device of your own.")
            confirm(t("Link this device?"), detail, t("Link"), "claim_scanned", self.path[0])

    async def draw(self) -> None:
        before = len(self._devices) or 1
        try:
            memory: SyncMemory | None = await read_value("sync")
            self._sync_line = await self._status.markup()
        except StorageError:
            return
        if memory and (account := memory.get("account")):
            self._devices = account["devices"]
            self._phrase.follow(account)
            self._was_removed = account.get("stint", 0) > 0 and len(self._devices) == 1
        if len(self._devices) > before and find("dialog .qr") is not None:
            close_dialog()
            toast(t("Linked. Your matches are on their way."))
        self.show()

    def show(self) -> None:
        field = code_field(t("Link code or recovery phrase"), "code")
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
                h("p.note", self._phrase.standing()),
                self._phrase.button(),
            ),
            self._files.markup(),
        )

    async def do_show_link_code(self, _: str) -> None:
        await self._requests.make(self._show_link_code)

    async def _show_link_code(self) -> None:
        code, seconds = await link_code()
        await self.draw()
        words = t(
            "On the other device, scan this, or type the code under People, Join. "
            "It works once, for {n} minutes.",
            n=seconds // 60,
        )
        picture = qr_code(full_address("#/devices/" + code), t("QR code"))
        if self.is_open:
            dialog(t("Link another device"), h("b.code", spaced(code)), picture, h("p", words))

    async def do_claim(self, fields: Fields) -> None:
        if await self._requests.claim(fields["code"], "code") and self.is_open:
            find("input[name=code]").value = ""
            await self.draw()

    async def do_claim_scanned(self, code: str) -> None:
        await self.do_claim({"code": code})

    def _listed(self, device: str) -> LinkedDevice:
        """A device by its id. Another may have removed it while a dialog was open."""
        gone: LinkedDevice = {"id": device, "label": "", "added": 0, "this": False}
        return next((each for each in self._devices if each["id"] == device), gone)

    def do_ask_for_name(self, device: str) -> None:
        name = _name_of(self._listed(device))
        field = text_field(t("Name of the device"), "name", name, maxlength=40, required=True)
        which = h("input", type="hidden", name="device", value=device)
        save = h("button.primary", t("Save"), data_stay=True)
        dialog(t("Rename {name}", name=name), h("form", field, which, save, do="name_device"))

    async def do_name_device(self, fields: Fields) -> None:
        async def request() -> None:
            await rename_device(fields["device"], tidied(fields["name"]))

        if not tidied(fields["name"]):
            field_error("name", t("Type a name."))
        elif await self._requests.make(request, "name"):
            close_dialog()
            await self.draw()

    def do_ask_to_remove(self, device: str) -> None:
        listed = self._listed(device)
        detail = _particulars(listed) + ". "
        detail += t("It keeps the matches it has, but gets no more. Its seats at tables come here.")
        detail += " " + t(
            "It is shut out of your clubs, events and pads, which get new invitations and codes. "
            "Those who are in them stay in."
        )
        detail += " " + t("A table's QR code changes only if you are at that event's desk.")
        if self._phrase.live:
            detail += " " + t("A recovery phrase that it made, typed or may know stops working.")
        confirm(t("Remove {name}?", name=_name_of(listed)), detail, t("Remove"), "remove", device)

    async def do_remove(self, device: str) -> None:
        async def remove() -> None:
            await remove_device(device)

        name, phrases = _name_of(self._listed(device)), self._phrase.live
        if not await self._requests.make(remove):
            return
        await self.draw()
        if self.is_open and any([each not in self._phrase.live for each in phrases]):
            ended = t(
                "Your recovery phrase stopped working when a device was removed. Make a new one."
            )
            new = h("button.primary", t("Make a new one"), do="show_phrase", arg="yes")
            later = h("button", t("Not now"), do="dismiss")
            dialog(t("Recovery phrase"), h("p", ended), h("div.row", later, new))
        toast(t("{name} was removed.", name=name))


def _name_of(device: LinkedDevice) -> str:
    return device.get("name") or device["label"] or "?"


def _particulars(device: LinkedDevice) -> str:
    """What tells it from another of the same name."""
    if device["this"]:
        return t("This device")
    if device.get("last_seen"):
        return t("Last seen {when}", when=when(device["last_seen"] * 1000))
    return t("Linked {when}", when=when(device["added"] * 1000))


def _device_row(device: LinkedDevice) -> Markup:
    is_computer = device["label"].startswith(("Windows", "Mac", "Linux"))
    name, which = _name_of(device), device["id"]
    renaming = t("Rename {name}", name=name)
    return h(
        "div.device",
        icon(_LAPTOP if is_computer else PHONE),
        h("span", h("b", name), h("small", _particulars(device))),
        h("button.icon", icon("pencil"), label=renaming, do="ask_for_name", arg=which),
        not device["this"] and h("button", t("Remove"), do="ask_to_remove", arg=which),
    )
