"""The player's rating against the cast: what it is, how sure it is, and how it has moved."""

from __future__ import annotations

from client.career.page import CareerPage, my_rules
from client.career.words import place_name, week_name
from client.platform.dates import date_in_words
from client.platform.language import t, tn
from client.ui.cards import way_to
from client.ui.markup import Markup, h
from engine.career.places import PLACES, strength_of
from engine.cast.strength import hand_chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.career.rating import Rating
    from engine.career.record import Career

_LEFT, _RIGHT, _TOP, _BASE = 38, 296, 8, 128
_ENOUGH_TO_CHART = 3


def suggestion(career: Career) -> Content:
    place = career.suggestion()
    if place is None:
        return None
    words = t("Your rating has outgrown this place. Next: {place}.", place=place_name(place))
    return way_to("place/" + place, "forward", t("Time to move up"), words, ".urgent")


def _waiting(career: Career) -> Content:
    """A way back to each match that counts against the player until it is finished."""
    words, ways = t("Finish this match to settle your rating."), []
    for key, match_id in career.unfinished.items():
        where = key.split("/")[0]
        name = place_name(where) if where in PLACES else week_name(where)
        ways.append(way_to("stage/" + match_id, "run", name, words))
    return ways


def _sureness(rating: Rating) -> str:
    low, high = rating.range()
    if high - low > 300:
        return t("It is early days, so this is a rough guess.")
    if high - low > 160:
        return t("It is settling. More hands will narrow it.")
    return t("It is well settled.")


def _chart(points: list[tuple[str, int, int, int]]) -> Markup:
    least = min([point[2] for point in points]) // 100 * 100
    step = (max([point[3] for point in points]) - least + 299) // 300 * 100

    def y(value: int) -> int:
        return _BASE - (_BASE - _TOP) * (value - least) // (3 * step)

    def line(part: int) -> list[str]:
        values = [list(point[1:])[part] for point in points]
        gap = (_RIGHT - _LEFT) / (len(points) - 1)
        return [f"{_LEFT + round(gap * n)} {y(value)}" for n, value in enumerate(values)]

    shapes = [h("path.spread", d="M" + "L".join(line(1) + line(2)[::-1]) + "z")]
    for value in range(least, least + 4 * step, step):
        shapes.append(h("path.grid", d=f"M{_LEFT} {y(value)}H{_RIGHT}"))
        shapes.append(h("text", value, x=_LEFT - 5, y=y(value) + 4, text_anchor="end"))
    shapes.append(h("path.course", d="M" + "L".join(line(0))))
    said = t("From {first} to {last}", first=points[0][1], last=points[-1][1])
    dates = [h("span", date_in_words(point[0])) for point in (points[0], points[-1])]
    return h(
        "section.card",
        h("h2", t("Match by match")),
        h("svg.plot.rating-plot", shapes, viewBox="0 0 300 136", role="img", label=said),
        h("p.note.ends-apart", dates),
        h("p.note", t("The shaded band is the range.")),
    )


def _chances(rating: Rating) -> Markup:
    rows = []
    for place in PLACES:
        chance = round(100 * hand_chance([rating.mean], [strength_of(place, my_rules())]))
        rows.append(h("tr", h("th", place_name(place), scope="row"), h("td", f"{chance}%")))
    return h(
        "section.card",
        h("h2", t("Hands that you would win")),
        h("p.note", t("With a partner as good as you.")),
        h("table.chances", rows),
    )


class MyRating(CareerPage):
    def title(self) -> str:
        return t("Your rating")

    def draw(self) -> None:
        rating, points = self.career.rating, self.career.history()
        low, high = rating.range()
        within = t(
            "Your true strength is between {low} and {high}, about 9 times in 10.",
            low=low,
            high=high,
        )
        figure: Content = [
            h("h2.figure", rating.value()),
            h("p", within, " ", _sureness(rating)),
            h("p", tn("From {n} hand.", "From {n} hands.", rating.hands)),
        ]
        if not rating.hands:
            figure = h("p", t("Finish a career match, and your rating starts here."))
        counted = t(
            "Every hand of your career and cup matches counts, allowing for your partner and your "
            "rivals. Those tables have no coach. Other matches and practice do not count."
        )
        unfinished = t(
            "A match that you concede can only lower your rating. So can one that waits, until "
            "you finish it. Deleting a match does not take it out."
        )
        self.show_page(
            self.title(),
            h("section.hero.on-felt", figure),
            _waiting(self.career),
            suggestion(self.career),
            rating.hands > 0 and len(points) >= _ENOUGH_TO_CHART and _chart(points),
            rating.hands > 0 and _chances(rating),
            h("section.card", h("h2", t("What counts")), h("p", counted), h("p", unfinished)),
        )
