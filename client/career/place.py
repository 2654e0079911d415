"""One place of the career: its stages, and who is waiting at each."""

from __future__ import annotations

from client.career.page import CareerPage, my_partner, my_rules
from client.career.scenery import scene, trophy
from client.career.words import goal_in_words, pair_faces, pair_name, place_in_words, place_name
from client.cast.picker import style_of
from client.games.length import length_in_words
from client.games.names import game_name
from client.platform.language import t
from client.ui.markup import Markup, h
from client.ui.screen import icon
from engine.career.places import PLACES, STAGES, rivals_at, rules_at, strength_of
from engine.career.record import STAGES_FOR_A_TITLE


class Place(CareerPage):
    """At `place/ID`."""

    def open(self) -> None:
        self._place = self.path[0] if self.path and self.path[0] in PLACES else PLACES[0]
        CareerPage.open(self)

    def title(self) -> str:
        return place_name(self._place)

    def draw(self) -> None:
        place, rules = self._place, my_rules()
        terms = [game_name(rules.id), pair_name(["", my_partner(rules).id])]
        note = t(
            "The pairs here are rated about {n}.", n=(strength_of(place, rules) + 5) // 10 * 10
        )
        if not self.career.is_open(place):
            note += " " + t("Win the title at the place before, or outgrow it, to play here.")
        self.show_page(
            self.title(),
            h("div.sea.career-view", scene(place), h("p.sign", place_in_words(place))),
            h("p.note", " · ".join(terms), ". ", note),
            h("ol.stack.stages", [h("li", self._stage(stage)) for stage in STAGES[place]]),
        )

    def _stage(self, stage: str) -> Markup:
        career, place, house = self.career, self._place, my_rules()
        key, rules = f"{place}/{stage}", rules_at(stage, house)
        rivals = rivals_at(place, stage, house, my_partner(house).id)
        is_waiting, is_cleared = key in career.unfinished, key in career.cleared
        is_open = is_waiting or career.is_open(place, stage)
        state = t("Carry on") if is_waiting else t("Cleared") if is_cleared else ""
        if stage == "title" and career.is_open(place) and not is_open:
            state = t("Clear {n} stages here first", n=STAGES_FOR_A_TITLE)
        length = t("Full match") if stage == "title" else t("Bus ride")
        pair = [each.id for each in rivals]
        words = h(
            "span",
            h("b", goal_in_words(stage, rules)),
            " ",
            h("small", length, " · ", length_in_words(rules)),
            " ",
            state and h("small.state", is_cleared and not is_waiting and icon("check"), state),
        )
        habits = [h("small.habit", h("b", each.name), ": ", style_of(each), " ") for each in rivals]
        tail = trophy(place, is_cleared) if stage == "title" else is_open and icon("run")
        if not is_open:
            return h("div.stage.shut", pair_faces(pair), words, tail, habits)
        return h("button.stage", pair_faces(pair), words, tail, habits, do="stage", arg=key)
