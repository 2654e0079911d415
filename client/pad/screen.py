"""The score pad, for a table with real tiles."""

from __future__ import annotations

from client.games.names import game_name
from client.history.labels import seating_of
from client.pad.ending import Ending, pass_in_words
from client.pad.reporting import Reporter
from client.pad.tally import Tally, new_pad_head, save_tally, stored_tally
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain, explain_rule
from client.platform.page import announce, spawn, toast
from client.platform.storage.database import StorageError
from client.platform.storage.matches import load_match
from client.table.count import result_headline, score_sum, who_opens
from client.ui.controls import close_dialog, confirm, dialog
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

_unsaved: dict[str, Tally] = {}


async def open_new_pad(rules: str, options: Json, names: list[str], more: Json) -> str:
    tally = Tally(new_pad_head(rules, options, names, **more), [], [])
    if not await save_tally(tally):
        _unsaved[tally.head["id"]] = tally
    return tally.head["id"]


class Pad(Screen):
    """`pad/ID`, or `pad/CODE/TOKEN` from the QR code on a tournament table."""

    def open(self) -> None:
        self._undo: list[Tally] = []
        self._reporter: Reporter | None = None
        self.show_page(t("Score pad"))
        spawn(self._load())

    async def _find(self, match_id: str) -> Tally | None:
        try:
            found = await load_match(match_id)
        except StorageError:
            found = None
        is_pad = found and found[0]["head"].get("venue") == "pad"
        return _unsaved.get(match_id) or (stored_tally(*found) if found and is_pad else None)

    async def _load(self) -> None:
        match_id = "-".join(self.path) or "none"
        try:
            tally = await self._find(match_id)
            if tally is None and len(self.path) == 2:
                tally = await self._find(await self._join_event(match_id))
            if tally is None:
                raise Problem({"error": "gone"})
        except Problem as problem:
            self.show_page(t("Score pad"), h("p.problem", explain(problem.reply), role="alert"))
            return
        self._tally, self._seating = tally, seating_of(tally.head)
        if "event" in tally.head:
            self._reporter = Reporter(tally.head["event"])
            self.every(4000, lambda: spawn(self._report()))
        self._draw()
        announce("screen")
        await self._report()

    async def _join_event(self, match_id: str) -> str:
        table = await call("GET", f"events/{self.path[0]}/matches/{self.path[1]}")
        # The third player of a team of three shares a seat.
        names = [" / ".join(table["members"][seat % 2][seat // 2 :: 2]) for seat in range(4)]
        more = {"id": match_id, "event": "/matches/".join(self.path), "table": table["table"]}
        return await open_new_pad(
            table["rules"], table["options"], [name[:80] for name in names], more
        )

    async def _report(self) -> None:
        if self._reporter and self.is_open:
            await self._reporter.exchange(self._tally)
            self._draw()

    async def _adopt(self, tally: Tally) -> None:
        self._tally = tally
        self._draw()
        _unsaved.pop(tally.head["id"], None)
        if not await save_tally(tally):
            _unsaved[tally.head["id"]] = tally
            self._draw()
        await self._report()

    async def _change(self, outcomes: list[Json], passes: list[list[int]]) -> None:
        tally = Tally(self._tally.head, outcomes, passes)
        if len(tally.outcomes) < len(outcomes):
            toast(
                t(
                    "The match now ends at hand {n}. Undo brings the later hands back.",
                    n=len(tally.outcomes),
                )
            )
        self._undo.append(self._tally)
        await self._adopt(tally)

    def _draw(self) -> None:
        tally, seating, reporter = self._tally, self._seating, self._reporter
        scores = [
            h("div", h("b", points), h("span", seating.full_name(side)))
            for side, points in enumerate(tally.score)
        ]
        if tally.winner is None and tally.head.get("called"):
            status, controls = t("Time is up"), []
        elif tally.winner is None:
            status = who_opens(sorted(tally.openers[-1]), seating)
            controls = [
                self._pass_buttons(),
                h("button.primary.huge", t("End of hand"), do="end_hand"),
            ]
        else:
            status = t("Match to {side}", side=seating.full_name(tally.winner))
            controls = [
                "event" not in tally.head and h("button.primary", t("Play again"), do="again")
            ]
        hands = [
            h(
                "button.match",
                h("b", f"{index + 1}. ", result_headline(result, seating)),
                h("b", "–".join([str(n) for n in result["score"]])),
                do="edit",
                arg=index,
            )
            for index, result in enumerate(tally.results)
        ]
        title = game_name(tally.head["rules"])
        self.show_page(
            t("Table {n}", n=tally.head["table"]) + " · " + title
            if "event" in tally.head
            else title,
            tally.head["id"] in _unsaved
            and h(
                "p.problem", t("This device cannot save. The match lasts until you close the app.")
            ),
            reporter and reporter.headline(tally),
            h("div.pad-score.on-felt", scores, role="status"),
            h("h2.centred", status),
            controls,
            h(
                "button",
                t("Undo"),
                do="undo",
                disabled=not (self._undo or tally.outcomes or tally.passes),
            ),
            reporter and reporter.footing(tally),
            tally.results and h("div.card", score_sum(tally.results[-1], seating)),
            h("div.stack", hands[::-1]),
            kind=".pad",
        )

    def _pass_buttons(self) -> list[Markup]:
        """Only for passes that score. Each names the passer, and who laid the latest tile."""
        rules = self._tally.rules
        plain, after_partner, third = [rules.pass_award(seat, 0)[1] for seat in (1, 2, 3)]
        passes = [(seat, (seat + 3) % 4) for seat in range(4) if plain]
        passes += [((seat + 3) % 4, seat) for seat in range(4) if third != plain]
        buttons = [
            h("button", pass_in_words(rules, self._seating, a, b), do="passed", arg=f"{a}{b}")
            for a, b in passes
        ]
        note = plain != after_partner and h(
            "p.note", t("A pass on a partner's tile is free: leave it out.")
        )
        return [h("div.pad-passes", buttons, note)] if buttons else []

    async def do_passed(self, seats: str) -> None:
        await self._change(
            self._tally.outcomes, [*self._tally.passes, [int(seats[0]), int(seats[1])]]
        )

    async def do_undo(self, _: str) -> None:
        await self._adopt(self._undo.pop() if self._undo else self._tally.without_last_entry())

    def do_ask_to_call_time(self, _: str) -> None:
        detail = t("Finish the hand first. The higher total wins the match.")
        confirm(t("End the match now?"), detail, t("Send"), "call_time")

    async def do_call_time(self, _: str) -> None:
        tally = self._tally
        self._undo.append(tally)
        await self._adopt(Tally({**tally.head, "called": True}, tally.outcomes, tally.passes))

    async def do_again(self, _: str) -> None:
        head = self._tally.head
        names = [player["name"] for player in head["players"]]
        go_instead("pad/" + await open_new_pad(head["rules"], self._tally.rules.options, names, {}))

    def do_end_hand(self, _: str) -> None:
        self.do_edit(str(len(self._tally.outcomes)))

    def do_edit(self, index: str) -> None:
        tally, self._editing = self._tally, int(index)
        outcome = [*tally.outcomes, {"passes": tally.passes}][self._editing]
        self._ending = Ending(tally.rules, self._seating, tally.openers[self._editing], outcome)
        self._panel = dialog(t("Hand {n}", n=self._editing + 1), self._ending.form())

    def changed(self, name: str, value: Any) -> None:
        self._ending.values[name] = value
        if name == "way":
            self._panel.show(self._ending.form())

    def do_count(self, holder: str) -> None:
        self._ending.counting = None if self._ending.counting == int(holder) else int(holder)
        self._panel.show(self._ending.form())

    def do_tap(self, tile: str) -> None:
        self._ending.tap(tile)
        self._panel.show(self._ending.form())

    def do_forget_pass(self, index: str) -> None:
        del self._ending.passes[int(index)]
        self._panel.show(self._ending.form())

    async def do_score(self, fields: Json) -> None:
        ending, tally, index = self._ending, self._tally, self._editing
        ending.values.update(fields)
        ending.problem = t("Who laid the last tile?") if ending.values["by"] is None else ""
        try:
            if not ending.problem:
                outcomes = [*tally.outcomes[:index], ending.outcome(), *tally.outcomes[index + 1 :]]
                winner = Tally(tally.head, outcomes[: index + 1], []).results[index]["winner"]
                if ending.values["way"] == "tie" and winner is not None:
                    ending.problem = t("Those pips are not a tie.")
        except RuleError as error:
            ending.problem = explain_rule(error)
        if ending.problem:
            self._panel.show(ending.form())
        else:
            close_dialog()
            await self._change(outcomes, tally.passes if index < len(tally.outcomes) else [])
