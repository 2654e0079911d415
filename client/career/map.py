"""The career's map: five places, the rating, this week's cup, and the next match."""

from __future__ import annotations

from client.career.page import CareerPage, my_partner, my_rules, this_week
from client.career.rating import suggestion
from client.career.scenery import scene, trophy
from client.career.words import (
    goal_in_words,
    pair_name,
    place_name,
    portrait_of,
    round_name,
    title_name,
)
from client.cast.picker import CastPicker
from client.games.names import game_name
from client.me.player import my_player
from client.platform.language import t
from client.platform.page import find
from client.platform.settings import change_setting
from client.ui.controls import dropdown, more_options
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.screen import icon
from engine.career.places import PLACES, STAGES, rivals_at, rules_at
from engine.career.record import round_due
from engine.games import partner_games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, FieldValue

_LOCK = "M6 11h12v9H6zM8 11V8a4 4 0 018 0v3"
_TREND = "M3 17l6-6 4 4 8-9M16 6h5v5"
_LEGS = ("M22 0C22 26 78 4 78 30", "M78 0C78 26 22 4 22 30")


def _way(address: str, shape: str, title: str, news: str) -> Markup:
    words = h("span", h("b", title), " ", h("small", news))
    return h("button", icon(shape), words, go=address, label=title, aria_description=news)


class CareerMap(CareerPage):
    def open(self) -> None:
        self._cast = CastPicker(self.draw)
        self.parts = [self._cast]
        self._has_scrolled = False
        CareerPage.open(self)

    def title(self) -> str:
        return t("Career")

    def draw(self) -> None:
        rules = my_rules()
        ways = h(
            "div.career-ways",
            _way("rating", _TREND, t("Your rating"), self._rating_news()),
            _way("cup", "cup", t("Weekly cup"), self._cup_news()),
        )
        games = [(game, game_name(game)) for game in partner_games()]
        options = more_options(
            dropdown(t("Game"), "career_game", games, rules.id), self._cast.fields(rules, [1, 3])
        )
        chart = h("ol.sea.career-map", [self._stop(place) for place in PLACES])
        self.show_page(self.title(), ways, suggestion(self.career), chart, options, self._dock())
        if self.is_open and not self._has_scrolled and not self.career.suggestion():
            find(".career-map [aria-current]").scrollIntoView({"block": "nearest"})
        self._has_scrolled = True

    def _rating_news(self) -> str:
        rating, change = self.career.rating, self.career.change
        if not rating.hands:
            return t("None yet")
        if self.career.unfinished:  # which counts against the player until it is finished
            return t("{n}, for now", n=rating.value())
        sign = "+" if change > 0 else "−"
        return f"{rating.value()} ({sign}{abs(change)})" if change else str(rating.value())

    def _cup_news(self) -> str:
        week = this_week()
        if week not in self.career.runs:
            return t("A new draw")
        if due := round_due(self.career.runs[week]):
            return round_name(due)
        return t("You won the cup!") if week in self.career.cups() else t("Again on Monday")

    def _stop(self, place: str) -> Markup:
        career, number = self.career, PLACES.index(place)
        cleared, is_here = career.stages_cleared(place), place == career.place()
        is_open, is_won = career.is_open(place), place in career.titles()
        state = t("{n} of {total} stages", n=len(cleared), total=len(STAGES[place]))
        state = title_name(place) if is_won else state if is_open else t("Not open yet")
        dots = [h("i.on" if stage in cleared else "i") for stage in STAGES[place]]
        sign = h(
            "span.sign",
            h("b", place_name(place)),
            " ",
            h("small", not is_open and icon(_LOCK), state),
            is_open and h("span.dots", dots),
        )
        us = is_here and h(
            "span.faces", face(my_player()), portrait_of(my_partner(my_rules()).id, 2)
        )
        land = h("span.land", scene(place), is_won and trophy(place), us)
        route = number > 0 and h(
            "svg.route.sailed" if is_open else "svg.route",
            h("path", d=_LEGS[1 - number % 2]),
            viewBox="0 0 100 30",
            preserveAspectRatio="none",
            aria_hidden="true",
        )
        kind = "button.stop" if is_open else "button.stop.shut"
        return h(
            "li", route, h(kind, land, sign, go="place/" + place, aria_current=is_here and "step")
        )

    def _dock(self) -> Content:
        due = self.career.next_stage()
        if due is None:
            done = h("p.note.centred", t("Every stage is yours. There is a new cup each week."))
            return h("div.dock", done, h("button.primary", t("Trophies"), go="trophies"))
        (place, stage), rules = due, my_rules()
        key = f"{place}/{stage}"
        if key in self.career.unfinished:
            words, verb = place_name(place), t("Carry on")
        else:
            pair = [each.id for each in rivals_at(place, stage, rules, my_partner(rules).id)]
            goal = goal_in_words(stage, rules_at(stage, rules))
            words, verb = f"{goal} · {pair_name(pair)}", t("Play the next stage")
        return h(
            "div.dock", h("p.note.centred", words), h("button.primary", verb, do="stage", arg=key)
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "career_game":
            change_setting("game", value)
            self.draw()
        else:
            CareerPage.changed(self, name, value)
