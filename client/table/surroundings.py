"""All that is round the line: seats, score, boneyard and the game's name. Drawn after the tiles."""

from __future__ import annotations

from client.games.names import game_name
from client.platform.language import t, tn
from client.platform.page import find
from client.table.badges import Badges
from client.table.scoreboard import scoreboard
from client.table.seats import seat_card, seat_facts
from client.ui.markup import Markup, h
from client.ui.region import Region
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import Element
    from client.table.board import Board
    from client.table.seat_names import Seating
    from client.table.types import Frame
    from client.ui.types import Content
    from engine.play.rules import Rules

_PARTS = ("top", "left", "right", "bottom", "score", "stock", "mark")
_ARROWS = Markup(
    '<path d="M-31 26A40 40 0 0 0 37 16M31-26A40 40 0 0 0-37-16" fill="none" stroke="currentColor"'
    ' stroke-width="3" stroke-linecap="round"/>'
    '<path d="M31 14l12 5-1-14zM-31-14l-12-5 1 14z" fill="currentColor"/>'
)


def match_title(rules: Rules) -> str:
    title = game_name(rules.id)
    is_usual = rules.target == GAMES[rules.id].defaults["target"]
    return title if is_usual else t("{game}, to {n}", game=title, n=rules.target)


class Surroundings:
    def __init__(self, table: Element, board: Board) -> None:
        self._felt = find(".felt", table)
        self._parts = {name: Region(find("." + name, table), False) for name in _PARTS}
        self._badges = Badges(board)
        self._drawn_from: dict[str, list[object]] = {}

    def forget(self) -> None:
        self._drawn_from = {}

    def show_seat(self, seat: int, frame: Frame, seating: Seating) -> None:
        place = seating.place(seat)
        if self._is_news(place, seat_facts(seat, frame, seating)):
            self._parts[place].show(seat != seating.me and seat_card(seat, frame, seating))

    def show(self, frame: Frame, seating: Seating, own_score: Content) -> None:
        view, parts = frame["view"], self._parts
        for seat in seating.seats:
            self.show_seat(seat, frame, seating)
        is_one = len(view["awaited"]) == 1 and view["phase"] == "play"
        self._felt.setAttribute("data-turn", seating.place(view["awaited"][0]) if is_one else "")
        self._badges.show(view["moves"], seating, bool(frame.get("is_replay")))
        result, score = view["result"], view["score"]
        before = result.get("before", score) if result else score
        if own_score:
            parts["score"].show(own_score)
        elif self._is_news("score", [score, before, seating.players, seating.anchor, seating.me]):
            parts["score"].show(scoreboard(seating, score, before))
        if "stock" in view:
            parts["stock"].show(_stock(view["stock"], seating.rules))
        label, premio = frame.get("label", ""), view.get("premio", 0)
        if self._is_news("mark", [label, premio, view["options"]]):
            parts["mark"].show(_mark(seating.rules, label, premio))

    def _is_news(self, part: str, facts: list[object]) -> bool:
        """Whether a part's facts have changed. Comparing costs far less than building markup."""
        if self._drawn_from.get(part) == facts:
            return False
        self._drawn_from[part] = facts
        return True


def _stock(count: int, rules: Rules) -> Content:
    if rules.draws:
        label = tn("{n} tile in the boneyard", "{n} tiles in the boneyard", count)
    else:
        label = tn("{n} tile asleep", "{n} tiles asleep", count)
    return h("b" if count else "b.empty", count, role="img", label=label, title=label)


def _mark(rules: Rules, label: str, premio: int) -> Content:
    way = t("Play goes to your left") if rules.clockwise else t("Play goes to your right")
    kind = "svg.way.clockwise" if rules.clockwise else "svg.way"
    arrows = h(kind, _ARROWS, viewBox="-50 -50 100 100", role="img", label=way)
    return [
        rules.seat_count > 2 and arrows,
        h(
            "p",
            label and h("b", label),
            h("span.game", match_title(rules)),
            premio > 0 and h("span", t("Premio: {n}", n=premio)),
        ),
    ]
