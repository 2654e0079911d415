"""`daily/play/DATE`: the attempt that counts. It has no hints, and no choice can be taken back."""

from __future__ import annotations

from client.daily.storage import finish_if_played, open_attempts, seated_head
from client.daily.words import hand_marks
from client.platform.dates import local_day
from client.platform.language import t
from client.platform.page import now, spawn, toast
from client.platform.storage.database import StorageError
from client.play.local import LocalMatch
from client.play.table import LocalTable
from client.ui.markup import h
from client.ui.router import go_instead
from engine.daily.attempts import counted_day, finished_hands, has_begun, moves_so_far
from engine.daily.bot import daily_action
from engine.daily.deal import HANDS, SEAT, daily_deal, hand_scores
from engine.daily.hand_score import hand_score
from engine.play.view import legal_actions, seat_view
from engine.records.progress import begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.storage.logs import OpenLog
    from client.ui.types import Content
    from engine.records.progress import Progress


class DailyHand(LocalMatch):
    allows_hints = False

    def __init__(self, log: OpenLog, date: str, hand: int) -> None:
        self._log, self._date, self._hand = log, date, hand
        self._moves = moves_so_far(log, date, hand)
        head = seated_head(date, hand)
        progress = begin(head)
        for action in [daily_deal(date, hand), *self._moves]:
            progress = progress.advance(action)[0]
        LocalMatch.__init__(self, head, progress)
        self.label = t("Daily deal")

    async def bot_action(self, seat: int) -> str:
        return daily_action(seat_view(self.progress.match, seat))

    def is_last(self) -> bool:
        return True

    async def save(self, progress: Progress, action: str) -> bool:
        """Stores the player's choices and the hand's end. The bots' plays follow from those."""
        was_choice = len(legal_actions(self.progress.match, SEAT)) > 1
        is_over, place = progress.match.result is not None, f"{self._date}/{self._hand}"
        moves = [*self._moves, action]
        try:
            if was_choice or is_over:
                await self._log.refresh()
                if self._has_gone_on_elsewhere():
                    return False
                await self._log.save({("hand/" if is_over else "moves/") + place: ",".join(moves)})
                await finish_if_played(self._log, self._date)
        except StorageError:
            toast(t("This device cannot save. The match lasts until you close the app."))
        self._moves = moves
        return True

    def _has_gone_on_elsewhere(self) -> bool:
        log = self._log
        kept = moves_so_far(log, self._date, self._hand)
        is_over = counted_day(log, self._date) or len(finished_hands(log, self._date)) > self._hand
        return self._moves[: len(kept)] != kept or bool(is_over)


class DailyTable(LocalTable):
    def open(self) -> None:
        self._date = self.path[1]
        spawn(self._load())

    async def _load(self) -> None:
        try:
            self._log = await open_attempts([self._date])
        except StorageError:
            self.show_page(
                t("Daily deal"), h("p.problem", t("Your daily deals could not be read. Try again."))
            )
            return
        # A deal that was begun before midnight may be finished after it.
        if self._date == local_day(now()) or has_begun(self._log, self._date):
            self._sit_down()
        elif self.is_open:
            go_instead("daily")

    def _sit_down(self) -> None:
        log = self._log
        self._before = hand_scores(self._date, finished_hands(log, self._date))
        if not self.is_open:
            return
        if len(self._before) >= HANDS or counted_day(log, self._date):
            go_instead("daily/" + self._date)
        else:
            self.begin(DailyHand(self._log, self._date, len(self._before)))
            self.table.classList.add("one-hand")

    def scoreboard(self) -> Content:
        return h("b.daily-count", t("Hand {n} of {hands}", n=len(self._before) + 1, hands=HANDS))

    def may_concede(self) -> bool:
        return False

    def sheet_extras(self) -> Content:
        match = self.match.progress.match
        return match.result is not None and hand_marks([*self._before, hand_score(match, SEAT)])

    def sheet_buttons(self) -> Content:
        if len(self._before) + 1 < HANDS:
            return h("button.primary", t("Next hand"), do="next")
        return h("button.primary", t("See how you did"), do="finish")

    def do_next(self, _: str) -> None:
        if self.match.progress.match.result is not None:
            self._sit_down()

    def do_finish(self, _: str) -> None:
        go_instead("daily/" + self._date)
