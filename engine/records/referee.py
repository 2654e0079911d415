"""Checking a record from outside, action by action."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, one_of, required, sequence, string, whole, wrong
from engine.games import rules_for
from engine.play.actions import KNOWN, action_of, read_action
from engine.play.match import live_score, step
from engine.play.noted import noted_action, stopped_action
from engine.play.scored import scored_action
from engine.play.tiles import deal_action
from engine.records.progress import Progress, begin
from engine.records.record import FORMAT, head_of, other_keys
from engine.records.shuffle import shuffled_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from engine.play.types import Result
    from engine.records.types import RecordedHand, Replayed
    from engine.types import Json

MOST_HANDS = 5000
_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_"
_RECORDED_VERBS = ("play", "pass", "draw", "redeal")


class Referee:
    """Follows a record. Afterwards `head` and `log` are its tidy stored form.

    The log has one spelling for each action, so two copies of a match compare equal.
    """

    def __init__(self, record: object) -> None:
        self._record = mapping(record, "a record")
        found = whole(self._record.get("format", FORMAT), "format", 1, 10**6)
        if found > FORMAT:
            raise RuleError("newer_format", found=found)
        required(self._record, "rules")
        self.head = head_of(self._record)
        self.head["format"] = FORMAT
        self.progress = begin(self.head)
        self.log: list[str] = []
        self.results: list[Result] = []

    def follow(self) -> Referee:
        for _ in self.follow_in_slices():
            pass
        return self

    def follow_in_slices(self) -> Iterator[None]:
        """Follows the record, yielding after each hand so that other work can go on."""
        unknown = []
        for hand in self.hands():
            unknown.append(self.follow_hand(hand))
            yield None
        if any(unknown):
            self.head["hands"] = unknown
        self.follow_ending()

    def hands(self) -> list[object]:
        hands = sequence(required(self._record, "hands"), "hands")
        if len(hands) > MOST_HANDS:
            raise RuleError("too_many_hands", limit=MOST_HANDS)
        return hands

    def follow_hand(self, hand: object) -> RecordedHand:
        """Follow the next hand, and return the keys of it that are not its play."""
        try:
            given = mapping(hand, "a hand")
            self._follow_any(given)
        except RuleError as error:
            error.hand = len(self.results)
            raise
        match = self.progress.match
        self.results.append(
            match.result
            or {
                "end": None,
                "winner": None,
                "bonus": None,
                "openers": [],
                "score": live_score(match),
            }
        )
        return other_keys(given)

    def follow_ending(self) -> None:
        if self._record.get("conceded") is not None:
            rules = self.progress.match.rules
            side = one_of(self._record["conceded"], "conceded", tuple(range(rules.side_count)))
            self._apply(f"{rules.seats_of(side)[0]} concede")
        if self._record.get("stopped") is not None:
            stop = mapping(self._record["stopped"], "stopped")
            self._apply(stopped_action(required(stop, "by"), required(stop, "winner")))

    def _follow_any(self, hand: Json) -> None:
        if self.progress.match.winner is not None:
            raise RuleError("match_over")
        if sum(["outcome" in hand, "noted" in hand, "deal" in hand or "actions" in hand]) > 1:
            raise RuleError("outcome_and_deal")
        if "outcome" in hand:
            self._apply(scored_action(hand["outcome"]))
        elif "noted" in hand:
            self._apply(noted_action(hand["noted"]))
        else:
            self._follow_deal(hand)
            self._follow_actions(sequence(hand.get("actions", []), "actions"))

    def _follow_deal(self, hand: Json) -> None:
        rules = self.progress.match.rules
        listed = sequence(required(hand, "deal"), "deal", rules.seat_count)
        seats = [string(text, "each seat's deal", 200) for text in listed]
        stock = required(hand, "stock") if rules.draws else hand.get("stock")
        for text in seats:
            rules.tiles.group_of(text.split())  # so that no `/` or `|` in it can pass for notation
        deal = deal_action(seats, "" if stock is None else string(stock, "stock", 200).strip())
        deal = rules.dealing.tidied(deal)
        if "shuffle" in hand and shuffled_by(hand["shuffle"], rules) != deal:
            raise RuleError("rigged_deal")
        self._apply(deal)

    def _follow_actions(self, actions: list[object]) -> None:
        match, log = self.progress.match, self.log
        for index, given in enumerate(actions):
            try:
                # Most actions lay a tile, are tidily written, and leave the summary as it is.
                known = KNOWN.get(given) if isinstance(given, str) else None
                if known is not None and known.end and match.line is not None:
                    after = step(match, known.text)[0]
                    if after.line is not None and after.line.moves[-1] is known.move:
                        match = after
                        log.append(known.text)
                        continue
                self.progress = Progress(match, len(log), self.progress.summary)
                text = string(given, "an action", 40)
                action = read_action(text)
                if action.verb not in _RECORDED_VERBS:
                    raise RuleError("bad_action", text=repr(text))
                self._apply(text if action.verb == "play" else f"{action.seat} {action.verb}")
                match = self.progress.match
            except RuleError as error:
                error.action = index
                raise
        self.progress = Progress(match, len(log), self.progress.summary)

    def _apply(self, action: str) -> None:
        self.progress, events = self.progress.advance(action, at_table=False)
        hand = self.progress.match.hand
        is_tile = events[0]["code"] == "played"
        self.log.append(action_of(hand.moves[-1]) if hand and is_tile else action)


def check_labels(head: Mapping[str, object]) -> None:
    """Checks the keys that History relies on, which `replay` ignores. Raises RuleError."""
    match_id = string(required(head, "id"), "id", 64)
    if not match_id or any([letter not in _ID_LETTERS for letter in match_id.lower()]):
        raise wrong("id", "letters, digits and dashes", match_id)
    rules = rules_for(required(head, "rules"), head.get("options"))
    for player in sequence(required(head, "players"), "players", rules.seat_count):
        string(required(mapping(player, "a player"), "name"), "a player's name", 80)
        string(player.get("bot", ""), "a bot's level", 20)
    one_of(head.get("viewpoint"), "viewpoint", (None, *range(rules.seat_count)))
    if not string(head.get("started", ""), "started", 40).isascii():
        raise wrong("started", "an ISO time", head["started"])
    string(head.get("venue", ""), "venue", 20)
    for won in sequence(head.get("tally", [0] * rules.side_count), "tally", rules.side_count):
        whole(won, "tally", 0, 10**6)


def replay(record: object) -> Replayed:
    """Referee a record: its `score`, its `winner` and each of its `hands`. Raises RuleError."""
    referee = Referee(record).follow()
    match = referee.progress.match
    return {
        "score": live_score(match),
        "winner": match.winner,
        "conceded": match.conceded,
        "hands": referee.results,
    }
