"""The table, for a match on this device."""

from __future__ import annotations

from browser import window

from client.platform.language import t
from client.platform.page import feature, spawn
from client.play.local import LocalMatch, new_local_match, saved_local_match, usual_head
from client.table.screen import TableScreen
from client.ui.markup import h
from client.ui.router import rename
from client.ui.screen import icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


_next_head: list[Json] = []


def start_next_with(head: Json) -> None:
    """For one match only: Play now never seats guests who have gone home."""
    _next_head[:] = [head]


class Play(TableScreen):
    """`play` resumes or starts a match, `play/new` starts one, and `play/ID` opens that one."""

    def open(self) -> None:
        spawn(self.do_resume(self.path[0] if self.path else ""))

    async def do_resume(self, wanted: str) -> None:
        match = None if wanted == "new" else await saved_local_match(wanted or None)
        if match is None or (not wanted and match.progress.match.winner is not None):
            match = new_local_match(_next_head.pop() if _next_head else usual_head())
        if self.is_open:
            self._begin(match)
            storage = feature(window.navigator, "storage")
            if storage is not None and feature(storage, "persist") is not None:
                storage.persist()

    def _begin(self, match: LocalMatch) -> None:
        self.match = match
        rename("play/" + match.head["id"])
        self.sit_at(match)

    def receive(self, frame: Json) -> None:
        if "successor" in frame:
            self._begin(frame["successor"])
        elif "moved" in frame:
            self.leave_source()
            self.show_page(
                t("Playing elsewhere"),
                h("p", t("This match has gone on in another tab or on another device.")),
                h("button.primary", t("Play here"), do="resume", arg=self.match.head["id"]),
            )
        else:
            TableScreen.receive(self, frame)

    def tools(self) -> Any:
        return not self.match.is_shared and icon_button("hint", t("Coach"), "coach")

    def words(self) -> str:
        wanted = self.frame.get("pass_to")
        if wanted is not None:
            return t("Pass the phone to {name}", name=self.seating.name(wanted))
        seat, words = self.frame["view"]["seat"], TableScreen.words(self)
        is_named = self.match.is_shared and seat is not None
        return f"{self.seating.own_name(seat)}: {words}" if is_named else words

    def answers(self) -> Any:
        if self.frame.get("pass_to") is None:
            return TableScreen.answers(self)
        return h("button.primary", t("Show my tiles"), do="uncover")

    def do_uncover(self, _: str) -> None:
        self.match.uncover()

    def do_coach(self, _: str) -> None:
        from client.coach.advice import open_coach

        open_coach(self.frame["view"])

    async def do_hint(self, _: str) -> None:
        from client.coach.advice import show_hint

        await show_hint(self.frame["view"], self.seating)

    def do_knowledge(self, _: str) -> None:
        from client.coach.advice import show_knowledge

        show_knowledge(self.frame["view"], self.seating)

    def menu_items(self) -> Any:
        return h("button", t("New game"), go="setup")
