"""The list of matches."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.history.labels import PHONE, RESULTS, match_label
from client.history.status import SyncStatus
from client.platform.language import t
from client.platform.page import spawn
from client.platform.storage.database import StorageError
from client.platform.storage.history_index import newest_on, partner_names
from client.platform.storage.logs import log_names
from client.platform.storage.matches import ANY, facets, shelf
from client.platform.sync.schedule import last_outcome
from client.ui.controls import dropdown
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from client.ui.recovery import played_before
from client.ui.screen import Screen, icon
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import FieldValue

_PAGE = 20
_LEADS_TO = ("#/match/", "#/devices")


class _Place:
    """Where the reader is in the list. It lasts while they look at a match, for Back."""

    def __init__(self) -> None:
        self.filters = {"game": ANY, "partner": ANY, "result": ANY}
        self.pages: list[str | None] = [None]
        self.scrolled = 0


_left_at: list[_Place] = []


class History(Screen):
    def open(self) -> None:
        self._place = _left_at.pop() if _left_at else _Place()
        self._older: str | None = None
        self._drawing = 0
        self.show_page(t("History"))
        self._status = SyncStatus(self, self.draw)
        self.parts = [self._status]
        self._status.follow()

    def close(self) -> None:
        Screen.close(self)
        if window.location.hash.startswith(_LEADS_TO):
            self._place.scrolled = window.scrollY
            _left_at.append(self._place)

    def changed(self, name: str, value: FieldValue) -> None:
        self._place.filters[name] = value
        self._place.pages = [None]
        spawn(self.draw())

    async def do_show_all(self, _: str) -> None:
        self._place = _Place()
        await self.draw()

    async def do_turn(self, way: str) -> None:
        place = self._place
        if way == "newer":
            place.pages = place.pages[:-1] or [None]
        elif self._older not in place.pages:
            place.pages.append(self._older)
        await self.draw()
        window.scrollTo(0, 0)

    async def draw(self) -> None:
        place, filters = self._place, self._place.filters
        self._drawing = drawing = self._drawing + 1
        try:
            partners = await partner_names()
            if filters["partner"] not in partners:  # their last match has been deleted
                filters["partner"] = ANY
            wanted = shelf(filters["game"], filters["partner"], filters["result"])
            if place.pages[-1] and not place.pages[-1].startswith(wanted):
                place.pages = [None]
            while not (found := await newest_on(wanted, place.pages[-1], _PAGE + 1)):
                if len(place.pages) == 1:
                    break
                place.pages.pop()
            has_squads = bool(await log_names("squads") or await log_names("league"))
            sync_line = await self._status.markup()
        except StorageError:
            self._status.show_unreadable(t("History"))
            return
        if drawing != self._drawing or not self.is_open:
            return
        self._older = found[_PAGE - 1][0] if len(found) > _PAGE else None
        rows = [
            h("button.match.is-" + facets(entry)[2], match_label(entry), go="match/" + entry["id"])
            for _, entry in found[:_PAGE]
        ]
        is_filtered = wanted != shelf(ANY, ANY, ANY)
        self.show_page(
            t("History"),
            h("button.with-icon", icon(PHONE), t("Devices and files"), go="devices"),
            has_squads
            and h("button.with-icon", icon("cup"), t("Club against club"), go="tournament"),
            h("div", (bool(rows) or is_filtered or last_outcome() != "synced") and sync_line),
            (bool(rows) or is_filtered) and self._filter_fields(partners),
            h("div.stack", rows) if rows else _nothing(is_filtered),
            h(
                "div.row",
                len(place.pages) > 1 and h("button", t("Newer"), do="turn", arg="newer"),
                self._older and h("button", t("Older"), do="turn", arg="older"),
            ),
        )
        if place.scrolled:
            window.scrollTo(0, place.scrolled)
            place.scrolled = 0

    def _filter_fields(self, partners: list[str]) -> Markup:
        results = [(name, t(RESULTS[name])) for name in ("won", "lost", "unfinished")]
        choices = [
            ("game", t("Game"), [(game, game_name(game)) for game in GAMES]),
            ("partner", t("Partner"), [(name, name) for name in partners]),
            ("result", t("Result"), results),
        ]
        fields = [
            dropdown(label, name, [(ANY, t("All")), *each], self._place.filters[name])
            for name, label, each in choices
        ]
        return h("div.row.filters", fields)


def _nothing(is_filtered: bool) -> Markup:
    if is_filtered:
        return h(
            "div.no-matches",
            h("p", t("No match fits those filters.")),
            h("button", t("Show all matches"), do="show_all"),
        )
    return h(
        "div.no-matches",
        h("div", [tile_picture(name) for name in ("6-0", "0-0")], aria_hidden="true"),
        h("h2", t("No matches here yet.")),
        h("p.note", t("Every match that you play or score is kept here, to replay and to share.")),
        h("button.primary", t("Play a match"), go="play"),
        played_before(),
    )
