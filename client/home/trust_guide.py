"""Installing from a plain page: trust the server's certificate, then move to its HTTPS address."""

from __future__ import annotations

from browser import document, window

from client.home.moving import can_reach, leave_by, link_to, plain_name, site_at
from client.platform.language import N_, t
from client.platform.net.problems import Problem, explain
from client.platform.page import is_ios, spawn
from client.ui.markup import Markup, h
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.types import Json

_STEPS = {
    "ios": (
        N_("Do this in Safari, and tap Allow."),
        N_("Open Settings, tap Profile Downloaded, then Install."),
        N_("In Settings, open General, About, Certificate Trust Settings, and switch on Knock."),
    ),
    "android": (
        N_("Do this in Chrome. If Android says that it cannot install it, close that message."),
        N_("Open Settings, search for CA certificate, and tap Install anyway."),
        N_("Choose knock-root.crt from your downloads."),
    ),
    "computer": (
        N_("It is saved as knock-root.crt."),
        N_("In your browser's settings, search for certificates."),
        N_("Import the file as an authority that is trusted for websites."),
    ),
}
_UNDO = {
    "ios": N_("To undo it: Settings, General, VPN & Device Management, Knock, Remove Profile."),
    "android": N_("To undo it: Settings, Trusted credentials, User, Knock, Uninstall."),
    "computer": N_("To undo it, delete Knock from the same list of certificates."),
}


def _kind() -> str:
    return (
        "ios" if is_ios() else "android" if "Android" in window.navigator.userAgent else "computer"
    )


class TrustGuide(Screen):
    def open(self) -> None:
        self._site: Json = {}
        self._show(t("Checking…"))
        self.listen(document, "visibilitychange", lambda _: self._check_on_return())
        spawn(self._check(False))

    def _show(self, words: str, *more: Content) -> None:
        self.show_page(t("Install Knock"), h("p", words, role="status"), more)

    def _check_on_return(self) -> None:
        if not document.hidden:
            spawn(self._check(False))

    async def do_check(self, _: str) -> None:
        await self._check(True)

    async def _check(self, was_asked: bool) -> None:
        site = self._site = await site_at() if window.knockSite.relay else {"protocol": 0}
        again = h("button.primary", t("Try again"), do="check")
        if not site:
            self._show(explain({"error": "offline"}), again)
        elif site.get("address", "").startswith("https:"):
            self._offer_move(t("Knock installs from its secure address."), site["address"])
        elif "name" not in site:
            self._show(
                t("You can play here, but installing and offline play need an https:// address.")
            )
        elif await can_reach(site, site["secure"]):
            self._offer_move(t("It worked: this device trusts the certificate."), site["secure"])
        elif await can_reach(site, plain_name(site)):
            self._show_steps(was_asked)
        else:
            words = t(
                "This device cannot find {name}, so it cannot install from here. Some Wi-Fi blocks "
                "such names, as do VPNs and Android before version 12. You can still play.",
                name=site["name"],
            )
            self._show(words, again)

    def _show_steps(self, has_failed: bool) -> None:
        kind = _kind()
        first, *others = _STEPS[kind]
        download = h(
            "a",
            t("Download the certificate"),
            href=self._site["certificate"],
            download=kind != "ios" and "knock-root.crt",  # iOS installs only what it opens
        )
        steps = [h("li", download, ". ", t(first)), [h("li", t(each)) for each in others]]
        self._show(
            t("To install Knock and play offline, first trust the host's certificate."),
            self._meaning(kind),
            h("div.card", h("ol.steps", steps, h("li", t("Come back here.")))),
            h("p.problem", has_failed and t("It is not trusted yet."), role="alert"),
            h("button.primary", t("See if it worked"), do="check"),
        )

    def _meaning(self, kind: str) -> Markup:
        limit = t(
            "It lets the host's computer vouch for {name}, and for no other site. Your device will "
            "warn you all the same, because most such certificates can vouch for any site.",
            name=self._site["name"],
        )
        swap = t(
            "Trust it only if you trust the host. Someone on this Wi-Fi could swap it, so compare "
            "the SHA-256 fingerprint in its details with the one on the host's screen."
        )
        return h("div.stack", [h("p.note", each) for each in (limit, swap, t(_UNDO[kind]))])

    def _offer_move(self, words: str, address: str) -> None:
        carry = h("button.primary", t("Bring my history and install"), do="move", arg=address)
        self._show(words, carry)

    async def do_move(self, address: str) -> None:
        self._show(t("Getting your history ready to come with you…"))
        try:
            link = await link_to(address, "install")
        except Problem as problem:
            self._offer_move(explain(problem.reply), address)
        else:
            if self.is_open:
                leave_by(link)
