"""A league, for its organiser and its captains."""

from __future__ import annotations

from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.squads.fixture_dialogs import FixtureDialogs
from client.squads.fixtures import fixture_card, fixture_summary, league_table, results_grid, rounds
from client.squads.setup import name_field, tables_field, target_field, whole_in
from client.squads.shared import SharedScreen
from client.ui.controls import (
    close_dialog,
    dialog,
    field_error,
    more_options,
    switch,
    text_field,
    tidied,
)
from client.ui.markup import Markup, h
from client.ui.screen import icon
from engine.errors import RuleError
from engine.squads.league import League, check_squads
from engine.squads.roles import DESK, LEAGUE, captain_role, roles_taken
from engine.squads.values import LONGEST_PLACE, check_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields
    from engine.squads.types import Changes, Fixture, LeagueView


def _fixture_button(view: LeagueView, fixture: Fixture) -> Markup:
    kind = "button.errand.fixture" + (".urgent" if fixture["is_disputed"] else "")
    return h(kind, fixture_summary(view, fixture), icon("forward"), do="fixture", arg=fixture["id"])


class LeagueScreen(SharedScreen):
    """`league/ID`."""

    kind, needs = LEAGUE, ("terms", "about")
    _state = (-1, -1)

    def open(self) -> None:
        self._dialogs = FixtureDialogs(self)
        self.parts = [self._dialogs]
        SharedScreen.open(self)

    def role_name(self, role: str) -> str:
        captains = {captain_role(n): name for n, name in enumerate(self.league.squads)}
        return (
            t("Captain of {squad}", squad=captains.get(role, "?"))
            if role != DESK
            else t("Organiser")
        )

    def on_paper(self) -> Content:
        view = self.view
        title = h("h2", view["about"]["name"])
        return [title, league_table(view), results_grid(view), rounds(view, fixture_card, True)]

    def draw(self) -> None:
        if self._state != (self.log.edition, len(self.log)):
            self._state = (self.log.edition, len(self.log))
            self.league = self._dialogs.league = League(self.log)
            self.view = self.league.view()
        view, is_desk = self.view, DESK in self.roles
        mine = [n for n in range(len(view["squads"])) if captain_role(n) in self.roles]
        self.show_page(
            view["about"]["name"],
            h("div", self.status()),
            h("div.alerts", self._pressing(mine), is_desk and self._invitation()),
            h("div.stack", league_table(view)),
            self.passing_on(),
            rounds(view, _fixture_button),
            results_grid(view),
            more_options(
                [h("button", view["squads"][n], do="squad", arg=n) for n in mine if not is_desk],
                is_desk and h("button", t("Squads and captains"), do="all_squads"),
                is_desk and h("button", t("Change the details"), do="league_details"),
                self.housekeeping(),
            ),
            kind=".squads",
        )

    def _pressing(self, mine: list[int]) -> Content:
        """The disputes that are this phone's to settle, and a captain's last and next fixtures."""
        fixtures = sorted(self.view["fixtures"], key=lambda each: each["when"]["date"])
        own = [each for each in fixtures if set(each["squads"]) & set(mine)]
        agreed = [each for each in own if not each["is_disputed"]]
        groups = [
            (
                t("Disputed"),
                [e for e in (fixtures if DESK in self.roles else own) if e["is_disputed"]],
            ),
            (t("Your next fixture"), [each for each in agreed if not each["result"]][:1]),
            (t("Your last result"), [e for e in agreed if e["claims"] or e["is_ruled"]][-1:]),
        ]
        return [
            [h("h2", title), [_fixture_button(self.view, each) for each in found]]
            for title, found in groups
            if found
        ]

    def _invitation(self) -> Content:
        has_captain = any([role.startswith("captain") for role in roles_taken(self.log)])
        return not (has_captain or self.league.has_begun) and h(
            "section.card.asking.needs-relay",
            h("p", t("Send each captain their link. They can then enter their own results.")),
            h("button.primary", t("Squads and captains"), do="all_squads"),
        )

    def do_all_squads(self, _: str) -> None:
        taken, rows = roles_taken(self.log), []
        for squad, name in enumerate(self.league.squads):
            has_captain = captain_role(squad) in taken
            words = h("small", t("The captain is in") if has_captain else t("No captain yet"))
            row = [h("span", h("b", name), " ", words), icon("forward")]
            rows.append(h("button.errand", row, do="squad", arg=squad))
        add = not self.league.has_begun and h("button", t("Add a squad"), do="squad", arg=len(rows))
        dialog(t("Squads and captains"), rows, add)

    def do_squad(self, arg: str) -> None:
        squad, squads, is_desk = int(arg), self.league.squads, DESK in self.roles
        is_new, ground = squad >= len(squads), self.log.value("ground/" + arg, "")
        has_left = squad in self.league.withdrawn
        dialog(
            t("Add a squad") if is_new else squads[squad],
            not is_new
            and h(
                "button.primary.needs-relay",
                t("The captain's link"),
                do="show_code",
                arg=captain_role(squad),
            ),
            is_new and h("p", t("The fixtures will be made again.")),
            h(
                "form",
                h("input", type="hidden", name="squad", value=squad),
                is_desk and name_field(t("Name"), "title", "" if is_new else squads[squad]),
                text_field(t("Home ground"), "ground", ground, maxlength=LONGEST_PLACE),
                is_desk
                and not is_new
                and switch(t("Withdrawn: it forfeits the rest"), "left", has_left),
                h("button", t("Save"), data_stay=True),
                do="save_squad",
            ),
        )

    async def do_save_squad(self, fields: Fields) -> None:
        squad, names = int(fields["squad"]), list(self.league.squads)
        changes: Changes = {f"ground/{squad}": tidied(fields["ground"])}
        if "title" in fields:
            names[squad : squad + 1] = [tidied(fields["title"])]
            try:
                check_squads(names)
            except RuleError as error:
                field_error("title", explain_rule(error))
                return
            changes[f"squad/{squad}"] = names[squad]
            changes[f"withdrawn/{squad}"] = fields.get("left") or None
        close_dialog()
        await self.save(changes)

    def do_league_details(self, _: str) -> None:
        about, terms = self.league.about, self.league.terms
        dialog(
            t("Change the details"),
            h(
                "form",
                name_field(t("Name of the league"), "title", about["name"]),
                text_field(t("First round"), "date", about["first"], type="date", required=True),
                text_field(t("Time"), "time", about["time"], type="time"),
                tables_field(terms["tables"]),
                terms["format"] == "race" and target_field(terms["target"]),
                h("button.primary", t("Save"), data_stay=True),
                do="save_league_details",
            ),
        )

    async def do_save_league_details(self, fields: Fields) -> None:
        typed = {"name": tidied(fields["title"]), "first": fields["date"], "time": fields["time"]}
        about = {**self.league.about, **typed}
        numbers = {name: whole_in(fields[name]) for name in ("tables", "target") if name in fields}
        try:
            check_value("league", "about", about)
        except RuleError as error:
            field_error("date", explain_rule(error))
            return
        close_dialog()
        await self.save({"about": about, "terms": dict(self.league.terms) | numbers})
