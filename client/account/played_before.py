"""Every way back to a history, for a device that starts empty."""

from __future__ import annotations

from browser import window

from client.account.requests import Requests, code_field
from client.history.files import Files
from client.platform.language import t
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields


class PlayedBefore(Screen):
    def open(self) -> None:
        self._requests, self._files = Requests(self), Files(self._draw)
        self.parts = [self._files]
        self._draw()

    def _draw(self) -> None:
        by_file = t("On the old phone or address: Me, History, Devices and files, Save everything.")
        from_file = _way(t("I have a saved file"), by_file, self._files.opener())
        ways = [from_file]
        if window.knockSite.relay:
            by_link = t(
                "There, tap Me, History, Devices and files, Link another device. Scan its QR code, "
                "or type its code here."
            )
            by_host = t(
                "The host restores a backup on the host's page, and lets you take over there."
            )
            ways = [
                _way(t("I still have the other phone or browser"), by_link, _form("code")),
                _way(t("I have a recovery phrase"), "", _form("phrase")),
                from_file,
                _way(t("I ran a club or an event, and have none of these"), by_host, None),
            ]
        why = t("Each browser, and each address, keeps a history of its own. Bring yours here.")
        self.show_page(t("Played before?"), h("p", why), ways)

    async def do_come_back(self, fields: Fields) -> None:
        name = "code" if "code" in fields else "phrase"
        if await self._requests.claim(fields[name], name) and self.is_open:
            go_instead("history")


def _way(title: str, how: str, control: Content) -> Markup:
    return h("section.card", h("h2", title), bool(how) and h("p.note", how), control)


def _form(name: str) -> Markup:
    label, verb = (
        (t("Link code"), t("Link")) if name == "code" else (t("Recovery phrase"), t("Recover"))
    )
    return h("form.row", code_field(label, name), h("button", verb), do="come_back")
