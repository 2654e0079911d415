"""A practice match against bots, from any move of a stored hand."""

from __future__ import annotations

from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.page import spawn
from client.play.heads import usual_players
from client.play.local import new_local_match
from client.replay.stored_hand import find_hands, numbers_in
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.bots.names import levels_for
from engine.bots.seats import cast_players
from engine.play.actions import action_of, begins_hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match
    from engine.play.types import Start
    from engine.records.types import Head


def practice_head(head: Head, dealt: Match, seat: int) -> Head:
    """The head of a practice match: the same score and bots, and a bot for any other person."""
    rules, standing = dealt.rules, dealt.standing
    players = usual_players(rules, seat)
    same = [n for n, p in enumerate(head["players"]) if p.get("bot") in levels_for(rules, True)]
    for other in same:
        if other != seat:
            players[other] = head["players"][other]
    free = [other for other in range(rules.seat_count) if other != seat and other not in same]
    names = [player["name"] for other, player in enumerate(players) if other not in free]
    for other, bot in zip(
        free, cast_players(rules, [players[n]["character"] for n in free], names)
    ):
        players[other] = bot
    start: Start = {"score": standing.score, "openers": standing.openers, "ties": standing.ties}
    if rules.premio(0):
        start["played"] = standing.played
    return {
        "rules": rules.id,
        "options": rules.options,
        "start": start,
        "players": players,
        "viewpoint": seat,
        "practice": True,
    }


class Practice(Screen):
    """Sets up the match at `practice/MATCH/HAND/MOVES/SEAT`, and moves on to `play/ID`."""

    def open(self) -> None:
        spawn(self._set_up())

    async def _set_up(self) -> None:
        try:
            head, log, hands = await find_hands(self.path)
        except Problem as problem:
            self.show_page(t("Practice"), h("p.problem", explain(problem.reply), role="alert"))
            return
        number, moves, seat = numbers_in(self.path)
        states = hands[number - 1]
        hand = states[min(moves, max(0, len(states) - 2))].hand
        if not self.is_open or hand is None:
            return
        match = new_local_match(practice_head(head, states[0], seat % len(head["players"])))
        deal = [entry for entry in log if begins_hand(entry)][number - 1]
        await match.set_up([deal, *[action_of(move) for move in hand.moves]])
        if self.is_open:
            go_instead("play/" + match.head["id"])
