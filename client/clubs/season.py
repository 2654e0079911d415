"""`clubs/ID/season/N`: a season's table, and `clubs/ID/screen/N`: the same for a projector."""

from __future__ import annotations

from browser import window

from client.clubs.parts import (
    day_in_words,
    season_champions,
    season_table,
    shown,
    still_arriving,
    together,
)
from client.clubs.past import read_nights
from client.clubs.view import ClubView
from client.platform.language import t, tn
from client.platform.net.problems import explain_rule
from client.platform.page import spawn, toast
from client.platform.spreadsheet import BYTE_ORDER_MARK, as_text, csv_line
from client.platform.transfer import download
from client.ui.controls import dialog, dropdown, number_field, text_field, tidied
from client.ui.markup import h
from client.ui.router import rename
from client.ui.screen import Screen
from engine.clubs.changes import close_season, reopen_season
from engine.clubs.roster import LONGEST_NAME
from engine.clubs.season import MOST_POINTS, USUAL_SCALE, add_night
from engine.clubs.season import season_table as ranked
from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue
    from engine.clubs.club import Club
    from engine.clubs.types import Dated, NightNotice, Scale, SeasonRow, Totals

_PROJECTED = 24


def scale_in_words(scale: Scale) -> str:
    words = t(
        "Points: {night} for coming, {win} for each win, {second} for second place, "
        "{title} for a title."
    )
    return words.format(**scale)


def _season_asked(club: Club, asked: str) -> int:
    latest = club.open_season()
    return int(asked) if asked in [str(n) for n in range(1, latest)] else latest


def _season_name(club: Club, season: int) -> str:
    is_closed = season < club.open_season()
    return (is_closed and club.seasons[season - 1]["name"]) or t("Season {n}", n=season)


def _champions(club: Club, season: int) -> Content:
    if season == club.open_season():
        return None
    names = [club.roster.name(each) for each in club.seasons[season - 1]["champions"]]
    return season_champions(_season_name(club, season), names)


def _leaders(club: Club) -> list[str]:
    return [row["name"] for row in club.table(club.open_season()) if row["place"] == 1]


def _not_over(notice: NightNotice) -> Content:
    words = t(
        "{night}, of {date}, is not over. Its last results could change the champion.",
        night=notice["title"] or t("Tournament"),
        date=day_in_words(notice["date"]),
    )
    return h("p.problem", words)


class _SeasonScreen(Screen):
    """A screen with the table of the season in its address."""

    view: ClubView

    async def add_up(self, club: Club) -> None:
        season, roster = _season_asked(club, self.path[2]), club.roster
        totals: Totals = {}
        found: list[str] = []

        def take(nights: list[Dated]) -> None:
            for night in [each for _, each in nights if each["teams"]]:
                found.append(night["notice"]["id"])
                add_night(totals, night, roster.person)

        if season == club.open_season():
            rows, found = club.table(season), club.open_nights()
        else:
            await read_nights(self.view.log, club.seasons[season - 1]["nights"], take)
            rows = ranked([], club.scale_of(season), roster.person, roster.name, totals)
        self.season, self.night_count = season, len(found)
        self.rows: list[SeasonRow] = rows


class SeasonPage(_SeasonScreen):
    def open(self) -> None:
        self.view = ClubView(self, self._draw, True, self.add_up)
        spawn(self.view.load())

    def _draw(self) -> None:
        view = self.view
        club, season, rows, nights = view.club, self.season, self.rows, self.night_count
        seasons = [(n, _season_name(view.club, n)) for n in range(club.open_season(), 0, -1)]
        table = [
            h("h2", f"{club.name} · {_season_name(view.club, season)}"),
            h("p.note", tn("After {n} night", "After {n} nights", nights)),
            season_table(rows, view.me),
        ]
        self.show_page(
            t("Season table"),
            view.is_arriving and still_arriving(),
            len(seasons) > 1 and dropdown(t("Season"), "season", seasons, season),
            _champions(view.club, season),
            h(
                "section.card",
                table if rows else h("p", t("The table starts with this season's first night.")),
                h("p.note", scale_in_words(club.scale_of(season))),
                h(
                    "p.note",
                    t(
                        "Wins and differential leave out the playoff or final after a table. "
                        "They split players level on points."
                    ),
                ),
            ),
            rows
            and h(
                "div.row",
                h("button", t("Print"), do="print"),
                h("button", t("CSV"), do="csv"),
                h("button", t("Projector"), go=view.address(f"screen/{season}")),
            ),
            view.is_organiser and not view.is_arriving and self._organising(season, bool(rows)),
            kind=".club.club-season",
        )

    def _organising(self, season: int, has_rows: bool) -> Content:
        if season == self.view.club.open_season():
            close = has_rows and h("button", t("Close the season"), do="ask_close")
            return h("div.row", h("button", t("Change the points"), do="ask_scale"), close)
        is_latest = season == len(self.view.club.seasons)
        return is_latest and h("button", t("Reopen this season"), do="reopen")

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "season":
            self._turn_to(value)

    def _turn_to(self, season: object) -> None:
        self.path[2] = str(season)
        rename(self.view.address(f"season/{season}"))
        spawn(self.view.reread())

    def do_print(self, _: str) -> None:
        window.print()

    def do_csv(self, _: str) -> None:
        titles = [
            "#",
            t("Player"),
            t("Nights"),
            t("Wins"),
            t("Differential"),
            t("Titles"),
            t("Points"),
        ]
        lines = [BYTE_ORDER_MARK, csv_line(titles)]
        for row in self.rows:
            figures = [
                row["nights"],
                row["wins"],
                row["differential"],
                row["titles"],
                row["points"],
            ]
            lines.append(csv_line([row["place"], as_text(shown(row["name"])), *figures]))
        download(f"knock-season-{self.season}.csv", "text/csv", lines)

    def do_ask_scale(self, _: str) -> None:
        scale = self.view.club.scale
        fields = [
            number_field(label, name, points, 0, MOST_POINTS, required=True)
            for label, name, points in (
                (t("For coming to a night"), "night", scale["night"]),
                (t("For each win"), "win", scale["win"]),
                (t("For second place"), "second", scale["second"]),
                (t("For a title"), "title", scale["title"]),
            )
        ]
        note = h(
            "p.note", t("The whole of this season is worked out again. Closed seasons are not.")
        )
        dialog(
            t("Change the points"),
            h("form", fields, note, h("button.primary", t("Save")), do="scale"),
        )

    async def do_scale(self, fields: Fields) -> None:
        await self.view.save(
            {"club/scale": {name: int(float(fields[name])) for name in USUAL_SCALE}}
        )

    def do_ask_close(self, title: str) -> None:
        view = self.view
        title = title or _season_name(view.club, view.club.open_season())
        name = text_field(t("Name of the season"), "title", title, maxlength=LONGEST_NAME)
        self._named = _leaders(view.club)
        words = t(
            "The title goes to {names}. The next night starts a new table.",
            names=together(self._named),
        )
        unfinished = [_not_over(night["notice"]) for night in view.club.unfinished()]
        close = h("button.primary", t("Close the season"))
        if unfinished:
            wait = h("button.primary", t("Wait"), do="dismiss", type="button")
            close = h("div.row", h("button.danger", t("Close it anyway")), wait)
        form = h("form", unfinished, h("p", words), name, close, do="close_season")
        dialog(t("Close the season"), form)

    async def do_close_season(self, fields: Fields) -> None:
        view = self.view
        season, name = view.club.open_season(), tidied(fields["title"])
        if _leaders(view.club) not in ([], self._named):  # a result came while they were asked
            self.do_ask_close(name)
            return
        try:
            # The usual name is left out, so that each member reads it in their own language.
            await view.save(
                close_season(view.club, "" if name == _season_name(view.club, season) else name)
            )
        except RuleError as error:
            toast(explain_rule(error))
        else:
            self._turn_to(season)

    async def do_reopen(self, _: str) -> None:
        await self.view.save(reopen_season(self.view.club))


class Projector(_SeasonScreen):
    """A season's table for a big screen. A long one is shown a screenful at a time."""

    def open(self) -> None:
        self.view = ClubView(self, self._draw, True, self.add_up)
        self._turns, self._is_turning = 0, False
        spawn(self.view.load())

    def _turn(self) -> None:
        self._turns, self._is_turning = self._turns + 1, False
        self.view.refresh()

    def _draw(self) -> None:
        view = self.view
        season, rows = self.season, self.rows
        if len(rows) > _PROJECTED and not self._is_turning:
            self._is_turning = True
            self.later(12_000, self._turn)
        first = self._turns % ((len(rows) - 1) // _PROJECTED + 1 or 1) * _PROJECTED
        rows = rows[first : first + _PROJECTED]
        half = (len(rows) + 1) // 2 if len(rows) > _PROJECTED // 2 else len(rows)
        columns = [h("div", season_table(part)) for part in (rows[:half], rows[half:]) if part]
        self.show_page(
            f"{view.club.name} · {_season_name(view.club, season)}",
            _champions(view.club, season),
            h("div.club-columns", columns, data_awake=True),
            h("p.note", scale_in_words(view.club.scale_of(season))),
            kind=".club.club-projector",
        )
