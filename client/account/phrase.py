"""The recovery phrase, as a card to save or print."""

from __future__ import annotations

from browser import window

from client.account.requests import Requests
from client.platform.dates import date_in_words
from client.platform.language import t
from client.platform.net.http import full_address
from client.platform.page import now, spawn
from client.platform.settings import keep_aside
from client.platform.storage.database import StorageError, read_value
from client.platform.sync.devices import recovery_phrase
from client.platform.transfer import download
from client.ui.cards import KEY_ICON
from client.ui.controls import confirm, dialog
from client.ui.markup import Markup, h
from client.ui.screen import Part, Screen, icon
from engine.sync.token_sets import unite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from engine.sync.types import Account


def _lasting_address() -> str:
    """Where a new phone finds Knock. A QR code's numeric address changes, and a name does not."""
    if window.location.hostname in ("localhost", "127.0.0.1"):
        return full_address("./")
    return window.URL.new("./", window.location.href).href


class PhraseMaker(Part):
    """Says how the account's phrase stands, and makes a new one. `draw` redraws its screen."""

    def __init__(self, screen: Screen, draw: Callable[[], Awaitable[None]]) -> None:
        self._requests, self._draw = Requests(screen), draw
        self.live: list[str] = []
        self._has_ended = False
        self._lines: list[str] = []

    def follow(self, account: Account) -> None:
        phrases = unite(account.get("phrases"), None)
        self.live, self._has_ended = phrases["live"], bool(phrases["ended"])

    def standing(self) -> str:
        if self.live:
            return t("You have a recovery phrase. It brings your history to a new phone.")
        if self._has_ended:
            return t(
                "Your recovery phrase stopped working when a device was removed. Make a new one."
            )
        return t("If you lose every device, a recovery phrase brings your history back.")

    def button(self, kind: str = "") -> Markup:
        words = t("Make a recovery phrase")
        return h("button.with-icon" + kind, icon(KEY_ICON), words, do="show_phrase")

    async def do_show_phrase(self, confirmed: str) -> None:
        if self.live and not confirmed:
            detail = t("Every earlier one will stop working.")
            confirm(t("Make a new phrase?"), detail, t("Make a new one"), "show_phrase", "yes")
        elif await self._requests.make(self._show_card):
            await self._draw()

    async def _show_card(self) -> None:
        phrase = await recovery_phrase()
        title = t("Knock recovery card")
        how = t(
            "On a new phone, open {address}, tap Played before?, and type these words.",
            address=_lasting_address(),
        )
        warning = t("Keep it to yourself: whoever has these words can act as you.")
        made = date_in_words(now())
        self._lines = [title, phrase, how, warning, made]
        dialog(
            t("Recovery phrase"),
            h(
                "div.card.recovery-card",
                h("h3", title),
                h("b.code.phrase", phrase),
                h("p", how),
                h("p.note", warning),
                h("p.note", made),
            ),
            h("p.note", t("Save it somewhere other than this phone. It is shown only now.")),
            h(
                "div.row",
                h("button", t("Print"), do="print_card", data_stay=True),
                h("button.primary", t("Save the card"), do="save_card", data_stay=True),
            ),
        )

    def do_save_card(self, _: str) -> None:
        download("knock-recovery-card.txt", "text/plain", ["\n\n".join(self._lines) + "\n"])

    def do_print_card(self, _: str) -> None:
        window.print()


class Phrase(Screen):
    """Where an offer of a recovery phrase leads."""

    def open(self) -> None:
        keep_aside("phrase-offer-ends", 0)
        self._maker = PhraseMaker(self, self._draw)
        self.parts = [self._maker]
        spawn(self._draw())

    async def _draw(self) -> None:
        try:
            self._maker.follow((await read_value("sync") or {}).get("account", {}))
        except StorageError:  # the server can still make one
            pass
        is_made = bool(self._maker.live)
        about = t(
            "Knock has no passwords. The phrase is eight words on a card, and with them a new "
            "phone gets your matches, events and clubs."
        )
        self.show_page(
            t("Recovery phrase"),
            h("section.card", h("h2", self._maker.standing()), h("p.note", about)),
            not is_made and self._maker.button(".primary"),
            h("button", t("Done") if is_made else t("Not now"), do="back"),
            h("p.note", t("You can always make one under Me, History, Devices and files.")),
        )
