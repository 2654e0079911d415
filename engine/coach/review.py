"""Looking back over a finished hand, with only what each player could know at the time."""

from __future__ import annotations

from engine.coach.reasons import THEMES, compare, cost_of, percent, theme_of
from engine.play.actions import read_action
from engine.play.match import step
from engine.play.view import awaited, distinct_plays, phase_of, seat_view, shown_hands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeGuard

    from engine.bots.grandmaster.types import Analysis
    from engine.coach.types import Account, Acquaintance, Judgement, Mark, Theme, Trend, Turn
    from engine.play.match import Match
    from engine.records.types import Player

_MOST_POINTS, _FEWEST_HANDS = 10, 3


def ready_to_open(match: Match, opener: int) -> Match:
    """Finishes the talk before the first tile, so that `opener` is to play."""
    while phase_of(match) == "keep":
        match = step(match, f"{awaited(match)[0]} keep")[0]
    return step(match, f"{opener} claim")[0] if phase_of(match) == "choose" else match


def levels_of(players: Sequence[Player]) -> list[str]:
    return [player.get("bot") or "" for player in players]


def acquaintance(players: Sequence[Player], before: list[list[Match]]) -> Acquaintance:
    """What could be known of the players after these hands of a match."""
    return {"earlier": shown_hands([states[-1] for states in before]), "levels": levels_of(players)}


def turns_of(states: list[Match], seat: int, known: Acquaintance | None = None) -> list[Turn]:
    """The seat's plays in a hand, from the match after the deal and after each move."""
    moves = states[-1].hand.moves if states[-1].hand else ()
    turns: list[Turn] = []
    for index, (mover, touching, leaving, end) in enumerate(moves):
        if mover == seat and end != "pass":
            view = seat_view(states[index] if index else ready_to_open(states[0], seat), seat)
            if known:
                view["earlier"], view["levels"] = known["earlier"], known["levels"]
            made = f"{seat} {touching}-{leaving}"
            turns.append(
                {"move": index, "view": view, "action": same_play(made, distinct_plays(view))}
            )
    return turns


def same_play(action: str, plays: list[str]) -> str:
    """Of a view's distinct plays, the one that an action amounts to."""
    made = read_action(action)
    same_tile = [text for text in plays if read_action(text).tile == made.tile]
    return ([text for text in same_tile if read_action(text).leaving == made.leaving] or same_tile)[
        0
    ]


def judge(turn: Turn, analysis: Analysis) -> Judgement:
    """Its chances are for sound play from there on, or weak play would be blamed on the tiles."""
    analysis = {**analysis, "own_style": {}}
    options, view, action = analysis["options"], turn["view"], turn["action"]
    best = options[0]
    cost = cost_of([each for each in options if each["action"] == action][0], best)
    comparison = None
    if cost:
        comparison = compare(view, analysis, best["action"], action)
    elif len(options) > 1 and len(view["tiles"]) > 1:
        comparison = compare(view, analysis, action)
    good = [each["action"] for each in options if not cost_of(each, best)]
    return {
        "turn": turn,
        "before": percent(best["wins"]),
        "cost": cost,
        "comparison": comparison,
        "good": good,
    }


def kind_of_mistake(judgement: Judgement) -> Theme:
    comparison = judgement["comparison"]
    return (
        theme_of(comparison["reasons"][0]) if comparison and comparison["reasons"] else "judgement"
    )


def mark_for(judgements: list[Judgement]) -> Mark:
    return {
        "choices": len([each for each in judgements if each["comparison"]]),
        "cost": sum([each["cost"] for each in judgements]),
        "mistakes": [kind_of_mistake(each) for each in judgements if each["cost"]],
    }


def is_mark(value: object) -> TypeGuard[Mark]:
    """Whether a value from a log has the shape of a `Mark`. Another device may have written it."""
    if not isinstance(value, dict) or not isinstance(value.get("mistakes"), list):
        return False
    return isinstance(value.get("choices"), int) and all(
        [kind in THEMES for kind in value["mistakes"]]
    )


def account_of(judgements: list[Judgement], result: int) -> Account:
    """Splits a hand's `result` (100, 0, or 50 for a tie) into the deal, the play and luck.

    Luck is all that the seat had no say in after its first turn: where the tiles lay, and what the
    others did.
    """
    deal = judgements[0]["before"] - 50 if judgements else 0
    play = -mark_for(judgements)["cost"]
    luck = result - 50 - deal - play
    account: Account = {"deal": deal, "play": play, "luck": luck, "verdict": "tied"}
    if result == 100:
        account["verdict"] = "lucky" if play else "earned"
    elif result == 0 and not play:
        account["verdict"] = "unlucky"
    elif result == 0:
        account["verdict"] = "thrown" if play <= deal + luck else "outplayed"
    return account


def _soundness(marks: list[Mark]) -> tuple[int, int]:
    choices = sum([mark["choices"] for mark in marks])
    return choices - sum([len(mark["mistakes"]) for mark in marks]), choices


def trend_of(marks: list[Mark]) -> Trend:
    """How play has changed over these hands, oldest first.

    A change is named only when chance would rarely explain it.
    """
    marks = [mark for mark in marks if mark["choices"]]
    run = max(_FEWEST_HANDS, -(-len(marks) // _MOST_POINTS))
    runs = [_soundness(marks[at : at + run]) for at in range(len(marks) % run, len(marks), run)]
    kinds = [kind for mark in marks for kind in mark["mistakes"]]
    mistakes = [(kind, kinds.count(kind)) for kind in sorted(set(kinds))]
    mistakes.sort(key=lambda each: -each[1])
    points = [100 * sound // choices for sound, choices in runs]
    trend: Trend = {"points": points, "run": run, "direction": "unknown", "mistakes": mistakes}
    if len(runs) >= 4:
        half = len(marks) // 2
        (sound_then, then), (sound_now, now) = _soundness(marks[:half]), _soundness(marks[half:])
        share = (sound_then + sound_now) / (then + now)
        change = sound_now / now - sound_then / then
        is_real = change * change > 2.7 * share * (1 - share) * (1 / then + 1 / now)
        trend["direction"] = "level" if not is_real else "better" if change > 0 else "worse"
    return trend
