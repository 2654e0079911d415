"""A match, and the one function that moves it on."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.play.actions import KNOWN, kind_of, read_action
from engine.play.hand import Hand
from engine.play.outcome import Outcome
from engine.play.talk import Talk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.actions import Action
    from engine.play.outcome import Standing
    from engine.play.rules import Rules
    from engine.play.types import Event, Passed, Played, Result, Stop, Stopper

    Step = tuple["Match", list[Event]]

_NO_TALK = Talk([], [], [None] * 4)
_unfilled = object.__new__
_known = KNOWN  # CPython calls a method of an imported name the slow way


class Match:
    """A match as it stands, immutable. Only the latest hand is here; the past is in the record.

    `standing` is as of the deal while `hand` is being played, and as of its end once `result` is
    set. `line` is `hand` while that is being played on a line, and otherwise None.
    """

    __slots__ = ("hand", "line", "rules", "standing")

    rules: Rules
    standing: Standing
    hand: Hand | None
    line: Hand | None

    # The values while a hand is under way, which `step` does not spend time on setting.
    talk = _NO_TALK
    result: Result | None = None
    winner: int | None = None
    conceded: int | None = None
    stopped: Stopper | None = None


class MatchAt(Match):
    """A match at any point. `Match` itself has no `__init__`, which would cost more than a move."""

    def __init__(
        self,
        rules: Rules,
        standing: Standing,
        hand: Hand | None = None,
        talk: Talk = _NO_TALK,
        result: Result | None = None,
        winner: int | None = None,
    ) -> None:
        self.rules = rules
        self.standing = standing
        self.hand = hand
        self.talk = talk
        self.result = result
        self.winner = winner
        self.line = None if result or winner is not None or not hand or hand.arms > 2 else hand


def step(match: Match, action: str, at_table: bool = False) -> Step:
    """The match after an action, and the events it caused, which hold no secret.

    `at_table` insists on the talk before the first tile, which records leave out. Raises RuleError.
    """
    parsed, hand = _known.get(action), match.line
    if parsed is None or hand is None:
        return _step_in_general(match, action, at_table)
    # Nine actions in ten lay a tile on a named end of a line, or knock. This is `Hand.play` and
    # `Hand.knock` for just those cases, with no calls, since they would cost more than the work.
    seat, touching, leaving, end = parsed.move
    if seat != hand.turn:
        return _step_in_general(match, action, at_table)
    held, stock, bit = hand.held, hand.stock, parsed.bit
    left, right = hand.ends
    if touching == left and end == "L":
        left = leaving
    elif touching == right and end == "R":
        right = leaving
    elif parsed.verb != "pass" or held[seat] & hand.fitting or stock.left:
        return _step_in_general(match, action, at_table)
    going_on = Match()
    going_on.rules = rules = match.rules
    going_on.standing = match.standing
    going_on.hand = going_on.line = after = _unfilled(Hand)
    after.turn = rules.next_seats[seat]
    after.moves = hand.moves + parsed.as_moves
    after.stock = stock
    after.ends = left, right
    if not bit:
        after.held, after.unplayed, after.fitting = held, hand.unplayed, hand.fitting
        return _pay_for_knock(going_on, after, seat)
    after.unplayed = unplayed = hand.unplayed ^ bit
    after.fitting = fitting = unplayed & (stock.carrying[left] | stock.carrying[right])
    after.held = held = [*held]
    held[seat] = kept = held[seat] ^ bit
    if kept & bit:
        raise hand.not_held(parsed)
    event: Played = {"code": "played", "seat": seat, "halves": [touching, leaving], "end": end}  # type: ignore[typeddict-item]
    if kept and (fitting or stock.left):
        return going_on, [event]
    return _count(match, after, seat, [event])


def _step_in_general(match: Match, action: str, at_table: bool) -> Step:
    parsed = KNOWN.get(action)
    if parsed is None:
        if action.startswith("deal "):
            return _deal(match, action)
        if kind_of(action) in ("scored", "noted", "stopped"):
            return _write_down(match, action)
        parsed = read_action(action)
    hand, seat, verb = match.hand, parsed.seat, parsed.verb
    if hand is None or seat != hand.turn or match.result or match.winner is not None:
        _check_seat(match, parsed, at_table)
    if hand is None or verb == "concede":  # all that a seat can do between hands
        return _concede(match, match.rules.sides[seat])
    if verb == "play":
        return _lay(match, hand.play(parsed))
    if verb == "pass":
        hand = hand.knock(seat)
        return _pay_for_knock(_going_on(match, hand), hand, seat)
    if verb == "draw":
        return _draw(match, hand.draw(seat), seat)
    if verb == "redeal":
        return _redeal(match, hand, seat)
    talked = MatchAt(match.rules, match.standing, hand, match.talk.hear(seat, verb))
    return talked, [{"code": "said", "seat": seat, "word": verb}]


def live_score(match: Match) -> list[int]:
    """The score, with the points for passes in the hand being played."""
    return match.standing.live_score()


def _deal(match: Match, action: str) -> Step:
    _check_between_hands(match)
    rules, standing = match.rules, match.standing
    held, stock = rules.dealing.read(action)
    hand = rules.layout(held, rules.tiles.full, (), -1, (), stock)
    unconfirmed = [*range(rules.seat_count)] if rules.redeal_doubles else []
    talk = Talk(unconfirmed, rules.opening.openers(hand, standing.openers), _NO_TALK.said)
    return MatchAt(rules, standing, hand, talk), [{"code": "dealt"}]


def _write_down(match: Match, action: str) -> Step:
    """Applies a score pad's action. Its modules are imported here, as a table never needs them."""
    from engine.play.noted import read_noted, read_stop
    from engine.play.scored import read_outcome
    from engine.play.written import gains_of, settle_noted

    rules, standing, kind = match.rules, match.standing, kind_of(action)
    if kind == "stopped":
        return _stop(match, read_stop(action, rules))
    _check_between_hands(match)
    if kind == "scored":
        outcome = read_outcome(action, rules, standing)
        gains = rules.with_passes([0] * rules.side_count, outcome.passes)
        return _settle(rules, standing.gaining(gains), None, outcome, [])
    noted = read_noted(action, rules)
    if noted["finished"]:
        standing, result = settle_noted(rules, standing, noted)
        return _conclude(rules, standing, None, result, [])
    gains = gains_of(rules, standing, noted)
    return MatchAt(rules, standing.gaining(gains)), [{"code": "awarded", "points": list(gains)}]


def _stop(match: Match, stop: Stop) -> Step:
    """Ends the match on the clock's or the desk's word. The desk may overrule a finished match."""
    winner, by = stop["winner"], stop["by"]
    if match.winner is not None and by != "desk":
        raise RuleError("match_over")
    ended = MatchAt(match.rules, match.standing, match.hand, _NO_TALK, match.result, winner)
    ended.conceded, ended.stopped = match.conceded, by
    return ended, [{"code": "won", "side": winner}]


def _check_between_hands(match: Match) -> None:
    if match.winner is not None:
        raise RuleError("match_over")
    if match.hand is not None and match.result is None:
        raise RuleError("hand_unfinished")


def _check_seat(match: Match, action: Action, at_table: bool) -> None:
    """Raises RuleError unless the seat may make an action that is not simply its turn's move."""
    rules, hand, talk, seat = match.rules, match.hand, match.talk, action.seat
    if match.winner is not None:
        raise RuleError("match_over")
    if seat >= rules.seat_count:
        raise RuleError("no_such_seat", seat=seat, seats=rules.seat_count)
    if action.bit and not action.bit & rules.tiles.full:
        raise RuleError("bad_tile", text=quoted(f"{action.touching}-{action.leaving}"))
    if action.verb == "concede":
        return
    if hand is None or match.result is not None:
        raise RuleError("hand_over")
    if action.verb not in ("play", "pass", "draw"):
        return
    if hand.ends:
        raise RuleError("out_of_turn", seat=seat, turn=hand.turn)
    if at_table and talk.unconfirmed:
        raise RuleError("still_confirming")
    earned = match.standing.openers
    # Which tile is the highest is a secret, so a seat must not learn it by trying them all.
    if seat in talk.openers or (not earned and rules.first_tile != "highest"):
        if (not earned or action.bit) and not action.bit & rules.opening.leads(hand, earned):
            raise rules.opening.refusal(earned)
    if seat not in talk.openers:
        raise RuleError("may_not_open", seat=seat)
    if at_table and len(talk.openers) > 1:
        raise RuleError("still_choosing")


def _lay(match: Match, hand: Hand) -> Step:
    seat, touching, leaving, end = hand.moves[-1]
    assert end != "pass" and end != "draw"
    events: list[Event] = [
        {"code": "played", "seat": seat, "halves": [touching, leaving], "end": end}
    ]
    if not hand.held[seat] or hand.is_blocked():
        return _count(match, hand, seat, events)
    return _going_on(match, hand), events


def _going_on(before: Match, hand: Hand) -> Match:
    match = Match()
    match.rules = before.rules
    match.standing = before.standing
    match.hand = hand
    match.line = hand if hand.arms == 2 else None
    return match


def _pay_for_knock(match: Match, hand: Hand, seat: int) -> Step:
    """Adds the points or fines for a knock to `match`, which was just made with that knock."""
    event: Passed = {"code": "passed", "seat": seat, "side": None, "points": 0}
    gains = match.rules.scoring.pass_gains(hand, seat)
    if gains is not None:
        match.standing = match.standing.gaining(gains)
        if match.rules.low_wins:
            event["fines"] = list(gains)
        else:
            side = event["side"] = 0 if gains[0] else 1
            event["points"] = gains[side]
    return match, [event]


def _draw(match: Match, hand: Hand, seat: int) -> Step:
    events: list[Event] = [{"code": "drew", "seat": seat, "left": hand.stock.left}]
    if hand.is_blocked():
        return _count(match, hand, hand.latest_to_play(), events)
    return _going_on(match, hand), events


def _redeal(match: Match, hand: Hand, seat: int) -> Step:
    needed, tiles = match.rules.redeal_doubles, match.rules.tiles
    doubles = tiles.names_in(hand.held[seat] & tiles.doubles)
    if not needed:
        raise RuleError("no_redeal")
    if hand.ends:
        raise RuleError("redeal_too_late")
    if seat not in match.talk.unconfirmed:
        raise RuleError("already_kept", seat=seat)
    if len(doubles) < needed:
        raise RuleError("too_few_doubles", seat=seat, needed=needed, count=len(doubles))
    result: Result = {
        "end": "redeal",
        "winner": None,
        "score": list(match.standing.score),
        "bonus": None,
        "openers": sorted(match.standing.openers),
        "by": seat,
        "doubles": doubles,
    }
    return MatchAt(match.rules, match.standing, hand, result=result), [{"code": "ended", **result}]


def _count(match: Match, hand: Hand, by: int, events: list[Event]) -> Step:
    """Score the hand that has just been played to its end. `by` laid its last tile."""
    rules, before = match.rules, match.hand
    scoring, tiles = rules.scoring, rules.tiles
    pips = list(map(tiles.pips_in, hand.held))
    outcome = Outcome("blocked" if hand.held[by] else "out", by, hand.moves[0][0], pips, [], None)
    if before is not None and not hand.held[by]:
        last = before.held[by]
        if scoring.bonuses:
            bonus = scoring.bonus(before, last.bit_length() - 1)
            outcome.bonus = bonus if bonus in scoring.bonuses else None
        outcome.double_out = last & tiles.doubles != 0
    if scoring.counts_doubles:
        doubles = [group & tiles.doubles for group in hand.held]
        outcome.doubles = [tiles.pips_in(group) if group else None for group in doubles]
    return _settle(rules, match.standing, hand, outcome, events)


def _settle(
    rules: Rules, before: Standing, hand: Hand | None, outcome: Outcome, events: list[Event]
) -> Step:
    verdict = rules.settle(before, outcome)
    result = verdict.result(before, outcome.end, outcome.by, outcome.bonus)
    result["pips"] = outcome.pips
    return _conclude(rules, verdict.standing, hand, result, events)


def _conclude(
    rules: Rules, standing: Standing, hand: Hand | None, result: Result, events: list[Event]
) -> Step:
    """The match after a hand, which may have won it."""
    winner = rules.scoring.match_winner(standing.score)
    if winner is not None:
        result["openers"] = []
    events.append({"code": "ended", **result})
    if winner is not None:
        events.append({"code": "won", "side": winner})
    return MatchAt(rules, standing, hand, _NO_TALK, result, winner), events


def _concede(match: Match, side: int) -> Step:
    score, sign = live_score(match), -1 if match.rules.low_wins else 1
    others = [other for other in range(len(score)) if other != side]
    winner = max(others, key=lambda other: sign * score[other])
    ended = MatchAt(match.rules, match.standing, match.hand, _NO_TALK, match.result, winner)
    ended.conceded = side
    return ended, [{"code": "conceded", "side": side}, {"code": "won", "side": winner}]
