"""A beginner: likes to be rid of big tiles, and notices nothing that anyone else has done."""

from __future__ import annotations

from engine.bots.base import Bot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.actions import Action
    from engine.play.types import View
    from engine.types import Below


class Easy(Bot):
    def calls_redeal(self, view: View) -> bool:
        return True

    def wants_to_open(self, view: View) -> bool:
        return any([name[0] == name[2] and name >= "5-5" for name in view["tiles"]])

    def worth(self, view: View, action: Action, below: Below) -> int:
        return action.touching + action.leaving + below(12)
