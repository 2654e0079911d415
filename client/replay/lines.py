"""The coach's two lines of play, on the table, in one deal that it has imagined."""

from __future__ import annotations

from client.coach.grandmaster import NoSearch, find_example
from client.coach.phrases import cannot_search, play_in_words
from client.coach.two_plays import asked
from client.platform.language import t, tn
from client.platform.page import pause
from client.platform.settings import beat
from client.replay.playback import Playback
from client.replay.screen import Replay
from client.table.story import result_headline
from client.ui.markup import h
from engine.bots.base import seat_of
from engine.coach.lines import imagined, line_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.records.types import Head


class _Lines(Playback):
    def seek(self, place: int, hide_sheet: bool = True) -> None:
        """No result sheet comes up, since the hand never happened."""
        Playback.seek(self, place, True)


class Lines(Replay):
    async def _load(self) -> None:
        if not asked:
            self._show_page(h("p", t("Go back, and ask the coach again.")))
            return
        view, plays, players = asked[0]
        self._show_page(h("p", t("Thinking…"), role="status"))
        try:
            example = await find_example(view, plays[0], plays[1])
        except NoSearch:
            self._show_page(h("p.problem", cannot_search(), role="alert"))
            return
        start, seat, lines = imagined(view, example), seat_of(view), []
        for tiles in example["lines"]:
            await pause()
            lines.append(line_from(start, seat, tiles))
        if self.is_open:
            self._names = [play_in_words(play, view) for play in plays]
            self._score = view["score"]
            head: Head = {"rules": view["rules"], "players": list(players), "viewpoint": seat}
            self.playback = _Lines(head, lines, "", lambda: None)
            self.playback.face_up = self._is_running = True
            self.sit_at(self.playback)
            self.table.classList.add("replaying")
            self.later(3 * beat(), self._tick)

    def _show_page(self, content: Content) -> None:
        self.show_page(t("Play out both"), content)

    def scoreboard(self) -> Content:
        name = h("b", t("With {tile}", tile=self._names[self.playback.hand]))
        return h("p.coach-line", name, h("small", t("An imagined deal")))

    def words(self) -> str:
        result, side = self.frame["view"]["result"], self.seating.my_side
        if result is None:
            has_begun = self.playback.place > 0
            return self.latest_move() if has_begun else t("Suppose that the tiles lie like this.")
        winner, headline = result["winner"], result_headline(result, self.seating)
        if winner is None or self.seating.rules.in_marks:
            return headline
        points = result["score"][winner] - self._score[winner]
        words = tn("{n} point", "{n} points", points)
        return f"{headline} {words}" if winner == side else f"{headline}: {words}"

    def way_on(self) -> Content:
        other = self._names[1 - self.playback.hand]
        return h("button.play-on", t("Try {tile}", tile=other), do="other_line")

    def tools(self) -> Content:
        return None

    def menu_items(self) -> Content:
        return None

    def do_other_line(self, _: str) -> None:
        self.playback.hand, self._is_running = 1 - self.playback.hand, True
        self.playback.seek(0)
        self.later(2 * beat(), self._tick)
