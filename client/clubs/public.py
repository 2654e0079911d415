"""`clubs/public/ID`: the next night and the table, for anyone, if the club allows it."""

from __future__ import annotations

from browser import window

from client.clubs.parts import night_heading, season_champions, season_table
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import spawn
from client.ui.markup import h
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.types import PublicPage


class PublicClub(Screen):
    def open(self) -> None:
        self.show_page(t("Club"), h("p.note", t("Looking for the club…")))
        spawn(self._load())

    async def _load(self) -> None:
        club_id = window.encodeURIComponent(self.path[1].partition("?")[0])
        try:
            page: PublicPage = await call("GET", f"clubs/{club_id}/public")  # type: ignore[assignment]
        except Problem as problem:
            self.show_page(t("Club"), h("p.problem", explain(problem.reply)))
            return
        night, closed = page["next"] and night_heading(page["next"]), page["closed"]
        title, honours = t("Season {n}", n=page["season"]), None
        if closed:
            name = closed["name"] or t("Season {n}", n=closed["number"])
            title = name if closed["number"] == page["season"] else title
            honours = season_champions(name, closed["champions"])
        self.show_page(
            page["name"],
            h(
                "section.card",
                h("h2", t("Next night")),
                night or h("p.note", t("None is planned yet.")),
            ),
            honours,
            page["table"] and h("section.card", h("h2", title), season_table(page["table"])),
            kind=".club",
        )
