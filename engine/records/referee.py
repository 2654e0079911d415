"""Checking a record from outside, action by action."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, one_of, required, sequence, string, whole, wrong
from engine.games import rules_for
from engine.play.actions import read_action
from engine.play.match import live_score
from engine.play.scored import scored_action
from engine.play.tiles import deal_action, names_in, read_deal
from engine.records.progress import begin
from engine.records.record import FORMAT, other_keys
from engine.records.shuffle import shuffled_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.types import Json

MOST_HANDS = 5000
_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_"
_RECORDED_VERBS = ("play", "pass", "redeal")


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
        self.head = {
            key: value for key, value in self._record.items() if key not in ("hands", "conceded")
        }
        self.head["format"] = FORMAT
        self.progress = begin(self.head)
        self.log: list[str] = []
        self.results: list[Json] = []

    def follow(self) -> Referee:
        for _ in self.follow_in_slices():
            pass
        return self

    def follow_in_slices(self) -> Iterator[None]:
        """Yields after each hand, so that a phone or a busy relay can do other work."""
        hands = sequence(required(self._record, "hands"), "hands")
        if len(hands) > MOST_HANDS:
            raise RuleError("too_many_hands", limit=MOST_HANDS)
        unknown = []
        for index, hand in enumerate(hands):
            try:
                unknown.append(self._follow_hand(mapping(hand, "a hand")))
            except RuleError as error:
                error.hand = index
                raise
            yield None
        if any(unknown):
            self.head["hands"] = unknown
        if self._record.get("conceded") is not None:
            rules = self.progress.match.rules
            side = one_of(self._record["conceded"], "conceded", tuple(range(rules.side_count)))
            self._apply(f"{rules.seats_of(side)[0]} concede")

    def _follow_hand(self, hand: Json) -> Json:
        """Returns the keys of the hand that mean nothing to us."""
        if self.progress.match.winner is not None:
            raise RuleError("match_over")
        if "outcome" in hand:
            if "deal" in hand or "actions" in hand:
                raise RuleError("outcome_and_deal")
            self._apply(scored_action(hand["outcome"]))
        else:
            self._follow_play(hand)
        match = self.progress.match
        unfinished: Json = {"end": None, "winner": None, "bonus": None, "openers": []}
        self.results.append(match.result or {**unfinished, "score": live_score(match)})
        return other_keys(hand)

    def _follow_play(self, hand: Json) -> None:
        seats = sequence(required(hand, "deal"), "deal", 4)
        held = read_deal([string(text, "each seat's deal", 200) for text in seats])
        deal = deal_action([" ".join(names_in(group)) for group in held])
        if "shuffle" in hand and shuffled_by(hand["shuffle"]) != deal:
            raise RuleError("rigged_deal")
        self._apply(deal)
        for index, text in enumerate(sequence(hand.get("actions", []), "actions")):
            try:
                action = read_action(string(text, "an action", 40))
                if action.verb not in _RECORDED_VERBS:
                    raise RuleError("bad_action", text=repr(text))
                self._apply(text if action.verb == "play" else f"{action.seat} {action.verb}")
            except RuleError as error:
                error.action = index
                raise

    def _apply(self, action: str) -> None:
        self.progress, events = self.progress.advance(action, at_table=False)
        event = events[0]
        if event["code"] == "played":
            action = f"{event['seat']} {event['halves'][0]}-{event['halves'][1]}"
            if event["end"] != "open":
                action += " " + event["end"]
        self.log.append(action)


def check_labels(head: Json) -> None:
    """The keys that History relies on. `replay` ignores them; storing a match does not."""
    match_id = string(required(head, "id"), "id", 64)
    if not match_id or any([letter not in _ID_LETTERS for letter in match_id.lower()]):
        raise wrong("id", "letters, digits and dashes", match_id)
    for player in sequence(required(head, "players"), "players", 4):
        string(required(mapping(player, "a player"), "name"), "a player's name", 80)
        string(player.get("bot", ""), "a bot's level", 20)
    one_of(head.get("viewpoint"), "viewpoint", (None, 0, 1, 2, 3))
    if not string(head.get("started", ""), "started", 40).isascii():
        raise wrong("started", "an ISO time", head["started"])
    string(head.get("venue", ""), "venue", 20)
    whole(head.get("revision", 0), "revision", 0, 10**6)
    sides = rules_for(head["rules"]).side_count
    for won in sequence(head.get("tally", [0] * sides), "tally", sides):
        whole(won, "tally", 0, 10**6)


def replay(record: Json) -> Json:
    """Referee a record: its `score`, its `winner` and each of its `hands`. Raises RuleError."""
    referee = Referee(record).follow()
    match = referee.progress.match
    return {
        "score": live_score(match),
        "winner": match.winner,
        "conceded": match.conceded,
        "hands": referee.results,
    }
