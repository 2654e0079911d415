"""The one exit for secrets: what a seat, or a spectator, may know."""

from __future__ import annotations

from engine.fields import whole
from engine.play.match import live_score
from engine.play.tiles import CARRYING, DOUBLES, names_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match
    from engine.types import Json


def phase_of(match: Match) -> str:
    if match.winner is not None:
        return "over"
    if match.hand is None or match.result is not None:
        return "between"
    if match.talk.unconfirmed:
        return "keep"
    return "choose" if len(match.talk.openers) > 1 else "play"


def awaited(match: Match) -> list[int]:
    """The seats that have something to decide. Who holds 6-6 stays secret until all have kept."""
    phase, talk = phase_of(match), match.talk
    if match.hand is None or phase in ("between", "over"):
        return []
    if phase == "keep":
        return list(talk.unconfirmed)
    if phase == "choose":
        return [seat for seat in talk.openers if talk.said[seat] != "defer"]
    return [match.hand.turn] if match.hand.ends else list(talk.openers)


def legal_actions(match: Match, seat: int) -> list[str]:
    """What the seat may do at a table, apart from conceding."""
    hand, phase = match.hand, phase_of(match)
    if hand is None or seat not in awaited(match):
        return []
    if phase == "keep":
        may_redeal = (hand.held[seat] & DOUBLES).bit_count() >= match.rules.redeal_doubles
        return [f"{seat} keep"] + ([f"{seat} redeal"] if may_redeal else [])
    if phase == "choose":
        return [f"{seat} claim", f"{seat} defer"]
    if not hand.ends and not match.standing.openers:
        return [f"{seat} 6-6"]
    return hand.plays_for(seat) or [f"{seat} pass"]


def seat_view(match: Match, seat: int | None) -> Json:
    """Plain JSON data that shares nothing with the match. `None` is a spectator."""
    if seat is not None:
        seat = whole(seat, "seat", 0, 3)
    rules, hand, result = match.rules, match.hand, match.result
    held = hand.held if hand else (0, 0, 0, 0)
    ends = hand.ends if hand else ()
    unplayed = hand.unplayed if hand else 0
    turned_up = hand is not None and result is not None and result["end"] != "redeal"
    return {
        "rules": rules.id,
        "options": dict(rules.options),
        "seat": seat,
        "score": live_score(match),
        "ties": match.standing.ties,
        "openers": sorted(match.standing.openers),
        "phase": phase_of(match),
        "awaited": awaited(match),
        "said": list(match.talk.said),
        "tiles": [] if seat is None else names_in(held[seat]),
        "legal": [] if seat is None else legal_actions(match, seat),
        "counts": [group.bit_count() for group in held],
        "moves": [list(move) for move in hand.moves] if hand else [],
        "ends": list(ends),
        "hard": [(unplayed & CARRYING[number]).bit_count() == 1 for number in ends],
        "passed_on": _passed_on(match),
        "result": _copied(result) if result else None,
        "turned_up": [names_in(group) for group in held] if turned_up else None,
        "winner": match.winner,
        "conceded": match.conceded,
    }


def distinct_plays(view: Json) -> list[str]:
    """With the same number at both ends either is the same play, so it goes on the shorter arm."""
    ends = view["ends"]
    if not ends or ends[0] != ends[1]:
        return view["legal"]
    laid = [move[3] for move in view["moves"]]
    longer = "R" if laid.count("L") < laid.count("R") else "L"
    return [text for text in view["legal"] if not text.endswith(longer)]


def _passed_on(match: Match) -> list[list[int]]:
    """For each seat, the numbers that it has shown it cannot play."""
    numbers: list[list[int]] = [[], [], [], []]
    left = right = -1
    for seat, touching, leaving, end in match.hand.moves if match.hand else ():
        if end == "L":
            left = leaving
        elif end == "R":
            right = leaving
        elif end == "open":
            left, right = touching, leaving
        else:
            numbers[seat] = sorted({left, right, *numbers[seat]})
    return numbers


def _copied(result: Json) -> Json:
    copy = {key: list(value) if isinstance(value, list) else value for key, value in result.items()}
    if "terms" in copy:
        copy["terms"] = [dict(term) for term in result["terms"]]
    return copy
