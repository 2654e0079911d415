"""The list of matches."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.history.labels import RESULTS, match_label
from client.platform.language import t
from client.platform.page import announce, spawn
from client.platform.storage.database import StorageError
from client.platform.storage.matches import ANY, shelf
from client.platform.storage.shelves import newest_on, partner_names
from client.ui.controls import dropdown
from client.ui.markup import h
from client.ui.screen import Screen
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PAGE = 20
_filters = {"game": ANY, "partner": ANY, "result": ANY}
"""Kept here, so that they are still set on coming back from a match."""


class History(Screen):
    def open(self) -> None:
        self._pages: list[str | None] = [None]
        self._older: str | None = None
        self.show_page(t("History"))
        self.listen(window, "knock-synced", lambda _: spawn(self._draw()))
        spawn(self._draw())
        announce("played")

    def changed(self, name: str, value: Any) -> None:
        _filters[name] = value
        self._pages = [None]
        spawn(self._draw())

    async def do_turn(self, way: str) -> None:
        self._pages = [*self._pages, self._older] if way == "older" else self._pages[:-1]
        await self._draw()
        window.scrollTo(0, 0)

    async def _draw(self) -> None:
        wanted = shelf(_filters["game"], _filters["partner"], _filters["result"])
        try:
            found = await newest_on(wanted, self._pages[-1], _PAGE + 1)
            partners = await partner_names()
        except StorageError:
            self.show_page(t("History"), h("p.problem", t("This device cannot save matches.")))
            return
        self._older = found[_PAGE - 1][0] if len(found) > _PAGE else None
        rows = [
            h("button.match", match_label(entry), go="match/" + entry["id"])
            for _, entry in found[:_PAGE]
        ]
        choices = [
            ("game", t("Game"), [(game, game_name(game)) for game in GAMES]),
            ("partner", t("Partner"), [(name, name) for name in partners]),
            (
                "result",
                t("Result"),
                [(name, t(RESULTS[name])) for name in ("won", "lost", "unfinished")],
            ),
        ]
        self.show_page(
            t("History"),
            h(
                "div.row",
                h("button", t("Statistics"), go="statistics"),
                h("button", t("Devices and files"), go="devices"),
            ),
            h(
                "div.row",
                [
                    dropdown(label, name, [(ANY, t("All")), *each], _filters[name])
                    for name, label, each in choices
                ],
            ),
            h("div.stack", rows) if rows else h("p.note", t("No matches here yet.")),
            h(
                "div.row",
                len(self._pages) > 1 and h("button", t("Newer"), do="turn", arg="newer"),
                self._older and h("button", t("Older"), do="turn", arg="older"),
            ),
        )
