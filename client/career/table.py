"""The table for a career match: each place's own, with the stage's goal and no coach."""

from __future__ import annotations

from client.career.page import sat_down_from
from client.career.scenery import trophy
from client.career.words import goal_in_words, round_name, title_name
from client.platform.language import t
from client.play.local import new_local_match
from client.play.screen import Play
from client.ui.markup import h
from client.ui.router import back, go_instead
from client.ui.screen import icon
from engine.career.attempts import CUP, attempt_of
from engine.career.places import goal_of, has_met, is_out_of_reach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.play.local import LocalMatch
    from client.ui.types import Content
    from engine.records.types import Head


class StageTable(Play):
    """At `stage/new` or `stage/ID`. `play/ID` hands a career match on to it."""

    is_for_career = True

    def open(self) -> None:
        self._came_from = sat_down_from.pop() if sat_down_from else ""
        Play.open(self)

    def begin(self, match: LocalMatch) -> None:
        if "career" not in match.head:
            go_instead("career")
            return
        self._attempt = attempt = attempt_of(match.head, match.progress.summary)
        match.allows_hints = False
        if attempt is not None:
            stage, rules = attempt["stage"], match.progress.match.rules
            match.label = (
                round_name(stage) if attempt["place"] == CUP else goal_in_words(stage, rules)
            )
        Play.begin(self, match)
        self.table.setAttribute("data-ground", attempt["place"] if attempt else "")

    def menu_items(self) -> Content:
        return self._way_back("button")

    def concede_advice(self) -> str:
        return t("It cannot raise your rating.") + " " + Play.concede_advice(self)

    def sheet_extras(self) -> Content:
        return [self._news(), Play.sheet_extras(self)]

    def _news(self) -> Content:
        """What the hand or the match has done for the stage."""
        summary = self.match.progress.summary
        attempt = attempt_of(self.match.head, summary)
        if attempt is None:
            return None
        place, stage, goal = attempt["place"], attempt["stage"], goal_of(attempt["stage"])
        if attempt["ending"] == "open" and is_out_of_reach(goal, summary):
            words = t("With a hand lost, the stage must wait. Play on for your rating.")
            return h("p.stage-news", words)
        if attempt["ending"] == "open":
            words = t("Done: {goal}. Play the match out to clear the stage.", goal=self.match.label)
            return has_met(goal, summary) and h("p.stage-news", icon("check"), words)
        if not attempt["is_cleared"] and place == CUP:
            return h("p.stage-news", t("You are out of this cup."))
        if not attempt["is_cleared"]:
            words = t("Still to do: {goal}.", goal=self.match.label)
            again = h("button", t("Play again"), do="again")
            return h("div.stage-news", h("p", words), again)
        if stage in ("title", "final"):
            words = t("You won the cup!") if place == CUP else title_name(place)
            return h("p.stage-news.won", trophy(place), words)
        words = t("You are through to the next round.") if place == CUP else t("Stage cleared")
        return h("p.stage-news", icon("check"), words)

    def sheet_buttons(self) -> Content:
        return self.frame["view"]["winner"] is not None and self._way_back("button.primary")

    def _way_back(self, selector: str) -> Content:
        is_tie = self._attempt is not None and self._attempt["place"] == CUP
        return h(selector, t("Weekly cup") if is_tie else t("Career"), do="leave")

    def do_leave(self, _: str) -> None:
        attempt = self._attempt
        if attempt and attempt["place"] == CUP:
            wanted = "cup/" + attempt["week"]
        else:
            wanted = "career"
        is_titled = attempt and attempt["stage"] == "title" and self._came_from != "career"
        if self._came_from and not is_titled:
            back()
        else:
            go_instead(wanted)

    def do_again(self, _: str) -> None:
        """Starts the same stage against the same pair, with new deals."""
        old = self.match.head
        head: Head = {"rules": old["rules"], "options": old["options"], "career": old["career"]}
        head.update({"players": old["players"], "viewpoint": 0})
        if "start" in old:
            head["start"] = old["start"]
        if self.match.progress.match.winner is not None:
            self.begin(new_local_match(head))
