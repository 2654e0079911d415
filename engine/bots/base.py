"""The three decisions that a bot makes."""

from __future__ import annotations

from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.actions import Action
    from engine.play.types import View
    from engine.types import Below, T


def finish(thinking: Generator[None, None, T]) -> T:
    """Do all the slices of a piece of thinking at once."""
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        return done.value


def seat_of(view: View) -> int:
    """The seat that a view belongs to. It must not be a spectator's."""
    seat = view["seat"]
    assert seat is not None
    return seat


class Bot:
    def calls_redeal(self, view: View) -> bool:
        raise NotImplementedError

    def wants_to_open(self, view: View) -> bool:
        raise NotImplementedError

    def worth(self, view: View, action: Action, below: Below) -> int:
        """How much the bot likes a play. Whole numbers, so every runtime agrees."""
        raise NotImplementedError

    # A bot with much to think about overrides these three instead, and yields as it goes.
    def weigh_redeal(self, view: View) -> Generator[None, None, bool]:
        yield None
        return self.calls_redeal(view)

    def weigh_opening(self, view: View) -> Generator[None, None, bool]:
        yield None
        return self.wants_to_open(view)

    def choose_play(self, view: View, below: Below) -> Generator[None, None, str]:
        best: list[str] = []
        best_worth = 0
        for text in view["legal"]:
            worth = self.worth(view, read_action(text), below)
            if not best or worth > best_worth:
                best, best_worth = [text], worth
            elif worth == best_worth:
                best.append(text)
            yield None
        return best[below(len(best))]
