"""The table: draws the frames that its source sends, and turns taps into actions."""

from __future__ import annotations

from browser import document, window

from client.games.names import game_name
from client.platform.language import t
from client.platform.page import (
    after_paint,
    announce,
    find,
    pause,
    prefers_stillness,
    spawn,
    speak,
    toast,
)
from client.platform.settings import beat
from client.table.board import Board
from client.table.prompt import answers, situation, why_not
from client.table.rack import Rack, plays_by_tile
from client.table.seating import Seating
from client.table.sound import play_sound, prepare_sound, wake_sound
from client.ui.markup import h
from client.ui.region import Region
from client.ui.screen import Screen, icon_button
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.table.source import Source
    from engine.types import Json

_PLACES = ("top", "left", "right", "bottom")
_PARTS = ("score", "tools", "mark", "notice", "words", "answers", "overlay", "confetti")
_ON_THE_END = 36


def _has_sheet(view: Json) -> bool:
    return view["result"] is not None or view["winner"] is not None


def _focus(selector: str) -> None:
    element = find(selector)
    if element is not None:
        element.focus({"preventScroll": True})


class TableScreen(Screen):
    """A subclass supplies the source, and may add `tools`, `menu_items` and `sheet_extras`."""

    source: Source | None = None

    def sit_at(self, source: Source) -> None:
        self.leave_source()
        self.source = source
        self.frame: Json = {}
        self._chosen: str | None = None
        self._playable: dict[str, dict[str, str]] = {}
        self._lowered = False
        self._sheet_is_due = False
        self._count: tuple[Any, Any] = (None, None)
        self._drawn_from: dict[str, list[Any]] = {}
        self._draw_furniture()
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

    def tools(self) -> Any:
        return None

    def menu_items(self) -> Any:
        return None

    def sheet_extras(self) -> Any:
        return None

    def way_on(self) -> Any:
        """A button for the last sheet, which has no next hand to offer."""
        return None

    def frame_shown(self) -> None:
        pass

    def concede_advice(self) -> str:
        return ""

    def may_concede(self) -> bool:
        return not self.frame.get("is_replay") and not self.frame.get("is_lesson")

    def redraw_tools(self) -> None:
        self.parts["tools"].show(self.tools())

    def say(self, seat: int, words: str) -> None:
        from client.table.effects import bubble

        bubble(self.table, self.seating, seat, words)

    def advise(self, content: Any, action: str = "", stays: bool = False) -> None:
        self.parts["notice"].show(content)

    def _draw_furniture(self) -> None:
        bar = h(
            "header",
            icon_button("back", t("Back"), "back"),
            h("h1.unseen", t("The table"), tabindex=-1),
            h("div.score", role="group", label=t("Score")),
            h("div.tools"),
            icon_button("menu", t("Menu"), "menu"),
        )
        felt = h(
            "div.felt",
            h("div.mark"),
            h("div.line", aria_hidden="true"),
            h("div.ends"),
            h("div.notice", role="status"),
        )
        seats = [
            [h("div.seat." + place), h("div.bubble.from-" + place, aria_hidden="true")]
            for place in _PLACES
        ]
        rack = h("div.rack", role="group", label=t("Your tiles"))
        lower = [
            h("div.prompt", h("p.words"), h("div.answers")),
            rack,
            h("div.overlay"),
            h("div.confetti"),
        ]
        self.region.show()
        self.region.show(h("section.table.on-felt", bar, seats, felt, lower))
        self.table = table = find(".table")
        self.parts = {
            name: Region(find("." + name, table), name in ("tools", "answers", "overlay"))
            for name in _PARTS
        }
        self._seats = {place: Region(find(".seat." + place, table), False) for place in _PLACES}
        self._board = Board(find(".felt", table))
        self._rack = Rack(find(".rack", table), self._lifted, self._dropped)
        self._observer = window.ResizeObserver.new(lambda *_: self._resized())
        self._observer.observe(find(".felt", table))
        table.bind("click", lambda _: window.setTimeout(wake_sound, 0))
        window.setTimeout(prepare_sound, 100)

    def receive(self, frame: Json) -> None:
        before = self.frame.get("view")
        view, events = frame["view"], frame["events"]
        if frame.get("frozen") or frame.get("is_replay"):
            view = {**view, "legal": []}
        self.frame = {**frame, "view": view}
        self.seating = Seating(
            view["rules"], frame["players"], view["seat"], frame.get("anchor", 0)
        )
        self._playable = plays_by_tile(view)
        if self._chosen not in self._playable:
            self._chosen = None
        if before is None or before["seat"] != view["seat"]:
            self.table.classList.toggle("watching", view["seat"] is None)
            self.table.classList.toggle("shared", bool(frame.get("is_shared")))
        if before is None:
            self._board.resized()
        players = [event["seat"] for event in events if event["code"] == "played"]
        self._board.show(view, self.seating.place(players[-1]) if players else None)
        self._draw_own_side()
        has_new_choice = bool(view["legal"]) and view["legal"] != (before or {}).get("legal")
        became_my_turn = has_new_choice or frame.get("pass_to") is not None
        spawn(self._draw_the_rest(events, became_my_turn, before is None))
        self.frame_shown()

    async def _draw_the_rest(self, events: list[Json], my_turn: bool, is_first: bool) -> None:
        """In tasks of their own, so that no one of them holds up a tap."""
        view, seating, table = self.frame["view"], self.seating, self.table
        await (after_paint() if is_first else pause())
        if self.source is None or table is not self.table:
            return
        self._draw_surroundings()
        await pause()
        if events:
            from client.table.effects import perform

            await pause()
            perform(table, events, view, seating)
            await pause()
        self._call_to_the_table(my_turn)
        codes = [event["code"] for event in events]
        if view["result"] is None and view["winner"] is None:
            self._sheet_is_due = self._lowered = False
        elif "played" in codes:
            await pause(beat())
            __import__("client.table.sheet")
            await pause(beat() // 4)
            self._rehearse_sheet()
            await pause(beat() // 4)
        if self.source is None or table is not self.table:
            return
        self._draw_sheet("won" in codes, "won" in codes or "ended" in codes)

    def changed(self, name: str, value: Any) -> None:
        if find(f'.preferences [name="{name}"]') is None:
            return
        from client.ui.preferences import change_preference

        change_preference(name, value)
        if self.source is not None:
            self._drawn_from = {}
            self._board.clear()
            self._board.show(self.frame["view"], None)
            self.redraw()

    def redraw(self) -> None:
        """After a change of settings, or of anything that a subclass shows."""
        if self.frame:
            self._draw_own_side()
            self._draw_surroundings()
            self._draw_sheet(False, False)

    def _draw_own_side(self) -> None:
        view = self.frame["view"]
        self._rack.show(view, self._playable, self._chosen)
        self._board.show_ends(view, list(self._playable.get(self._chosen or "", {})))
        self.parts["words"].element.classList.toggle("mine", bool(view["legal"]))
        self.parts["words"].show(t("Which end?") if self._chosen else self.words())
        self.parts["answers"].show(self.answers())

    def words(self) -> str:
        return situation(self.frame["view"], self.seating)

    def answers(self) -> Any:
        return answers(self.frame["view"])

    def _draw_surroundings(self) -> None:
        view, seating, parts = self.frame["view"], self.seating, self.parts
        for seat in range(4):
            place = seating.place(seat)
            if self._is_news(place, seating.card_facts(seat, view)):
                self._seats[place].show(seat != seating.me and seating.card(seat, view))
        parts["tools"].show(self.tools())
        parts["notice"].show(not _has_sheet(view) and self.frame.get("notice"))
        if not self._is_news("score", [view["score"], seating.players, seating.anchor, seating.me]):
            return
        parts["score"].show(seating.scoreboard(view["score"]))
        clockwise = seating.game.clockwise
        way = t("Play goes to your left") if clockwise else t("Play goes to your right")
        title, target = game_name(view["rules"]), view["options"]["target"]
        if target != seating.game.defaults["target"]:
            title = t("{game}, to {n}", game=title, n=target)
        parts["mark"].show(
            h("span", title),
            h("span.way.clockwise" if clockwise else "span.way", role="img", label=way),
        )

    def _is_news(self, part: str, facts: list[Any]) -> bool:
        """Comparing facts costs Brython far less than building markup from them."""
        if self._drawn_from.get(part) == facts:
            return False
        self._drawn_from[part] = facts
        return True

    def _call_to_the_table(self, became_my_turn: bool) -> None:
        view = self.frame["view"]
        document.title = t("Your turn") + " · Knock" if view["legal"] else "Knock"
        if not became_my_turn:
            return
        speak(self.words())
        if document.hidden:
            play_sound("turn")
        # Someone on a keyboard lands on what they can do next.
        if (
            find(".table :is(header, .answers, .rack) :focus:not(h1, .dull, .resting), dialog")
            is None
        ):
            _focus(".answers button, .rack .playable")

    def _rehearse_sheet(self) -> None:
        """Builds the count ahead of the sheet, which halves the work of raising it."""
        from client.table.count import count

        if self.frame["view"]["result"] is not None:
            self._count = (self.frame["view"], count(self.frame, self.seating))

    def _draw_sheet(self, just_won: bool, just_ended: bool) -> None:
        view = self.frame["view"]
        if not _has_sheet(view) or self.frame.get("hide_sheet"):
            self.parts["overlay"].show()
            self.parts["confetti"].show()
            return
        from client.table.count import count
        from client.table.sheet import CONFETTI, result_sheet

        counted = self._count[1] if self._count[0] is view else count(self.frame, self.seating)

        rising = not self._sheet_is_due
        self._sheet_is_due = True
        overlay = self.parts["overlay"]
        overlay.element.classList.toggle("rising", rising)
        details = [counted, self.sheet_extras()]
        overlay.show(result_sheet(self.frame, self.seating, self._lowered, details, self.way_on()))
        if just_ended:
            window.setTimeout(lambda: _focus(".sheet h2"), 50)
        if just_won and self.seating.my_side in (view["winner"], None):
            play_sound("win")
            self.parts["confetti"].show(not prefers_stillness() and CONFETTI)

    def _resized(self) -> None:
        if self.frame and self._board.resized():
            self._board.show(self.frame["view"], None)

    def _lifted(self, tile: str | None) -> None:
        self._board.show_ends(self.frame["view"], list(self._playable.get(tile or "", {})))

    def _dropped(self, tile: str, x: float, y: float) -> None:
        plays = self._playable.get(tile, {})
        distance = self._board.distance_to_ends(x, y)
        closest = min(distance, key=lambda end: distance[end]) if distance else ""
        if closest in plays:
            self.do_act(plays[closest])
        elif plays and distance[closest] > _ON_THE_END:
            self.do_act(list(plays.values())[0])
        else:
            toast(t("{tile} does not fit that end", tile=tile))

    def do_tile(self, tile: str) -> None:
        if self._rack.just_dragged():
            return
        view, plays = self.frame["view"], self._playable.get(tile)
        if not plays:
            frozen = self.frame.get("frozen") and self.frame.get("notice")
            toast(frozen or why_not(view, self.seating, tile))
        elif len(plays) == 1:
            self.do_act(list(plays.values())[0])
        elif view["ends"][0] == view["ends"][1]:
            self.do_act([play for play in distinct_plays(view) if play in plays.values()][0])
        else:
            self._chosen = None if self._chosen == tile else tile
            self._draw_own_side()
            if self._chosen:
                _focus("button.end")

    def do_end(self, end: str) -> None:
        if self._chosen:
            self.do_act(self._playable[self._chosen][end])

    def do_act(self, action: str) -> None:
        if self.source is not None:
            self.source.act(action)

    def do_next(self, _: str) -> None:
        if self.source is not None:
            self.source.next_hand()

    def do_again(self, _: str) -> None:
        if self.source is not None:
            self.source.play_again()

    def do_peek(self, _: str) -> None:
        self._lowered = not self._lowered
        self._draw_sheet(False, False)

    def do_menu(self, _: str) -> None:
        from client.table.menu import open_menu

        if self.frame:
            open_menu(self.frame["view"], self.menu_items(), self.may_concede())

    def do_help(self, _: str) -> None:
        from client.table.menu import open_help

        open_help(self.frame["view"]["rules"])

    def do_settings(self, _: str) -> None:
        from client.table.menu import open_settings

        open_settings()

    def do_concede(self, _: str) -> None:
        from client.table.menu import confirm_conceding

        confirm_conceding(self.frame["view"]["seat"], self.concede_advice())
