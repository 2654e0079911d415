"""Results, feats and luck, with charts."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.platform.dates import number_in_words
from client.platform.language import N_, t
from client.platform.page import now, spawn
from client.platform.storage.database import StorageError
from client.statistics.charts import bars, columns, gauge, legend
from client.statistics.tally import count_everything, drop_if_wrong
from client.statistics.totals import FEATS, MOST_PERIODS, most_played, over_time
from client.ui.controls import choice
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from client.ui.screen import Screen
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.statistics.totals import Luck, Opposition, Pair, Totals
    from client.ui.types import Content, FieldValue

_FEATS = {
    "six_love": N_("Six loves"),
    "bruk": N_("Bruks"),
    "key": N_("Keys"),
    "capicu": N_("Capicús"),
    "chuchazo": N_("Chuchazos"),
}
_REDRAW_EVERY = 400
_FEWEST_PERIODS, _FEWEST_DEALS = 3, 10
"""With fewer, there is nothing to chart or to judge."""


def _card(title: str, *content: object) -> Markup:
    return h("section.card", h("h2", title), content)


def _headline(what: str, pair: Pair) -> Markup:
    share = f"{(200 * pair[0] + sum(pair)) // (2 * sum(pair))}%" if sum(pair) else "–"
    count = t("{won} of {played}", won=pair[0], played=sum(pair))
    return h("div.card", h("span", what), h("b", share), h("small", count))


def _history_of(title: str, by_day: dict[str, Pair]) -> Markup | None:
    periods = over_time(by_day, MOST_PERIODS)
    if len(periods) < _FEWEST_PERIODS:
        return None
    return _card(title, columns(periods), legend(t("Won"), t("Lost")))


def _results_with(title: str, pairs: list[tuple[str, Pair]]) -> Markup | None:
    return _card(title, bars(pairs, t("Won"), t("Lost"))) if pairs else None


def _luck(what: str, luck: Luck) -> Markup:
    average, usual = luck.average(), luck.usual()
    verdict = t("That is ordinary luck.")
    if not usual[0] <= average <= usual[2]:
        is_more = average > usual[1]
        verdict = t("That is unusually many.") if is_more else t("That is unusually few.")
    sentence = t(what, yours=number_in_words(average), usual=number_in_words(usual[1]))
    if luck.deals < _FEWEST_DEALS:
        return h("p", sentence)
    return h("div", h("p", sentence, " ", h("b", verdict)), gauge(average, usual))


def _report(totals: Totals) -> list[Content]:
    games = [(game_name(game), pair) for game, pair in most_played(totals.games, len(GAMES))]
    feats = [(t(_FEATS[feat]), totals.feats[feat]) for feat in FEATS if sum(totals.feats[feat])]
    report: list[Content] = [
        h(
            "div.headlines",
            _headline(t("Matches won"), totals.matches),
            _headline(t("Hands won"), totals.hands),
        ),
        _history_of(t("Matches over time"), totals.matches_by_day),
        _history_of(t("Hands over time"), totals.hands_by_day),
        _results_with(t("Matches by game"), games),
        _results_with(t("With each partner"), most_played(totals.partners)),
        _results_with(t("Against each opponent"), most_played(totals.opponents)),
    ]
    if feats:
        report.append(_card(t("Big moments"), bars(feats, t("By you"), t("Against you"))))
    if totals.doubles.deals > 1:
        doubles = N_("You get {yours} doubles a deal, where the long-run average is {usual}.")
        pips = N_("You get {yours} pips a deal, where the long-run average is {usual}.")
        note = t("With fair deals, the dot lands in the shaded part 19 times in 20.")
        title = t("Your luck, over {n} deals", n=totals.doubles.deals)
        key = totals.doubles.deals >= _FEWEST_DEALS and h("p.note", note)
        report.append(_card(title, _luck(doubles, totals.doubles), _luck(pips, totals.pips), key))
    note = t("A score pad counts when one of its sides is yours. Practice matches do not count.")
    return [*report, h("p.note", note)]


def _nothing_yet(against: Opposition) -> Markup:
    if against == "bots":
        way = h("button.primary", t("Play now"), go="play")
    else:
        way = h("button.primary", t("Score pad"), go="scorepad")
    tiles = h("div.shown", tile_picture("0-0"), aria_hidden="true")
    words = t("Finish a hand, and your results will be charted here.")
    return h("div.card.nothing-yet", tiles, h("p", words), way)


class Statistics(Screen):
    def open(self) -> None:
        self._totals: dict[Opposition, Totals] = {}
        self._against: Opposition | None = None
        self._drawn_at = now()
        self.show_page(t("Statistics"), h("p", t("Counting…")))
        self.listen(window, "knock-arrived", lambda _: spawn(self._refresh()))
        spawn(self._refresh())

    async def _refresh(self) -> None:
        try:
            await self.keep_reading(self._count)
        except StorageError:
            problem = t("Your matches could not be read. Close Knock and open it again.")
            self.show_page(t("Statistics"), h("p.problem", problem, role="alert"))

    async def _count(self) -> None:
        self._totals = await count_everything(self._show_progress)
        self._show()
        if await drop_if_wrong():
            await self._refresh()

    def _show_progress(self, counted: int) -> None:
        if not self._totals and now() - self._drawn_at > _REDRAW_EVERY:
            self._drawn_at = now()
            self.show_page(t("Statistics"), h("p", t("Counting…"), " ", number_in_words(counted)))

    def changed(self, name: str, value: FieldValue) -> None:
        self._against = value
        self._show()

    def _show(self) -> None:
        bots, people = [sum(totals.hands) for totals in self._totals.values()]
        against = self._against or ("people" if people > bots else "bots")
        totals = self._totals[against]
        self.show_page(
            t("Statistics"),
            choice(
                t("Against"), "against", [("bots", t("Bots")), ("people", t("People"))], against
            ),
            _report(totals) if sum(totals.hands + totals.matches) else _nothing_yet(against),
        )
