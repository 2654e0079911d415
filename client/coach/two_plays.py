"""Asking to see two plays on the table. `client/replay/lines.py` shows them."""

from __future__ import annotations

from client.platform.language import t
from client.ui.markup import h
from client.ui.router import go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.ui.types import Content
    from engine.coach.types import Comparison
    from engine.play.types import View
    from engine.records.types import Player

asked: list[tuple[View, list[str], Sequence[Player]]] = []
"""The position, the two plays and the players, until the app is closed."""


def both_button(comparison: Comparison, arg: str = "") -> Content:
    """The button that calls `do_both`, unless the two plays are about as good."""
    words = t("Play out both")
    return not comparison["is_close"] and h("button.quiet", words, do="both", arg=arg)


def show_both(view: View, comparison: Comparison, players: Sequence[Player]) -> None:
    asked[:] = [(view, [comparison["action"], comparison["rival"]], players)]
    go("lines")
