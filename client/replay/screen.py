"""A finished hand, played back on the table."""

from __future__ import annotations

from browser import document

from client.history.hands import find_match, finished_hands
from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.page import attribute, spawn
from client.platform.settings import beat
from client.table.screen import TableScreen
from client.table.source import Source
from client.ui.markup import h
from client.ui.router import rename
from client.ui.screen import icon_button
from engine.play.tiles import names_in
from engine.play.view import seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.play.match import Match
    from engine.types import Json


class Playback(Source):
    def __init__(self, head: Json, hands: list[list[Match]], hand: int, turned: Any) -> None:
        """`turned` is told when another hand comes up."""
        Source.__init__(self)
        self.head, self.hands, self.hand, self._turned = head, hands, hand, turned
        self.place = 0
        self.face_up = head.get("viewpoint") is None

    def start(self) -> None:
        self.seek(self.place)

    def last(self) -> int:
        return len(self.hands[self.hand]) - 1

    def seek(self, place: int, hide_sheet: bool = False) -> None:
        before, self.place = self.place, max(0, min(place, self.last()))
        match = self.hands[self.hand][self.place]
        assert match.hand
        view = seat_view(match, self.head.get("viewpoint"))
        if not view["moves"]:
            view["awaited"] = []
        events = []
        if self.place == before + 1 and view["moves"]:
            seat, touching, leaving, end = view["moves"][-1]
            code = "passed" if end == "pass" else "played"
            events = [{"code": code, "seat": seat, "halves": [touching, leaving], "points": 0}]
        if self.face_up:
            view["face_up"] = [names_in(group) for group in match.hand.held]
        frame = {"view": view, "events": events, "players": self.head["players"], "is_replay": True}
        is_last = self.hand + 1 == len(self.hands) or self.hands[self.hand + 1][0].hand is None
        self.listener({**frame, "is_last": is_last, "hide_sheet": hide_sheet})

    def act(self, action: str) -> None:
        """The past cannot be changed."""

    def next_hand(self) -> None:
        self.hand += 1
        self._turned()
        self.seek(0)


class Replay(TableScreen):
    """`replay/MATCH/HAND`, with hands counted from 1."""

    def open(self) -> None:
        self._is_running = False
        self.listen(document, "input", self._scrubbed)
        self.every(beat(), self._tick)
        spawn(self._load())

    async def _load(self) -> None:
        reference, number = [*self.path, "", ""][:2]
        try:
            entry, log = await find_match(reference)
            hands = await finished_hands(entry, log)
            index = int(number) - 1 if number.isdigit() else -1
            if not 0 <= index < len(hands) or hands[index][0].hand is None:
                raise Problem({"error": "gone"})
        except Problem as problem:
            self.show_page(t("Match"), h("p.problem", explain(problem.reply), role="alert"))
            return
        if self.is_open:
            self.playback = Playback(entry["head"], hands, index, self._hand_turned)
            self.sit_at(self.playback)
            self.table.classList.add("replaying")

    def _hand_turned(self) -> None:
        rename(f"replay/{self.path[0]}/{self.playback.hand + 1}")

    def words(self) -> str:
        return ""

    def answers(self) -> Any:
        playback = self.playback
        run = ("pause", t("Pause")) if self._is_running else ("run", t("Play"))
        return [
            icon_button("back", t("Step back"), "step_back"),
            icon_button(*run, "run"),
            icon_button("forward", t("Step on"), "step_on"),
            h(
                "input",
                type="range",
                name="move",
                min=0,
                max=playback.last(),
                value=playback.place,
                label=t("Move"),
            ),
        ]

    def tools(self) -> Any:
        words = t("As I saw it") if self.playback.face_up else t("Hands face up")
        is_own = self.playback.head.get("viewpoint") is not None
        return [
            is_own and icon_button("eye", words, "flip"),
            icon_button("hint", t("Review"), "review"),
        ]

    def _tick(self) -> None:
        if self._is_running:
            self._is_running = self.playback.place + 1 < self.playback.last()
            self.playback.seek(self.playback.place + 1)

    def _scrubbed(self, event: Any) -> None:
        if attribute(event.target, "name") == "move":
            self.do_seek(event.target.value)

    def do_seek(self, place: str) -> None:
        self._is_running = False
        self.playback.seek(int(place))

    def do_step_back(self, _: str) -> None:
        self.do_seek(str(self.playback.place - 1))

    def do_step_on(self, _: str) -> None:
        self.do_seek(str(self.playback.place + 1))

    def do_run(self, _: str) -> None:
        self._is_running = not self._is_running
        at_end = self.playback.place == self.playback.last()
        self.playback.seek(0 if at_end else self.playback.place)

    def do_flip(self, _: str) -> None:
        self.playback.face_up = not self.playback.face_up
        self.playback.seek(self.playback.place)

    def do_peek(self, _: str) -> None:
        self.playback.seek(self.playback.place, hide_sheet=True)

    async def do_review(self, seat: str) -> None:
        from client.coach.review import ask_whose, reviewable_seats, show_review

        head = self.playback.head
        seats = [int(seat)] if seat else reviewable_seats(head)
        if len(seats) > 1:
            ask_whose(head, seats)
        else:
            self._reviewed = {**head, "viewpoint": seats[0]}
            await show_review(self._reviewed, self.playback.hands[self.playback.hand])

    async def do_try_from(self, place: str) -> None:
        from client.coach.review import play_on_from

        await play_on_from(self._reviewed, self.playback.hands[self.playback.hand], int(place))
