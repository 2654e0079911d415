"""The score pad, for a table with real tiles."""

from __future__ import annotations

from browser import document, window

from client.games.names import game_name
from client.pad.keys import Keys
from client.pad.labels import score_in_words
from client.pad.line_dialog import LineDialog, line_id, tapped_entry
from client.pad.menu import Menu
from client.pad.my_side import MySide
from client.pad.paper import extra_buttons, lines, totals
from client.pad.storage import open_pad, start_next_pad
from client.platform.language import t
from client.platform.net.problems import Problem, explain, explain_rule
from client.platform.page import announce, feature, find, now, spawn, speak, timestamp, toast
from client.platform.settings import setting
from client.platform.storage.database import StorageError
from client.platform.sync.schedule import sync_now
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Part, Screen, icon, icon_button
from engine.edits.edit import is_plain
from engine.errors import RuleError
from engine.pad.changes import add, hand, take_back_last, undoing
from engine.pad.table_ids import renamed_table_id
from engine.play.count import given_love

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable

    from client.pad.event_table import DeskNews
    from client.pad.storage import Pad
    from client.platform.types import BrowserObject
    from client.ui.types import Content, FieldValue, Handler
    from engine.pad.sheet import Row
    from engine.pad.types import Changes, Entry

_QR = "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v.1M14 20h.1M18 18h2v2"
_DOUBLE_TAP = 350


class PadScreen(Screen):
    """A pad, at `pad/ID`, `pad/ID/follow/KEY`, or an event table's `pad/CODE/TOKEN`."""

    def open(self) -> None:
        self._undo: list[Changes] = []
        self._answers: list[Changes] = []
        self._desk: DeskNews | None = None
        self._writing: list[Part] = []
        """The parts of the dialog in which a line was last written."""
        self._rows_drawn = self._touched = 0
        self._is_second_tap = False
        self._last_written = ""
        self.show_page(t("Score pad"))
        spawn(self._load())

    def close(self) -> None:
        Screen.close(self)
        if self.parts:
            self._pad.log.close()

    async def _find(self) -> Pad | None:
        path = self.path
        if not path or not all([is_plain(part) and len(part) <= 64 for part in path]):
            return None
        pad_id = renamed_table_id(path[0])
        key = path[2] if len(path) == 3 and len(path[2]) > 11 else None
        if len(path) == 2:
            from client.pad.event_table import find_table

            pad_id, key = await find_table(path[0], path[1])
        elif key and (known := await open_pad(pad_id)) and known.log.value("event"):
            key = None  # a stranger's key would let the stranger report for this table
        pad = await open_pad(pad_id, key)
        if pad and not pad.log.value("game"):
            is_connected = await sync_now()
            pad = await open_pad(pad_id)
            if not pad or not pad.log.value("game"):
                refusal = pad.log.refusal if pad else None
                raise Problem({"error": refusal or ("not_found" if is_connected else "offline")})
        return pad

    async def _load(self) -> None:
        try:
            pad = await self._find()
            if pad is None:
                raise Problem({"error": "gone"})
            sheet = pad.sheet()
        except (Problem, RuleError, StorageError) as error:
            self._show_failure(error)
            return
        self._my_side = MySide(pad, self._draw)
        await self._my_side.find()
        if not self.is_open:
            return
        self._pad, self.parts = pad, [Menu(pad, self._change, self._my_side), self._my_side]
        pad.log.watch(self._heard)
        if sheet.event:
            from client.pad.event_table import DeskNews

            self._desk = DeskNews(pad)
            self.parts.append(self._desk)
            self.listen(window, "knock-synced", lambda _: self._heard())
        self.listen(self.region.element, "click", self._clicked)
        self.listen(document, "keydown", self._pressed)
        self._draw()
        announce("screen")
        await self._set_clock()

    def _show_failure(self, error: Exception) -> None:
        words = t("This device's storage cannot be read just now.")
        if not isinstance(error, StorageError):
            words = _refused(error.code if isinstance(error, Problem) else "update_needed")
        again = h("button", t("Try again"), do="reopen")
        self.show_page(t("Score pad"), h("p.problem", words, role="alert"), again)

    async def do_reopen(self, _: str) -> None:
        await self._load()

    def handler(self, name: str) -> Handler | None:
        """Finds a control's handler as any screen does, and has it explain a failure."""
        found = Screen.handler(self, name)

        def handle(argument: object) -> None:
            if found and (work := found(argument)) is not None:
                spawn(_explaining_failure(work))

        return handle if found else None

    def changed(self, name: str, value: FieldValue) -> None:
        if find("dialog[open] .keypad, dialog[open] [data-do=score]") is not None:
            Screen.changed(self, name, value)

    def _clicked(self, click: BrowserObject) -> None:
        is_touch = feature(click, "pointerType") not in ("mouse", "")
        self._is_second_tap = click.detail > 1 or (is_touch and now() < self._touched + _DOUBLE_TAP)
        self._touched = now()

    def _pressed(self, event: BrowserObject) -> None:
        keys = self._writing[-1] if self._writing else None
        if isinstance(keys, Keys) and find("dialog[open] .keys") is not None:
            if event.key == "Backspace" or (len(event.key) == 1 and event.key in "0123456789"):
                keys.do_key("back" if event.key == "Backspace" else event.key)
                find("dialog[open] [data-do=write]").focus()

    def _heard(self) -> None:
        """Redraws after another tab or phone has written or deleted, or the server has answered."""
        if self.is_open and self._pad.log.value("game"):
            self._draw()
            spawn(self._set_clock())

    async def _set_clock(self) -> None:
        if self._desk:
            if await self._desk.set_clock():
                self._draw()
            for wait in self._desk.until_clock_changes():
                self.later(wait, self._heard)

    async def _change(self, changes: Changes) -> None:
        if changes:
            self._undo.append(undoing(self._pad.sheet(), changes))
        await self._save(changes)

    async def _save(self, changes: Changes) -> None:
        if changes and not self._pad.log.value("started"):
            changes = {**changes, "started": timestamp()}
        players = self._pad.sheet().players
        await self._pad.save(changes)
        await self._my_side.follow_names(players)
        self._draw()
        speak(score_in_words(self._pad.names(), self._pad.sheet().totals()))

    async def _write_at_once(self, entry: Entry) -> None:
        """Writes a line with no dialog, unless this is the second half of a double tap."""
        is_repeat = self._is_second_tap and repr(entry) == self._last_written
        self._last_written = repr(entry)
        if not is_repeat:
            await self._change(add(self._pad.sheet(), line_id(), entry))

    async def do_side(self, side: str) -> None:
        rules = self._pad.sheet().rules
        if rules.in_marks:
            await self._write_at_once(hand(rules, int(side)))
        else:
            self._show_keys(int(side), None, False)

    async def do_extra(self, offer: str) -> None:
        await self._write_at_once(tapped_entry(self._pad.sheet().rules, offer))

    async def do_tie(self, _: str) -> None:
        await self._write_at_once(hand(self._pad.sheet().rules, None))

    def _show_keys(self, side: int | None, row: Row | None, is_missed: bool) -> None:
        line = LineDialog(self._pad, self._change, row, is_missed)
        self._write_with(line, Keys(line, side, row is not None))

    def _write_with(self, *parts: Part) -> None:
        self.parts = [*[part for part in self.parts if part not in self._writing], *parts]
        self._writing = list(parts)

    def _row(self, line: str) -> Row | None:
        return next((row for row in self._pad.sheet().rows if row.line.id == line), None)

    def do_correct(self, line: str) -> None:
        row = self._row(line)
        if row and len(row.line.versions) > 1:
            self.do_clash("")
        elif row and "outcome" in row.line.entry:
            self.do_detail(line)
        elif row:
            self._show_keys(None, row, False)

    def do_missed_hand(self, line: str) -> None:
        self._show_keys(0, self._row(line), True)

    def do_detail(self, line: str) -> None:
        from client.pad.count_dialog import CountDialog

        writing = LineDialog(self._pad, self._change, self._row(line), False)
        self._write_with(writing, CountDialog(writing))

    async def do_undo(self, _: str) -> None:
        await self._save(self._undo.pop() if self._undo else take_back_last(self._pad.sheet()))

    def do_clash(self, _: str) -> None:
        from client.pad.clashes import ask_about_clash

        self._answers = ask_about_clash(self._pad.sheet(), self._pad.names())

    async def do_settle(self, answer: str) -> None:
        await self._change(self._answers[int(answer)])

    async def do_again(self, _: str) -> None:
        if not self._is_second_tap:
            go_instead("pad/" + await start_next_pad(self._pad, self._my_side.seat))

    def _draw(self) -> None:
        if not self.is_open:
            return
        pad, sheet, names = self._pad, self._pad.sheet(), self._pad.names()
        can_write = pad.is_kept_here()
        title = game_name(sheet.rules.id)
        bar = h(
            "header",
            icon_button("back", t("Back"), "back"),
            h("h1", t("Table {n}", n=sheet.table) if sheet.event else title, tabindex=-1),
            bool(window.knockSite.relay) and icon_button(_QR, t("Follow this pad"), "share"),
            icon_button("menu", t("This pad"), "menu"),
        )
        foot = h(
            "div.foot", totals(sheet, names, can_write and not sheet.is_over), self._controls()
        )
        top = h("div.stack.top", self._heading(), self._notices())
        content = h("div.content", top, lines(sheet, names, can_write), foot)
        self.region.show(h(f"section.page.pad.sides-{len(names)}", bar, content))
        if len(sheet.rows) > self._rows_drawn:
            paper = find(".paper")
            paper.scrollTop = paper.scrollHeight
        self._rows_drawn = len(sheet.rows)

    def _heading(self) -> Content:
        sheet = self._pad.sheet()
        rules = sheet.rules
        words = t("To {n}", n=rules.target)
        if rules.low_wins:
            words = t("Ends at {n}; lowest wins", n=rules.target)
        elif sheet.event and rules.in_marks:
            words = t("The totals are hands won")
        premio = not sheet.is_over and rules.premio(sheet.summary["hands"])
        facts = bool(premio) and h("span", t("Premio: {n}", n=premio))
        if sheet.event or not self._pad.is_kept_here():
            return h("div.aim", h("b", words), facts)
        return h(
            "div.aim",
            h("button", words, icon("pencil"), do="target"),
            facts,
            h("button", t("Names"), icon("pencil"), do="names"),
        )

    def _notices(self) -> Content:
        pad, log = self._pad, self._pad.log
        problem = ""
        if not pad.is_saved():
            problem = t("This device cannot save. The match lasts until you close the app.")
        elif log.is_gone:
            problem = t("This pad has been deleted. Writing on it brings it back.")
        elif log.key and log.refusal:
            problem = _refused(log.refusal)
        elif log.is_apart:
            problem = explain({"error": "apart"})
        clash = h(
            "button.notice-board.urgent",
            t("Two phones disagree. Which is right?"),
            do="clash",
            disabled=not pad.is_kept_here(),
        )
        return [
            problem and h("p.notice-board.urgent", problem, role="alert"),
            self._desk.headline() if self._desk else None,
            pad.sheet().has_clash() and clash,
        ]

    def _controls(self) -> Content:
        pad, sheet, names = self._pad, self._pad.sheet(), self._pad.names()
        undo = h(
            "button", t("Undo"), do="undo", disabled=not (self._undo or sheet.rows or sheet.ending)
        )
        take_over = h("button", t("Take over the scoring"), do="take_over")
        if sheet.is_over:
            return [
                self._ending(),
                self._my_side.button(".quiet"),
                h("div.row", undo if pad.is_kept_here() else take_over, self._next()),
            ]
        if not pad.is_kept_here():
            return [h("p.note.centred", t("Another phone is keeping the score.")), take_over]
        tie = sheet.rules.points_to != "everyone" and h("button", t("Tied hand"), do="tie")
        detail = h("button", t("Count the pips"), do="detail")
        return [extra_buttons(sheet, names, "extra"), h("div.row.lesser", undo, tie, detail)]

    def _ending(self) -> Content:
        sheet = self._pad.sheet()
        if sheet.winner is None:
            return None
        why = t("Six love!") if given_love(sheet.rules, sheet.summary) else ""
        if sheet.ending and not sheet.is_overruled():
            why = t("Time is up") if sheet.ending["by"] == "clock" else t("Conceded")
        words = t("Match to {side}", side=self._pad.names()[sheet.winner])
        return h("div.victory", icon("cup"), h("h2", words), why and h("b", why), role="status")

    def _next(self) -> Content:
        if self._desk:
            return self._desk.footing()
        sheet = self._pad.sheet()
        counts = setting("clubs") and not sheet.has_clash()
        again = self._pad.is_kept_here() and h("button.primary", t("Play again"), do="again")
        following = h("button.primary", t("The next match"), go="pad/" + sheet.next_pad)
        return [
            bool(counts) and h("button", t("Count for a club"), go="clubs/count/" + self._pad.id),
            following if sheet.next_pad else again,
        ]


def _refused(code: str) -> str:
    is_crowded = code == "pad_crowded"
    return t("Too many phones follow this pad.") if is_crowded else explain({"error": code})


async def _explaining_failure(work: Awaitable[object]) -> None:
    """Says why a change failed. Another phone may have ended the match under a finger."""
    try:
        await work
    except RuleError as error:
        toast(explain_rule(error))
    except StorageError:
        toast(t("This device cannot save matches."))
