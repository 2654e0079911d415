"""A table's pad at an event. The server reads its log, and writes the desk's news into it."""

from __future__ import annotations

from client.pad.labels import score_in_words
from client.pad.menu import call_time_button
from client.pad.storage import Pad, open_pad
from client.platform.language import t
from client.platform.net.event_clock import time_left, until_it_changes
from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import now
from client.platform.sync.schedule import last_outcome
from client.ui.markup import h
from client.ui.screen import Part
from engine.pad.changes import send_again
from engine.pad.sheet import read_news
from engine.pad.table_ids import table_pad_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.pad.types import EventTable


async def find_table(code: str, token: str) -> tuple[str, str | None]:
    """The id and key of a table's pad. Raises Problem, unless this phone has the pad already."""
    try:
        table: EventTable = await call("GET", f"events/{code}/matches/{token}")  # type: ignore[assignment]
    except Problem:
        if await open_pad(table_pad_id(code, token)) is None:
            raise
        return table_pad_id(code, token), None
    known = await open_pad(table["pad"])
    news = read_news(known.log) if known else None
    # Another event can name this pad too, and its key would let that event's desk in.
    return table["pad"], None if news and news["code"] != code else table["key"]


class DeskNews(Part):
    """The desk's clock and rulings above the sheet, and what became of the result below it."""

    def __init__(self, pad: Pad) -> None:
        self._pad = pad
        self._server_ahead_by: int | None = None

    async def set_clock(self) -> bool:
        """Learns the server's time, since a phone's own may be wrong. True if it has just now."""
        sheet = self._pad.sheet()
        if self._server_ahead_by is None and "clock" in (sheet.news or {}) and not sheet.is_over:
            try:
                room: dict[str, int] = await call("GET", "events/" + sheet.event)
                self._server_ahead_by = room["now"] - now()
                return True
            except Problem as problem:
                self._server_ahead_by = 0 if problem.code == "no_such_code" else None
        return False

    def until_clock_changes(self) -> list[int]:
        news = self._pad.sheet().news
        ends = news and news.get("clock")
        return until_it_changes(ends - (self._server_ahead_by or 0) if ends else None)

    async def do_send_again(self, _: str) -> None:
        await self._pad.save(send_again(self._pad.sheet()))

    def headline(self) -> Content:
        """What the table must not miss."""
        sheet = self._pad.sheet()
        ruling, news = sheet.ruling, sheet.news
        if news and news.get("is_gone") and not sheet.is_over:
            words = t("The desk has changed this pairing. Scan your table's new code.")
        elif ruling and ruling["winner"] is None:
            words = t("The desk has ended this match, and neither team wins it.")
        elif ruling and ruling["forfeit"]:
            if sheet.ending and not sheet.is_overruled():  # the table's own concession
                return None
            loser = self._pad.names()[1 - (ruling["winner"] or 0)]
            words = t("The desk has recorded a forfeit by {side}.", side=loser)
        elif ruling and not self._is_agreed():
            score = score_in_words(self._pad.names(), ruling["score"])
            words = t("The desk has saved another result: {score}.", score=score)
        elif news and "clock" in news and not sheet.is_over:
            ends = news["clock"] - (self._server_ahead_by or 0)
            is_late = ends <= now()
            clock = h("p.notice-board" + ".urgent" * is_late, time_left(ends), role="status")
            return [clock, is_late and call_time_button(sheet.leader() is None)]
        else:
            return None
        return h("p.notice-board.urgent", words, role="alert")

    def _is_agreed(self) -> bool:
        sheet = self._pad.sheet()
        report = sheet.report()
        is_same_winner = report.get("winner", sheet.winner) == sheet.winner
        return bool(sheet.ruling and sheet.ruling["score"] == report["score"] and is_same_winner)

    def footing(self) -> Content:
        """What became of the result of a match that is over, and the way back to the event."""
        sheet = self._pad.sheet()
        back = h("button.primary", t("Back to the event"), go="e/" + sheet.event)
        is_gone = sheet.news and sheet.news.get("is_gone")
        if sheet.ruling and not is_gone:
            words = t("The desk has the result.") * self._is_agreed()
        elif not self._pad.log.key:  # a copy from a file, or a removed phone's
            words = ""
        elif is_gone:
            words = t("The desk no longer has this match.")
        elif sheet.has_clash():
            words = t("The result goes to the desk once the clash is settled.")
        elif sheet.is_received():
            words = t("The desk has taken this result back. Check it, then send it again.")
            back = h("button.primary", t("Send it again"), do="send_again")
        elif sheet.news and sheet.news.get("is_refused"):
            words = t("The desk cannot take this result. Go and tell them.")
        elif last_outcome() in (None, "synced"):
            words = t("Sending…")
        else:
            words = t("Not connected. Trying again…")
        return [words and h("p", words, role="status"), back]
