"""A table's pad at an event: its score goes up, and the desk's clock and rulings come down."""

from __future__ import annotations

from client.pad.labels import score_in_words
from client.pad.menu import call_time_button
from client.pad.storage import Pad, open_pad
from client.platform.language import t
from client.platform.net.event_clock import time_left
from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import now
from client.platform.sync.schedule import sync_now
from client.ui.markup import h
from engine.pad.changes import name_all
from engine.pad.from_record import opening_edits, table_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.pad.types import Changes, EventTable, PadHead, Report

_REST = 30_000


async def join_table(code: str, token: str) -> Pad | None:
    """Raises Problem, unless this phone has been at the table before."""
    pad_id, path = f"{code}-{token}", f"{code}/matches/{token}"
    known = await open_pad(pad_id)
    if known and known.log.value("game"):
        return known
    table: EventTable = await call("GET", "events/" + path)  # type: ignore[assignment]
    pad = await open_pad(pad_id, table_key(pad_id))
    if pad:
        head: PadHead = {"rules": table["rules"], "options": table["options"]}
        head.update({"event": path, "table": table["table"]})
        await pad.log.merge(opening_edits(head))
        await sync_now()  # so that a second phone never starts from an empty sheet
        await pad.save(_news(pad, table))
    return pad


def _news(pad: Pad, table: EventTable) -> Changes:
    # The third player of a team of three shares a seat.
    players = [" / ".join(table["members"][seat % 2][seat // 2 :: 2])[:80] for seat in range(4)]
    news = name_all(players, [name[:80] for name in table.get("teams", [])])
    news["desk"] = table.get("result")
    return {key: value for key, value in news.items() if value != pad.log.value(key)}


def _is_same(report: Report, other: Report | None) -> bool:
    return other is not None and all([report.get(k) == other.get(k) for k in ("score", "is_final")])


class Reporter:
    def __init__(self, pad: Pad) -> None:
        self._pad, self._path = pad, "events/" + pad.sheet().event
        self._heard: Report | None = None
        self._ends: int | None = None
        self._resting_until = 0
        self._is_gone = self._is_busy = self._has_failed = False

    async def exchange(self) -> None:
        """One at a time, so that an older score cannot overtake a newer. Call it often."""
        if self._is_busy or now() < self._resting_until:
            return
        self._is_busy = True
        try:
            await self._exchange()
            self._is_gone = self._has_failed = False
        except Problem as problem:
            self._is_gone = self._is_gone or problem.code == "no_such_code"
            self._has_failed = True
            if problem.code == "no_such_code":  # which the server counts as a wrong guess
                self._resting_until = now() + _REST
        finally:
            self._is_busy = False

    async def _exchange(self) -> None:
        pad = self._pad
        if not pad.log.key:  # the first release kept a sheet for each phone
            await pad.log.share(table_key(pad.id))
        table: EventTable = await call("GET", self._path)  # type: ignore[assignment]
        self._heard = table.get("reported")
        self._ends = None if table["clock"] is None else now() + table["clock"]
        if news := _news(pad, table):
            await pad.save(news)
        if pad.sheet().as_match() and not _is_same(pad.sheet().report(), self._heard):
            # Another phone may be ahead, and its score must not be replaced by this one's.
            if not await sync_now() and pad.is_saved():
                raise Problem({"error": "offline"})
            report = pad.sheet().report()
            await call("PUT", self._path, {**report, "shared": True})
            self._heard = report

    def headline(self) -> Content:
        """What the table must not miss."""
        sheet = self._pad.sheet()
        ruling = sheet.ruling
        if self._is_gone and not sheet.is_over:
            words = t("The desk has changed this pairing. Scan your table's new code.")
        elif ruling and ruling["winner"] is None:
            words = t("The desk has ended this match, and neither team wins it.")
        elif ruling and ruling["forfeit"]:
            if sheet.ending and not sheet.is_overruled():  # the table's own concession
                return None
            loser = self._pad.names()[1 - (ruling["winner"] or 0)]
            words = t("The desk has recorded a forfeit by {side}.", side=loser)
        elif ruling and ruling["score"] != sheet.totals():
            score = score_in_words(self._pad.names(), ruling["score"])
            words = t("The desk has saved another result: {score}.", score=score)
        elif self._ends is None or sheet.is_over:
            return None
        else:
            is_late = self._ends <= now()
            clock = h("p.notice-board" + ".urgent" * is_late, time_left(self._ends), role="status")
            return [clock, is_late and call_time_button(sheet.leader() is None)]
        return h("p.notice-board.urgent", words, role="alert")

    def footing(self) -> Content:
        """For a match that is over."""
        sheet = self._pad.sheet()
        report, words = sheet.report(), ""
        if sheet.ruling:
            words = t("The desk has the result.") * (sheet.ruling["score"] == report["score"])
        elif sheet.has_clash():
            words = t("The result goes to the desk once the clash is settled.")
        elif _is_same(report, self._heard):
            words = t("Sent to the desk.")
        elif not self._is_gone:
            words = t("Not connected. Trying again…") if self._has_failed else t("Sending…")
        back = h("button.primary", t("Back to the event"), go="e/" + sheet.event.split("/")[0])
        return [words and h("p", words, role="status"), back]
