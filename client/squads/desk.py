"""A whole club match, and what its desk does: the tables' codes, half-time and the finish."""

from __future__ import annotations

from browser import window

from client.platform.language import N_, t
from client.platform.net.problems import explain_rule
from client.squads.boards import dashed, scoreboard, shares, table_summary, versus
from client.squads.match_screen import MatchScreen, time_of
from client.squads.setup import name_field, tables_field, target_field, whole_in
from client.squads.shared import code_to_scan
from client.squads.table import TableOfMatch
from client.ui.controls import close_dialog, dialog, dropdown, field_error, more_options, tidied
from client.ui.markup import Markup, h
from client.ui.screen import Screen, icon
from engine.errors import RuleError
from engine.squads.race import Race
from engine.squads.roles import DESK, roles_taken, table_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields


class MatchDesk(MatchScreen):
    """`club-match/ID`."""

    def draw(self) -> None:
        self.read()
        board, is_desk = self.board, DESK in self.roles
        tables = [
            h(
                "button.errand",
                table_summary(board, n, line),
                icon("forward"),
                go=f"club-match/{self.id}/{n}",
            )
            for n, line in enumerate(board["tables"], 1)
        ]
        link = self.log.value("league")
        self.show_page(
            t("Club match"),
            scoreboard(board),
            h("div", self.status()),
            h(
                "div.alerts",
                [self.question(n + 1) for n in range(len(tables))],
                is_desk and self._next_step(),
                self._silence(),
            ),
            h("div.stack", tables),
            self.passing_on(),
            h("div.stack", shares(board)),
            more_options(
                is_desk
                and isinstance(link, dict)
                and h("button", t("League"), go="league/" + link["id"]),
                is_desk and self._desk_buttons(),
                self.housekeeping(),
            ),
            kind=".squads",
        )

    def _desk_buttons(self) -> Content:
        is_ended = self.log.value("ended") is not None
        return [
            h("button.needs-relay", t("Codes for the tables"), do="table_codes"),
            h("button", t("Change the details"), do="match_details"),
            isinstance(self.match.play, Race)
            and self.match.play.last is not None
            and h("button", t("The last hand that counts"), do="choose_cuts"),
            is_ended and h("button", t("Carry on with the match"), do="end_match"),
            not self.board["result"] and h("button", t("End the match early"), do="ask_to_end"),
        ]

    def _silence(self) -> Content:
        """Warns that the score may lack the hands of a table that has no signal."""
        play, silent = self.match.play, self.match.silent_tables()
        if not (silent and isinstance(play, Race)) or play.in_doubt:
            return None
        words = N_("Table {n} has sent nothing for a while. It may have hands still to come in.")
        cuts = " ".join([str(cut) for cut in play.cuts()])
        settle = h("button", t("All the hands are in"), do="finish_at", arg=cuts)
        may_settle = DESK in self.roles and play.last is not None
        return h(
            "section.card.asking", [h("p", t(words, n=n)) for n in silent], may_settle and settle
        )

    def _next_step(self) -> Content:
        play, phase = self.match.play, self.board["phase"]
        if isinstance(play, Race) and play.in_doubt and not self.match.questions:
            return self._finish_card(play)
        if phase == "half-time":
            return h("button.primary", t("Start the second half"), do="resume")
        joined = roles_taken(self.log)
        tables = range(1, len(self.match.hands) + 1)
        lacking = [n for n in tables if table_role(n) not in joined and not self.match.hands[n - 1]]
        if lacking and phase == "playing" and window.knockSite.relay:
            return h(
                "section.card.asking",
                h("p", t("One phone at each table scans its code, and taps who wins each hand.")),
                h("button.primary", t("Codes for the tables"), do="table_codes"),
            )
        return None

    def _finish_button(self, race: Race, words: str, cuts: list[int]) -> Markup:
        score = race.score_at(cuts)
        winners = self.match.squads[int(score[1] > score[0])]
        outcome = t("{squad} win", squad=winners) + " " + dashed(sorted(score)[::-1])
        arg = " ".join([str(cut) for cut in cuts])
        return h(
            "button.option", h("span", words), " ", h("span", outcome), do="finish_at", arg=arg
        )

    def _finish_card(self, race: Race) -> Markup:
        options = [self._finish_button(race, t("As the phones' clocks have it"), race.cuts())]
        for hand, cuts in race.alternatives():
            named = {"n": hand.index + 1, "table": hand.table, "time": time_of(hand.tap)}
            if hand.counts:
                words = t("Hand {n} at table {table} ({time}) was still being played", **named)
            else:
                words = t("Hand {n} at table {table} ({time}) had ended first", **named)
            options.append(self._finish_button(race, words, cuts))
        return h(
            "section.card.clash",
            h("h2", t("Which came first?")),
            h("p", t("Hands that were still being played at the finish do not count.")),
            options,
            h("button.quiet", t("Choose for each table"), do="choose_cuts"),
        )

    def do_choose_cuts(self, _: str) -> None:
        race, fields = self.match.play, []
        for n, cut in enumerate(race.cuts() if isinstance(race, Race) else [], 1):
            options = [(0, t("No hand"))] + [
                (e.index + 1, f"{e.index + 1} · {time_of(e.tap)} · {self.tap_in_words(e.tap)}")
                for e in self.match.hands[n - 1]
            ]
            fields.append(dropdown(t("Table {n}", n=n), f"cut{n}", options[::-1], cut))
        save = h("button.primary", t("Save"), data_stay=True)
        dialog(t("The last hand that counts"), h("form", fields, save, do="finish_as_chosen"))

    async def do_finish_as_chosen(self, fields: Fields) -> None:
        await self.do_finish_at(" ".join([fields[f"cut{n + 1}"] for n in range(len(fields))]))

    async def do_finish_at(self, cuts: str) -> None:
        race = self.match.play
        try:
            changes = race.settle([int(n) for n in cuts.split()]) if isinstance(race, Race) else {}
        except RuleError as error:
            field_error("cut1", explain_rule(error))
            return
        close_dialog()
        await self.save(changes)

    async def do_resume(self, _: str) -> None:
        await self.save({"resumed": True})

    def _table_roles(self) -> list[str]:
        return [table_role(n + 1) for n in range(len(self.match.hands))]

    def do_table_codes(self, _: str) -> None:
        joined = roles_taken(self.log)
        tables = [
            h(
                "button.errand",
                h(
                    "span",
                    h("b", self.role_name(role)),
                    " ",
                    role in joined and h("small", t("Has a phone")),
                ),
                icon("check" if role in joined else "forward"),
                do="show_code",
                arg=role,
            )
            for role in self._table_roles()
        ]
        dialog(
            t("Codes for the tables"), tables, h("button", t("Print them all"), do="print_codes")
        )

    async def do_print_codes(self, _: str) -> None:
        if codes := await self.codes_for(self._table_roles()):
            words = (
                h("p", versus(self.match.squads)),
                h("p", t("Scan this, and tap who wins each hand.")),
            )
            cards = [
                h(
                    "div.card.table-code",
                    h("h2", self.role_name(role)),
                    code_to_scan(codes[role]),
                    words,
                )
                for role in codes
            ]
            await self.print_page(h("div.pairings", cards))

    def do_match_details(self, _: str) -> None:
        match = self.match
        in_use = max([1] + [n for n, hands in enumerate(match.hands, 1) if hands])
        dialog(
            t("Change the details"),
            h(
                "form",
                name_field(t("Home squad"), "home", match.squads[0]),
                name_field(t("Visiting squad"), "away", match.squads[1]),
                tables_field(match.terms["tables"], in_use),
                match.terms["format"] == "race" and target_field(match.terms["target"]),
                h("button.primary", t("Save")),
                do="save_match_details",
            ),
        )

    async def do_save_match_details(self, fields: Fields) -> None:
        numbers = {name: whole_in(fields[name]) for name in ("tables", "target") if name in fields}
        names = {"squad/0": tidied(fields["home"]), "squad/1": tidied(fields["away"])}
        await self.save({**names, "terms": dict(self.match.terms) | numbers})

    def do_ask_to_end(self, _: str) -> None:
        dialog(
            t("End the match early"),
            h("p", t("The score stays as it is. You can carry on again later.")),
            [
                h("button", t("{squad} win", squad=name), do="end_match", arg=side)
                for side, name in enumerate(self.match.squads)
            ],
        )

    async def do_end_match(self, winner: str) -> None:
        await self.save({"ended": int(winner) if winner else None})
        window.scrollTo(0, 0)


def screen_for(path: list[str]) -> Screen:
    is_table = len(path) > 1 and path[1].isascii() and path[1].isdigit()
    return TableOfMatch(path) if is_table else MatchDesk(path)
