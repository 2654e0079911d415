"""The end of a hand, in order: the last tile lands, the yard shouts, and the sheet rises."""

from __future__ import annotations

from client.platform.language import t
from client.platform.page import find, load_gently, now, pause, prefers_stillness, spawn, timestamp
from client.platform.settings import beat, change_setting, setting
from client.table.board import slide_time
from client.table.focus import focus_on, settle
from client.table.sound import play_sound
from client.table.voice import say_aloud
from client.ui.markup import Markup, h
from client.ui.region import Region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.table.sheet import SheetHost
    from engine.play.types import Event

_CONFETTI = Markup("<i></i>" * 24)


class HandEnd:
    def __init__(self, screen: SheetHost) -> None:
        self._screen, self._table = screen, screen.table
        self._overlay = Region(find(".overlay", screen.table))
        self._confetti = Region(find(".confetti", screen.table), False)
        self._begun = False
        self._is_up = self._is_lowered = self._shows_count = False
        self._turn = 0

    def frame_arrived(self, events: Sequence[Event]) -> None:
        frame = self._screen.frame
        view, codes = frame["view"], [event["code"] for event in events]
        if (view["result"] is None and view["winner"] is None) or frame.get("hide_sheet"):
            self._clear()
        elif not self._begun or "won" in codes:
            self._begun = True
            self._turn += 1
            spawn(self._unfold(self._turn, "played" in codes, "won" in codes))
        else:
            self.redraw()

    def _clear(self) -> None:
        if self._begun:
            if self._is_up:
                settle(self._table)
            self._begun = self._is_up = self._is_lowered = False
            self._turn += 1
            self._overlay.show()
            self._confetti.show()

    async def _unfold(self, turn: int, has_just_ended: bool, has_just_won: bool) -> None:
        began = now()
        await load_gently("client.table.story")
        await pause(began + slide_time() - now() if has_just_ended else 0)
        from client.table.story import cry, headline

        screen = self._screen
        words = cry(screen.frame["view"], screen.seating) if has_just_ended else ""
        if words and self._is_current(turn):
            self._overlay.show(h("p.cry", words, aria_hidden="true"))
            result = screen.frame["view"]["result"]
            play_sound("bruk" if result and result.get("note") else "cry", 150)
        await load_gently("client.table.sheet")
        from client.table.sheet import counted_result, is_triumph

        await pause(began + beat() * (5 if words else 3) // 2 - now() if has_just_ended else 0)
        if not self._is_current(turn):
            return
        view = screen.frame["view"]
        result = counted_result(view)
        is_deciding = result is not None and result["end"] == "blocked"
        self._shows_count = view["winner"] is None and (is_deciding or bool(setting("show_count")))
        self._is_up = True
        settle(self._table)
        self.redraw()
        if has_just_won and is_triumph(view, screen.seating):
            play_sound("win")
            self._confetti.show(not prefers_stillness() and _CONFETTI)
        if has_just_ended or has_just_won:
            say_aloud(headline(view, screen.seating))
            await pause(50)
            focus_on(".sheet h2")

    def _is_current(self, turn: int) -> bool:
        screen = self._screen
        return turn == self._turn and screen.source is not None and screen.table is self._table

    def redraw(self) -> None:
        if self._is_up:
            from client.table.sheet import result_sheet

            self._overlay.show(result_sheet(self._screen, self._is_lowered, self._shows_count))

    def tapped(self, what: str) -> None:
        if what == "picture":
            self._offer_picture()
            return
        if what == "peek":
            self._is_lowered = not self._is_lowered
        else:
            self._shows_count = not self._shows_count
            change_setting("show_count", self._shows_count)
        self.redraw()

    def _offer_picture(self) -> None:
        from client.platform.dates import date_in_words
        from client.table.surroundings import match_title
        from client.ui.picture import offer_picture
        from engine.play.count import given_love

        frame, seating = self._screen.frame, self._screen.seating
        view, rules = frame["view"], seating.rules
        score, order = view["score"], 1 if rules.low_wins else -1
        sides = sorted(seating.sides(), key=lambda s: (s != view["winner"], order * score[s]))
        names = {s: " & ".join([seating.own_name(p) for p in seating.seats_of(s)]) for s in sides}
        figures = "–".join([str(score[side]) for side in sides])
        offer_picture(
            t("Six love!") if given_love(rules, view) else names[sides[0]],
            " · ".join(
                [part for part in (match_title(rules), frame.get("label"), figures) if part]
            ),
            [(names[side], str(score[side])) for side in sides],
            [f"{move[1]}-{move[2]}" for move in view["moves"] if move[1] >= 0][-3:],
            date_in_words(timestamp(), dateStyle="long"),
            "knock-result.png",
        )
