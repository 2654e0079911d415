"""A league's table and fixtures, for a phone, the projector and paper alike."""

from __future__ import annotations

from client.desk.boards import TIE_BREAKS
from client.desk.diagrams import cross_table
from client.platform.dates import date_in_words, local_day, time_in_words
from client.platform.language import N_, t
from client.platform.page import now
from client.squads.boards import dashed, terms_in_words, versus
from client.ui.markup import Markup, h
from engine.tournament.ledger import Ledger
from engine.tournament.standings import standings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.ui.types import Content
    from engine.squads.types import Fixture, LeagueView, Result, When

_TIE_BREAKS = {**TIE_BREAKS, "draw": N_("Level, and listed first")}
_days: dict[str, str] = {}


def day_in_words(date: str, time: str = "") -> str:
    """Remembered, since a season names few days many times, and formatting one is slow."""
    key = date + time + t("League")
    if key not in _days:
        day = date_in_words(date + "T12:00", weekday="short", day="numeric", month="short")
        hour = time_in_words(time)
        _days[key] = f"{day}, {hour}" if hour else day
    return _days[key]


def when_in_words(when: When) -> str:
    return " · ".join(filter(None, [day_in_words(when["date"], when["time"]), when["place"]]))


def squads_in(view: LeagueView, fixture: Fixture) -> list[str]:
    return [view["squads"][squad] for squad in fixture["squads"]]


def result_in_words(squads: list[str], result: Result) -> str:
    winners = squads[result["winner"]]
    if result.get("forfeit"):
        return t("{squad} win by forfeit", squad=winners)
    score = result["score"][::-1] if result["winner"] else result["score"]
    return t("{squad} win", squad=winners) + " " + dashed(score)


def fixture_summary(view: LeagueView, fixture: Fixture) -> Content:
    squads, result, moved = squads_in(view, fixture), fixture["result"], fixture["moved_from"]
    is_live = fixture["code"] and not result and not fixture["is_disputed"]
    return h(
        "span",
        h("b", versus(squads)),
        " ",
        result and h("span.won", result_in_words(squads, result)),
        " ",
        fixture["is_disputed"] and h("span.problem", t("Disputed")),
        bool(is_live) and h("span.won", t("Being played")),
        " ",
        h("small", when_in_words(fixture["when"])),
        " ",
        moved and not result and h("small", t("Moved from {day}", day=day_in_words(moved))),
    )


def fixture_card(view: LeagueView, fixture: Fixture) -> Markup:
    link = fixture["code"] and h("a", t("Scoreboard"), href="#/s/" + fixture["code"])
    return h("div.card.fixture", fixture_summary(view, fixture), link)


def current_round(view: LeagueView) -> int:
    """The first round whose own day has not passed, or else the last."""
    today, fixtures = local_day(now()), view["fixtures"]
    coming = [each for each in fixtures if (each["moved_from"] or each["when"]["date"]) >= today]
    return (coming or fixtures[::-1])[0]["round"] if fixtures else 0


def rounds(
    view: LeagueView, draw: Callable[[LeagueView, Fixture], Markup], is_open: bool = False
) -> Content:
    """Every round's fixtures, folded but for the current round's and any that is behind."""
    found, current = [], current_round(view)
    for number in range(1, view["fixtures"][-1]["round"] + 1 if current else 0):
        fixtures = [each for each in view["fixtures"] if each["round"] == number]
        playing = [squad for each in fixtures for squad in each["squads"]]
        resting = [name for squad, name in enumerate(view["squads"]) if squad not in playing]
        day = day_in_words(fixtures[0]["moved_from"] or fixtures[0]["when"]["date"])
        is_behind = number < current and not all([each["result"] for each in fixtures])
        found.append(
            h(
                "details.round",
                h("summary", t("Round {n}", n=number), " · ", day),
                h("div.stack", [draw(view, each) for each in fixtures]),
                [h("p.note", t("{squad} have no fixture", squad=name)) for name in resting],
                open=is_open or is_behind or number == current,
            )
        )
    return h("section.rounds", h("h2", t("Fixtures")), found)


def league_table(view: LeagueView) -> Content:
    rows = []
    found = sorted(standings(view["event"]), key=lambda row: row["removed"])
    for place, row in enumerate(found, 1):
        why = _TIE_BREAKS.get(row["decided_by"] or "")
        note = t("Withdrew") if row["removed"] else t(why) if why and row["played"] else ""
        if view["is_over"] and place == 1:
            note = t("Champions") + (" · " + note if note else "")
        name = h("th", view["squads"][row["team"]], note and h("small", note), scope="row")
        figures = [row["played"], row["wins"], f"{row['differential']:+d}"]
        cells = [h("td", figure) for figure in figures]
        rows.append(h("tr", h("td", "–" if row["removed"] else place), name, cells))
    titles = ("#", t("Squad"), t("Played"), t("Wins"), "+/−")
    return [
        h("table.standings", h("tr", [h("th", each, scope="col") for each in titles]), rows),
        h("p.note", terms_in_words(view["terms"])),
    ]


def results_grid(view: LeagueView) -> Content:
    event = view["event"]
    return bool(event["rounds"]) and cross_table(event, Ledger(event))
