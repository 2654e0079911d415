"""The shelf of trophies, the rivalries, and a picture of them to share."""

from __future__ import annotations

from client.career.page import CareerPage
from client.career.scenery import TROPHIES, trophy
from client.career.words import pair_faces, pair_name, title_name, week_name
from client.platform.dates import date_in_words
from client.platform.language import t, tn
from client.platform.page import now
from client.platform.settings import setting
from client.ui.markup import Markup, h
from client.ui.picture import offer_picture
from client.ui.screen import icon
from engine.career.places import PLACES, STAGES

_MOST_RIVALS = 12


def _rivalry(pair: list[str], won: int, lost: int) -> Markup:
    state = t("You lead") if won > lost else t("They lead") if lost > won else t("All square")
    record = " · ".join([tn("{n} win", "{n} wins", won), tn("{n} loss", "{n} losses", lost)])
    words = h("span", h("b", pair_name(pair)), " ", h("small", state, ": ", record))
    return h("li", pair_faces(pair), words)


class Shelf(CareerPage):
    def title(self) -> str:
        return t("Trophies")

    def draw(self) -> None:
        career, cups = self.career, self.career.cups()
        stands = [
            _stand(place, title_name(place), date_in_words(won) if won else "")
            for place, won in [(place, career.cleared.get(place + "/title")) for place in PLACES]
        ]
        how_many = tn("{n} win", "{n} wins", len(cups)) if cups else ""
        stands.append(_stand("cup", t("Weekly cup"), how_many))
        rivals = [_rivalry(pair, *record) for pair, record in career.rivalries()[:_MOST_RIVALS]]
        none_yet = h("p.note", t("Finish a career match, and your rivals appear here."))
        weeks = [h("button", week_name(week), go="cup/" + week) for week in cups[::-1][:6]]
        share = h("button.primary.with-icon", icon("share"), t("Share my shelf"), do="picture")
        self.show_page(
            self.title(),
            h("ul.shelf.on-felt", stands),
            share if career.rating.hands else h("button.primary", t("Career"), go="career"),
            h(
                "section.card",
                h("h2", t("Rivalries")),
                h("ul.rivalries", rivals) if rivals else none_yet,
            ),
            bool(weeks) and h("section.card", h("h2", t("Latest cups")), h("div.chips", weeks)),
        )

    def do_picture(self, _: str) -> None:
        career, titles, cups = self.career, self.career.titles(), self.career.cups()
        stages = sum([len(each) for each in STAGES.values()])
        rows = [
            (t("Rating"), str(career.rating.value())),
            (t("Stages cleared"), f"{len(career.cleared)}/{stages}"),
        ]
        rows += [(t("Weekly cups"), str(len(cups)))] if cups else []
        for pair, (won, lost) in career.rivalries()[:2]:
            rows.append((t("Against {pair}", pair=pair_name(pair)), f"{won}–{lost}"))
        offer_picture(
            setting("name") or t("My career"),
            title_name(titles[-1]) if titles else "",
            rows,
            footer=date_in_words(now()),
            file_name="knock-career.png",
            drawings=[TROPHIES[name] for name in titles + ["cup"] * bool(cups)],
        )


def _stand(name: str, words: str, won: str) -> Markup:
    """A trophy on the shelf. `won` says when or how often, and is empty until it has been."""
    label = h("p", h("b", words), " ", h("small", won or t("Not won yet")))
    return h("li", trophy(name, bool(won)), label)
