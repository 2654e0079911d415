"""Going through the hands in History, and keeping what the coach made of each.

It is all in one log of edits, with the puzzles, so a hand is studied once for all linked devices.
"""

from __future__ import annotations

from client.coach.grandmaster import analyse
from client.platform.page import pause
from client.platform.storage.history_index import newest_on
from client.platform.storage.logs import OpenLog
from client.platform.storage.matches import ANY, load_match, shelf
from client.platform.stored_hands import finished_hands, is_redeal
from engine.bots.grandmaster import needs_search
from engine.coach import can_coach
from engine.coach.review import acquaintance, judge, mark_for, turns_of
from engine.puzzles.mistakes import from_mistake, is_worth_repeating
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.coach.types import Acquaintance, Judgement
    from engine.play.match import Match
    from engine.records.types import Head, Player

    OwnHand = tuple[str, int]
    """A match's id, and how many of its hands were played out before this one."""

_MOST_MATCHES = 400


def notebook(prefixes: list[str] | None = None) -> OpenLog:
    """The log of the coach's verdicts. It is empty until refreshed, and stored once saved to."""
    return OpenLog("puzzles:mine", None, prefixes)


def key_of(hand: OwnHand) -> str:
    return f"hand/{hand[0]}/{hand[1]}"


def is_own_play(head: Head) -> bool:
    """Whether a match shows the player's own skill. In practice, the tiles were seen before."""
    if head.get("viewpoint") is None or head.get("practice") or head.get("venue") == "pad":
        return False
    return can_read(head) and can_coach(head)


async def own_hands(most: int) -> list[OwnHand]:
    """The hands that the player has played, the latest first."""
    found: list[OwnHand] = []
    before = None
    for _ in range(_MOST_MATCHES // 20):
        page = await newest_on(shelf(ANY, ANY, ANY), before, 20)
        for _, entry in page:
            if is_own_play(entry["head"]):
                count = entry["summary"]["hands"]
                found += [(entry["id"], n) for n in range(count - 1, max(count - most, 0) - 1, -1)]
        if len(page) < 20 or len(found) >= most:
            break
        before = page[-1][0]
    return found[:most]


async def keep(log: OpenLog, hand: OwnHand, states: list[Match], judged: list[Judgement]) -> None:
    """Saves the coach's verdict on a hand, unless it already has one."""
    if log.value(key_of(hand)) is None:
        changes: dict[str, object] = {key_of(hand): mark_for(judged)}
        for judgement in judged:
            turn = judgement["turn"]
            if is_worth_repeating(judgement):
                # A puzzle is played against strangers, so it must be a mistake against them too.
                turn = {**turn, "view": {**turn["view"], "earlier": [], "levels": [""] * 4}}
                judgement = judge(turn, await analyse(turn["view"], "study"))
            if is_worth_repeating(judgement):
                puzzle = from_mistake(judgement, states[turn["move"]])
                changes["mistake/" + puzzle["id"]] = puzzle
        await log.save(changes)


async def study(log: OpenLog, hands: list[OwnHand], carry_on: Callable[[], bool]) -> None:
    """Judges the hands not yet studied, while `carry_on()`. Raises NoSearch or StorageError."""
    match_id, seat = "", 0
    played: list[list[Match]] = []
    players: list[Player] = []
    for hand in hands:
        if log.value(key_of(hand)) is not None:
            continue
        if hand[0] != match_id:
            match_id, found, played = hand[0], await load_match(hand[0]), []
            if found is not None:
                seat, played = found[0]["head"]["viewpoint"] or 0, await finished_hands(*found)
                players = found[0]["head"]["players"]
                played = [states for states in played if not is_redeal(states)]
        states = played[hand[1]] if hand[1] < len(played) else []
        known = acquaintance(players, played[: hand[1]])
        await keep(log, hand, states, await _judge_quickly(states, seat, known) if states else [])
        if not carry_on():
            return


async def _judge_quickly(states: list[Match], seat: int, known: Acquaintance) -> list[Judgement]:
    """Judges a seat's plays at a glance, with the full search for any that looks wrong."""
    judged = []
    await pause()
    for turn in turns_of(states, seat, known):
        if needs_search(turn["view"]):
            analysis = await analyse(turn["view"], "glance")
            if analysis["options"][0]["action"] != turn["action"]:
                analysis = await analyse(turn["view"], "study")
            judged.append(judge(turn, analysis))
    return judged
