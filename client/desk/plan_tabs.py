"""The first question of Plan a night, which stays above each kind's own questions."""

from __future__ import annotations

from client.platform.language import N_, t
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from client.ui.screen import Part

_KINDS = {"event": N_("One night"), "squads/match": N_("Club match"), "squads/league": N_("League")}


class PlanTabs(Part):
    def __init__(self, address: str, club_id: str = "") -> None:
        self._address, self.club_id = address, club_id

    def content(self) -> Markup:
        tabs = [
            h("button", t(name), do="plan", arg=kind, aria_current=kind == self._address and "page")
            for kind, name in _KINDS.items()
        ]
        return h("nav.tabs", tabs, label=t("What to plan"))

    def do_plan(self, address: str) -> None:
        if address != self._address:
            go_instead(f"{address}/{self.club_id}".rstrip("/"))
