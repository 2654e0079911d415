"""A finished hand, played back on the table."""

from __future__ import annotations

from browser import document

from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.page import attribute, spawn
from client.platform.settings import beat
from client.platform.stored_hands import hand_numbers
from client.replay.playback import Playback
from client.replay.stored_hand import find_hands, numbers_in
from client.table.screen import TableScreen
from client.table.sheet import hand_links
from client.ui.controls import dialog
from client.ui.markup import h
from client.ui.pieces import face
from client.ui.router import go, rename
from client.ui.screen import icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject
    from client.ui.types import Content


class Replay(TableScreen):
    """The playback at `replay/MATCH/HAND`, or `.../MOVES` into it. Hands count from 1."""

    def open(self) -> None:
        self._is_running = False
        self.listen(document, "input", self._scrubbed)
        spawn(self._load())

    async def _load(self) -> None:
        try:
            head, _, hands = await find_hands(self.path)
        except Problem as problem:
            self.show_page(t("Match"), h("p.problem", explain(problem.reply), role="alert"))
            return
        if self.is_open:
            self.playback = playback = Playback(head, hands, self.path[0], self._keep_place)
            number, playback.place = numbers_in(self.path)[:2]
            playback.hand = number - 1
            self.sit_at(playback)
            self.table.classList.add("replaying")

    def _keep_place(self) -> None:
        """Writes the current move into the address, so that Back returns to it."""
        place = f"/{self.playback.place}" if self.playback.place else ""
        rename(f"replay/{self.path[0]}/{self.playback.hand + 1}{place}")

    def words(self) -> str:
        moves, playback = self.frame["view"]["moves"], self.playback
        if moves:
            place = t("Move {n} of {count}", n=len(moves), count=playback.last())
            return f"{place} · {self.latest_move()}"
        number = hand_numbers(playback.hands)[playback.hand]
        return t("Hand {n}: the deal", n=number) if number else t("A deal that was thrown in")

    def latest_move(self) -> str:
        seat, touching, leaving, what = self.frame["view"]["moves"][-1]
        did = {"pass": t("Knocked"), "draw": t("Drew {n}", n=1)}.get(what, f"{touching}-{leaving}")
        return f"{self.seating.name(seat)}: {did}"

    def way_on(self) -> Content:
        has_ended = self.frame["view"]["result"] is not None
        return h("button.play-on", t("Play on from here"), do="play_on", disabled=has_ended)

    def answers(self) -> Content:
        playback = self.playback
        shape, words = ("pause", t("Pause")) if self._is_running else ("run", t("Play back"))
        return [
            icon_button("back", t("Step back"), "step_back"),
            icon_button(shape, words, "run"),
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
            self.way_on(),
        ]

    def tools(self) -> Content:
        words = t("As I saw it") if self.playback.face_up else t("Hands face up")
        return [
            self.playback.head.get("viewpoint") is not None and icon_button("eye", words, "flip"),
            self.seating.rules.is_line_of_four and icon_button("hint", t("Review"), "review"),
        ]

    def menu_items(self) -> Content:
        links = hand_links(self.frame, self.seating)
        return bool(links) and h("div.table-links", links)

    def _tick(self) -> None:
        if self._is_running:
            self._is_running = self.playback.place + 1 < self.playback.last()
            self.playback.seek(self.playback.place + 1)
            self.later(beat(), self._tick)

    def _scrubbed(self, event: BrowserObject) -> None:
        if attribute(event.target, "name") == "move":
            self._seek(int(event.target.value))

    def _seek(self, place: int) -> None:
        self._is_running = False
        self.playback.seek(place)

    def do_step_back(self, _: str) -> None:
        self._seek(self.playback.place - 1)

    def do_step_on(self, _: str) -> None:
        self._seek(self.playback.place + 1)

    def do_run(self, _: str) -> None:
        self._is_running = not self._is_running
        at_end = self.playback.place == self.playback.last()
        self.playback.seek(0 if at_end else self.playback.place)
        self.later(beat(), self._tick)

    def do_flip(self, _: str) -> None:
        self.playback.face_up = not self.playback.face_up
        self.playback.seek(self.playback.place)

    def do_review(self, _: str) -> None:
        self._keep_place()
        go(f"review/{self.path[0]}/{self.playback.hand + 1}")

    def do_sheet(self, what: str) -> None:
        if what == "peek":  # all the way down, for the controls are under it
            self.playback.seek(self.playback.place, hide_sheet=True)
        else:
            TableScreen.do_sheet(self, what)

    def do_play_on(self, chosen: str) -> None:
        playback, seating = self.playback, self.seating
        people = [seat for seat in seating.seats if not seating.players[seat].get("bot")]
        is_shared = playback.head.get("venue") == "device" and len(people) > 1
        self._seek(playback.place)
        if not chosen and (seating.me is None or is_shared):
            seats = [
                h("button", face(player, seat, name), name, do="play_on", arg=str(seat))
                for seat, player in enumerate(seating.players)
                for name in [seating.own_name(seat)]
            ]
            dialog(t("Whose tiles will you play?"), h("div.table-links", seats))
            return
        self._keep_place()
        go(f"practice/{self.path[0]}/{playback.hand + 1}/{playback.place}/{chosen or seating.me}")
