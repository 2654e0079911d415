"""Linking devices, the recovery phrase, and history as files."""

from __future__ import annotations

from browser import window

from client.history.export import export_records, export_spreadsheet
from client.history.importing import BadFile, import_file
from client.history.labels import when
from client.platform.language import t
from client.platform.net.http import call, full_address, spaced
from client.platform.net.problems import Problem, explain
from client.platform.page import announce, find, spawn, toast
from client.platform.storage.database import StorageError, read_value
from client.platform.storage.shelves import delete_everything
from client.platform.sync.exchange import exchange
from client.ui.controls import close_dialog, confirm, dialog, file_button, text_field
from client.ui.markup import Markup, h
from client.ui.qr import qr_code
from client.ui.router import rename
from client.ui.screen import Screen
from engine.codes import tidy_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


class Devices(Screen):
    """`devices/CODE` comes from the QR code on another device."""

    def open(self) -> None:
        self._account: Json = {}
        self._report: Markup | None = None
        self._show()
        self.every(2000, self._watch_for_link)
        self.listen(window, "knock-synced", lambda _: spawn(self._refresh()))
        spawn(self._refresh())
        announce("played")
        if self.path:
            rename("devices")
            detail = t("Both will share one history. Only link a device of your own.")
            confirm(t("Link this device?"), detail, t("Link"), "claim_scanned", self.path[0])

    def _watch_for_link(self) -> None:
        if find("dialog .qr") is not None:
            announce("played")

    async def _refresh(self) -> None:
        before = len(self._account.get("devices", [])) or 1
        try:
            self._account = (await read_value("sync") or {}).get("account", {})
        except StorageError:
            return
        if len(self._account.get("devices", [])) > before and find("dialog .qr") is not None:
            close_dialog()
            toast(t("Linked. Your matches are on their way."))
        self._show()

    def _show(self) -> None:
        devices = [
            h(
                "div.sitter",
                h(
                    "span",
                    h("b", device["label"] or "?"),
                    h(
                        "small",
                        t("This device")
                        if device["this"]
                        else when(window.Date.new(device["added"] * 1000).toISOString()),
                    ),
                ),
                not device["this"]
                and h("button", t("Remove"), do="ask_to_remove", arg=device["id"]),
            )
            for device in self._account.get("devices", [])
        ]
        field = text_field(
            t("Link code or recovery phrase"),
            "code",
            required=True,
            autocapitalize="off",
            spellcheck="false",
        )
        self.show_page(
            t("Devices and files"),
            h(
                "section.card.needs-relay",
                h("h2", t("Your devices")),
                devices,
                h("button", t("Link another device"), do="show_link_code"),
                h("button", t("Make a recovery phrase"), do="show_phrase"),
                h("form.row", field, h("button", t("Link")), do="claim"),
            ),
            h(
                "section.card",
                h("h2", t("Files")),
                h(
                    "div.row",
                    h("button", t("Export records"), do="export_records"),
                    h("button", t("Export CSV"), do="export_csv"),
                ),
                file_button(t("Import records"), "records"),
                h("div", self._report, role="status"),
            ),
            h("button.danger", t("Delete all matches"), do="ask_to_delete"),
        )

    async def _ask(self, method: str, path: str, body: Json | None = None) -> Json | None:
        try:
            reply = await call(method, path, body)
        except Problem as problem:
            toast(explain(problem.reply))
            return None
        announce("played")
        return reply

    async def do_show_link_code(self, _: str) -> None:
        reply = await self._ask("POST", "link")
        if reply:
            address = full_address("#/devices/" + reply["code"])
            words = t(
                "On the other device, scan this, or type the code under History, Devices "
                "and files. It works once, for {n} minutes.",
                n=reply["seconds"] // 60,
            )
            dialog(
                t("Link another device"),
                h("b.code", spaced(reply["code"])),
                qr_code(address, t("QR code")),
                h("p", words),
            )

    async def do_show_phrase(self, confirmed: str) -> None:
        if self._account.get("recovery") and not confirmed:
            confirm(
                t("Make a new phrase?"),
                t("The old one will stop working."),
                t("Make a new one"),
                "show_phrase",
                "yes",
            )
            return
        reply = await self._ask("POST", "recovery")
        if reply:
            words = t(
                "Write these words down. They bring your history to a new phone, "
                "and anyone who has them can read it."
            )
            dialog(t("Recovery phrase"), h("b.code.phrase", reply["phrase"]), h("p", words))

    async def do_claim(self, fields: Json) -> None:
        if await self._ask("POST", "claim", {"code": tidy_code(fields["code"])}):
            toast(t("Linked. Your matches are on their way."))
            if self.is_open:
                find("input[name=code]").value = ""

    async def do_claim_scanned(self, code: str) -> None:
        await self.do_claim({"code": code})

    def do_ask_to_remove(self, device: str) -> None:
        detail = t("It keeps the matches it has, but gets no more. Its seats at tables come here.")
        confirm(t("Remove this device?"), detail, t("Remove"), "remove", device)

    async def do_remove(self, device: str) -> None:
        await self._ask("DELETE", "devices/" + device)

    async def do_export_records(self, _: str) -> None:
        await export_records()

    async def do_export_csv(self, _: str) -> None:
        await export_spreadsheet()

    def changed(self, name: str, value: Any) -> None:
        if name == "records" and value is not None:
            spawn(self._import(value))

    def _say(self, report: Markup) -> None:
        self._report = report
        self._show()

    async def _import(self, file: Any) -> None:
        def progress(done: int, total: int) -> None:
            self._say(h("p", t("Checking match {n} of {total}", n=done, total=total)))

        try:
            added, known = await import_file(file, progress)
        except BadFile as fault:
            self._say(h("p.problem", fault.args[0].rstrip("."), ". ", t("Nothing was imported.")))
        except StorageError:
            self._say(h("p.problem", t("This device cannot save matches.")))
        else:
            self._say(
                h("p", t("Imported: {added}. Already here: {known}.", added=added, known=known))
            )
            announce("played")

    def do_ask_to_delete(self, _: str) -> None:
        confirm(
            t("Delete all matches?"),
            t("They go from all your devices, for good."),
            t("Delete"),
            "delete",
        )

    async def do_delete(self, _: str) -> None:
        words = t("All matches deleted")
        try:
            if window.knockSite.relay:  # another device's latest matches must go too
                await exchange()
        except Problem:
            words = t(
                "Deleted. With no connection, matches that had not reached this device remain."
            )
        await delete_everything()
        announce("played")
        toast(words)
