"""Review: one finished hand, as play and as luck, and what the partner had in mind."""

from __future__ import annotations

from client.coach.charts import bars, line_chart
from client.coach.grandmaster import NoSearch, analyse
from client.coach.phrases import (
    MISTAKES,
    cannot_search,
    chances_in_words,
    no_choice_in_words,
    play_in_words,
    reasons_in_words,
)
from client.coach.study import is_own_play, keep, notebook
from client.coach.two_plays import both_button, show_both
from client.platform.chance import random_id
from client.platform.language import N_, t
from client.platform.net.problems import Problem, explain
from client.platform.page import spawn
from client.platform.storage.database import StorageError
from client.platform.stored_hands import find_match, finished_hands, hand_numbers
from client.table.seat_names import Seating
from client.ui.controls import dialog
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from client.ui.router import go, go_instead
from client.ui.screen import Screen, icon_button
from engine.bots.grandmaster import needs_search
from engine.coach import can_coach
from engine.coach.reasons import compare
from engine.coach.review import account_of, acquaintance, judge, kind_of_mistake, turns_of
from engine.games import rules_of
from engine.play.actions import read_action
from engine.records.progress import begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.coach.types import Comparison, Judgement, Turn
    from engine.play.types import View
    from engine.records.types import Head
    from engine.sync.types import StoredMatch

_UNSTORED = "here"
_unstored: list[tuple[StoredMatch, list[str]]] = []
_VERDICTS = {
    "earned": N_("Won, and well played"),
    "lucky": N_("Won, despite a slip"),
    "unlucky": N_("Bad luck, not bad play"),
    "thrown": N_("This one could have been won"),
    "outplayed": N_("Bad luck, and a slip too"),
    "tied": N_("A tied hand"),
}


def review_record(head: Head, log: list[str], seat: int) -> None:
    """Opens the review of a match that is not in History. It lasts until the app is closed."""
    entry: StoredMatch = {
        "id": random_id(),
        "head": {**head, "viewpoint": seat},
        "summary": begin(head).summary,
        "position": len(log),
        "sync": "waiting",
    }
    _unstored[:] = [(entry, log)]
    go(f"review/{_UNSTORED}/1")


def _reviewable_seats(head: Head) -> list[int]:
    """The seats that may be reviewed: those played on this phone, or any in others' matches."""
    own = head.get("viewpoint")
    people = [seat for seat in range(4) if not head["players"][seat].get("bot")]
    if own is None:
        return [0, 1, 2, 3]
    return people if len(people) > 1 and head.get("venue") == "device" else [own]


def _position(turn: Turn) -> Markup:
    """The ends and the player's tiles, with the one that was played raised."""
    view, played = turn["view"], read_action(turn["action"]).name
    ends = [[" ", h("b.coach-number", number)] for number in view["ends"]]
    tiles = [tile_picture(n, ".upright.made" if n == played else ".upright") for n in view["tiles"]]
    return h(
        "div.coach-position",
        h("span", [t("Open ends"), ends] if ends else t("Opening")),
        h("span", tiles),
    )


class Review(Screen):
    """The review at `review/MATCH/HAND/SEAT`. Deals count from 1; with none it is the latest."""

    def open(self) -> None:
        self._show(h("p", t("Thinking…"), role="status"))
        spawn(self._load())

    def _show(self, *content: Content) -> None:
        self.show_page(t("Review"), *content, kind=".coached")

    async def _load(self) -> None:
        self._reference, number, whose = [*self.path, "", "", ""][:3]
        try:
            is_unstored = self._reference == _UNSTORED and _unstored
            entry, log = _unstored[0] if is_unstored else await find_match(self._reference)
            head, self._hands = entry["head"], await finished_hands(entry, log)
            # An address counts every deal, and a player only those that were played.
            self._deals = [at + 1 for at, n in enumerate(hand_numbers(self._hands)) if n]
            wanted = int(number) if number.isdecimal() else max([0, *self._deals])
            self._number = min([deal for deal in self._deals if deal >= wanted > 0] or [0])
            if not self._number:
                self._show(h("p", t("There is no finished hand to review here.")))
            elif not can_coach(head):
                self._show(
                    h(
                        "p",
                        t("The coach knows only the games for four with two ends."),
                    )
                )
            else:
                self._head, self._states = head, self._hands[self._number - 1]
                await self._begin(whose)
        except Problem as problem:
            self._show(h("p.problem", explain(problem.reply), role="alert"))
        except NoSearch:
            self._show(h("p.problem", cannot_search(), role="alert"))

    async def _begin(self, whose: str) -> None:
        head, hand, seats = self._head, self._states[-1].hand, _reviewable_seats(self._head)
        chosen = [seat for seat in seats if str(seat) == whose or len(seats) == 1]
        self._whose = f"/{whose}" if whose else ""
        self._seating = Seating(rules_of(head), head["players"], chosen[0] if chosen else None)
        if hand is None or not hand.moves:
            self._show(self._pager(), h("p", t("No tile was played.")))
        elif not chosen:
            names = [
                h("button", self._seating.name(seat), do="whose", arg=str(seat)) for seat in seats
            ]
            self._show(h("h2", t("Whose play?")), h("div.row", names))
        else:
            self._seat = chosen[0]
            judged: list[Judgement] = []
            self._known = acquaintance(head["players"], self._hands[: self._number - 1])
            turns = turns_of(self._states, self._seat, self._known)
            for turn in turns:
                bar = h("progress", max=len(turns), value=len(judged), label=t("Thinking…"))
                self._show(self._pager(), h("p", t("Thinking…"), role="status"), bar)
                judged.append(judge(turn, await analyse(turn["view"], "study")))
                if not self.is_open:
                    return
            self._report(judged, len(hand.moves))
            await self._remember(judged)

    async def _remember(self, judged: list[Judgement]) -> None:
        head = self._head
        if is_own_play(head) and self._seat == head["viewpoint"] and self._reference != _UNSTORED:
            earlier = self._deals.index(self._number)
            log = notebook([f"hand/{self._reference}/"])
            try:
                await log.refresh()
                await keep(log, (self._reference, earlier), self._states, judged)
            except (NoSearch, StorageError):  # the hand is studied again when it is next wanted
                pass

    def _pager(self) -> Markup:
        number, count = self._deals.index(self._number) + 1, len(self._deals)
        return h(
            "nav.coach-pager",
            icon_button("back", t("Earlier hand"), "earlier") if number > 1 else h("span"),
            h("b", t("Hand {n} of {count}", n=number, count=count)),
            icon_button("forward", t("Later hand"), "later") if number < count else h("span"),
            label=t("Review"),
        )

    def _report(self, judged: list[Judgement], moves: int) -> None:
        outcome = self._states[-1].result
        winner = outcome["winner"] if outcome else None
        result = 50 if winner is None else 100 if winner == self._seating.my_side else 0
        account = account_of(judged, result)
        parts = [
            (t("Your tiles"), account["deal"]),
            (t("Your choices"), account["play"]),
            (t("How it fell"), account["luck"]),
        ]
        note = t(
            "Your chance of winning the hand began at 50% and ended at {result}%. How it fell is "
            "where the other tiles lay, and how the others played.",
            result=result,
        )
        points, slips = [(0, 50)], []
        for each in judged:
            points.append((each["turn"]["move"], each["before"]))
            if each["cost"]:
                slips.append(len(points))
                points.append((each["turn"]["move"] + 1, max(each["before"] - each["cost"], 0)))
        span = (t("The deal"), t("Move {n}", n=moves))
        telling = [
            each for each in judged if each["comparison"] and not each["comparison"]["is_close"]
        ]
        self._compared: dict[str, tuple[View, Comparison]] = {}
        self._show(
            self._pager(),
            h(
                "section.card.coach-verdict",
                h("h2", t(_VERDICTS[account["verdict"]])),
                h("p", t("What moved your chance of winning:")),
                bars(parts, True, lambda n: f"{n}%"),
                h("p.note", note),
            ),
            [self._choice(each) for each in telling]
            or h("p", t("None of your choices changed the chances much.")),
            line_chart(
                t("Your chance, as you could see it"), [*points, (moves, result)], span, slips
            ),
            self._partner(),
            h(
                "div.row",
                h("button", t("Your progress"), go="progress"),
                h("button", t("Puzzles"), go="puzzles"),
            ),
        )

    def _choice(self, judgement: Judgement) -> Content:
        turn, comparison = judgement["turn"], judgement["comparison"]
        assert comparison is not None
        view, move = turn["view"], t("Move {n}", n=turn["move"] + 1)
        made, better = (
            play_in_words(turn["action"], view),
            play_in_words(comparison["action"], view),
        )
        if judgement["cost"]:
            title = h("h2.slip", move, " · ", t(MISTAKES[kind_of_mistake(judgement)]))
            words = t("You played {made}, but {better} was better.", made=made, better=better)
        else:
            title, words = h("h2", move, " · ", t("Well found")), t("You played {made}.", made=made)
        replay = f"replay/{self._reference}/{self._number}/{turn['move']}"
        return h(
            "section.card",
            title,
            _position(turn),
            h("p", h("b", words), " ", reasons_in_words(comparison, view, self._seating, 2)),
            h("p.note", chances_in_words(comparison, view)),
            h(
                "div.row",
                self._both_button(turn, comparison),
                self._reference != _UNSTORED
                and h("button.quiet", t("See what happened"), go=replay),
            ),
        )

    def _both_button(self, turn: Turn, comparison: Comparison) -> Content:
        self._compared[f"move {turn['move']}"] = turn["view"], comparison
        return both_button(comparison, f"move {turn['move']}")

    def do_both(self, move: str) -> None:
        show_both(*self._compared[move], self._head["players"])

    def _partner(self) -> Content:
        partner = rules_of(self._head).partner_of(self._seat)
        self._partners_turns = (
            [] if partner is None else turns_of(self._states, partner, self._known)
        )
        buttons = [
            h(
                "button" if needs_search(turn["view"]) else "button.forced",
                tile_picture(read_action(turn["action"]).name, ".upright"),
                do="why",
                arg=str(index),
            )
            for index, turn in enumerate(self._partners_turns)
        ]
        title, note = (
            t("Why did my partner play that?"),
            t("Tap a tile to see it from their side. The faded ones took no choosing."),
        )
        return bool(buttons) and h(
            "section.card", h("h2", title), h("p.note", note), h("div.coach-partners", buttons)
        )

    async def do_why(self, index: str) -> None:
        turn = self._partners_turns[int(index)]
        view, seating = turn["view"], self._seating
        name, made = seating.name(view["seat"] or 0), play_in_words(turn["action"], view)
        seen = [
            h("p.note", t("{name} could see these tiles, and not yours.", name=name)),
            _position(turn),
        ]
        sheet = dialog(t("Why {tile}?", tile=made), seen, h("p", t("Thinking…"), role="status"))
        words, note = no_choice_in_words(view), ""
        both: Content = None
        if needs_search(view):
            try:
                analysis = await analyse(view, "study")
            except NoSearch:
                sheet.show(h("p.problem", cannot_search(), role="alert"))
                return
            own, judgement = compare(view, analysis, turn["action"]), judge(turn, analysis)
            words, note = reasons_in_words(own, view, seating, 2), chances_in_words(own, view)
            both = self._both_button(turn, own)
            if judgement["cost"] and judgement["comparison"]:
                better = judgement["comparison"]
                both = self._both_button(turn, better)
                words = reasons_in_words(own, view, seating, 1) if own["reasons"] else ""
                note = " ".join(
                    [
                        t(
                            "Even so, {better} was better.",
                            better=play_in_words(better["action"], view),
                        ),
                        reasons_in_words(better, view, seating, 1),
                        chances_in_words(better, view),
                    ]
                )
        sheet.show(seen, h("p", words, role="status"), h("p.note", note), both)

    def do_whose(self, seat: str) -> None:
        go_instead(f"review/{self._reference}/{self._number}/{seat}")

    def do_earlier(self, _: str) -> None:
        self._turn_page(-1)

    def do_later(self, _: str) -> None:
        self._turn_page(1)

    def _turn_page(self, by: int) -> None:
        deal = self._deals[self._deals.index(self._number) + by]
        go_instead(f"review/{self._reference}/{deal}{self._whose}")
