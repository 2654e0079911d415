"""Planning a club match or a league."""

from __future__ import annotations

from client.desk.feed import event_time
from client.desk.plan_tabs import PlanTabs
from client.games.chosen import chosen_rules
from client.games.names import game_name
from client.platform.chance import below, random_id
from client.platform.dates import local_day
from client.platform.language import t, tn
from client.platform.net.identity import author
from client.platform.net.problems import explain_rule
from client.platform.page import find, now, spawn, toast
from client.platform.settings import setting
from client.platform.storage.logs import OpenLog
from client.squads.boards import terms_in_words
from client.ui.controls import (
    choice,
    dialog,
    dropdown,
    field_error,
    more_options,
    number_field,
    text_field,
    tidied,
)
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.codes import new_code
from engine.errors import RuleError
from engine.games import partner_games
from engine.squads.league import new_league, round_dates
from engine.squads.match import new_match
from engine.squads.roles import LEAGUE, MATCH, founding
from engine.squads.values import HIGHEST_TARGET, LONGEST_NAME, MOST_TABLES, check_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields
    from engine.squads.types import Changes, Season, Terms

_USUAL_TABLES, _USUAL_TARGET = 3, 150


def name_field(label: str, name: str, value: str = "") -> Markup:
    return text_field(label, name, value, maxlength=LONGEST_NAME, required=True, pattern=r".*\S.*")


def tables_field(tables: int, least: int = 1) -> Markup:
    return number_field(t("Tables"), "tables", tables, least, MOST_TABLES, required=True)


def target_field(target: int) -> Markup:
    return number_field(t("Points to win"), "target", target, 2, HIGHEST_TARGET, required=True)


def _terms_fields() -> Content:
    formats = [
        ("race", [t("Race"), h("small", t("Every hand won adds to one score"))]),
        ("tables", [t("Table by table"), h("small", t("Each table plays a match"))]),
    ]
    games = [(game, game_name(game)) for game in partner_games()]
    return [
        choice(t("How is it won?"), "format", formats, "race", ".formats"),
        h(
            "div.row",
            tables_field(_USUAL_TABLES),
            h("div.for-race", target_field(_USUAL_TARGET)),
            h("div.for-tables", dropdown(t("Game"), "game", games, chosen_rules().id)),
        ),
    ]


def whole_in(typed: str) -> int:
    """The number in a field that the browser has checked, which lets `1e2` and `3.0` through."""
    return int(float(typed or 0))


def _terms(fields: Fields) -> Terms:
    rules = chosen_rules(fields["game"])
    return {
        "format": fields["format"],
        "tables": whole_in(fields["tables"]),
        "target": whole_in(fields["target"]),
        "rules": rules.id,
        "options": rules.options,
    }


async def begin_log(kind: str, changes: Changes) -> str:
    """Makes a log with this device as its desk, and returns its id. Raises RuleError."""
    log_id = random_id()
    changes = {**founding(author(), setting("name") or "", new_code(below)), **changes}
    for key, value in changes.items():
        check_value(kind[:-1], key, value)
    await OpenLog(kind + log_id).save(changes)
    return log_id


async def _name_club(club_id: str, field: str) -> None:
    """Offers the name of the club that was chosen as a squad's, unless one has been typed."""
    if club_id:
        from client.clubs.storage import front_of

        front, box = await front_of(club_id), find(f".squad-plan [name={field}]")
        if front and box is not None and not box.value:
            box.value = front["name"][:LONGEST_NAME]


class NewMatch(Screen):
    _is_saving = False

    def open(self) -> None:
        tabs = PlanTabs("squads/match", "".join(self.path[1:2]))
        self.parts = [tabs]
        self.show_page(
            t("Plan a night"),
            tabs.content(),
            h(
                "form.squad-plan",
                name_field(t("Home squad"), "home"),
                name_field(t("Visiting squad"), "away"),
                _terms_fields(),
                h("p.note", t("The visitors need no app, and do not join your club.")),
                h("p.note", t("Nobody sees it until you share its link or its code.")),
                h("div.dock", h("button.primary", t("Start the match"))),
                do="begin_match",
            ),
        )
        spawn(_name_club(tabs.club_id, "home"))

    async def do_begin_match(self, fields: Fields) -> None:
        squads = [tidied(fields["home"]), tidied(fields["away"])]
        if squads[0].lower() == squads[1].lower():
            field_error("away", t("Give the two squads different names."))
        elif not self._is_saving:
            self._is_saving = True
            try:
                changes = new_match(_terms(fields), squads, event_time())
                go_instead("club-match/" + await begin_log(MATCH, changes))
            except RuleError as error:
                toast(explain_rule(error))
            finally:
                self._is_saving = False


def _squads_in(typed: str) -> list[str]:
    """One name to a line, without the numbers of a pasted list. `876 Strikers` keeps its own."""
    lines = [tidied(line) for line in typed.split("\n") if line.strip()]
    return [
        line[len(str(n)) + 1 :].strip() if line.startswith((f"{n}.", f"{n})")) else line
        for n, line in enumerate(lines, 1)
    ]


class NewLeague(Screen):
    _is_saving = False

    def open(self) -> None:
        squads = h("textarea", name="squads", rows=5, required=True)
        gaps = [(7, t("Every week")), (14, t("Every two weeks")), (28, t("Every four weeks"))]
        tabs = PlanTabs("squads/league", "".join(self.path[1:2]))
        self.parts = [tabs]
        self.show_page(
            t("Plan a night"),
            tabs.content(),
            h(
                "form.squad-plan",
                name_field(t("Name of the league"), "title"),
                h("label.field", h("span", t("Squads, one to a line")), squads),
                choice(t("They meet"), "legs", [(2, t("Home and away")), (1, t("Once"))], 2),
                h(
                    "div.row.when",
                    text_field(
                        t("First round"), "date", local_day(now()), type="date", required=True
                    ),
                    text_field(t("Time"), "time", "19:00", type="time"),
                ),
                more_options(dropdown(t("Rounds"), "every", gaps, 7), _terms_fields()),
                h("div.dock", h("button.primary", t("Make the fixtures"))),
                do="review_league",
            ),
        )
        spawn(_name_club(tabs.club_id, "squads"))

    def do_review_league(self, fields: Fields) -> None:
        """Shows what was understood, since a squad cannot be taken off the list afterwards."""
        from client.squads.fixtures import day_in_words

        squads = _squads_in(fields["squads"])
        about: Season = {
            "name": tidied(fields["title"]),
            "legs": int(fields["legs"]),
            "first": fields["date"],
            "every": int(fields["every"]),
            "time": fields["time"],
        }
        try:
            self._changes = new_league(about, _terms(fields), squads)
            for key, value in self._changes.items():
                check_value("league", key, value)
        except RuleError as error:
            field_error("date" if error.code == "bad_date" else "squads", explain_rule(error))
            return
        dates = round_dates(about, len(squads))
        dialog(
            about["name"],
            h("ol.squad-list", [h("li", name) for name in squads]),
            h(
                "p",
                h("b", tn("{n} round", "{n} rounds", len(dates))),
                " · ",
                " – ".join([day_in_words(date) for date in dates[:1] + dates[1:][-1:]]),
            ),
            h("p", terms_in_words(_terms(fields))),
            dates[0] < local_day(now()) and h("p.problem", t("That date has passed.")),
            h("p", t("Nobody sees it until you share its link or its code.")),
            h("button.primary", t("Confirm the league"), do="begin_league"),
            h("button", t("Change it"), do="dismiss"),
        )

    async def do_begin_league(self, _: str) -> None:
        if self._is_saving:
            return
        self._is_saving = True
        try:
            go_instead("league/" + await begin_log(LEAGUE, self._changes))
        finally:
            self._is_saving = False


def screen_for(path: list[str]) -> Screen:
    return NewLeague(path) if path[:1] == ["league"] else NewMatch(path)
