"""One puzzle on the real table. A sure play is then played out, to show how it wins."""

from __future__ import annotations

from client.coach.grandmaster import NoSearch, analyse
from client.coach.phrases import (
    certainty_in_words,
    chances_in_words,
    knocks_in_words,
    play_in_words,
    reason_in_words,
    reasons_in_words,
)
from client.coach.study import notebook
from client.coach.two_plays import both_button, show_both
from client.me.player import my_player
from client.platform.chance import below
from client.platform.language import N_, t
from client.platform.page import in_slices, pause, spawn, toast
from client.platform.settings import beat, setting
from client.platform.storage.database import StorageError
from client.puzzles.screen import GRADES, shelf_name
from client.table.screen import TableScreen
from client.table.source import Source
from client.ui.markup import h
from client.ui.router import go_instead
from engine.bots import think
from engine.bots.names import bot_player
from engine.coach.inference import readings
from engine.coach.reasons import compare, theme_of
from engine.coach.review import same_play
from engine.errors import RuleError
from engine.play.actions import read_action
from engine.play.match import step
from engine.play.view import awaited, distinct_plays, seat_view
from engine.puzzles.collection import SHELVES, attempt, next_up, on_shelf
from engine.puzzles.notation import set_up
from engine.puzzles.proof import sure_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine

    from client.ui.types import Content
    from engine.bots.grandmaster.types import Analysis
    from engine.coach.types import Reading, Theme
    from engine.play.match import Match
    from engine.play.types import Event
    from engine.puzzles.types import Puzzle

_MORALS: dict[Theme, str] = {
    "counting": N_("Counted out, it wins wherever the other tiles are."),
    "blocking": N_("It wins however the other pips lie."),
    "partner": N_("Whatever anyone plays now, your side gets home first."),
    "bonus": N_("Nothing can stop your last tile from fitting both ends."),
}
_COUNTED = (
    "blocks avoids_block holds_the_rest keeps_own_end shuts_out spares_partner awkward".split()
)
"""A proof is explained by these reasons alone, since the others quote odds."""


class _Position(Source):
    """Feeds a puzzle to the table. A tap is an answer, and only the right one is laid."""

    def __init__(
        self, puzzle: Puzzle, answered: Callable[[str], Coroutine[None, None, None]]
    ) -> None:
        Source.__init__(self)
        self._puzzle, self._answered = puzzle, answered
        self.match: Match = set_up(puzzle)
        self.is_solved = False

    def start(self) -> None:
        self._publish([])

    def _publish(self, events: list[Event]) -> None:
        players = [bot_player("club", seat) for seat in range(4)]
        players[0] = my_player()
        view = seat_view(self.match, 0)
        if self.is_solved:
            view["legal"] = []
        self.listener(
            {
                "view": view,
                "events": events,
                "players": players,
                "is_lesson": True,
                "is_last": True,
                "hide_sheet": True,
            }
        )

    def act(self, action: str) -> None:
        if not self.is_solved:
            spawn(self._answered(action))

    def lay(self, action: str) -> None:
        self.is_solved = True
        self.match, events = step(self.match, action)
        self._publish([event for event in events if event["code"] in ("played", "passed")])

    async def play_out(self) -> None:
        while self.is_live and self.match.result is None:
            await pause(beat() * 3 // 2)
            seat = awaited(self.match)[0]
            view = seat_view(self.match, seat)
            thinking = (
                think("club", view, below) if seat else sure_play(view, self._puzzle["theme"])
            )
            self.lay(await in_slices(thinking))


class PuzzleTable(TableScreen):
    """One puzzle, at `puzzle/SHELF/ID`."""

    def open(self) -> None:
        self._log = notebook()
        spawn(self._load())

    async def _load(self) -> None:
        try:
            await self._log.refresh()
        except StorageError:  # it can be played all the same, and saving will say so
            pass
        name, wanted = [*self.path, "", ""][:2]
        self._shelf = ([shelf for shelf in SHELVES if shelf == name] or SHELVES)[0]
        self._puzzles = on_shelf(self._log, self._shelf)
        try:
            number = [puzzle["id"] for puzzle in self._puzzles].index(wanted)
            self._puzzle = self._puzzles[number]
            self._position = _Position(self._puzzle, self._answered)
        except (RuleError, ValueError, LookupError):
            gone = h("p", t("That puzzle is not on this device."))
            self.show_page(t("Puzzles"), gone, h("button.primary", t("Puzzles"), go="puzzles"))
            return
        self._view = seat_view(self._position.match, 0)
        self._answers = [
            same_play("0 " + each, distinct_plays(self._view)) for each in self._puzzle["answers"]
        ]
        self._has_missed = False
        if self.is_open:
            self.sit_at(self._position)
            self.table.classList.toggle("unscored", self._puzzle["grade"] > 0)
            if not setting("show_passes"):
                self.advise(self._knocks())

    def _knocks(self) -> Content:
        """The hand's earlier knocks, which the solver was not there to see."""
        words = knocks_in_words(self._view, self.seating)
        return bool(words) and h("p.puzzle-knocks", words)

    def tools(self) -> Content:
        """The puzzle's name, in the place of the score that it lacks."""
        grade = self._puzzle["grade"]
        name = f"{shelf_name(self._shelf)} {self._puzzles.index(self._puzzle) + 1}"
        return grade > 0 and h("p.puzzle-name", h("b", name), " ", h("small", t(GRADES[grade])))

    def words(self) -> str:
        result, puzzle = self.frame["view"]["result"], self._puzzle
        if result is not None:
            return t("Your side wins the hand.") if result["winner"] == 0 else ""
        if self._position.is_solved:
            return t("See how it goes.") if puzzle["grade"] else ""
        if not puzzle["grade"]:
            return t("You have been here before. Find the best play.")
        if puzzle["theme"] != "bonus":
            return t("Find the one play that wins for certain.")
        if self._position.match.rules.in_marks:
            return t("Find the one play that makes sure of the key.")
        return t("Find the one play that makes sure of the capicú.")

    def answers(self) -> Content:
        if self._position.is_solved:
            return h("button.primary", t("Next puzzle"), do="next_puzzle")
        return self._has_missed and h("button", t("Show me"), do="reveal")

    async def _answered(self, tapped: str) -> None:
        action = same_play(tapped, distinct_plays(self._view))
        is_right = action in self._answers
        if is_right:
            self._position.lay(tapped)
        else:
            self._has_missed = True
            self.redraw()
        try:
            await self._log.save(attempt(self._log, self._puzzle, is_right))
        except StorageError:
            toast(t("This device cannot save your progress."))
        wrong = t("Not {tile}.", tile=play_in_words(action, self._view))
        await self._explain(action, t("Right.") if is_right else wrong)
        if is_right and self._puzzle["grade"]:
            await self._position.play_out()

    async def do_reveal(self, _: str) -> None:
        best = self._answers[0]
        await self._explain(best, t("Play {tile}.", tile=play_in_words(best, self._view)))

    async def _explain(self, action: str, verdict: str) -> None:
        is_right, was_solved = action in self._answers, self._position.is_solved
        both: Content = None
        try:
            analysis = await analyse(self._view, "glance" if self._puzzle["grade"] else "study")
            self._comparison = compare(self._view, analysis, action)
            why, note = self._reasons(analysis, action)
            both = is_right and not self._puzzle["grade"] and both_button(self._comparison)
        except NoSearch:  # the verdict stands without its reasons
            why = note = ""
        if self.is_open and was_solved == self._position.is_solved:
            # A message takes the room of the knocks on the seats, so it repeats them.
            words = [h("p.coach-hint", h("b", verdict), " ", why), self._knocks()]
            self.advise(
                [words, bool(note) and h("p.note", note), both], action if is_right else "", True
            )

    def do_both(self, _: str) -> None:
        show_both(self._view, self._comparison, self.seating.players)

    def _reasons(self, analysis: Analysis, action: str) -> tuple[str, str]:
        view, seating, theme = self._view, self.seating, self._puzzle["theme"]
        comparison, is_proved = self._comparison, self._puzzle["grade"] > 0
        if action not in self._answers:
            if is_proved and theme == "bonus":
                return t("The others can spoil that."), ""
            return t("It wins only about {a}% of hands.", a=comparison["chance"]), ""
        if not is_proved:
            return reasons_in_words(comparison, view, seating, 2), chances_in_words(
                comparison, view
            )
        counted = [each for each in comparison["reasons"] if each["code"] in _COUNTED]
        counted = [each for each in counted if theme_of(each) == theme] or counted
        facts = [reason_in_words(each, comparison["rival"], view, seating) for each in counted[:1]]
        if theme == "bonus":
            kept = [tile for tile in view["tiles"] if tile != read_action(action).name]
            facts.append(t("It keeps {tiles} for the finish.", tiles=", ".join(kept)))
        elif not facts or theme == "partner":
            found = readings(view, analysis)
            narrowest = min(found, key=lambda each: len(each["possible"]))
            facts.insert(0, self._holding(found[1] if theme == "partner" else narrowest))
        return " ".join(facts), t(_MORALS[theme])

    def _holding(self, reading: Reading) -> str:
        name, tiles = self.seating.name(reading["seat"]), ", ".join(reading["possible"])
        if len(reading["possible"]) == self._view["counts"][reading["seat"]]:
            return certainty_in_words(reading, name)
        return t("What {name} holds is among {tiles}.", name=name, tiles=tiles)

    def do_next_puzzle(self, _: str) -> None:
        waiting = next_up(self._log, self._puzzles, self._puzzle["id"])
        go_instead(f"puzzle/{self._shelf}/{waiting['id']}" if waiting else "puzzles")
