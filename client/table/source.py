"""What feeds the table screen. The screen cannot tell a local match from a remote one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.table.types import Frame


class Source:
    """A match as the table sees it: it takes actions, and calls `listener` with frames."""

    def __init__(self) -> None:
        self.is_live = False
        self.listener: Callable[[Frame], None] = _unheard

    def attach(self, listener: Callable[[Frame], None]) -> None:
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

    def slam(self, action: str) -> None:
        """Makes a play with a flourish. Who else sees that is up to the source."""
        self.act(action)

    def next_hand(self) -> None:
        raise NotImplementedError

    def play_again(self) -> None:
        raise NotImplementedError


def _unheard(frame: Frame) -> None:
    pass
