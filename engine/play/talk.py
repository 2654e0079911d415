"""Table talk before the first tile: keeping a hand, and partners choosing who opens."""

from __future__ import annotations

from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import Word


class Talk:
    """Where the talk before the first tile has got to. Immutable.

    `unconfirmed` have yet to keep their hands. `openers` may still open; the choice is made when
    one is left. `said` is each seat's latest word on it: `claim` ("I'll open"), `defer` ("You
    open"), or a bot's advice to its human partner, `keen` or `shy`, which binds nobody.
    """

    __slots__ = ("openers", "said", "unconfirmed")

    def __init__(self, unconfirmed: list[int], openers: list[int], said: list[Word | None]) -> None:
        self.unconfirmed = unconfirmed
        self.openers = openers
        self.said = said

    def hear(self, seat: int, word: Word) -> Talk:
        if word == "keep":
            if seat not in self.unconfirmed:
                raise RuleError("already_kept", seat=seat)
            waiting = [other for other in self.unconfirmed if other != seat]
            return Talk(waiting, self.openers, self.said)
        if self.unconfirmed:
            raise RuleError("still_confirming")
        if len(self.openers) < 2 or seat not in self.openers:
            raise RuleError("nothing_to_choose", seat=seat)
        said = list(self.said)
        said[seat] = word
        willing = [other for other in self.openers if said[other] != "defer"]
        if word == "claim":
            return Talk([], [seat], said)
        if not willing:
            return Talk([], self.openers[:1], said)
        if len(willing) == 1 and said[willing[0]]:
            return Talk([], willing, said)
        return Talk([], self.openers, said)
