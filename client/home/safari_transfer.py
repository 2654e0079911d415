"""Installing on an iPhone, where the installed app shares no storage with Safari.

Safari gets a link code and writes it into the address that the app will start from. The app claims
it on its first start. From then on they are linked devices, so a link that opens in Safari finds
the player's own seat. The code is shown too, in case the address does not survive.
"""

from __future__ import annotations

from browser import document, window

from client.home.install import prompt_to_install
from client.home.moving import chosen_switches, take_switches
from client.platform.language import t
from client.platform.net.http import spaced
from client.platform.net.problems import Problem, explain
from client.platform.page import (
    feature,
    find,
    from_json,
    is_installed,
    is_ios,
    present,
    spawn,
    to_json,
)
from client.platform.settings import change_setting, setting
from client.platform.sync.devices import claim_code, link_code
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from client.ui.screen import Screen, icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content


def _start_from(note: str) -> None:
    """Puts a note in the app's start address. Safari rereads a manifest whose link is replaced."""
    link = document.createElement("link")
    link.rel = "manifest"
    link.href = "manifest.json?carry=" + window.encodeURIComponent(note)
    find("link[rel=manifest]").replaceWith(link)


class Install(Screen):
    def open(self) -> None:
        if not window.isSecureContext:
            window.setTimeout(lambda: go_instead("trust"), 0)
        elif is_installed():
            self._show(t("Knock is installed."))
        elif not is_ios():
            self._offer_prompt()
            self.listen(window, "beforeinstallprompt", lambda _: self._offer_prompt())
        elif not window.knockSite.relay:
            by_file = t(
                "The installed app starts empty. To take your things along, save everything here "
                "and open the file there."
            )
            self._show(by_file, h("button", t("Devices and files"), go="devices"), self._steps())
        else:
            spawn(self.do_prepare(""))

    def _show(self, words: str, *more: Content) -> None:
        self.show_page(t("Install Knock"), h("p", words, role="status"), more)

    def _offer_prompt(self) -> None:
        if feature(window, "knockInstallPrompt") is None:
            self._show(t("Open your browser's menu, and choose Install or Add to Home Screen."))
        else:
            install = h("button.primary", t("Install Knock"), do="install")
            self._show(t("Once installed, Knock plays with no connection."), install)

    def do_install(self, _: str) -> None:
        prompt_to_install()
        go_instead("")

    def _steps(self) -> Markup:
        return h(
            "ol.steps",
            h("li", t("Tap Share in Safari's bar."), " ", icon("share")),
            h("li", t("Choose Add to Home Screen.")),
            h("li", t("Open Knock from your home screen.")),
        )

    async def do_prepare(self, _: str) -> None:
        self._show(t("Getting your history ready to come with you…"))
        try:
            code, seconds = await link_code()
        except Problem as problem:
            why = t("Your history can come with you only while there is a connection.")
            self._show(
                f"{explain(problem.reply)} {why}", h("button.primary", t("Try again"), do="prepare")
            )
            return
        _start_from(to_json({"code": code, "settings": chosen_switches()}))
        window.setTimeout(self._renew, 500 * seconds)
        spare = t("If it opens empty, tap Bring your history from Safari, and type this code.")
        self._show(
            t("Your matches, tables and clubs will come with you into the app."),
            h("div.card", self._steps()),
            h("div.card", h("p.note", spare), h("b.code", spaced(code))),
        )

    def _renew(self) -> None:
        """Fetches a new code, so that the one on screen always has some minutes left."""
        if self.is_open:
            spawn(self.do_prepare(""))


class Arrive(Screen):
    """The installed app's first start."""

    def open(self) -> None:
        spawn(self.do_claim(""))

    def _show(self, words: str, *more: Content) -> None:
        self.show_page(t("Welcome to Knock"), h("p", words, role="status"), more)

    async def do_claim(self, _: str) -> None:
        note = present(window.URLSearchParams.new(window.location.search).get("carry"))
        if not note or setting("arrived") or not is_installed():  # a tab may have been sent a link
            self._ask_for_a_code()
            return
        self._show(t("Bringing your history from Safari…"))
        try:
            carried = from_json(note)
            has_all = await claim_code(carried["code"])
        except Problem as problem:
            if problem.code == "no_such_code":
                change_setting("arrived", "empty")
                self._ask_for_a_code()
            else:
                self._show(
                    explain(problem.reply), h("button.primary", t("Try again"), do="claim"), _home()
                )
            return
        take_switches(carried["settings"])
        change_setting("arrived", "linked")
        done = t("Your history has come across from Safari.")
        linked = t(
            "Links that you scan open in Safari, which stays linked, so your seats are there too."
        )
        self._show(
            done if has_all else t("Linked. Your matches are on their way."),
            h("p", linked),
            _home(True),
        )

    def _ask_for_a_code(self) -> None:
        words = t(
            "On an iPhone, this app and Safari keep their matches apart. If you played in Safari, "
            "open Knock there, tap Install Knock, and type its code here."
        )
        never = h("button", t("I have not played in Safari"), do="start_afresh")
        self._show(words, h("button.primary", t("Type the code"), go="devices"), never)

    def do_start_afresh(self, _: str) -> None:
        change_setting("arrived", "afresh")
        go_instead("")


def _home(is_next: bool = False) -> Markup:
    return h("button.primary" if is_next else "button", t("Go to the home screen"), do="back")
