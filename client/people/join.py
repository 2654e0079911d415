"""Join: one box for any code or link."""

from __future__ import annotations

from browser import window

from client.platform.language import N_, t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import find, from_js
from client.ui.controls import dialog, field_error, text_field
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.people.links import address_in, code_in_link, code_in_text, link_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Fields

_LONGEST_CODE = 24
_KINDS = {
    "table": ("t/", N_("A table")),
    "event": ("e/", N_("An event")),
    "desk": ("tournament/open/", N_("An event")),
    "squads": ("s/", N_("A club match or a league")),
    "club": ("clubs/join/", N_("A club")),
    "device": ("devices/", N_("Another device")),
    "takeover": ("take-over/", N_("Take over")),
}


class Join(Screen):
    def open(self) -> None:
        typed = {"required": True, "autocapitalize": "characters", "spellcheck": "false"}
        self.show_page(
            t("Join"),
            h(
                "form",
                text_field(t("Code or link"), "code", **typed),
                h("p.note", t("For a table, a club or an event. You can paste the whole message.")),
                h("button.primary", t("Join")),
                do="join",
            ),
        )
        window.setTimeout(lambda: self.is_open and find("[name=code]").focus(), 0)

    async def do_join(self, fields: Fields) -> None:
        link = link_in(fields["code"])
        address = address_in(link)
        code = code_in_link(link) if link else code_in_text(fields["code"])
        if code and len(code) <= _LONGEST_CODE:
            await self._look_up(code, link)
        elif address and address.split("/")[0] in from_js(window.knockSite.screens):
            go_instead(address)
        elif link:
            field_error("code", t("That is not one of Knock's links."))
        else:
            field_error("code", t("Type just the code, or paste a link."))

    async def _look_up(self, code: str, link: str) -> None:
        try:
            kinds = (await call("GET", "codes/" + code))["kinds"]
        except Problem as problem:
            host = link.partition("://")[2].partition("/")[0].lower()
            words = explain(problem.reply)
            if problem.code == "no_such_code" and host not in ("", window.location.host):
                words = t("That link is for Knock at {host}. Open it in your browser.", host=host)
            field_error("code", words)
            return
        if self.is_open and link:
            address = address_in(link)
            go_instead("clubs/join/" + code if address.startswith("c/") else address)
        elif self.is_open and len(kinds) == 1:
            go_instead(_KINDS[kinds[0]][0] + code)
        elif self.is_open:
            ways = [h("button", t(_KINDS[kind][1]), go=_KINDS[kind][0] + code) for kind in kinds]
            dialog(t("What is this code for?"), ways)
