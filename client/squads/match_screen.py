"""What a club match's desk and its tables share: the match, and two phones' taps to settle."""

from __future__ import annotations

from client.platform.dates import date_in_words
from client.platform.language import t
from client.squads.boards import dashed, scoreboard, shares, table_cards, versus
from client.squads.shared import SharedScreen
from client.ui.markup import Markup, h
from engine.squads.hands import count_each
from engine.squads.match import ClubMatch
from engine.squads.roles import DESK, MATCH, table_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.squads.hands import Hand
    from engine.squads.types import Tap


def time_of(tap: Tap) -> str:
    return date_in_words(tap["at"], timeStyle="short")


class MatchScreen(SharedScreen):
    kind = MATCH
    _state = (-1, -1)

    def read(self) -> None:
        """Works out `match` and `board`, if the log has changed."""
        if self._state != (self.log.edition, len(self.log)):
            self._state = (self.log.edition, len(self.log))
            self.match = ClubMatch(self.log)
            self.board = self.match.board()

    def role_name(self, role: str) -> str:
        return t("The desk") if role == DESK else t("Table {n}", n=role.partition("-")[2])

    def on_paper(self) -> Content:
        board = self.board
        title = h("h2", versus(board["squads"]), " · ", date_in_words(board["started"]))
        return h("div.stack", title, scoreboard(board), table_cards(board), shares(board))

    def may_score(self, table: int) -> bool:
        return DESK in self.roles or table_role(table) in self.roles

    def hand_at(self, key: str) -> Hand | None:
        self.read()
        return next((h for hands in self.match.hands for h in hands if h.key == key), None)

    def tap_in_words(self, tap: Tap) -> str:
        words = self.tie_name() if tap["won"] is None else self.match.squads[tap["won"]]
        more = [tap.get("points") and dashed(tap["points"]), tap.get("bonus") and t("Key tile")]
        return " · ".join([words, *[str(each) for each in more if each]])

    def tie_name(self) -> str:
        return t("Derby") if self.match.terms["format"] == "race" else t("Tied hand")

    def _questions_at(self, table: int) -> list[Hand]:
        return [hand for hand in self.match.questions if hand.table == table]

    def question(self, table: int) -> Markup | None:
        """A table's first question, if this phone may answer it, and answers for all of them."""
        asked = self._questions_at(table)
        if not (asked and self.may_score(table)):
            return None
        hand, count = asked[0], len(asked)
        words = t(
            "Two phones tapped hand {n} at table {table}.", n=hand.index + 1, table=hand.table
        )
        versions = [
            h(
                "button",
                t("One hand: {said}", said=self.tap_in_words(tap)),
                f" ({time_of(tap)})",
                do="keep_tap",
                arg=f"{hand.key} {index}",
            )
            for index, tap in enumerate(hand.versions[:1] if hand.is_agreed else hand.versions)
        ]
        each = h("button", t("They were different hands"), do="count_each", arg=hand.key)
        for_all = count > 1 and [
            h("h3", t("Or for all {n} that were tapped twice", n=count)),
            all([one.is_agreed for one in asked])
            and h("button", t("They are the same hands"), do="count_once", arg=table),
            h("button", t("They are all different hands"), do="count_all", arg=table),
        ]
        return h("section.card.clash", h("h2", words), versions, each, for_all)

    async def do_keep_tap(self, arg: str) -> None:
        key, index = arg.split()
        if (hand := self.hand_at(key)) and int(index) < len(hand.versions):
            await self.save({key: hand.versions[int(index)]})

    async def do_count_each(self, key: str) -> None:
        if hand := self.hand_at(key):
            await self.save(count_each([hand], self.match.hands[hand.table - 1]))

    async def do_count_once(self, table: str) -> None:
        asked = self._questions_at(int(table))
        await self.save({hand.key: hand.tap for hand in asked if hand.is_agreed})

    async def do_count_all(self, table: str) -> None:
        await self.save(
            count_each(self._questions_at(int(table)), self.match.hands[int(table) - 1])
        )
