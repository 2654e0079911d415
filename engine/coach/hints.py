"""Advice from a seat's view: a hint with a true reason, and the chances of a hand."""

from __future__ import annotations

from engine.bots.knowledge import unplayed_in
from engine.bots.master import appraise, best_play
from engine.bots.network import UNIT
from engine.games import GAMES
from engine.play.actions import read_action
from engine.play.tiles import CARRYING, NAMES, group_of
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.types import Json


def hint(view: Json) -> Generator[None, None, Json]:
    """The master's `action`, with its `tile` and a reason as a `code` and parameters."""
    action, is_certain = yield from best_play(view)
    reason = {"code": "certain"} if is_certain else _reason(view, action)
    return {"action": action, "tile": NAMES[read_action(action).tile], **reason}


def _reason(view: Json, text: str) -> Json:
    """The first of these facts that is true of the play."""
    action, seat, sides = read_action(text), view["seat"], GAMES[view["rules"]].sides
    if len(distinct_plays(view)) == 1:
        return {"code": "only"}
    other = view["ends"][1 if action.end == "L" else 0] if action.end else action.touching
    ends, kept = sorted({action.leaving, other}), group_of(view["tiles"]) ^ 1 << action.tile
    if not (unplayed_in(view) ^ 1 << action.tile) & (CARRYING[action.leaving] | CARRYING[other]):
        return {"code": "blocks"}
    following, partner = (seat + 1) % 4, (seat + 2) % 4
    if all([number in view["passed_on"][following] for number in ends]):
        return {"code": "shuts_out", "seat": following, "a": ends[0], "b": ends[-1]}
    is_double = action.touching == action.leaving
    if action.leaving in view["passed_on"][following]:
        return {"code": "awkward", "seat": following, "n": action.leaving}
    if sides[partner] == sides[seat] and not is_double:
        lacks = view["passed_on"][partner]
        if action.touching in lacks and action.leaving not in lacks:
            return {"code": "frees_partner", "seat": partner, "n": action.touching}
    if is_double:
        return {"code": "double"}
    more = (kept & CARRYING[action.leaving]).bit_count()
    if more >= 2:
        return {"code": "long_suit", "n": action.leaving, "count": more}
    for mover, touching, leaving, _ in view["moves"]:
        if mover != seat and touching != leaving:
            if sides[mover] == sides[seat] and leaving in ends:
                return {"code": "partners_number", "seat": mover, "n": leaving}
            if sides[mover] != sides[seat] and leaving == action.touching and leaving not in ends:
                return {"code": "their_number", "seat": mover, "n": leaving}
    if all([kept & CARRYING[number] for number in ends]):
        return {"code": "both_ends"}
    weights = [read_action(each).touching + read_action(each).leaving for each in view["legal"]]
    return {"code": "heaviest" if action.touching + action.leaving == max(weights) else "judgement"}


def _percent(log_odds: int) -> int:
    return max(1, min(99, round(100 / (1 + 2.718282 ** (-log_odds / UNIT)))))


def chance(view: Json) -> Generator[None, None, int]:
    """The percentage of hands that the seat's side wins from here, a tie counting as half."""
    is_open = bool(view["ends"] or view["openers"])
    waiting = (view["seat"] - view["awaited"][0]) % 4 if is_open and view["awaited"] else 4
    return _percent((yield from appraise(view, [None], waiting))[0][1])


def second_opinion(view: Json, played: str) -> Generator[None, None, Json | None]:
    """For a real choice: the hint, and the chances after the play made and after the `other`.

    The other play is the hint's, or the runner-up when the player found the hint's themselves.
    """
    plays = distinct_plays(view)
    if len(plays) < 2:
        return None
    made = read_action(played)
    is_same = [
        (read_action(p).tile, read_action(p).leaving) == (made.tile, made.leaving) for p in plays
    ]
    mine = (
        is_same.index(True)
        if view["ends"]
        else [read_action(p).tile for p in plays].index(made.tile)
    )
    advice = yield from hint(view)
    judged = yield from appraise(view, list(plays))
    best = plays.index(advice["action"])
    rivals = [index for index in range(len(plays)) if index != mine]
    other = best if best != mine else max(rivals, key=lambda index: judged[index][0])
    chances = [_percent(judgement[1]) for judgement in judged]
    if advice["code"] == "certain":
        chances[best] = 100
    verdict = {"played": plays[mine], "chance": chances[mine], "other": plays[other]}
    return {**verdict, "other_chance": chances[other], "was_best": best == mine, "hint": advice}
