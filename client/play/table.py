"""The table for a match on this device: its coach, and the passing of a shared phone."""

from __future__ import annotations

from client.platform.language import t
from client.table.screen import TableScreen
from client.ui.markup import h
from client.ui.screen import icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.play.local import LocalMatch
    from client.ui.types import Content


class LocalTable(TableScreen):
    def begin(self, match: LocalMatch) -> None:
        self.match = match
        match.on_rematch, match.on_moved = self.begin, self.moved_elsewhere
        self.sit_at(match)

    def moved_elsewhere(self) -> None:
        self.leave_source()
        self.show_page(
            t("Playing elsewhere"),
            h("p", t("This match has gone on in another tab or on another device.")),
            h("button.primary", t("Play here"), do="reopen"),
        )

    def do_reopen(self, _: str) -> None:
        from client.ui.router import follow_address

        follow_address()

    def tools(self) -> Content:
        has_coach = self.match.allows_hints and not self.match.is_shared
        return has_coach and icon_button("hint", t("Coach"), "coach")

    def words(self) -> str:
        wanted = self.frame.get("pass_to")
        if wanted is not None:
            return t("Pass the phone to {name}", name=self.seating.name(wanted))
        seat, words = self.frame["view"]["seat"], TableScreen.words(self)
        is_named = self.match.is_shared and seat is not None
        return f"{self.seating.own_name(seat)}: {words}" if is_named else words

    def answers(self) -> Content:
        if self.frame.get("pass_to") is None:
            return TableScreen.answers(self)
        return h("button.primary", t("Show my tiles"), do="uncover")

    def concede_advice(self) -> str:
        return t("To finish later, just leave the table: the match will wait for you.")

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
