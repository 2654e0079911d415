"""The table: draws the frames that its source sends, and turns taps into actions.

Only the line, the rack and the prompt are drawn at once. The rest is imported and drawn in later
tasks, so that neither the first tap nor any other waits for it.
"""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.platform.page import after_paint, announce, find, load_gently, pause, spawn, speak
from client.platform.settings import setting
from client.table.board import Board
from client.table.picker import Picker
from client.table.prompt import answers, situation
from client.table.rack import Rack
from client.table.seat_names import Seating
from client.ui.markup import h
from client.ui.region import Region
from client.ui.screen import Screen, icon_button
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.table.hand_end import HandEnd
    from client.table.source import Source
    from client.table.surroundings import Surroundings
    from client.table.terms import Terms
    from client.table.types import Frame
    from client.ui.markup import Markup
    from client.ui.types import Content, FieldValue
    from engine.play.types import Event

_REGIONS = ("tools", "notice", "advice", "term", "words", "answers", "cover")
_TERMS = 3  # that `terms.py` explains; once it has, it is never loaded again
_AFTER_THE_FIRST_PAINT = ("client.table.surroundings", "client.table.effects", "client.table.grip")


def _furniture() -> Markup:
    bar = h(
        "header",
        icon_button("back", t("Back"), "back"),
        h("h1.unseen", t("The table"), tabindex=-1),
        h("div.score", role="group", label=t("Score")),
        h("div.far-side", h("div.seat.top"), h("div.stock")),
        h("div.tools"),
        icon_button("menu", t("Menu"), "menu"),
    )
    felt = h(
        "div.felt",
        h("div.mark"),
        h("div.line", aria_hidden="true"),
    )
    own_side = h(
        "div.own-side",
        h("div.ends"),
        [h("div." + part, role="status") for part in ("advice", "term")],
        h("div.prompt", h("p.words"), h("div.answers")),
        h("div.rack", role="group", label=t("Your tiles")),
    )
    return h(
        "section.table.on-felt",
        bar,
        h("div.notice", role="status"),
        [h("div.seat." + place) for place in ("left", "right", "bottom")],
        felt,
        own_side,
        h("div.voices", aria_hidden="true"),
        [h("div." + part) for part in ("cover", "overlay", "confetti")],
    )


class TableScreen(Screen):
    """The table. A subclass supplies the source, and may override the methods before `say`."""

    source: Source | None = None

    def tools(self) -> Content:
        return None

    def scoreboard(self) -> Content:
        """What to show in place of the match's score."""
        return None

    def words(self) -> str:
        return situation(self.frame["view"], self.seating)

    def answers(self) -> Content:
        return answers(self.frame["view"], self.seating.rules)

    def menu_items(self) -> Content:
        return None

    def sheet_extras(self) -> Content:
        return None

    def sheet_buttons(self) -> Content:
        """The buttons to show in place of Next hand or Play again."""
        return None

    def exit_button(self) -> Content:
        """A button for the last sheet, which has no next hand to offer."""
        return None

    def may_concede(self) -> bool:
        return not self.frame.get("is_replay") and not self.frame.get("is_lesson")

    def concede_advice(self) -> str:
        return ""

    def frame_shown(self) -> None:
        pass

    def frame_drawn(self) -> None:
        """Called once the seats and the score have been drawn too."""

    def say(self, seat: int, words: str) -> None:
        from client.table.effects import bubble

        bubble(self.table, self.seating, seat, words)

    def advise(self, content: Content, action: str = "", stays: bool = False) -> None:
        """Shows advice beside the felt, and marks a play. Unless it `stays`, a move clears it."""
        self._advice_stays = stays and bool(content)
        close = icon_button("close", t("Close"), "close_advice")
        self.regions["advice"].show(bool(content) and [h("div", content, tabindex=0), close])
        self.table.classList.toggle("advising", bool(content))
        self.picker.mark(action)

    def sit_at(self, source: Source) -> None:
        self.leave_source()
        self.source = source
        self.frame: Frame = {}  # type: ignore[typeddict-item]  # empty until the first arrives
        self._advice_stays = False
        self._surroundings: Surroundings | None = None
        self._hand_end: HandEnd | None = None
        self._terms: Terms | None = None
        self.region.show()
        self.region.show(_furniture())
        self.table = table = find(".table")
        self.regions = {name: Region(find("." + name, table), name != "words") for name in _REGIONS}
        self._board, self._rack = Board(table), Rack(find(".rack", table))
        self.picker = Picker(source, self._board, self._rack, self._draw_prompt)
        self._observer = window.ResizeObserver.new(lambda *_: window.setTimeout(self._resized, 0))
        self._observer.observe(find(".felt", table))
        source.attach(self.receive)
        announce("screen")

    def leave_source(self) -> None:
        if self.source is not None:
            self.source.stop()
            self.source = None
            self._observer.disconnect()
            document.title = "Knock"

    def close(self) -> None:
        self.leave_source()
        Screen.close(self)

    def receive(self, frame: Frame) -> None:
        before = self.frame["view"] if self.frame else None
        self.frame = frame = frame.copy()
        if frame.get("frozen") or frame.get("is_replay"):
            frame["view"] = frame["view"].copy()
            frame["view"]["legal"] = []
        view, events = frame["view"], frame["events"]
        rules = rules_of(view)
        self.seating = Seating(rules, frame["players"], view["seat"], frame.get("anchor", 0))
        if before is None or before["seat"] != view["seat"]:
            self.table.classList.toggle("watching", view["seat"] is None)
            self.table.classList.toggle("shared", bool(frame.get("is_shared")))
            self.table.setAttribute("data-seats", rules.seat_count)
        self._make_room(False)
        if before is None:
            self._board.resized()
        self._board.show(view, rules.arms)
        is_slam = self.picker.was_slammed(view, events)
        for event in events:
            if event["code"] == "played":
                self._board.throw_in(self.seating.place(event["seat"]), is_slam)
        has_moved = before is not None and before["moves"] != view["moves"]
        if (has_moved or view["result"]) and not self._advice_stays:
            self.regions["advice"].show()
            self.table.classList.remove("advising")
        self.picker.show(frame, self.seating, has_moved)
        if before is None and not window.performance.getEntriesByName("table-live").length:
            window.performance.mark("table-live")
        if self._hand_end is not None:
            self._hand_end.frame_arrived(events)
        is_new_choice = bool(view["legal"]) and (before is None or view["legal"] != before["legal"])
        spawn(
            self._draw_the_rest(
                events, is_slam, is_new_choice or (has_moved and bool(view["legal"]))
            )
        )
        self.frame_shown()

    async def _draw_the_rest(self, events: Sequence[Event], is_slam: bool, my_turn: bool) -> None:
        view, seating, table = self.frame["view"], self.seating, self.table
        if self._surroundings is None:
            await after_paint()
            for module in _AFTER_THE_FIRST_PAINT:
                await load_gently(module)
            for seat in seating.seats:  # all at once, they would hold up a tap
                await pause()
                if self.source is not None and table is self.table:
                    self._around().show_seat(seat, self.frame, self.seating)
        await pause()
        if self.source is None or table is not self.table:
            return
        self._draw_surroundings()
        await pause()
        from client.table.effects import call_to_the_table, perform

        if self.source is None or table is not self.table:
            return
        if view["seat"] != self.frame["view"]["seat"]:  # the phone has been passed on meanwhile
            view = self.frame["view"]
        perform(table, events, view, seating, is_slam)
        call_to_the_table(self.frame["view"], self.words() if my_turn else "")
        if len(setting("explained")) < _TERMS:
            from client.table.terms import Terms

            self._terms = self._terms or Terms(self.regions["term"])
            self._terms.show(self.frame, self.seating, events)
        if self._hand_end is None and (view["result"] or view["winner"] is not None):
            await load_gently("client.table.hand_end")
            from client.table.hand_end import HandEnd

            if self._hand_end is None and self.source is not None and table is self.table:
                self._hand_end = HandEnd(self)
                self._hand_end.frame_arrived(events)

    def redraw(self) -> None:
        """Draws the frame again, after a change of settings or of what a subclass shows."""
        if self.frame and self.source is not None:
            self.picker.redraw()
            self._draw_surroundings()
            if self._hand_end is not None:
                self._hand_end.redraw()

    def redraw_tools(self) -> None:
        self.regions["tools"].show(self.tools())

    def _draw_prompt(self, instead: str, is_complaint: bool) -> None:
        words = self.regions["words"]
        kind = " wrong" if is_complaint else " mine" if self.frame["view"]["legal"] else ""
        words.element.className = "words" + kind
        words.show(instead or self.words())
        self.regions["answers"].show(self.answers())
        if is_complaint:
            speak(instead)

    def _around(self) -> Surroundings:
        if self._surroundings is None:
            from client.table.sound import listen_for_taps
            from client.table.surroundings import Surroundings

            self._surroundings = Surroundings(self.table, self._board)
            self.picker.take_gestures()
            listen_for_taps(self.table)
        return self._surroundings

    def _draw_surroundings(self) -> None:
        frame, view = self.frame, self.frame["view"]
        self._around().show(frame, self.seating, self.scoreboard())
        self.redraw_tools()
        has_sheet = view["result"] is not None or view["winner"] is not None
        self.regions["notice"].show(not has_sheet and frame.get("notice"))
        self.frame_drawn()

    def _make_room(self, is_resized: bool) -> None:
        """Sizes the rack: on a shared phone, for the longest hand, so that the felt keeps still."""
        view = self.frame["view"]
        count = max(view["counts"]) if self.frame.get("is_shared") else len(view["tiles"])
        self._rack.make_room(count, is_resized, self.seating.rules.draws)

    def _resized(self) -> None:
        if self.frame and self.source is not None:
            self._make_room(True)
            if self._board.resized():
                self._board.show(self.frame["view"], self.seating.rules.arms)
                self._draw_surroundings()

    def changed(self, name: str, value: FieldValue) -> None:
        if find(f'.preferences [name="{name}"]') is None:
            Screen.changed(self, name, value)
            return
        from client.ui.preferences import change_preference

        change_preference(name, value)
        if self.source is not None and self._surroundings is not None:
            self._surroundings.forget()
            self._make_room(True)
            self._board.clear()
            self._board.show(self.frame["view"], self.seating.rules.arms)
            self.redraw()

    def do_tile(self, tile: str) -> None:
        self.picker.tapped(tile)

    def do_end(self, end: str) -> None:
        self.picker.end_tapped(end)

    def do_act(self, action: str) -> None:
        if self.source is not None:
            self.source.act(action)

    def do_next(self, _: str) -> None:
        if self.source is not None:
            self.source.next_hand()

    def do_again(self, _: str) -> None:
        if self.source is not None:
            self.source.play_again()

    def do_close_advice(self, _: str) -> None:
        self.advise(None)

    def do_got_it(self, _: str) -> None:
        if self._terms is not None:
            self._terms.close()

    def do_sheet(self, what: str) -> None:
        if self._hand_end is not None:
            self._hand_end.tapped(what)

    def do_menu(self, what: str) -> None:
        from client.table.menu import confirm_conceding, open_menu

        if self.frame and what == "concede":
            confirm_conceding(self.frame["view"], self.concede_advice())
        elif self.frame:
            open_menu(self.frame["view"], what, self.may_concede(), self.menu_items())
