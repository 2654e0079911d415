"""The coach at the table: a hint, and what the play has given away. It sees the player's view."""

from __future__ import annotations

from client.coach.grandmaster import NoSearch, analyse
from client.coach.phrases import (
    cannot_search,
    certainty_in_words,
    chances_in_words,
    clue_in_words,
    no_choice_in_words,
    play_in_words,
    reasons_in_words,
)
from client.coach.two_plays import both_button, show_both
from client.platform.language import N_, t
from client.platform.page import find, in_slices, pause, spawn
from client.ui.markup import Markup, h
from client.ui.screen import Part
from engine.bots.grandmaster import needs_search, settle_on
from engine.coach.inference import readings
from engine.coach.reasons import compare
from engine.coach.review import levels_of
from engine.play.actions import read_action
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.table.screen import TableScreen
    from client.table.seat_names import Seating
    from client.ui.types import Content
    from engine.bots.grandmaster.types import Analysis, Effort
    from engine.coach.types import Likelihood, Reading
    from engine.play.types import ShownHand, View

_PLAINLY_LOOSE = 800
_KINDS: dict[Likelihood, str] = {
    "likely": N_("Likely"),
    "unlikely": N_("Unlikely"),
    "impossible": N_("Has none"),
}


def _can_play(view: View) -> bool:
    return any([read_action(action).verb == "play" for action in view["legal"]])


class Coach(Part):
    """Advice at the table. What is open is read from the page, since the table may close it."""

    def __init__(
        self, screen: TableScreen, earlier: Callable[[], Awaitable[list[ShownHand]]]
    ) -> None:
        self._screen, self._earlier = screen, earlier

    async def _analyse(self, view: View, effort: Effort) -> Analysis:
        view["earlier"] = await self._earlier()
        view["levels"] = levels_of(self._screen.seating.players)
        return await analyse(view, effort)

    def _is_showing(self, kind: str) -> bool:
        return self._screen.is_open and find(".advice ." + kind) is not None

    def _is_current(self, view: View, kind: str) -> bool:
        return self._is_showing(kind) and self._screen.frame["view"]["moves"] == view["moves"]

    def frame_shown(self) -> None:
        is_over = self._screen.frame["view"]["result"] is not None
        if self._is_showing("coach-reading") or self._is_showing("coach-menu"):
            if is_over:
                self._screen.advise(None)
            elif self._is_showing("coach-menu"):
                self._show_menu()
            else:
                spawn(self._show_reading())

    def toggle_menu(self) -> None:
        if self._is_showing("coach-menu"):
            self._screen.advise(None)
        else:
            self._show_menu()

    def _show_menu(self) -> None:
        view = self._screen.frame["view"]
        is_live = view["result"] is None and view["winner"] is None
        hint = h("button.primary", t("Hint"), do="hint", disabled=not _can_play(view))
        reading = h("button", t("What do we know?"), do="knowledge", disabled=not is_live)
        note = h("p.note", t("The coach sees only what you see, and expects you to play on well."))
        self._screen.advise([h("div.row.coach-menu", hint, reading), note], stays=True)

    async def do_hint(self, _: str) -> None:
        screen, view = self._screen, self._screen.frame["view"].copy()
        if not _can_play(view):
            return
        if not needs_search(view):
            only = distinct_plays(view)[0]
            screen.advise(h("p.coach-hint", no_choice_in_words(view)), only)
            return
        screen.advise(h("p.coach-hint", t("Thinking…")))
        try:
            analysis = await self._analyse(view, "study")
        except NoSearch:
            screen.advise(h("p.problem", cannot_search()))
            return
        action, is_certain = await in_slices(settle_on(view, analysis))
        await pause()
        comparison = compare(view, analysis, action)
        if self._is_current(view, "coach-hint"):
            sure = t("It wins the hand for certain, wherever the other tiles are.")
            play = h("b", t("Play {tile}.", tile=play_in_words(action, view)))
            why = reasons_in_words(comparison, view, screen.seating, 1)
            odds = h("p.note", sure if is_certain else chances_in_words(comparison, view))
            both = not comparison["reasons"] and both_button(comparison)
            self._compared = view, comparison
            screen.advise([h("p.coach-hint", play, " ", why), odds, both], action)

    def do_both(self, _: str) -> None:
        show_both(*self._compared, self._screen.seating.players)

    async def do_knowledge(self, _: str) -> None:
        self._screen.advise(h("p.coach-reading", t("Thinking…")), stays=True)
        await self._show_reading()

    async def _show_reading(self) -> None:
        await pause()
        screen, view = self._screen, self._screen.frame["view"].copy()
        try:
            analysis = await self._analyse(view, "odds")
        except NoSearch:
            screen.advise(h("p.problem", cannot_search()))
            return
        await pause()
        found = readings(view, analysis)
        await pause()
        if self._is_current(view, "coach-reading"):
            screen.advise(_reading(found, analysis["looseness"], screen.seating), stays=True)


def _row(reading: Reading, name: str, numbers: int) -> Markup:
    """One player's row of the reading. It has all the numbers, so that each keeps its place."""
    cells = [h("td", h("b.coach-number.open", number)) for number in range(numbers)]
    for kind in _KINDS:
        for number in reading[kind]:
            spoken = h("span.unseen", " ", t(_KINDS[kind]))
            cells[number] = h("td", h("b.coach-number." + kind, number), spoken)
    return h("tr", h("th", name, scope="row"), cells)


def _reading(found: list[Reading], looseness: list[int], seating: Seating) -> Content:
    numbers = seating.rules.tiles.top + 1
    rows = [_row(each, seating.name(each["seat"]), numbers) for each in found]
    key = [h("span", h("b.coach-number." + kind, "#"), " ", t(_KINDS[kind])) for kind in _KINDS]
    # Everyone's most telling fact comes before anyone's second.
    facts = [_facts(each, seating.name(each["seat"])) for each in found]
    lines = [h("li", own[rank]) for rank in range(3) for own in facts if rank < len(own)]
    for seat in [each["seat"] for each in found if looseness[each["seat"]] >= _PLAINLY_LOOSE]:
        words = t(
            "{name} plays loosely, and gives little away but knocks.", name=seating.name(seat)
        )
        lines.append(h("li", words))
    return [
        h("table.coach-reading", rows, label=t("What do we know?")),
        h("p.coach-key", key, aria_hidden="true"),
        h("ul.coach-clues", lines)
        if lines
        else h("p.note", t("Nobody has given anything away yet.")),
    ]


def _facts(reading: Reading, name: str) -> list[str]:
    facts = [clue_in_words(clue, name) for clue in reading["clues"]]
    certain = certainty_in_words(reading, name)
    if certain:
        facts.insert(0, certain)
    elif reading["tiles"]:
        tile, chance = reading["tiles"][0]
        facts.insert(
            0 if chance >= 80 else 1,
            t("{name} probably holds {tile}: {chance}%.", name=name, tile=tile, chance=chance),
        )
    return facts
