"""How a table is run, apart from the rules of its game."""

from dataclasses import dataclass, replace

from engine.bots.names import LEVELS
from engine.fields import one_of, whole
from engine.online.types import Slams
from engine.types import Json

LONGEST_LIVE_TIMER = 600
LONGEST_TIMER = 3 * 86_400
NIGHT = 12 * 3600
"""At a slow table, the least time between two deadlines that one player misses."""


@dataclass(frozen=True)
class Terms:
    timer: int = 0
    cover: bool = True
    bots: str = "club"
    slams: Slams = "last"
    quick: bool = False

    @property
    def is_slow(self) -> bool:
        return self.timer > LONGEST_LIVE_TIMER

    def amended(self, message: Json) -> "Terms":
        return replace(
            self,
            timer=whole(message.get("timer", self.timer), "timer", 0, LONGEST_TIMER),
            cover=one_of(message.get("cover", self.cover), "cover", (True, False)),
            bots=one_of(message.get("bots", self.bots), "bots", LEVELS),
            slams=one_of(message.get("slams", self.slams), "slams", ("last", "any")),
        )


QUICK_TERMS = Terms(timer=45, quick=True)
