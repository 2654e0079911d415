"""The desk's second tab: a round's tables, their clocks and their results."""

from __future__ import annotations

from browser import window

from client.desk.boards import (
    clock,
    match_notes,
    next_round_name,
    round_names,
    shown_matches,
    sitting_out,
    winners,
)
from client.desk.feed import event_time
from client.desk.paper import pad_address, pairings_page, print_out, score_sheets
from client.desk.tab import Tab
from client.platform.chance import below
from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.platform.page import toast
from client.ui.controls import confirm, dialog, dropdown
from client.ui.markup import Markup, h
from client.ui.qr import qr_code
from engine.errors import RuleError
from engine.games import rules_for
from engine.tournament.event import (
    active_teams,
    all_matches,
    counts_hands,
    is_pending,
    winning_side,
)
from engine.tournament.ledger import Ledger, is_over
from engine.tournament.registers import match_at, match_key
from engine.tournament.results import doubt_about, is_too_high, set_score
from engine.tournament.rounds import (
    MINUTE,
    can_mend_round,
    clock_end,
    idle_teams,
    mend_round,
    pair_next_round,
    put_on_clock,
    seat_idle_teams,
    swap_teams,
    take_off_clock,
    undo_round,
)
from engine.tournament.standings import has_wrong_finalists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue
    from engine.tournament.types import Event, EventMatch


class RoundsTab(Tab):
    _earlier: int | None = None
    """The round being corrected, or None for the latest."""
    _refused = ("", "")
    """The key of a match whose numbers were not saved, and why."""

    @property
    def _index(self) -> int:
        latest = len(self.event["rounds"]) - 1
        return latest if self._earlier is None else min(self._earlier, latest)

    def content(self) -> Content:
        event, index = self.event, self._index
        if not event["rounds"]:
            return h("p.note", t("No round has been paired yet."))
        is_latest = index == len(event["rounds"]) - 1
        cards = [
            self._table(match) if len(match["teams"]) == 2 else sitting_out(event, match)
            for match in shown_matches(event, index)
        ]
        has_rematch = any([match.get("rematch") for match in event["rounds"][index]])
        ledger = Ledger(event)
        tools = h(
            "div.row.tools",
            h("button.quiet", t("Print this round"), do="ask_to_print"),
            is_latest
            and len(ledger.knockout_rounds) < 2
            and h("button.quiet", t("Change the pairings"), do="override"),
            is_latest and h("button.quiet", t("Undo this round"), do="ask_to_undo"),
        )
        return [
            has_wrong_finalists(event) and self._wrong_teams(),
            winners(event),
            is_over(event) and h("button.primary", t("Share the winners"), do="share_winners"),
            h(
                "div.which-round",
                dropdown(t("Round"), "round", [*enumerate(round_names(event))], index),
            ),
            counts_hands(event["rules"])
            and h(
                "p.note", t("Enter the hands that each team won. Six love wins, even with fewer.")
            ),
            has_rematch
            and event.get("overridden") != index
            and h("p.note", t("A rematch could not be avoided.")),
            h("div.pairings", cards),
            is_latest
            and len(idle_teams(event)) > 1
            and h("button", t("Give the waiting teams a table"), do="seat_idle"),
            tools,
            self._next_button(ledger),
        ]

    def _wrong_teams(self) -> Markup:
        words = t("A correction has changed who went through.")
        if can_mend_round(self.event):
            remedy = h("button.primary", t("Seat the right teams"), do="ask_to_mend")
        else:
            remedy = h("p", t("Undo their rounds, and pair them again."))
        return h("section.card.troubled", h("p.problem", words, role="alert"), remedy)

    def do_ask_to_mend(self, _: str) -> None:
        words = t("A table that had a wrong team starts again, with no result. The others go on.")
        confirm(t("Seat the right teams"), words, t("Change the pairings"), "mend_round")

    async def do_mend_round(self, _: str) -> None:
        self._earlier = None
        await self.change(lambda event: mend_round(event, event_time(), below))

    def _next_button(self, ledger: Ledger) -> Markup | None:
        if ledger.next_phase() == "done":
            return None
        waiting = len([1 for match in all_matches(self.event) if is_pending(match)])
        if waiting:
            return h("p.waiting-for", t("Results still to come: {n}", n=waiting))
        if self.screen.has_unsettled_results():
            return h("p.waiting-for", t("Settle what is shown in red before the next round."))
        words = t("Next round") + ": " + next_round_name(self.event, ledger)
        return h("div.dock", h("button.primary", words, do="next_round", arg=len(ledger.phases)))

    def _as_sent(self, match: EventMatch, result: list[int]) -> str:
        """A result that a table sent, in words. It names the winners if they do not lead."""
        score = f"{result[0]}–{result[1]}"
        if len(result) == 2:
            return score
        team = self.event["teams"][match["teams"][result[2]]]
        return t("{score}, won by {team}", score=score, team=team)

    def _problem(self, match: EventMatch, key: str) -> str:
        if self._refused[0] == key:
            words = t("Not saved: {why}.", why=self._refused[1])
            if "score" in match:
                words += " " + t(
                    "The result is still {a}–{b}.", a=match["score"][0], b=match["score"][1]
                )
            return words
        heard = ", ".join([self._as_sent(match, each) for each in match.get("heard", [])])
        if match.get("disputed") and heard:
            return t("The table sent {scores}. Settle it here.", scores=heard)
        if match.get("disputed"):
            return t("The table has taken this result back. Settle it here.")
        return ""

    def _advice(self, match: EventMatch) -> Markup:
        """What an official might not notice, or not know how to undo."""
        doubt, so_far = doubt_about(self.event, match), self.score_so_far(match)
        if doubt == "high":
            return h("p.problem", t("{n} is very high. Check it.", n=max(match["score"])))
        if doubt == "impossible":
            return h("p.problem", t("Those hands cannot have won the match. Check them."))
        if doubt == "low":
            target = rules_for(self.event["rules"], self.event["options"]).target
            return h("p.problem", t("Neither team reached {n}. Check it.", n=target))
        words = ""
        if "forfeit" in match:
            words = t("To lift the forfeit, empty both boxes and press Correct.")
        elif is_pending(match) and match.get("heard") and not match.get("disputed"):
            words = t(
                "The table sent {score}, which the desk took back. Enter the result here.",
                score=self._as_sent(match, match["heard"][-1]),
            )
        elif is_pending(match) and so_far:
            words = f"{t('The score so far:')} {so_far[0]}–{so_far[1]}"
        return h("p.note", words)

    def _winner_field(self, match: EventMatch) -> Markup | None:
        """Asks who won, in a game whose winners may have fewer hands."""
        if "forfeit" in match or not counts_hands(self.event["rules"]):
            return None
        sides = [(side, self.event["teams"][team]) for side, team in enumerate(match["teams"])]
        named = match["teams"].index(match["winner"]) if "winner" in match else ""
        return dropdown(
            t("Who won?"), "winner", [("", t("The team with more hands")), *sides], named
        )

    def _table(self, match: EventMatch) -> Markup:
        event, is_open = self.event, is_pending(match)
        key = match_key(event, self._index + 1, match)
        problem = self._problem(match, key)
        is_done, own = not (is_open or problem), {"arg": key, "type": "button"}
        gone = [team for team in match["teams"] if is_open and team in event["removed"]]
        buttons = [
            h("button" if is_done else "button.primary", t("Correct") if is_done else t("Save")),
            is_open
            and "clock" not in match
            and match.get("phase") != "final"
            and h("button", t("Clock"), do="ask_for_clock", **own),
            is_open
            and "clock" in match
            and not counts_hands(event["rules"])
            and h("button", t("Take off the clock"), do="unclock", **own),
            is_open
            and "code" in event
            and "token" in match
            and not event.get("in_app")
            and h("button", t("QR code"), do="table_code", **own),
            [
                h(
                    "button.danger",
                    t("{team} have left", team=event["teams"][team]),
                    do="forfeit",
                    arg=event["team_ids"][team],
                    type="button",
                )
                for team in gone
            ],
        ]
        title = t("Table {n}", n=match["table"])
        return h(
            "form.card.pairing" + (".done" if is_done else ".troubled" if problem else ""),
            h(
                "div.versus",
                h("h2", title, " ✓" if is_done else ""),
                clock(event, match, event_time()),
            ),
            h("input", type="hidden", name="match", value=key),
            self.score_fields(match, match.get("score") or ["", ""]),
            self._winner_field(match),
            match_notes(event, match),
            self._advice(match),
            h("p.problem", problem, role="alert"),
            h("div.row", buttons),
            do="save_result",
            arg=key,
            label=title,
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "round":
            self.do_show_round(value)

    def do_show_round(self, index: str) -> None:
        is_latest = int(index) == len(self.event["rounds"]) - 1
        self._earlier, self._refused = None if is_latest else int(index), ("", "")
        self.screen.tab = "rounds"
        self.screen.draw()

    async def do_seat_idle(self, _: str) -> None:
        await self.change(lambda event: seat_idle_teams(event, event_time(), below))

    async def do_next_round(self, rounds_seen: str) -> None:
        self._earlier, self.screen.tab = None, "rounds"
        await self.change(
            lambda event: pair_next_round(event, int(rounds_seen), event_time(), below)
        )
        window.scrollTo(0, 0)

    async def do_save_result(self, fields: Fields) -> None:
        """Saves a result, but first asks about one that looks like a slip of the finger."""
        self._typed, score = fields, self.score_in(fields)
        if not score or not is_too_high(self.event, score):
            await self.do_save_typed("")
            return
        dialog(
            t("Is {n} right?", n=max(score)),
            h("p", t("That is far more than a match usually ends on.")),
            h(
                "div.row",
                h("button", t("Save it anyway"), do="save_typed"),
                h("button.primary", t("Change it"), do="dismiss"),
            ),
        )

    async def do_save_typed(self, _: str) -> None:
        fields = self._typed

        def save(event: Event) -> None:
            if match := match_at(event, key):
                side = int(fields["winner"]) if fields.get("winner") else None
                if score and side is not None:
                    side = winning_side(event["rules"], score, side)
                set_score(match, score, side)
            else:
                toast(t("Another official has changed that pairing."))

        key, score, self._refused = fields["match"], self.score_in(fields), ("", "")
        try:
            if score is None and (fields["score0"] or fields["score1"]):
                self._refused = key, t("both scores are needed")
            else:
                await self.screen.desk.change(save)
        except RuleError as error:
            self._refused = key, explain_rule(error)
        self.screen.draw()

    def do_ask_for_clock(self, key: str) -> None:
        if match := match_at(self.event, key):
            left = clock_end(self.event, match, event_time()) - event_time()
            words = t(
                "It will have {n} minutes. Then it finishes the hand, and the higher total wins.",
                n=(left + MINUTE // 2) // MINUTE,
            )
            question = t("Put table {n} on the clock?", n=match["table"])
            confirm(question, words, t("Start the clock"), "clock", key)

    async def do_unclock(self, key: str) -> None:
        def stop(event: Event) -> None:
            if match := match_at(event, key):
                take_off_clock(event, match)

        await self.change(stop)

    async def do_clock(self, key: str) -> None:
        def start(event: Event) -> None:
            if match := match_at(event, key):
                put_on_clock(event, match, event_time())

        await self.change(start)

    def do_table_code(self, key: str) -> None:
        if match := match_at(self.event, key):
            address = pad_address(self.event, match)
            dialog(
                t("Table {n}", n=match["table"]),
                qr_code(address, t("QR code")),
                h("p", t("Scan this for the table's score pad. It sends the result to the desk.")),
                h("a", t("Score pad"), href=address, target="_blank"),
            )

    def do_ask_to_print(self, _: str) -> None:
        pairings = h("button", t("Pairings"), do="print_round")
        sheets = h("button", t("Score sheets"), do="print_round", arg="sheets")
        dialog(round_names(self.event)[self._index], h("div.row", pairings, sheets))

    async def do_print_round(self, kind: str) -> None:
        event, feed = self.event, self.screen.feed
        with_codes = "code" in event and feed.event is not None and feed.problem is None
        if kind:
            await print_out(score_sheets(event, self._index, with_codes))
        else:
            await print_out(pairings_page(event, self._index))

    def do_override(self, _: str) -> None:
        event = self.event
        teams = [(event["team_ids"][team], event["teams"][team]) for team in active_teams(event)]
        fields = [
            dropdown(t("Swap"), "first", teams, None),
            dropdown(t("With"), "second", teams, teams[-1][0] if teams else None),
        ]
        form = h("form", fields, h("button.primary", t("Swap")), do="swap_teams")
        dialog(t("Change the pairings"), form)

    async def do_swap_teams(self, fields: Fields) -> None:
        def swap(event: Event) -> None:
            ids = event["team_ids"]
            if fields["first"] in ids and fields["second"] in ids:
                swap_teams(event, ids.index(fields["first"]), ids.index(fields["second"]), below)

        await self.change(swap)

    def do_ask_to_undo(self, _: str) -> None:
        words = t("Its pairings and results go. Earlier versions, under More, can put them back.")
        confirm(t("Undo this round?"), words, t("Undo"), "undo_round", len(self.event["rounds"]))

    async def do_undo_round(self, rounds_seen: str) -> None:
        self._earlier = None
        await self.change(lambda event: undo_round(event, int(rounds_seen)))
