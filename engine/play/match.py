"""A match, and the one function that moves it on."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.fields import mapping, sequence, whole
from engine.games import rules_for
from engine.play.actions import KNOWN, kind_of, read_action
from engine.play.outcome import Outcome, Standing
from engine.play.talk import Talk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.base import Rules
    from engine.play.actions import Action
    from engine.play.hand import Hand
    from engine.play.outcome import Verdict
    from engine.play.types import Ending, Event, Passed, Result, Stopper

    Step = tuple["Match", list[Event]]

_NO_TALK = Talk([], [], [None] * 4)


class Match:
    """Never changed once made. Only the latest hand is here; the past is in the record.

    `standing` is as of the deal while `hand` is being played, and as of its end once `result`
    is set.
    """

    __slots__ = ("conceded", "hand", "result", "rules", "standing", "stopped", "talk", "winner")

    def __init__(
        self,
        rules: Rules,
        standing: Standing,
        hand: Hand | None = None,
        talk: Talk = _NO_TALK,
        result: Result | None = None,
        winner: int | None = None,
        conceded: int | None = None,
        stopped: Stopper | None = None,
    ) -> None:
        self.rules = rules
        self.standing = standing
        self.hand = hand
        self.talk = talk
        self.result = result
        self.winner = winner
        self.conceded = conceded
        self.stopped = stopped


def new_match(rules: str, options: object = None, start: object = None) -> Match:
    """A match awaiting its first deal. The arguments are those of a record, and are checked."""
    game = rules_for(rules, options)
    given = mapping({} if start is None else start, "start")
    sides = game.side_count
    listed = sequence(given.get("score", [0] * sides), "start.score", sides)
    score = [whole(points, "start.score", 0, 10**9) for points in listed]
    if not game.scoring.can_arise(score):
        raise RuleError("impossible_start", score="-".join([str(points) for points in score]))
    openers: list[int] = []
    for seat in sequence(given.get("openers", []), "start.openers"):
        if whole(seat, "start.openers", 0, game.seat_count - 1) not in openers:
            openers.append(int(seat))
    ties = whole(given.get("ties", 0), "start.ties", 0, 10**4)
    played = whole(given.get("played", 0), "start.played", 0, 10**6)
    standing = Standing(score, openers, ties, played)
    return Match(game, standing, winner=game.scoring.match_winner(score))


def step(match: Match, action: str, at_table: bool = False) -> Step:
    """The match after an action, and the events it caused, which hold no secret.

    `at_table` insists on the talk before the first tile, which records leave out. Raises RuleError.
    """
    parsed = KNOWN.get(action)
    if parsed is None:
        if not action[:1].isdigit() and kind_of(action) in ("deal", "scored", "noted", "stopped"):
            return _unseated(match, action)
        parsed = read_action(action)
    hand, seat, verb = match.hand, parsed.seat, parsed.verb
    if hand is None or seat != hand.turn or match.result is not None or match.winner is not None:
        _check_seat(match, parsed, at_table)
    if verb == "concede":
        return _concede(match, match.rules.sides[seat])
    if hand is None or match.result is not None:
        raise RuleError("hand_over")
    if verb == "play":
        after = hand.play(parsed)
        _, touching, leaving, end = after.moves[-1]
        events: list[Event] = [
            {"code": "played", "seat": seat, "halves": [touching, leaving], "end": end}  # type: ignore[typeddict-item]
        ]
        if not after.held[seat]:
            return _count(match, after, "out", events)
        if after.fitting or not after.is_blocked():
            return Match(match.rules, match.standing, after), events
        return _count(match, after, "blocked", events)
    if verb == "pass":
        return _knock(match, hand.knock(seat), seat)
    if verb == "draw":
        return _draw(match, hand.draw(seat), seat)
    if verb == "redeal":
        return _redeal(match, hand, seat)
    talked = Match(match.rules, match.standing, hand, match.talk.hear(seat, verb))
    return talked, [{"code": "said", "seat": seat, "word": verb}]


def live_score(match: Match) -> list[int]:
    """The score, with the points for passes in the hand being played."""
    return match.standing.live_score()


def _unseated(match: Match, action: str) -> Step:
    """A deal, or one of the entries of a score pad."""
    if action.startswith("deal "):
        check_between_hands(match)
        rules, standing = match.rules, match.standing
        held, stock = rules.dealing.read(action)
        hand = rules.layout(held, rules.tiles.full, (), -1, (), stock)
        keepers = list(range(rules.seat_count)) if rules.redeal_doubles else []
        talk = Talk(keepers, rules.opening.openers(hand, standing.openers), _NO_TALK.said)
        return Match(rules, standing, hand, talk), [{"code": "dealt"}]
    from engine.play.written import step_written  # the table never needs it

    return step_written(match, action)


def check_between_hands(match: Match) -> None:
    if match.winner is not None:
        raise RuleError("match_over")
    if match.hand is not None and match.result is None:
        raise RuleError("hand_unfinished")


def _check_seat(match: Match, action: Action, at_table: bool) -> None:
    """For every action that is not simply the next of a hand under way."""
    rules, hand, talk, seat = match.rules, match.hand, match.talk, action.seat
    if match.winner is not None:
        raise RuleError("match_over")
    if seat >= rules.seat_count:
        raise RuleError("no_such_seat", seat=seat, seats=rules.seat_count)
    if action.bit and not action.bit & rules.tiles.full:
        raise RuleError("bad_tile", text=quoted(f"{action.touching}-{action.leaving}"))
    if hand is None or match.result is not None or action.verb not in ("play", "pass", "draw"):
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


def _knock(match: Match, hand: Hand, seat: int) -> Step:
    rules, standing = match.rules, match.standing
    event: Passed = {"code": "passed", "seat": seat, "side": None, "points": 0}
    gains = rules.scoring.pass_gains(hand)
    if gains is not None:
        standing = standing.gaining(gains)
        if rules.low_wins:
            event["fines"] = list(gains)
        else:
            event["side"], event["points"] = gains.index(max(gains)), max(gains)
    return Match(rules, standing, hand), [event]


def _draw(match: Match, hand: Hand, seat: int) -> Step:
    events: list[Event] = [{"code": "drew", "seat": seat, "left": hand.stock.left}]
    if hand.is_blocked():
        return _count(match, hand, "blocked", events)
    return Match(match.rules, match.standing, hand), events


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
    return Match(match.rules, match.standing, hand, result=result), [{"code": "ended", **result}]


def _count(match: Match, hand: Hand, end: Ending, events: list[Event]) -> Step:
    """Score the hand that has just been played to its end."""
    rules, by = match.rules, hand.latest_to_play()
    scoring, tiles, before = rules.scoring, rules.tiles, match.hand
    pips = [tiles.pips_in(group) for group in hand.held]
    outcome = Outcome(end, by, hand.moves[0][0], pips, [], None)
    if end == "out" and before is not None:
        last = before.held[by]
        bonus = scoring.bonus(before, last.bit_length() - 1)
        outcome.bonus = bonus if bonus in scoring.bonuses else None
        outcome.double_out = bool(last & tiles.doubles)
    if scoring.counts_doubles:
        doubles = [group & tiles.doubles for group in hand.held]
        outcome.doubles = [tiles.pips_in(group) if group else None for group in doubles]
    return end_hand(match, hand, outcome, events)


def end_hand(match: Match, hand: Hand | None, outcome: Outcome, events: list[Event]) -> Step:
    verdict = match.rules.settle(match.standing, outcome)
    result = result_of(match.standing, verdict)
    result["end"], result["bonus"] = outcome.end, outcome.bonus
    result["by"], result["pips"] = outcome.by, outcome.pips
    return conclude(Match(match.rules, verdict.standing, hand, _NO_TALK, result), result, events)


def result_of(before: Standing, verdict: Verdict) -> Result:
    """All of a result that follows from the points alone."""
    after = verdict.standing
    return {
        "end": "noted",
        "winner": verdict.winner,
        "score": [*after.score],
        "bonus": None,
        "openers": sorted(after.openers),
        "by": -1,
        "before": [*before.score],
        "pass_points": [*before.gains] or [0] * len(before.score),
        "terms": verdict.terms,
        "note": verdict.note,
        "ties": after.ties,
    }


def conclude(ended: Match, result: Result, events: list[Event]) -> Step:
    """Finish making the match after a hand: see whether that hand has won it."""
    winner = ended.winner = ended.rules.scoring.match_winner(ended.standing.score)
    if winner is not None:
        result["openers"] = []
    events.append({"code": "ended", **result})
    if winner is not None:
        events.append({"code": "won", "side": winner})
    return ended, events


def _concede(match: Match, side: int) -> Step:
    score, sign = live_score(match), -1 if match.rules.low_wins else 1
    others = [other for other in range(len(score)) if other != side]
    winner = max(others, key=lambda other: sign * score[other])
    ended = Match(match.rules, match.standing, match.hand, _NO_TALK, match.result, winner, side)
    return ended, [{"code": "conceded", "side": side}, {"code": "won", "side": winner}]
