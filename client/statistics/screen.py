"""Results, feats and luck, with charts."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.platform.language import N_, t
from client.platform.page import spawn
from client.platform.storage.database import StorageError
from client.platform.storage.shelves import each_batch
from client.statistics.totals import (
    DOUBLES_BY_CHANCE,
    PIPS_BY_CHANCE,
    Totals,
    opposition,
    usual_range,
)
from client.ui.controls import choice
from client.ui.markup import Markup, h
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

_FEATS = {
    "six_love": N_("Six loves"),
    "key": N_("Keys"),
    "capicu": N_("Capicús"),
    "chuchazo": N_("Chuchazos"),
}


def _local_day(started: str) -> str:
    moment = window.Date.new(started)
    if window.isNaN(moment):
        return ""
    return f"{moment.getFullYear()}-{moment.getMonth() + 1:02}-{moment.getDate():02}"


def _figure(number: float) -> str:
    return f"{number:.2f}"


def _card(title: str, *content: Any) -> Markup:
    return h("section.card", h("h2", title), content)


def _bars(tallies: list[tuple[str, list[int]]]) -> Markup:
    rows = []
    longest = max([sum(tally) for _, tally in tallies] + [1])
    for label, (ours, theirs) in tallies:
        won, lost = 100 * ours // longest, 100 * theirs // longest
        parts = [
            h("rect.ours", width=won, height=10),
            h("rect.theirs", x=won, width=lost, height=10),
        ]
        bar = h("svg", parts, viewBox="0 0 100 10", preserveAspectRatio="none", aria_hidden="true")
        rows.append(h("tr", h("th", label, scope="row"), h("td", bar), h("td", f"{ours}–{theirs}")))
    return h("table.bars", rows)


def _most_played(tallies: dict[str, list[int]]) -> list[tuple[str, list[int]]]:
    ranked = sorted(tallies, key=lambda name: (-sum(tallies[name]), name))
    return [(name or "?", tallies[name]) for name in ranked[:8]]


def _timeline(periods: list[tuple[str, list[int]]]) -> Markup:
    """Wins rise from the line and losses hang below it."""
    tallest = max([max(tally) for _, tally in periods])
    width, shapes = min(300 // len(periods), 40), []
    for index, (_, (won, lost)) in enumerate(periods):
        up, down = 45 * won // tallest, 45 * lost // tallest
        shapes.append(h("rect.ours", x=index * width, y=49 - up, width=width - 3, height=up))
        shapes.append(h("rect.theirs", x=index * width, y=51, width=width - 3, height=down))
    words = "; ".join([f"{period}: {won}–{lost}" for period, (won, lost) in periods])
    chart = h(
        "svg.chart",
        shapes,
        h("path.axis", d="M0 50H300"),
        viewBox="0 0 300 100",
        role="img",
        label=words,
    )
    span = periods[0][0] + (" → " + periods[-1][0] if len(periods) > 1 else "")
    return h("div", chart, h("p.note", span), h("p.note", t("Wins above the line, losses below.")))


def _luck(label: str, total: int, deals: int, by_chance: tuple[float, float]) -> Markup:
    mean, (low, high) = total / deals, usual_range(by_chance, deals)
    place = max(4, min(296, 150 + int(100 * (mean - by_chance[0]) / (high - by_chance[0]))))
    drawing = [h("rect.band", x=50, y=3, width=200, height=10, rx=5), h("path.axis", d="M150 0v16")]
    return h(
        "div",
        h("p", label, ": ", h("b", _figure(mean))),
        h(
            "svg.chart",
            drawing,
            h("circle.ours", cx=place, cy=8, r=7),
            viewBox="0 0 300 16",
            aria_hidden="true",
        ),
        h(
            "p.note",
            t(
                "Chance gives {mean}: between {low} and {high}, 19 times in 20.",
                mean=_figure(by_chance[0]),
                low=_figure(low),
                high=_figure(high),
            ),
        ),
    )


class Statistics(Screen):
    def open(self) -> None:
        self._totals = {"bots": Totals(), "people": Totals()}
        self.show_page(t("Statistics"), h("p", t("Counting…")))
        spawn(self._count())

    async def _count(self) -> None:
        async def use(_: Any, entries: list[Json]) -> None:
            for entry in entries:
                against = None if entry.get("deleted") else opposition(entry["head"])
                if against:
                    day = _local_day(entry["head"].get("started", ""))
                    self._totals[against].add(entry["head"], entry["summary"], day)

        try:
            await each_batch(use)
        except StorageError:  # nothing is stored, which is what will show
            pass
        bots, people = [sum(self._totals[kind].matches) for kind in ("bots", "people")]
        self.changed("against", "people" if people > bots else "bots")

    def changed(self, name: str, value: Any) -> None:
        totals = self._totals[value]
        kinds = [("bots", t("Bots")), ("people", t("People"))]
        content: list[Any] = [choice(t("Against"), "against", kinds, value)]
        if sum(totals.matches):
            won, lost = totals.matches
            periods = totals.over_time(14)
            games = [(game_name(game), tally) for game, tally in _most_played(totals.by["game"])]
            content += [
                _card(
                    t("Won {won}, lost {lost}", won=won, lost=lost), periods and _timeline(periods)
                ),
                _card(t("By game"), _bars(games)),
                bool(totals.by["partner"])
                and _card(t("By partner"), _bars(_most_played(totals.by["partner"]))),
                _card(t("By opponent"), _bars(_most_played(totals.by["opponent"]))),
                _card(
                    t("Given and taken"),
                    _bars([(t(_FEATS[feat]), totals.feats[feat]) for feat in _FEATS]),
                ),
            ]
        else:
            content.append(h("p.note", t("No finished matches yet.")))
        if totals.deals:
            doubles = _luck(t("Doubles in a deal"), totals.doubles, totals.deals, DOUBLES_BY_CHANCE)
            pips = _luck(t("Pips in a deal"), totals.pips, totals.deals, PIPS_BY_CHANCE)
            content.append(_card(t("Your luck, over {n} deals", n=totals.deals), doubles, pips))
        self.show_page(t("Statistics"), content)
