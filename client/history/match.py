"""One stored match: its hands, and what can be done with it."""

from __future__ import annotations

from browser import window

from client.games.house_rules import differences
from client.history.hands import SHARED, find_match, finished_hands
from client.history.labels import match_label, seating_of
from client.platform.language import t
from client.platform.net.http import call, full_address
from client.platform.net.problems import Problem, explain
from client.platform.page import announce, spawn, toast
from client.platform.sharing import share_link
from client.platform.storage.shelves import delete_match
from client.play.local import can_carry_on
from client.table.count import how_it_ended, result_headline
from client.ui.controls import confirm
from client.ui.markup import Markup, h
from client.ui.router import back
from client.ui.screen import Screen
from engine.games import rules_for
from engine.play.view import seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.play.match import Match


class MatchDetails(Screen):
    def open(self) -> None:
        self._reference = self.path[0] if self.path else "none"
        self._rows: list[Markup] = []
        self.show_page(t("Match"))
        self.listen(window, "knock-synced", lambda _: spawn(self._draw()))
        spawn(self._draw())

    async def _draw(self) -> None:
        try:
            self._entry, log = await find_match(self._reference)
        except Problem as problem:
            self.show_page(t("Match"), h("p.problem", explain(problem.reply), role="alert"))
            return
        self._show()
        hands = await finished_hands(self._entry, log)
        self._rows = [self._hand_row(number, states[-1]) for number, states in enumerate(hands, 1)]
        self._show()

    def _show(self) -> None:
        entry, head = self._entry, self._entry["head"]
        self.show_page(
            t("Match"),
            h("div.match.card", match_label(entry)),
            differences(head["rules"], rules_for(head["rules"], head.get("options")).options),
            entry.get("sync") == "refused" and h("p.problem", explain(entry["reason"])),
            not self._reference.startswith(SHARED) and h("div.row", self._actions()),
            h("div.stack", self._rows),
        )

    def _actions(self) -> list[Any]:
        entry, head = self._entry, self._entry["head"]
        is_over = entry["summary"]["winner"] is not None
        actions: list[Any] = []
        if not is_over and can_carry_on(head):
            actions.append(h("button.primary", t("Carry on"), go="play/" + entry["id"]))
        if not is_over and isinstance(head.get("table_code"), str):
            words = t("Back to the table")
            actions.append(h("button.primary.needs-relay", words, go="t/" + head["table_code"]))
        if head.get("venue") == "pad":
            actions.append(h("button", t("Score pad"), go="pad/" + entry["id"]))
        for token in entry.get("links", {}).get("live", [])[:1]:
            link = full_address(f"#/match/{SHARED}{token}")
            actions.append(h("button", t("Share link"), do="send_link", arg=link))
            actions.append(h("button", t("Withdraw link"), do="share", arg="DELETE"))
        if is_over and entry["sync"] == "synced" and not entry.get("links", {}).get("live"):
            actions.append(h("button.needs-relay", t("Make a link"), do="share", arg="PUT"))
        return [*actions, h("button.danger", t("Delete"), do="ask_to_delete")]

    def _hand_row(self, number: int, end: Match) -> Markup:
        view, seating = seat_view(end, None), seating_of(self._entry["head"])
        score = "–".join([str(view["score"][side]) for side in seating.sides()])
        label = [
            h("b", f"{number}. ", result_headline(view["result"], seating)),
            h("b.result", score),
            h("small", how_it_ended(view, seating)),
        ]
        if end.hand is None:
            return h("div.match.card", label)
        return h("button.match", label, go=f"replay/{self._reference}/{number}")

    async def do_share(self, method: str) -> None:
        try:
            await call(method, f"matches/{self._entry['id']}/share")
        except Problem as problem:
            toast(explain(problem.reply))
        announce("played")

    async def do_send_link(self, link: str) -> None:
        await share_link(link)

    def do_ask_to_delete(self, _: str) -> None:
        confirm(
            t("Delete this match?"),
            t("It goes from all your devices, for good."),
            t("Delete"),
            "delete",
        )

    async def do_delete(self, _: str) -> None:
        await delete_match(self._entry["id"])
        announce("played")
        back()
