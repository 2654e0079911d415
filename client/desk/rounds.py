"""The desk's second tab: a round's tables, their clocks and their results."""

from __future__ import annotations

from browser import window

from client.desk.boards import (
    clock,
    is_over,
    latest_round,
    match_notes,
    round_name,
    round_names,
    sitting_out,
    winners,
)
from client.desk.paper import pad_address
from client.desk.tab import Tab
from client.platform.chance import below
from client.platform.language import t
from client.platform.page import now, toast
from client.ui.controls import confirm, dialog, dropdown
from client.ui.markup import Markup, h
from client.ui.qr import qr_code
from engine.tournament.desk import (
    find_match,
    idle_teams,
    pair_next_round,
    put_on_clock,
    seat_idle_teams,
    set_score,
    swap_teams,
)
from engine.tournament.event import Ledger, active_teams, counts_hands, is_pending
from engine.tournament.standings import has_wrong_finalists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


class RoundsTab(Tab):
    shown: int | None = None
    """An earlier round being corrected; None is the latest."""

    def content(self) -> list[Any]:
        event = self.event
        rounds = event["rounds"]
        if not rounds:
            return [h("p.note", t("No round has been paired yet."))]
        index = len(rounds) - 1 if self.shown is None else min(self.shown, len(rounds) - 1)
        is_latest, names = index == len(rounds) - 1, round_names(event)
        cards = [
            self._table(match) if len(match["teams"]) == 2 else sitting_out(event, match)
            for match in (latest_round(event) if is_latest else rounds[index])
        ]
        has_rematch = (
            any([match.get("rematch") for match in rounds[index]])
            and event.get("overridden") != index
        )
        tools = h(
            "div.row",
            h("button", t("Change the pairings"), do="override"),
            h("button", t("Undo this round"), do="ask_to_undo"),
        )
        return [
            event.get("overridden") != len(rounds) - 1
            and has_wrong_finalists(event)
            and h(
                "p.problem",
                t("The top two have changed. Undo the final and pair it again."),
                role="alert",
            ),
            is_over(event) and winners(event),
            dropdown(t("Round"), "round", list(enumerate(names)), index),
            counts_hands(event["rules"])
            and h("p.note", t("Enter the number of hands that each team won.")),
            has_rematch and h("p.note", t("A rematch could not be avoided.")),
            h("div.pairings", cards),
            is_latest
            and len(idle_teams(event)) > 1
            and h("button", t("Give the waiting teams a table"), do="seat_idle"),
            is_latest and tools,
            self._next_button(),
        ]

    def _next_button(self) -> Markup | None:
        rounds, phase = self.event["rounds"], Ledger(self.event).next_phase()
        if phase == "done":
            return None
        waiting = len([1 for matches in rounds for match in matches if is_pending(match)])
        if waiting:
            return h("p.waiting-for", t("Results still to come: {n}", n=waiting))
        words = t("Next round") + ": " + round_name(phase, len(rounds) + 1)
        return h("div.dock", h("button.primary", words, do="next_round", arg=len(rounds)))

    def _table(self, match: Json) -> Markup:
        token, is_open = match["token"], is_pending(match)
        so_far = self.live.scores.get(token)
        heard = ", ".join([f"{a}–{b}" for a, b in match.get("heard", [])])
        may_clock = is_open and "clock" not in match and match.get("phase") != "final"
        buttons = [
            h(
                "button.primary" if is_open or match.get("disputed") else "button",
                t("Save") if is_open else t("Correct"),
            ),
            may_clock and h("button", t("Clock"), do="clock", arg=token, type="button"),
            is_open
            and self.desk["code"]
            and not self.event.get("in_app")
            and h("button", t("QR code"), do="table_code", arg=token, type="button"),
        ]
        title = t("Table {n}", n=match["table"])
        return h(
            "form.card.pairing" + ("" if is_open else ".done"),
            h("div.versus", h("h2", title, "" if is_open else " ✓"), clock(match, now())),
            h("input", type="hidden", name="token", value=token),
            self.score_fields(match, match.get("score") or ["", ""]),
            match_notes(self.event, match),
            is_open and so_far and h("p.note", t("The score so far:"), f" {so_far[0]}–{so_far[1]}"),
            match.get("disputed")
            and h(
                "p.problem",
                t("The table sent {scores}. Settle it here.", scores=heard)
                if heard
                else t("The table has taken this result back. Settle it here."),
                role="alert",
            ),
            h("div.row", buttons),
            do="save_result",
            arg=token,
            label=title,
        )

    def changed(self, name: str, value: Any) -> None:
        if name == "round":
            self.do_show_round(value)

    def do_show_round(self, index: str) -> None:
        is_latest = int(index) == len(self.event["rounds"]) - 1
        self.shown, self.screen.tab = None if is_latest else int(index), "rounds"
        self.screen.draw()

    async def do_seat_idle(self, _: str) -> None:
        await self.change(lambda event: seat_idle_teams(event, now(), below))

    async def do_next_round(self, rounds_seen: str) -> None:
        self.shown, self.screen.tab = None, "rounds"
        await self.change(lambda event: pair_next_round(event, int(rounds_seen), now(), below))
        window.scrollTo(0, 0)

    async def do_save_result(self, fields: Json) -> None:
        score = self.score_in(fields)
        if score is None and (fields["score0"] or fields["score1"]):
            toast(t("Enter both scores."))
        else:
            await self.change(
                lambda event: set_score(find_match(event, fields["token"]) or {}, score)
            )

    async def do_clock(self, token: str) -> None:
        await self.change(lambda event: put_on_clock(find_match(event, token) or {}, now()))

    def do_table_code(self, token: str) -> None:
        match = find_match(self.event, token) or {}
        address = pad_address(self.desk, match)
        words = h("p", t("Scan this for the table's score pad. It sends the result to the desk."))
        dialog(
            t("Table {n}", n=match["table"]),
            qr_code(address, t("QR code")),
            words,
            h("a", t("Score pad"), href=address, target="_blank"),
        )

    def do_override(self, _: str) -> None:
        teams = [(team, self.event["teams"][team]) for team in active_teams(self.event)]
        fields = [
            dropdown(t("Swap"), "first", teams, None),
            dropdown(t("With"), "second", teams, teams[-1][0]),
        ]
        dialog(
            t("Change the pairings"),
            h("form", fields, h("button.primary", t("Swap")), do="swap_teams"),
        )

    async def do_swap_teams(self, fields: Json) -> None:
        def swap(event: Json) -> None:
            swap_teams(event, int(fields["first"]), int(fields["second"]))
            event["overridden"] = len(event["rounds"]) - 1

        await self.change(swap)

    def do_ask_to_undo(self, _: str) -> None:
        confirm(
            t("Undo this round?"),
            t("Its pairings and results are thrown away."),
            t("Undo"),
            "undo_round",
            len(self.event["rounds"]),
        )

    async def do_undo_round(self, rounds_seen: str) -> None:
        self.shown = None
        await self.change(
            lambda event: event.update(
                {"rounds": event["rounds"][: int(rounds_seen) - 1], "overridden": None}
            )
        )
