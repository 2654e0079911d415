"""One stored match: its hands, and what can be done with it."""

from __future__ import annotations

from browser import window

from client.games.options import differences
from client.history.labels import match_label, seating_of
from client.history.status import SyncStatus, problem_in_words
from client.pad.labels import side_names_of
from client.platform.language import t
from client.platform.net.http import full_address
from client.platform.net.problems import Problem
from client.platform.page import spawn, toast
from client.platform.storage.history_index import delete_match
from client.platform.storage.matches import facets
from client.platform.stored_hands import SHARED, find_match, finished_hands, hand_numbers
from client.platform.sync.devices import set_sharing
from client.platform.transfer import share_link
from client.play.local import can_carry_on
from client.table.story import how_it_ended, result_headline
from client.ui.controls import confirm
from client.ui.markup import Markup, h
from client.ui.router import back
from client.ui.screen import Screen, icon
from engine.games import rules_of
from engine.play.view import seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.play.match import Match


class MatchDetails(Screen):
    def open(self) -> None:
        self._reference = self.path[0] if self.path else "none"
        self._is_shared = self._reference.startswith(SHARED)
        self._rows: list[Markup] = []
        self._status = SyncStatus(self, self.draw)
        self.parts = [self._status]
        self._is_shown = self._is_sharing = False
        self.show_page(t("Match"))
        if self._is_shared:
            spawn(self.draw())
        else:
            self._status.follow()

    async def draw(self) -> None:
        try:
            self._entry, log = await find_match(self._reference)
        except Problem as problem:
            self._show_problem(problem)
            return
        self._show()
        self._is_shown = True
        hands = await finished_hands(self._entry, log)
        numbers = enumerate(hand_numbers(hands))
        self._rows = [self._hand_row(at + 1, number, hands[at][-1]) for at, number in numbers]
        self._show()

    def _show_problem(self, problem: Problem) -> None:
        if problem.code == "unsaved":
            self._status.show_unreadable(t("Match"))
            return
        is_deleted = problem.code == "gone" and self._is_shown
        words = t("This match has been deleted.") if is_deleted else problem_in_words(problem.reply)
        can_delete = problem.code == "update_needed" and not self._is_shared
        self.show_page(
            t("Match"),
            h("p.problem", words, role="alert"),
            can_delete and h("button.danger", t("Delete"), do="ask_to_delete"),
        )

    def _show(self) -> None:
        entry, head = self._entry, self._entry["head"]
        is_refused = entry.get("sync") == "refused" and "reason" in entry
        self.show_page(
            t("Match"),
            h("div.match.card.headline.is-" + facets(entry)[2], match_label(entry)),
            differences(head["rules"], rules_of(head).options),
            is_refused and h("p.problem", problem_in_words(entry["reason"])),
            not self._is_shared and h("div.row", self._actions()),
            h("div.stack", bool(self._rows) and h("h2", t("Hands")), self._rows),
            not self._is_shared and h("button.quiet.deleting", t("Delete"), do="ask_to_delete"),
        )

    def _actions(self) -> list[Content]:
        entry, head = self._entry, self._entry["head"]
        is_over = entry["summary"]["winner"] is not None
        actions: list[Content] = []
        if not is_over and can_carry_on(head):
            actions.append(h("button.primary", t("Carry on"), go="play/" + entry["id"]))
        if not is_over and isinstance(head.get("table_code"), str):
            words = t("Back to the table")
            actions.append(h("button.primary.needs-relay", words, go="t/" + head["table_code"]))
        if head.get("venue") == "pad":
            kind = "button" if is_over else "button.primary"
            actions.append(
                h(kind + ".with-icon", icon("pencil"), t("Score pad"), go="pad/" + entry["id"])
            )
        if tokens := entry["links"]["live"] if "links" in entry else []:
            link = full_address(f"#/match/{SHARED}{tokens[0]}")
            actions.append(
                h("button.with-icon", icon("share"), t("Share link"), do="send_link", arg=link)
            )
            actions.append(h("button", t("Withdraw link"), do="share", arg="off"))
        elif is_over and window.knockSite.relay:
            actions.append(
                h("button.with-icon", icon("share"), t("Make a link"), do="share", arg="on")
            )
        return actions

    def _hand_row(self, deal: int, number: int, end: Match) -> Markup:
        head = self._entry["head"]
        view, seating = seat_view(end, None), seating_of(head)
        result = view["result"]
        score = h("b.result", "–".join([str(view["score"][side]) for side in seating.sides()]))
        if end.hand is None or result is None:
            winner = result["winner"] if result else None
            name = t("Tied") if winner is None else side_names_of(head)[winner]
            return h("div.match.card", h("b", f"{number}. ", name), score)
        return h(
            "button.match",
            h("b", bool(number) and f"{number}. ", result_headline(result, seating)),
            score,
            h("small", how_it_ended(view, seating)),
            go=f"replay/{self._reference}/{deal}",
        )

    async def do_share(self, wanted: str) -> None:
        if self._is_sharing:
            return
        self._is_sharing = True
        try:
            await set_sharing(self._reference, wanted == "on")
        except Problem as problem:
            toast(problem_in_words(problem.reply))
        finally:
            self._is_sharing = False
        await self.draw()

    async def do_send_link(self, link: str) -> None:
        await share_link(link)

    def do_ask_to_delete(self, _: str) -> None:
        detail = t("It goes from this device and from those linked to it, for good.")
        if self._is_shown and "career" in self._entry["head"]:
            if self._entry["summary"]["winner"] is None:
                detail += " " + t("Your career will count it as conceded.")
            else:
                detail += " " + t("Its result stays in your career.")
        confirm(t("Delete this match?"), detail, t("Delete"), "delete")

    async def do_delete(self, _: str) -> None:
        await delete_match(self._reference)
        back()
