"""The organiser's desk."""

from __future__ import annotations

from browser import document, window

from client.desk.boards import round_names
from client.desk.keeping import change_desk, load_desk, unsaved
from client.desk.live import Live
from client.desk.more import MoreTab, StandingsTab
from client.desk.players import PlayersTab
from client.desk.rounds import RoundsTab
from client.platform.language import N_, t
from client.platform.net.problems import explain, explain_rule
from client.platform.page import spawn, toast
from client.ui.markup import h
from client.ui.screen import Screen
from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from client.desk.tab import Tab
    from engine.types import Json

_TABS = {
    "players": N_("Players"),
    "rounds": N_("Tables"),
    "standings": N_("Standings"),
    "more": N_("More"),
}


class Desk(Screen):
    def open(self) -> None:
        self._tabs: dict[str, Tab] = {
            "players": PlayersTab(self),
            "rounds": RoundsTab(self),
            "standings": StandingsTab(self),
            "more": MoreTab(self),
        }
        self.live = Live(lambda: self.desk, self.change)
        self._paper = document.createElement("div")
        self._paper.className = "printout"
        document.body.appendChild(self._paper)
        self.show_page(t("Tournament"))
        spawn(self._load())

    def close(self) -> None:
        self._paper.remove()
        Screen.close(self)
        spawn(self.live.flush())

    async def _load(self) -> None:
        desk = await load_desk(self.path[0] if self.path else "")
        if desk is None:
            self.show_page(t("Tournament"), h("p.problem", t("That event is not on this device.")))
        elif self.is_open:
            self.desk = desk
            self.tab = "rounds" if desk["event"]["rounds"] else "players"
            self.draw()
            self.every(15_000, self.draw)
            if window.knockSite.relay:
                self.every(2000, lambda: spawn(self._go_live()))
                await self._go_live()

    async def _go_live(self) -> None:
        before = (self.live.state, self.live.scores)
        await self.live.exchange()
        if before != (self.live.state, self.live.scores):
            self.draw()

    async def change(self, change: Callable[[Json], Any]) -> None:
        try:
            self.desk = await change_desk(self.desk, change)
        except RuleError as error:
            toast(explain_rule(error))
            self.region.forget()  # a switch that was refused goes back
        self.draw()
        if not self.is_open:
            spawn(self.live.flush())

    def draw(self) -> None:
        title = self.desk["event"]["title"] or t("Tournament")
        if self.live.state == "moved":
            export = h("button", t("Export the event"), do="export_event")
            moved = h("p.problem", explain({"error": "not_organiser"}), role="alert")
            back = h("button", t("Bring the desk back here"), do="take_back")
            self.show_page(title, moved, back, export)
            return
        tabs = [
            h("button", t(name), do="tab", arg=tab, aria_current=tab == self.tab and "page")
            for tab, name in _TABS.items()
        ]
        is_live = self.live.state == "live"
        self.show_page(
            title,
            h("nav.tabs", tabs, label=t("Desk")),
            h(
                "p.note.needs-relay",
                t("Live: the room can follow.")
                if is_live
                else t("Offline: the desk works, but the room cannot follow."),
            ),
            self.desk["id"] in unsaved
            and h(
                "p.problem",
                t("This device cannot save. Export the event before you close the app."),
            ),
            self._disputes(),
            h("div.content." + self.tab, self._tabs[self.tab].content()),
            kind=".desk",
        )

    def _disputes(self) -> list[Any]:
        """On every tab, since a late result may be for a round that nobody is looking at."""
        event = self.desk["event"]
        return [
            h(
                "button.danger",
                t("{round}, table {n}: a result to settle", round=name, n=match["table"]),
                do="show_round",
                arg=str(index),
            )
            for index, name in enumerate(round_names(event))
            for match in event["rounds"][index]
            if match.get("disputed")
        ]

    async def do_take_back(self, _: str) -> None:
        self.desk = {**self.desk, "is_imported": True}
        self.live.state = "offline"
        await self._go_live()

    def handler(self, name: str) -> Any:
        owners = [owner for owner in (self, *self._tabs.values()) if hasattr(owner, "do_" + name)]
        return getattr(owners[0], "do_" + name) if owners else None

    def changed(self, name: str, value: Any) -> None:
        for tab in self._tabs.values():
            tab.changed(name, value)

    def do_tab(self, tab: str) -> None:
        self.tab = tab
        self.draw()
