"""Arriving from another address of the same server, with the code of a move."""

from __future__ import annotations

from browser import document, window

from client.home.moving import is_plain_page_of, site_at, take_switches
from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.page import from_json, spawn, toast
from client.platform.settings import setting
from client.platform.storage.database import read_value, write_value
from client.platform.sync.devices import claim_code
from client.ui.markup import h
from client.ui.router import go_instead, rename
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.types import Json


def _note_in(path: list[str]) -> Json | None:
    try:
        note = from_json(window.decodeURIComponent(path[0]))
        texts = {name: str(note.get(name) or "") for name in ("code", "current", "screen")}
        return {**texts, "settings": dict(note["settings"])}
    except Exception:  # a link that was cut short, or made up
        return None


class Moved(Screen):
    def open(self) -> None:
        self._note = _note_in(self.path) or {}
        self._show(t("Bringing your history…"))
        spawn(self._begin())

    def _show(self, words: str, *more: Content) -> None:
        self.show_page(t("Welcome to Knock"), h("p", words, role="status"), more)

    async def _begin(self) -> None:
        """Asks first unless the server's own page sent us: a stranger's code would link to them."""
        site = await site_at()
        if not self._note:
            go_instead("")
        elif is_plain_page_of(site, document.referrer):
            await self.do_claim("")
        else:
            words = t(
                "Go on only if you have just come from Knock on this same device. If someone sent "
                "you this link, going on would give them your history."
            )
            go_on = h("button.primary", t("Bring my history"), do="claim")
            self._show(words, go_on, h("button", t("Cancel"), do="back"))

    async def do_claim(self, _: str) -> None:
        note, language = self._note, setting("language")
        if note["code"]:
            self._show(t("Bringing your history…"))
            try:
                has_all = await claim_code(note["code"])
            except Problem as problem:
                safe = t("Your history is still at the address that you came from.")
                again = h("button.primary", t("Try again"), do="claim")
                self._show(f"{explain(problem.reply)} {safe}", again)
                return
            if note["current"] and not await read_value("current"):
                await write_value("current", note["current"])
            if not has_all:
                toast(t("Linked. Your matches are on their way."))
        take_switches(note["settings"])
        if self.is_open and setting("language") != language:
            rename(note["screen"])
            window.location.reload()
        elif self.is_open:
            go_instead(note["screen"])
