"""The table for a match on this device."""

from __future__ import annotations

from client.platform.language import t
from client.platform.page import load_gently, spawn
from client.table.screen import TableScreen
from client.ui.router import follow_address, go_instead
from client.ui.screen import icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.coach.table import Coach
    from client.play.handover import Handover
    from client.play.local import LocalMatch
    from client.ui.types import Content


class LocalTable(TableScreen):
    _handover: Handover | None = None
    _coach: Coach | None = None

    def begin(self, match: LocalMatch) -> None:
        self.match, self._coach, self.parts = match, None, []
        match.on_rematch, match.on_moved = self.begin, lambda: spawn(self._moved_elsewhere())
        if match.is_shared and self._handover is None:
            from client.play.handover import Handover

            self._handover = Handover(self)
        self.sit_at(match)

    async def _moved_elsewhere(self) -> None:
        self.leave_source()
        from client.play.elsewhere import say_what_happened

        await say_what_happened(self, self.match.head)

    def do_reopen(self, _: str) -> None:
        follow_address()

    def do_new_game(self, _: str) -> None:
        """Opens New game in the table's place, so that Back cannot reopen a match that was left."""
        go_instead("setup")

    def tools(self) -> Content:
        view = self.frame["view"]
        if self.match.is_shared:
            return view["seat"] is not None and icon_button("eye", t("Hide my tiles"), "cover")
        has_coach = self.match.allows_hints and self.seating.rules.is_line_of_four
        return has_coach and icon_button("hint", t("Coach"), "coach")

    def words(self) -> str:
        wanted = self.frame.get("pass_to")
        if wanted is not None:
            return t("Pass the phone to {name}", name=self.seating.name(wanted))
        seat, words = self.frame["view"]["seat"], TableScreen.words(self)
        is_named = self.match.is_shared and seat is not None
        return f"{self.seating.own_name(seat or 0)}: {words}" if is_named else words

    def frame_shown(self) -> None:
        if self._handover is not None:
            self._handover.frame_shown()
        if self._coach is not None:
            self._coach.frame_shown()

    def concede_advice(self) -> str:
        return t("To finish later, just leave the table: the match will wait for you.")

    def do_uncover(self, _: str) -> None:
        self.match.uncover()

    def do_cover(self, _: str) -> None:
        self.match.cover()

    async def do_coach(self, _: str) -> None:
        await load_gently("client.coach.table")
        from client.coach.table import Coach

        if self.source is not None:
            self._coach = self._coach or Coach(self, self.match.earlier_hands)
            self.parts = [self._coach]
            self._coach.toggle_menu()
