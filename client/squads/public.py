"""What a code opens: a club match or a league for anyone to follow, or a role in one."""

from __future__ import annotations

from browser import window

from client.desk.feed import Feed, note_server_time
from client.desk.projector import fit_projector
from client.platform.language import t
from client.platform.net.http import call, full_address, spaced
from client.platform.net.problems import Problem, explain
from client.platform.page import spawn
from client.platform.settings import setting
from client.platform.storage.database import StorageError
from client.platform.storage.logs import open_log
from client.squads.boards import scoreboard, shares, table_cards, versus
from client.squads.cards import address_of
from client.ui.markup import h
from client.ui.qr import qr_code
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.codes import CODE_LENGTH, tidy_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.squads.types import Board, LeagueView


class PublicPage(Screen):
    """`s/CODE`, or `s/CODE/projector`."""

    def open(self) -> None:
        self._code = tidy_code(self.path[0] if self.path else "") or "NONE"
        self._feed, self._is_projector = Feed("squads"), self.path[1:] == ["projector"]
        self.show_page(t("Club against club"))
        self.listen(window, "resize", lambda _: fit_projector())
        subject, gap = ("projector", 300) if self._is_projector else ("room", 2000)
        self.follow(f"{subject}/{self._code}", self._refresh, gap)

    async def _refresh(self) -> bool:
        if await self._feed.refresh(self._code):
            self._draw()
        return self._feed.is_answered

    def _draw(self) -> None:
        view: Board | LeagueView | None = self._feed.event  # type: ignore[assignment]
        failure = self._feed.problem
        problem = h("p.problem", failure and explain(failure.reply), role="status")
        if view is None:
            self.show_page(t("Club against club"), problem)
            return
        if view["kind"] == "league":
            title, columns = view["about"]["name"], self._league(view)
        else:
            title, columns = (
                versus(view["squads"]),
                [[scoreboard(view), table_cards(view)], [shares(view)]],
            )
        if self._is_projector:
            link = full_address("#/s/" + self._code)
            words = h("div", h("h2", t("Scan to follow")), h("b.code", spaced(self._code)))
            columns[1].append(
                h("div.room-code", qr_code(link, t("QR code")), words, data_awake=True)
            )
        boards = h("div.boards", [h("section.stack", column) for column in columns])
        self.show_page(title, problem, boards, kind=".projector" if self._is_projector else ".room")
        fit_projector()

    def _league(self, view: LeagueView) -> list[list[Content]]:
        from client.squads.fixtures import (
            current_round,
            fixture_card,
            league_table,
            results_grid,
            rounds,
        )

        if not self._is_projector:
            every = rounds(view, fixture_card)
            return [[league_table(view)], [every, results_grid(view)]]
        number = current_round(view)
        cards = [fixture_card(view, e) for e in view["fixtures"] if e["round"] == number]
        return [[league_table(view)], [h("h2", t("Round {n}", n=number)), cards]]


class TakingRole(Screen):
    """`s/CODE`, with the longer code of a table, a captain or an official."""

    def open(self) -> None:
        spawn(self.do_take_role(""))

    async def do_take_role(self, _: str) -> None:
        self.show_page(t("Club against club"), h("p.waiting-for", t("Loading…")))
        try:
            code = tidy_code(self.path[0])
            reply = await call("POST", "squads/" + code, {"name": setting("name") or ""})
            note_server_time(reply["now"])
            await open_log(reply["log"], create=True)
        except Problem as problem:
            self._explain(explain(problem.reply))
        except StorageError:
            self._explain(t("This device cannot save matches."))
        else:
            if self.is_open:
                go_instead(address_of(reply["log"], [reply["role"]]))

    def _explain(self, words: str) -> None:
        self.show_page(
            t("Club against club"),
            h("p.problem", words, role="alert"),
            h("button.primary", t("Try again"), do="take_role"),
            h("button", t("Those on this phone"), go="tournament"),
        )


def screen_for(path: list[str]) -> Screen:
    is_role = bool(path) and len(tidy_code(path[0])) > CODE_LENGTH
    return TakingRole(path) if is_role else PublicPage(path)
