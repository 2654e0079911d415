"""The organiser's desk."""

from __future__ import annotations

from browser import document, window

from client.desk.alerts import Alerts
from client.desk.boards import event_title, until_clocks_change
from client.desk.feed import Feed
from client.desk.home_cards import forget_night
from client.desk.more import MoreTab, StandingsTab
from client.desk.officials import Officials
from client.desk.players import PlayersTab
from client.desk.rounds import RoundsTab
from client.desk.storage import open_desk
from client.desk.teams import TeamEditor
from client.platform.language import N_, t
from client.platform.net.problems import explain, explain_rule
from client.platform.page import attribute, spawn, toast
from client.platform.storage.database import StorageError
from client.ui.markup import Markup, h
from client.ui.screen import Screen
from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.desk.storage import OpenDesk
    from client.desk.tab import Tab
    from client.platform.types import BrowserObject
    from engine.tournament.types import Event

_TABS = {
    "players": N_("Players"),
    "rounds": N_("Tables"),
    "standings": N_("Standings"),
    "more": N_("More"),
}


class Desk(Screen):
    desk: OpenDesk

    def open(self) -> None:
        self._players, self._alerts = PlayersTab(self), Alerts(self)
        self._tabs: dict[str, Tab] = {
            "players": self._players,
            "rounds": RoundsTab(self),
            "standings": StandingsTab(self),
            "more": MoreTab(self),
        }
        tabs = [*self._tabs.values(), TeamEditor(self), Officials(self), self._alerts]
        self.parts = [part for tab in tabs for part in (tab, *tab.parts)]
        self.feed, self.tab, self._is_loaded = Feed(), "", False
        self._paper = document.createElement("div")
        self._paper.className = "printout"
        document.body.appendChild(self._paper)
        self.show_page(t("Tournament"))
        spawn(self.do_load(""))

    def close(self) -> None:
        self._paper.remove()
        if self._is_loaded:
            self.desk.log.close()
        Screen.close(self)

    async def do_load(self, _: str) -> None:
        try:
            desk = await open_desk(self.path[0] if self.path else "")
        except StorageError:
            problem = h("p.problem", t("This device's events cannot be read just now. Try again."))
            self.show_page(t("Tournament"), problem, h("button.primary", t("Try again"), do="load"))
            return
        if desk is None:
            self.show_page(t("Tournament"), h("p.problem", t("That event is not on this device.")))
        elif self.is_open and not self._is_loaded:
            self.desk, self._is_loaded = desk, True
            desk.log.watch(self._heard)
            desk.tell_others()
            self.draw()
            self.listen(document, "input", self._typing)

    def _heard(self) -> None:
        """Shows what has come from another official, another tab, or the server."""
        if self.desk.log.is_gone:
            forget_night(self.desk.address)
        elif self.desk.event["revision"] != len(self.desk.log):
            self.desk.reread()
            self.desk.tell_others()
        self.draw()

    async def _look_at_the_room(self) -> bool:
        is_new = await self.feed.refresh(self._code)
        if await self._alerts.collect_requests() or is_new:
            self.draw()
        return self.feed.is_answered

    def _typing(self, event: BrowserObject) -> None:
        if attribute(event.target, "name") == "player":
            self._players.typing(event.target.value)

    async def change(self, change: Callable[[Event], object]) -> bool:
        try:
            await self.desk.change(change)
        except RuleError as error:
            toast(explain_rule(error))
            self.region.forget()  # a switch that was refused goes back
            return False
        finally:
            self.draw()
        return True

    def has_unsettled_results(self) -> bool:
        keys = [clash["key"] for clash in self._alerts.clashes()]
        return any([key.startswith(("result/", "round/", "teams")) for key in keys])

    def _status(self) -> Markup:
        log, kind = self.desk.log, ""
        if log.refusal or log.is_apart:
            words = explain({"error": log.refusal or "apart"})
        elif self.feed.problem:
            words = t("Offline: the desk works, but the room cannot follow.")
        elif log.waiting or self.feed.event is None:
            words = t("Saved here, and not yet sent to the room.")
        else:
            words, kind = t("Live: the room can follow."), ".live"
        return h("p.desk-status.needs-relay" + kind, words)

    def draw(self) -> None:
        event = self.desk.event
        if window.knockSite.relay and "code" in event:
            self._code = event["code"]
            self.follow("desk/" + self._code, self._look_at_the_room, 1000)
        if self.desk.log.is_gone:
            words = t("You were removed from this desk, or it was deleted on a linked device.")
            self.show_page(t("Tournament"), h("p.problem", words))
            return
        if self.desk.log.value("about/game") is None and not self.desk.log.has_synced:
            self.show_page(event_title(event), h("p.note", t("Fetching the event…"), role="status"))
            return
        if event.get("deleted"):
            self.show_page(
                event_title(event),
                h("p.problem", t("Deleted by another official")),
                h("button.primary", t("Bring the event back"), do="undelete"),
                h("button", t("Export the event"), do="export_event"),
                h("button.danger", t("Delete"), do="delete"),
            )
            return
        self.tab = self.tab or ("rounds" if event["rounds"] else "players")
        tabs = [
            h("button", t(name), do="tab", arg=tab, aria_current=tab == self.tab and "page")
            for tab, name in _TABS.items()
        ]
        self.show_page(
            event_title(event),
            h("nav.tabs", tabs, label=t("Desk")),
            self._status(),
            h("div.alerts", self._alerts.content()),
            h("div.content." + self.tab, self._tabs[self.tab].content(), data_arg=self.tab),
            kind=".desk",
        )
        self.later(until_clocks_change(), self.draw)

    async def do_undelete(self, _: str) -> None:
        await self.change(lambda event: event.update({"deleted": False}))

    def do_tab(self, tab: str) -> None:
        self.tab = tab
        self.draw()
