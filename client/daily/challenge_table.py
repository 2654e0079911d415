"""`daily/try/…`: playing a friend's hand. Nothing is kept: the link is the challenge."""

from __future__ import annotations

from client.daily.challenge import offer_challenge, score_line, sender_in
from client.me.player import my_player
from client.platform.language import t
from client.play.heads import new_head
from client.play.local import LocalMatch
from client.play.table import LocalTable
from client.ui.markup import h
from client.ui.router import go_instead
from engine.bots.names import bot_player, level_in
from engine.daily.challenge import read_challenge, senders_score
from engine.daily.hand_score import hand_merit, hand_score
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
        challenge, match, name = self._challenge, self.match.progress.match, sender_in(self.path)
        if match.result is None:
            return None
        mine, theirs = hand_score(match, challenge["seat"]), senders_score(challenge)
        verdict = t("You did just as well as {name}", name=name)
        if hand_merit(mine) > hand_merit(theirs):
            verdict = t("You did better than {name}", name=name)
        elif hand_merit(mine) < hand_merit(theirs):
            verdict = t("{name} did better this time", name=name)
        lines = [score_line(t("You"), mine, challenge), score_line(name, theirs, challenge)]
        return h("div.daily-versus", h("h3", verdict), lines)

    def sheet_buttons(self) -> Content:
        return h("button.primary", t("Send your result back"), do="send_back")

    def do_send_back(self, _: str) -> None:
        offer_challenge(self.match.head, self._hand.log, 0, self._challenge["seat"])
