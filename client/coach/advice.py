"""The old way in to the coach, until the table makes a `Coach` itself."""

from __future__ import annotations

from client.coach.table import Coach
from client.table.screen import TableScreen
from client.ui.router import current_screen


def _coach() -> Coach:
    screen = current_screen()
    assert isinstance(screen, TableScreen)
    screen.companion = coach = Coach(screen)
    return coach


def open_coach(*_: object) -> None:
    _coach().do_coach("")


async def show_hint(*_: object) -> None:
    await _coach().do_hint("")


def show_knowledge(*_: object) -> None:
    from client.platform.page import spawn

    spawn(_coach().do_knowledge(""))
