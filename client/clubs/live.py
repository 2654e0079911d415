"""The parts of a club's first page that come from the server: its tables and the daily board."""

from __future__ import annotations

from client.clubs.parts import link_row, place_cell, shown, signed
from client.clubs.storage import ask_server, last_answer, today
from client.platform.language import t
from client.ui.cards import way_to
from client.ui.markup import Markup, h
from client.ui.screen import icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.ui.types import Content
    from engine.clubs.types import DailyLine, MemberId
    from engine.online.types import TableLine

_BOARD_LINES = 10


def board_table(lines: list[DailyLine], me: MemberId) -> Markup:
    rows, place = [], 0
    for index, line in enumerate(lines):
        above = lines[index - 1]
        if not index or (above["won"], above["pips"]) != (line["won"], line["pips"]):
            place = index + 1
        if index < _BOARD_LINES or line["member"] == me:
            cells = [h("td", h("b", line["won"])), h("td", signed(line["pips"]))]
            name = h("th", shown(line["name"]), scope="row")
            rows.append(
                h("tr.mine" if line["member"] == me else "tr", place_cell(place), name, cells)
            )
    heads = [h("th", title, scope="col") for title in ("#", t("Player"), t("Hands"), t("Pips"))]
    return h("table.club-table", h("thead", h("tr", heads)), h("tbody", rows))


class Live:
    def __init__(self, club_id: str, redraw: Callable[[], None]) -> None:
        self._club_id, self._redraw = club_id, redraw
        self._tables: list[TableLine] = []
        self._board: list[DailyLine] = []

    async def fetch_tables(self) -> bool:
        tables = await ask_server(self._club_id, "tables")
        self._tables = tables["tables"] if tables else []
        self._redraw()
        return True  # one that fails can wait for the next poll

    async def fetch_board(self) -> bool:
        question = "daily/" + today()
        board = await ask_server(self._club_id, question) or await last_answer(
            self._club_id, question
        )
        self._board = board["board"] if board else []
        self._redraw()
        return True

    def open_tables(self) -> Content:
        return [_table_row(table) for table in self._tables[:6]]

    def start_table(self) -> Markup:
        detail = t("Members are told. It counts when only members play.")
        address, title = "online/create/" + self._club_id, t("Start a table for the club")
        return way_to(address, "plus", title, detail, ".needs-relay")

    def daily_board(self, me: MemberId) -> Markup:
        has_played = me in [line["member"] for line in self._board]
        return h(
            "section.card.needs-relay",
            h("h2", t("Today's deal")),
            board_table(self._board, me)
            if self._board
            else h("p.note", t("No member's result has arrived yet today.")),
            not has_played and h("button", t("Play the daily deal"), go="daily"),
        )


def _table_row(table: TableLine) -> Markup:
    from client.games.names import game_name

    names = ", ".join([player["name"] for player in table["players"] if player])
    state = t("Seats free") if table["phase"] == "lobby" else t("Being played")
    title = f"{game_name(table['rules'])} · {state}"
    return link_row(
        icon("clock" if table["slow"] else "run"), title, names, go="t/" + table["code"]
    )
