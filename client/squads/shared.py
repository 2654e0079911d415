"""What the screens of a club match and a league share: their log, its codes and who is in."""

from __future__ import annotations

from browser import document, window

from client.desk.feed import note_server_time
from client.platform.chance import below
from client.platform.language import t
from client.platform.net.http import call, full_address, spaced
from client.platform.net.identity import author
from client.platform.net.problems import Problem, explain
from client.platform.page import load_gently, spawn, toast
from client.platform.storage.database import StorageError, read_value
from client.platform.storage.logs import OpenLog, forget_log
from client.platform.sync.schedule import last_outcome, sync_now
from client.platform.transfer import share_link
from client.ui.controls import confirm, dialog
from client.ui.markup import Markup, h
from client.ui.qr import qr_code
from client.ui.router import go_instead
from client.ui.screen import Screen, icon
from engine.codes import new_code
from engine.squads.roles import DESK, OWNER, PHONE, phones_in, roles_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.squads.types import Changes

_SCREEN = "M3 5h18v11H3zM8 20h8M12 16v4"


def link_to(code: object) -> str:
    return full_address(f"#/s/{code}")


def code_to_scan(code: str) -> Content:
    return [qr_code(link_to(code), t("QR code")), h("b.code", spaced(code))]


class SharedScreen(Screen):
    """A screen of one log. A subclass says how to draw it and print it, and names its roles."""

    kind = ""
    needs: tuple[str, ...] = ("terms",)
    """The keys without which there is nothing to draw."""

    def draw(self) -> None:
        raise NotImplementedError

    def role_name(self, role: str) -> str:
        raise NotImplementedError

    def on_paper(self) -> Content:
        raise NotImplementedError

    def open(self) -> None:
        self.id = self.path[0] if self.path else ""
        self.log = OpenLog(self.kind + self.id)
        self.roles: list[str] = []
        self._paper = document.createElement("div")
        self._paper.className = "printout"
        document.body.appendChild(self._paper)
        self.show_page(t("Club against club"))
        spawn(self._load())

    async def _load(self) -> None:
        try:
            is_here = await self.log.refresh()
            words = t("That is not on this phone. Ask its desk for a code.")
        except StorageError:
            is_here, words = False, t("This device's events cannot be read just now. Try again.")
        if not is_here:
            self.show_page(t("Club against club"), h("p.problem", words))
        elif self.is_open:
            self.log.watch(self.refresh)
            self.listen(window, "knock-synced", lambda _: self.refresh())
            self.refresh()

    def close(self) -> None:
        self._paper.remove()
        self.log.close()
        Screen.close(self)

    def refresh(self) -> None:
        if not self.is_open:
            return
        if self.log.is_gone:
            go_instead("tournament")
        elif self.log.is_arriving or None in [self.log.value(key) for key in self.needs]:
            self.show_page(t("Club against club"), h("p.waiting-for", t("Loading…")), self.status())
        else:
            self.roles = [] if self.log.refusal == "not_let_in" else roles_of(self.log, author())
            self.draw()

    async def save(self, changes: Changes) -> None:
        """Shows a change at once. One that the device has no room for is still sent."""
        try:
            await self.log.save(changes)
        finally:
            self.refresh()

    def status(self) -> Content:
        log = self.log
        if log.refusal == "not_let_in":
            words = t("This phone was removed, or was never let in. Ask for a new code.")
            return h("p.problem", words, role="alert")
        if log.refusal and log.refusal != "not_found":
            return h("p.problem", explain({"error": log.refusal}), role="alert")
        if not window.knockSite.relay:
            return None
        if last_outcome() not in (None, "synced"):
            words = t("No connection. Carry on: this phone keeps it, and sends it later.")
            return h("p.desk-status", words)
        is_sent = log.has_synced and not log.waiting
        return (
            h("p.desk-status.live", t("All sent")) if is_sent else h("p.desk-status", t("Sending…"))
        )

    def passing_on(self) -> Markup:
        is_public = window.knockSite.relay
        projector = f"s/{self.log.value('code')}/projector"
        return h(
            "div.passing-on",
            is_public and h("button", icon("share"), t("Link to follow"), do="public_link"),
            is_public and h("button", icon(_SCREEN), t("Projector"), go=projector),
            h("button", icon("printer"), t("Print"), do="print_all"),
        )

    def housekeeping(self) -> Content:
        is_desk = DESK in self.roles and window.knockSite.relay
        return [
            is_desk and h("button", t("Add another official"), do="show_code", arg=DESK),
            is_desk and h("button", t("Who is in"), do="who_is_in"),
            h("button.danger", t("Delete from this phone"), do="ask_to_forget"),
        ]

    def do_public_link(self, _: str) -> None:
        code = str(self.log.value("code"))
        dialog(
            t("Link to follow"),
            code_to_scan(code),
            h("p", t("Anyone with this link can watch the score, and nobody can change it.")),
            h("button.primary", t("Share the link"), do="share_code", arg=code),
            DESK in self.roles and h("button.quiet", t("End this link"), do="ask_to_end_link"),
        )

    def do_ask_to_end_link(self, _: str) -> None:
        words = t("It stops working for everyone who has it, and you get a new one.")
        confirm(t("End this link"), words, t("End this link"), "end_link")

    async def do_end_link(self, _: str) -> None:
        await self.save({"code": new_code(below)})
        self.do_public_link("")

    async def do_share_code(self, code: str) -> None:
        await share_link(link_to(code))

    async def codes_for(self, roles: list[str]) -> dict[str, str]:
        """The live code of each role. With no answer it says why, and gives none."""
        await sync_now()
        try:
            reply = await call("POST", "squads/codes", {"log": self.log.name, "roles": roles})
        except Problem as problem:
            toast(explain(problem.reply))
            return {}
        note_server_time(reply["now"])
        return reply["codes"] if self.is_open else {}

    async def do_show_code(self, role: str) -> None:
        if codes := await self.codes_for([role]):
            words = t("Scan it with the phone's camera, or type it under Join. No app is needed.")
            dialog(
                self.role_name(role),
                code_to_scan(codes[role]),
                h("p", words),
                role == DESK and h("p.problem", t("Whoever has this code can change everything.")),
                h("button.primary", t("Share the link"), do="share_code", arg=codes[role]),
            )

    async def do_who_is_in(self, _: str) -> None:
        account = (await read_value("sync") or {}).get("account") or {"devices": []}
        mine = [author()] + [device["id"][:16] for device in account["devices"]]
        rows = []
        for who, phone in phones_in(self.log):
            name = t("You") if who in mine else phone["name"] or t("A phone")
            roles = [self.role_name(role) for role in phone["roles"] if role != OWNER]
            may_go = who not in mine and OWNER not in phone["roles"]
            label = t("Remove {name}", name=name)
            remove = may_go and h("button", t("Remove"), label=label, do="ask_to_put_out", arg=who)
            rows.append(
                h("div.versus", h("span", h("b", name), h("small", ", ".join(roles))), remove)
            )
        dialog(t("Who is in"), rows)

    def do_ask_to_put_out(self, who: str) -> None:
        name = dict(phones_in(self.log)).get(who, {"name": ""})["name"] or t("A phone")
        words = t(
            "What they entered stays, and they can add nothing more. The codes given so far stop "
            "letting anyone in. Everyone else who is in stays in."
        )
        confirm(t("Remove {name}?", name=name), words, t("Remove"), "put_out", who)

    async def do_put_out(self, who: str) -> None:
        await self.save({PHONE + who: None})

    def do_ask_to_forget(self, _: str) -> None:
        words = t(
            "It goes from this phone and those linked to it. Others who have it keep it, "
            "and you would need a code from them to come back."
        )
        confirm(t("Delete from this phone"), words, t("Delete"), "forget")

    async def do_forget(self, _: str) -> None:
        self.log.close()
        await forget_log(self.log.name)
        go_instead("tournament")

    async def print_page(self, content: Content) -> None:
        await load_gently("client.desk.paper")
        from client.desk.paper import print_out

        if self.is_open:
            await print_out(content)

    async def do_print_all(self, _: str) -> None:
        await self.print_page(self.on_paper())
