"""One table of a club match, where a phone taps who won each hand."""

from __future__ import annotations

from client.desk.feed import event_time
from client.games.options import differences
from client.platform.dates import MINUTE
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.net.problems import explain_rule
from client.platform.page import speak, toast
from client.squads.boards import SIDES, dashed, pair_name, scoreboard
from client.squads.match_screen import MatchScreen, time_of
from client.squads.setup import whole_in
from client.ui.controls import (
    choice,
    close_dialog,
    dialog,
    field_error,
    number_field,
    switch,
    text_field,
    tidied,
)
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from engine.errors import RuleError
from engine.games import rules_for
from engine.pad.counted import most_for_a_hand
from engine.play.noted import MOST_POINTS
from engine.squads.roles import table_role
from engine.squads.values import LONGEST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields
    from engine.play.types import Bonus
    from engine.squads.hands import Hand

_REST_AFTER_A_TAP = 1000
_HANDS_SHOWN = 3


def _side(typed: str) -> int | None:
    return int(typed) if typed in ("0", "1") else None


class TableOfMatch(MatchScreen):
    """`club-match/ID/TABLE`."""

    _is_resting = _shows_all = False

    def draw(self) -> None:
        self.read()
        self.table, board = int(self.path[1]), self.board
        if not 1 <= self.table <= len(board["tables"]):
            go_instead("club-match/" + self.id)
            return
        self.hands, terms = self.match.hands[self.table - 1], board["terms"]
        may_score, is_race = self.may_score(self.table), terms["format"] == "race"
        shown = self.hands[::-1] if self._shows_all else self.hands[::-1][:_HANDS_SHOWN]
        self.show_page(
            t("Table {n}", n=self.table),
            scoreboard(board),
            not is_race and h("h2.centred", self._table_score()),
            h("div.stack", may_score and self.match.is_open(self.table) and self._buttons()),
            h("div", self.status()),
            h(
                "div.alerts",
                self.question(self.table),
            ),
            h(
                "div.hand-list",
                [self._line(hand, may_score) for hand in shown],
                len(shown) < len(self.hands) and h("button.quiet", t("Every hand"), do="all_hands"),
            ),
            may_score and h("div.row", [self._pair_button(side) for side in (0, 1)]),
            h(
                "div.row",
                h("button", t("All the tables"), go="club-match/" + self.id),
                may_score
                and h(
                    "button.needs-relay",
                    t("Code for this table"),
                    do="show_code",
                    arg=table_role(self.table),
                ),
            ),
            not is_race and differences(terms["rules"], terms["options"]),
            kind=".squads",
        )

    def _table_score(self) -> str:
        line = self.board["tables"][self.table - 1]
        words = t("This table: {score}", score=dashed(line["score"]))
        if line["winner"] is None:
            return words
        return words + " · " + t("{squad} win", squad=self.match.squads[line["winner"]])

    def _buttons(self) -> Content:
        line, is_off = self.board["tables"][self.table - 1], self._is_resting
        sides = [
            h(
                "button.won-by" + SIDES[side],
                h("b", name),
                " ",
                h("small", pair_name(line["pairs"][side])),
                do="won",
                arg=side,
                disabled=is_off,
            )
            for side, name in enumerate(self.match.squads)
        ]
        worth = line["worth"] > 1 and h("span.worth", t("Worth {n}", n=line["worth"]))
        return [
            h("h2.centred", t("Who won hand {n}?", n=len(self.hands) + 1), " ", worth),
            h("div.winners-of-hand", sides),
            h("button", self.tie_name(), do="won", arg="tie", disabled=is_off),
        ]

    def _line(self, hand: Hand, may_score: bool) -> Markup:
        is_race, title = self.match.terms["format"] == "race", t("Hand {n}", n=hand.index + 1)
        worth = is_race and hand.counts and hand.worth and f" +{hand.worth}" or None
        note = time_of(hand.tap) if hand.counts else t("Does not count")
        words = h(
            "span", h("b", self.tap_in_words(hand.tap), worth), h("small", title, " · ", note)
        )
        label = t("Correct hand {n}", n=hand.index + 1)
        correct = may_score and h("button", t("Correct"), label=label, do="correct", arg=hand.key)
        return h("div.versus", words, correct)

    def _pair_button(self, side: int) -> Markup:
        is_named = any(self.match.pair_now(self.table, side)[1])
        words = t("Change the pair") if is_named else t("Name the pair")
        return h(
            "button.pair-of", words, " ", h("small", self.match.squads[side]), do="pair", arg=side
        )

    def do_all_hands(self, _: str) -> None:
        self._shows_all = True
        self.draw()

    def _has_points(self) -> bool:
        terms = self.match.terms
        return terms["format"] == "tables" and not rules_for(terms["rules"]).in_marks

    async def do_won(self, side: str) -> None:
        """Writes the hand, unless it may be the one that another phone has just tapped."""
        last = self.hands[-1] if self.hands else None
        if last and last.by != author() and abs(event_time() - last.at) < MINUTE:
            said = self.tap_in_words(last.tap)
            dialog(
                t("Is this a new hand?"),
                h(
                    "p",
                    t(
                        "Another phone has just tapped hand {n}: {said}.",
                        n=last.index + 1,
                        said=said,
                    ),
                ),
                h("button.primary", t("No, it is that hand"), do="dismiss"),
                h("button", t("Yes, a new hand"), do="new_hand", arg=side),
            )
        else:
            await self.do_new_hand(side)

    async def do_new_hand(self, side: str) -> None:
        if self._has_points():
            self._hand_dialog(None, _side(side))
        elif not self._is_resting:
            await self._write(None, _side(side), None, None)

    def do_correct(self, key: str) -> None:
        if hand := self.hand_at(key):
            self._hand_dialog(hand, hand.won)

    def _hand_dialog(self, hand: Hand | None, won: int | None) -> None:
        squads, terms = self.match.squads, self.match.terms
        points = hand.tap.get("points", [0, 0]) if hand else [0, 0]
        fields = [
            number_field(
                t("Points for {squad}", squad=squads[side]),
                f"points{side}",
                points[side] or "",
                0,
                MOST_POINTS,
                required=side == won and not hand,
                autofocus=side == won and not hand,
            )
            for side in (0, 1)
        ]
        rules = rules_for(terms["rules"], terms["options"])
        has_key = terms["format"] == "tables" and "key" in rules.bonuses()
        number = hand.index + 1 if hand else len(self.hands) + 1
        self._hands_then, self._doubted = len(self.hands), 0
        dialog(
            t("Hand {n}", n=number),
            h(
                "form",
                h("input", type="hidden", name="hand", value=hand.key if hand else ""),
                choice(t("Won by"), "won", [*enumerate(squads), (None, self.tie_name())], won),
                self._has_points() and fields,
                has_key and switch(t("Key tile"), "key", hand and hand.tap.get("bonus")),
                h("button.primary", t("Save"), data_stay=True),
                do="write_hand",
            ),
            hand and h("button.danger", t("Remove this hand"), do="remove_hand", arg=hand.key),
        )

    def _doubts(self, points: list[int]) -> bool:
        """Asks once about a number that looks like a slip."""
        terms, most = self.match.terms, max(points)
        if (
            most <= most_for_a_hand(rules_for(terms["rules"], terms["options"]))
            or most == self._doubted
        ):
            return False
        self._doubted = most
        words = t("{n} is more than a hand is worth. Tap Save again if it is right.", n=most)
        field_error(f"points{points.index(most)}", words)
        return True

    async def do_write_hand(self, fields: Fields) -> None:
        hand, won = self.hand_at(fields["hand"]), _side(fields["won"])
        points = [whole_in(fields[f"points{n}"]) for n in (0, 1)] if self._has_points() else None
        bonus: Bonus | None = "key" if fields.get("key") and won is not None else None
        if points and self._doubts(points):
            return
        close_dialog()
        if fields["hand"] and hand is None:
            toast(t("Another phone has removed that hand."))
        elif hand is None and len(self.hands) > self._hands_then:
            said = self.tap_in_words(self.hands[-1].tap)
            toast(
                t("Another phone has just tapped hand {n}: {said}.", n=len(self.hands), said=said)
            )
        else:
            await self._write(hand, won, points, bonus)

    async def _write(
        self, hand: Hand | None, won: int | None, points: list[int] | None, bonus: Bonus | None
    ) -> None:
        self.read()
        try:
            if hand:
                changes = self.match.correct(hand, won, points, bonus)
            else:
                changes = self.match.tap(self.table, won, event_time(), points, bonus)
        except RuleError as error:
            toast(explain_rule(error))
            return
        self._is_resting = True
        self.later(_REST_AFTER_A_TAP, self._wake)
        await self.save(changes)
        speak(dashed(self.board["score"]))

    def _wake(self) -> None:
        self._is_resting = False
        self.refresh()

    async def do_remove_hand(self, key: str) -> None:
        await self.save({key: None})

    def do_pair(self, arg: str) -> None:
        side = int(arg)
        first, names = self.match.pair_now(self.table, side)
        has_played = bool(self.hands) and self.hands[-1].number >= first
        ways = [
            ("new", t("A new pair, from hand {n}", n=len(self.hands) + 1)),
            ("same", t("The pair that has been playing")),
        ]
        dialog(
            self.match.squads[side],
            h(
                "form",
                h("input", type="hidden", name="side", value=side),
                [
                    text_field(
                        t("Player {n}", n=n + 1), f"name{n}", names[n], maxlength=LONGEST_NAME
                    )
                    for n in (0, 1)
                ],
                has_played
                and choice(t("Who is this?"), "way", ways, "new" if any(names) else "same"),
                h("button.primary", t("Save")),
                do="name_pair",
            ),
        )

    async def do_name_pair(self, fields: Fields) -> None:
        names, is_new = (
            [tidied(fields["name0"]), tidied(fields["name1"])],
            fields.get("way") == "new",
        )
        await self.save(self.match.name_pair(self.table, int(fields["side"]), names, is_new))
