"""What feeds the table screen. The screen cannot tell a local match from a remote one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.types import Json


class Source:
    """Calls `listener` with frames.

    A frame has a seat's `view`, the `events` that led to it and the `players`. It may have the
    `tally` of rematches, a `notice` to show, `frozen` when no action can be taken, the `anchor`
    seat to draw at the bottom, `is_last` when no hand follows, and the seats that it is `waiting`
    for once it has asked for the next hand or match.
    """

    def __init__(self) -> None:
        self.is_live = False
        self.listener: Callable[[Json], None] = _unheard

    def attach(self, listener: Callable[[Json], None]) -> None:
        self.is_live = True
        self.listener = listener
        self.start()

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        self.is_live = False
        self.listener = _unheard

    def act(self, action: str) -> None:
        raise NotImplementedError

    def next_hand(self) -> None:
        raise NotImplementedError

    def play_again(self) -> None:
        raise NotImplementedError


def _unheard(frame: Json) -> None:
    pass
