"""A beginner: likes to be rid of big tiles, and notices nothing that anyone else has done."""

from __future__ import annotations

from engine.bots.base import Bot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.actions import Action
    from engine.types import Below, Json


class Easy(Bot):
    def calls_redeal(self, view: Json) -> bool:
        return True

    def wants_to_open(self, view: Json) -> bool:
        return "6-6" in view["tiles"] or "5-5" in view["tiles"]

    def worth(self, view: Json, action: Action, below: Below) -> int:
        return action.touching + action.leaving + below(12)
