"""The one exit for secrets: what a seat, or a spectator, may know."""

from __future__ import annotations

from engine.fields import whole
from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.play.actions import Action
    from engine.play.hand import Hand
    from engine.play.match import Match
    from engine.play.types import Event, Phase, Result, SeatPart, ShownHand, View

MOST_RECALLED = 10


def phase_of(match: Match) -> Phase:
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
    rules, hand, phase = match.rules, match.hand, phase_of(match)
    if hand is None or seat not in awaited(match):
        return []
    if phase == "keep":
        may_redeal = (hand.held[seat] & rules.tiles.doubles).bit_count() >= rules.redeal_doubles
        return [f"{seat} keep"] + ([f"{seat} redeal"] if may_redeal else [])
    if phase == "choose":
        return [f"{seat} claim", f"{seat} defer"]
    if not hand.ends:
        leads = hand.held[seat] & rules.opening.leads(hand, match.standing.openers)
        return [f"{seat} {name}" for name in rules.tiles.names_in(leads)]
    return hand.plays_for(seat) or [f"{seat} draw" if hand.stock.left else f"{seat} pass"]


def is_turned_up(match: Match) -> bool:
    """Whether a hand has been played out, so that everyone has seen every seat's tiles."""
    return match.hand is not None and match.result is not None and match.result["end"] != "redeal"


def shown_hands(ended: list[Match]) -> list[ShownHand]:
    """A view's `earlier`, from the match at the end of each hand before it."""
    views = [seat_view(match, None) for match in [*filter(is_turned_up, ended)][-MOST_RECALLED:]]
    return [{"moves": view["moves"], "turned_up": view["turned_up"] or []} for view in views]


def seat_view(match: Match, seat: int | None) -> View:
    """What a seat may know, as JSON that shares nothing with the match. `None` is a spectator."""
    rules, hand, result = match.rules, match.hand, match.result
    tiles, seats = rules.tiles, rules.seat_count
    if seat is not None:
        seat = whole(seat, "seat", 0, seats - 1)
    held = hand.held if hand else [0] * seats
    ends = hand.ends if hand else ()
    unplayed = hand.unplayed if hand else 0
    turned_up = is_turned_up(match)
    moves: list[Any] = [list(move) for move in hand.moves] if hand else []  # JSON has no tuples
    own = seat_part(match, seat)
    view: View = {
        "rules": rules.id,
        "options": rules.options,
        "seat": seat,
        "score": match.standing.live_score(),
        "ties": match.standing.ties,
        "openers": sorted(match.standing.openers),
        "phase": phase_of(match),
        "awaited": awaited(match),
        "said": match.talk.said[:seats],
        "tiles": own["tiles"],
        "legal": own["legal"],
        "counts": [group.bit_count() for group in held],
        "moves": moves,
        "ends": list(ends),
        "hard": [(unplayed & tiles.carrying[number]).bit_count() == 1 for number in ends],
        "passed_on": hand.passed_on() if hand else [[] for _ in held],
        "result": _copied(result) if result else None,
        "turned_up": [tiles.names_in(group) for group in held] if turned_up else None,
        "winner": match.winner,
        "conceded": match.conceded,
    }
    if hand:
        _add_layout(view, hand, rules.stock_size > 0)
    if not result and rules.premio(match.standing.played):
        view["premio"] = rules.premio(match.standing.played)
    if match.stopped:
        view["stopped"] = match.stopped
    return view


def seat_part(match: Match, seat: int | None) -> SeatPart:
    """The keys of a view that differ from a spectator's."""
    if seat is None:
        return {"seat": None, "tiles": [], "legal": []}
    tiles = match.rules.tiles.names_in(match.hand.held[seat]) if match.hand else []
    return {"seat": seat, "tiles": tiles, "legal": legal_actions(match, seat)}


def _add_layout(view: View, hand: Hand, has_stock: bool) -> None:
    """Adds the keys about a stock or a cross, which only some games have."""
    if has_stock:
        view["stock"] = hand.stock.group.bit_count()
        if view["turned_up"]:
            view["slept"] = hand.stock.tiles.names_in(hand.stock.group)
    takes = hand.takes()
    if takes is not None:
        view["takes"] = takes


def seat_events(match: Match, events: list[Event], seat: int | None) -> list[Event]:
    """The events that led to `match`, as one seat sees them: with the tiles that it drew."""
    hand = match.hand
    if hand is None or not hand.stock.boneyard:
        return events
    seen: list[Event] = []
    for event in events:
        if event["code"] == "drew" and event["seat"] == seat:
            name = hand.stock.boneyard[-1 - event["left"]]
            if hand.held[event["seat"]] & hand.stock.tiles.bits[name]:
                event = {"code": "drew", "seat": event["seat"], "left": event["left"], "tile": name}
        seen.append(event)
    return seen


def distinct_plays(view: View) -> list[str]:
    """The legal plays, without repeats.

    Where ends show the same number, the shortest arm is used.
    """
    ends, legal = view["ends"], view["legal"]
    if not ends or (len(ends) == 2 and ends[0] != ends[1]):
        return legal
    laid: list[str] = [move[3] for move in view["moves"]]
    arms = sorted("RLUD"[: len(ends)], key=laid.count)
    actions = [read_action(text) for text in legal]
    best: dict[str, Action] = {}
    for action in actions:
        kind = f"{action.touching}-{action.leaving}"
        if kind not in best or arms.index(action.end) < arms.index(best[kind].end):
            best[kind] = action
    return [action.text for action in actions if action in best.values()]


def _copied(result: Result) -> Result:
    copy = result.copy()
    for key in ("score", "openers", "pips", "before", "pass_points"):
        if key in result:
            copy[key] = list(result[key])
    if "doubles" in result:
        copy["doubles"] = list(result["doubles"])
    if "terms" in result:
        copy["terms"] = [term.copy() for term in result["terms"]]
    return copy
