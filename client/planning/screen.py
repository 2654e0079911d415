"""Planning a night. Nothing is stored, so nobody is told, until it is confirmed."""

from __future__ import annotations

from client.desk.details import details_in, other_fields, title_field, when_fields
from client.desk.invitation import particulars
from client.desk.nights import create_night
from client.desk.plan_tabs import PlanTabs
from client.desk.system_fields import schedule_in_words
from client.games.house_rules import RulesChooser
from client.games.names import game_name
from client.planning.schedule import ScheduleChooser
from client.platform.dates import local_day
from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.platform.page import now, spawn, toast
from client.platform.settings import setting
from client.platform.storage.database import StorageError
from client.ui.controls import dialog, dropdown, field_error, more_options
from client.ui.markup import h
from client.ui.recovery import offer_phrase
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.errors import RuleError
from engine.games import partner_games, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue
    from engine.clubs.club import Club
    from engine.tournament.types import Template


class PlanNight(Screen):
    """`event`, `event/CLUB` for a club, or `event/CLUB/NIGHT` to repeat one of its nights."""

    def open(self) -> None:
        self._game = RulesChooser(self.draw, keeps_choice=False)
        self._game.choose(rules_for("cafe"))
        self._system = ScheduleChooser(self.draw)
        self._tabs = PlanTabs("event")
        self.parts = [self._tabs, self._game, self._system]
        self._first: Template = {"date": local_day(now())}
        """What the fields hold before anything is typed."""
        self._clubs: dict[str, str] = {}
        self._club_id, self._is_creating = "", False
        self.show_page(t("Plan a night"))
        spawn(self._load())

    async def _load(self) -> None:
        club_id, night_id = [*self.path, "", ""][:2]
        try:
            if club_id or setting("clubs"):
                await self._find_clubs(club_id)
            if night_id and self._club_id:
                await self._repeat(night_id)
        except StorageError:
            toast(t("The club could not be read. Try again."))
        except RuleError as error:
            toast(explain_rule(error))
        self.draw()

    async def _find_clubs(self, wanted: str) -> None:
        from client.clubs.storage import clubs_here

        here = await clubs_here()
        found = [each for each in here if each[1]["footing"] == "organiser"]
        self._clubs = {club_id: front["name"] for club_id, front in found}
        if wanted and wanted not in self._clubs:
            toast(t("Only a club's organisers can plan its nights."))
        elif found:
            self._club_id = wanted or found[0][0]

    async def _repeat(self, night_id: str) -> None:
        from client.clubs.storage import stored_club
        from engine.clubs.repeats import repeat_of

        club = await stored_club(self._club_id, night_id)
        if night := club.night(night_id):
            first = repeat_of(night, local_day(now()))
            self._game.choose(rules_for(first["rules"], first["options"]))
            came = {member for team in night["teams"] for member in team["members"]}
            self._system.repeat(first, len(came))
            self._first = first

    def _title(self) -> str:
        return self._first.get("title") or self._clubs.get(self._club_id) or t("Domino night")

    def draw(self) -> None:
        self._tabs.club_id = self._club_id
        clubs = [*self._clubs.items(), ("", t("No club"))]
        form = h(
            "form",
            bool(self._clubs) and dropdown(t("Club"), "club", clubs, self._club_id),
            self._game.fields(partner_games(), True),
            when_fields(self._first),
            self._system.fields(),
            more_options(title_field(self._title()), other_fields(self._first)),
            h("div.dock", h("button.primary", t("Next"))),
            do="review",
        )
        self.show_page(t("Plan a night"), self._tabs.content(), form)

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "title":
            self._first["title"] = value
        elif name == "club":
            self._club_id = value
            self.draw()
        Screen.changed(self, name, value)

    async def do_review(self, fields: Fields) -> None:
        if not fields["date"]:
            field_error("date", t("Choose a date."))
            return
        rules, schedule = self._game.rules, self._system.schedule
        night = self._night = details_in(fields)
        night.update(schedule)  # type: ignore[typeddict-item]
        night.update({"rules": rules.id, "options": rules.options})
        night.update({"title": night["title"] or self._title()})
        night["prizes"] = self._first.get("prizes", [])
        audience: Content = h("p", t("Nobody sees it until you share its link or its code."))
        if self._club_id:
            from client.clubs.night_desks import club_settings
            from client.clubs.storage import stored_club

            club = await stored_club(self._club_id)
            night.update(club_settings(self._club_id, club))
            audience = _told_by(club, night["date"])
        if self.is_open:
            dialog(
                night["title"],
                particulars(night),
                h("p", h("b", game_name(rules.id)), " · ", schedule_in_words(schedule)),
                night["date"] < local_day(now()) and h("p.problem", t("That date has passed.")),
                audience,
                h("button.primary", t("Confirm the night"), do="confirm"),
                # Under the finger that tapped Next is the button that publishes nothing.
                h("button", t("Change it"), do="dismiss"),
            )

    async def do_confirm(self, _: str) -> None:
        if self._is_creating:
            return
        self._is_creating = True
        try:
            address = await create_night(self._night)
            await offer_phrase("event")
            go_instead(address)
        except RuleError as error:
            toast(explain_rule(error))
        finally:
            self._is_creating = False


def _told_by(club: Club, date: str) -> Content:
    """Says who will see a club's night, and whether the club has one that day already."""
    words = t("The members of {club} will see it.", club=club.name)
    if club.is_public:
        words += " " + t("So will anyone who opens its public page.")
    is_taken = date in [night["notice"]["date"] for night in club.coming(date)]
    return [h("p", words), is_taken and h("p.problem", t("The club already has a night that day."))]
