"""`daily/try/…`: playing a friend's hand. Nothing is kept: the link is the challenge."""

from __future__ import annotations

from client.daily.challenge import comparison, sender_in
from client.me.player import my_player
from client.platform.language import t
from client.play.heads import new_head
from client.play.local import LocalMatch
from client.play.table import LocalTable
from client.ui.markup import h
from client.ui.router import go, go_instead
from engine.bots.names import bot_player, level_in
from engine.daily.challenge import (
    challenge_from,
    moves_in,
    read_challenge,
    senders_score,
    write_challenge,
)
from engine.daily.hand_score import hand_score
from engine.edits.edit import stable_id
from engine.errors import RuleError
from engine.games import rules_of
from engine.records.progress import begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.daily.types import Challenge
    from engine.play.types import View
    from engine.records.progress import Progress
    from engine.types import Below


class ChallengeHand(LocalMatch):
    allows_hints = False

    def __init__(self, challenge: Challenge) -> None:
        rules, head = rules_of(challenge["head"]), new_head(challenge["head"])
        head["venue"], head["viewpoint"] = "challenge", challenge["seat"]
        head["players"] = [
            bot_player(level_in(rules, "club"), seat) for seat in range(rules.seat_count)
        ]
        head["players"][challenge["seat"]] = my_player()
        LocalMatch.__init__(self, head, begin(head).advance(challenge["deal"])[0])
        self.label = t("A challenge")
        self.log = [challenge["deal"]]

    def below_for(self, view: View) -> Below:
        """The bots' randomness, which is the same for everyone who is sent the hand."""
        return lambda limit: int(stable_id(view["moves"])[:8], 16) % limit

    def is_last(self) -> bool:
        return True

    async def save(self, progress: Progress, action: str) -> bool:
        self.log.append(action)
        return True


class ChallengeTable(LocalTable):
    def open(self) -> None:
        try:
            self._challenge = read_challenge(self.path[1])
        except RuleError:
            go_instead("daily/challenge/" + self.path[1])
            return
        self._hand = ChallengeHand(self._challenge)
        self.begin(self._hand)
        self.table.classList.add("one-hand")

    def may_concede(self) -> bool:
        return False

    def sheet_extras(self) -> Content:
        challenge, match, name = self._challenge, self.match.progress.match, sender_in(self.path[2])
        if match.result is None:
            return None
        mine, theirs = hand_score(match, challenge["seat"]), senders_score(challenge)
        return comparison(mine, theirs, name, challenge)

    def sheet_buttons(self) -> Content:
        return h("button.primary", t("Send your result back"), do="send_back")

    def do_send_back(self, _: str) -> None:
        original = self._challenge
        if reply := challenge_from(self.match.head, self._hand.log, 0, original["seat"]):
            go(f"daily/send-back/{write_challenge(reply)}/{moves_in(original)}/{self.path[2]}")
