"""A match, and the one function that moves it on."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, sequence, whole
from engine.games import rules_for
from engine.play.actions import KNOWN, read_action
from engine.play.hand import Hand
from engine.play.outcome import Outcome, Standing
from engine.play.talk import Talk
from engine.play.tiles import DOUBLES, SIX_SIX, names_in, pips_in, read_deal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.base import Rules
    from engine.play.actions import Action
    from engine.types import Json

    Step = tuple["Match", list[Json]]

_NO_TALK = Talk([], [], [None] * 4)


class Match:
    """Never changed once made. Only the latest hand is here; the past is in the record.

    `standing` is as of the deal while `hand` is being played, and as of its end once `result`
    is set.
    """

    __slots__ = ("conceded", "hand", "result", "rules", "standing", "talk", "winner")

    def __init__(
        self,
        rules: Rules,
        standing: Standing,
        hand: Hand | None = None,
        talk: Talk = _NO_TALK,
        result: Json | None = None,
        winner: int | None = None,
        conceded: int | None = None,
    ) -> None:
        self.rules = rules
        self.standing = standing
        self.hand = hand
        self.talk = talk
        self.result = result
        self.winner = winner
        self.conceded = conceded


def new_match(rules: str, options: Json | None = None, start: Json | None = None) -> Match:
    """A match awaiting its first deal. The arguments are those of a record."""
    game = rules_for(rules, options)
    given = mapping({} if start is None else start, "start")
    sides = game.side_count
    listed = sequence(given.get("score", [0] * sides), "start.score", sides)
    score = [whole(points, "start.score", 0, 10**7) for points in listed]
    if not game.can_arise(score):
        raise RuleError("impossible_start", score="-".join([str(points) for points in score]))
    openers: list[int] = []
    for seat in sequence(given.get("openers", []), "start.openers"):
        if whole(seat, "start.openers", 0, 3) not in openers:
            openers.append(int(seat))
    ties = whole(given.get("ties", 0), "start.ties", 0, 10**4)
    return Match(game, Standing(score, openers, ties), winner=game.match_winner(score))


def step(match: Match, action: str, at_table: bool = False) -> Step:
    """The match after an action, and the events it caused. Raises RuleError.

    `at_table` insists on the talk before the first tile, which records leave out.
    """
    if match.winner is not None:
        raise RuleError("match_over")
    parsed = KNOWN.get(action)
    if parsed is None:
        if action.startswith(("deal ", "scored ")):
            return _begin_hand(match, action)
        parsed = read_action(action)
    verb, seat, hand = parsed.verb, parsed.seat, match.hand
    if verb == "concede":
        return _concede(match, match.rules.sides[seat])
    if hand is None or match.result is not None:
        raise RuleError("hand_over")
    if verb == "play" or verb == "pass":
        if seat != hand.turn:
            if hand.ends:
                raise RuleError("out_of_turn", seat=seat, turn=hand.turn)
            _check_opening(match, parsed, at_table)
        if verb == "pass":
            return _knock(match, hand, seat)
        after = hand.play(parsed)
        _, touching, leaving, end = after.moves[-1]
        events = [{"code": "played", "seat": seat, "halves": [touching, leaving], "end": end}]
        if after.fitting and after.held[seat]:
            return Match(match.rules, match.standing, after), events
        return _end_hand(match, after, _outcome(match.rules, hand, after, parsed), events)
    if verb == "redeal":
        return _redeal(match, hand, seat)
    talked = Match(match.rules, match.standing, hand, match.talk.hear(seat, verb))
    return talked, [{"code": "said", "seat": seat, "word": verb}]


def live_score(match: Match) -> list[int]:
    """The score, with the points for passes in the hand being played."""
    if match.hand is None or match.result is not None:
        return list(match.standing.score)
    return match.rules.with_passes(match.standing.score, match.hand.passes())


def _begin_hand(match: Match, action: str) -> Step:
    if match.hand is not None and match.result is None:
        raise RuleError("hand_unfinished")
    if action.startswith("scored "):
        from engine.play.scored import read_outcome  # the table never needs it

        return _end_hand(match, None, read_outcome(action, match.rules, match.standing), [])
    held = read_deal(action[5:].split("/"))
    openers = match.standing.openers or [seat for seat in range(4) if held[seat] >> SIX_SIX & 1]
    talk = Talk([0, 1, 2, 3] if match.rules.redeal_doubles else [], openers, _NO_TALK.said)
    return Match(match.rules, match.standing, Hand(held), talk), [{"code": "dealt"}]


def _check_opening(match: Match, action: Action, at_table: bool) -> None:
    talk = match.talk
    if at_table and talk.unconfirmed:
        raise RuleError("still_confirming")
    if not match.standing.openers and action.tile != SIX_SIX:
        raise RuleError("six_six_opens")
    if action.seat not in talk.openers:
        raise RuleError("may_not_open", seat=action.seat)
    if at_table and len(talk.openers) > 1:
        raise RuleError("still_choosing")


def _outcome(rules: Rules, before: Hand, hand: Hand, last: Action) -> Outcome:
    out = not hand.held[last.seat]
    bonus = rules.bonus(before, last.tile) if out else None
    return Outcome(
        "out" if out else "blocked",
        last.seat,
        hand.moves[0][0],
        [pips_in(group) for group in hand.held],
        hand.passes(),
        bonus if bonus in rules.bonuses() else None,
    )


def _knock(match: Match, before: Hand, seat: int) -> Step:
    hand = before.knock(seat)
    side, points = match.rules.pass_award(seat, before.latest_to_play())
    event = {"code": "passed", "seat": seat, "side": side if points else None, "points": points}
    return Match(match.rules, match.standing, hand), [event]


def _redeal(match: Match, hand: Hand, seat: int) -> Step:
    needed, doubles = match.rules.redeal_doubles, names_in(hand.held[seat] & DOUBLES)
    if not needed:
        raise RuleError("no_redeal")
    if hand.ends:
        raise RuleError("redeal_too_late")
    if seat not in match.talk.unconfirmed:
        raise RuleError("already_kept", seat=seat)
    if len(doubles) < needed:
        raise RuleError("too_few_doubles", seat=seat, needed=needed, count=len(doubles))
    result = {
        "end": "redeal",
        "winner": None,
        "score": list(match.standing.score),
        "bonus": None,
        "openers": sorted(match.standing.openers),
        "by": seat,
        "doubles": doubles,
    }
    return Match(match.rules, match.standing, hand, result=result), [{"code": "ended", **result}]


def _end_hand(match: Match, hand: Hand | None, outcome: Outcome, events: list[Json]) -> Step:
    rules, before = match.rules, match.standing
    with_passes = rules.with_passes(before.score, outcome.passes)
    verdict = rules.settle(Standing(with_passes, before.openers, before.ties), outcome)
    after = verdict.standing
    winner = rules.match_winner(after.score)
    result = {
        "end": outcome.end,
        "winner": verdict.winner,
        "score": list(after.score),
        "bonus": outcome.bonus,
        "openers": sorted(after.openers) if winner is None else [],
        "by": outcome.by,
        "pips": outcome.pips,
        "before": list(before.score),
        "pass_points": [now - then for now, then in zip(with_passes, before.score)],
        "terms": [{"code": code, "points": points} for code, points in verdict.terms],
        "note": verdict.note,
        "ties": after.ties,
    }
    events.append({"code": "ended", **result})
    if winner is not None:
        events.append({"code": "won", "side": winner})
    return Match(rules, after, hand, result=result, winner=winner), events


def _concede(match: Match, side: int) -> Step:
    score = live_score(match)
    others = [other for other in range(len(score)) if other != side]
    winner = max(others, key=lambda other: score[other])
    ended = Match(match.rules, match.standing, match.hand, _NO_TALK, match.result, winner, side)
    return ended, [{"code": "conceded", "side": side}, {"code": "won", "side": winner}]
