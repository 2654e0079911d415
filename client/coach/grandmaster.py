"""The grandmaster's search, in a worker, so that the screen never waits for it."""

from __future__ import annotations

from browser import window

from client.platform.page import from_json, in_slices, pause, promise, to_json
from engine.bots import think
from engine.bots.grandmaster import needs_search, settle_on
from engine.bots.grandmaster.kernel_input import (
    frame_example,
    frame_question,
    read_answer,
    read_example,
)
from engine.bots.names import level_in
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.platform.types import BrowserObject
    from engine.bots.grandmaster.types import Analysis, Effort, Example
    from engine.play.types import View
    from engine.types import Below

_worker: list[BrowserObject] = []
_waiting: list[Callable[[str], None]] = []
"""A worker answers in the order in which it was asked."""


class NoSearch(Exception):
    """Raised when the worker cannot start, or has died. The next question tries a new one."""


def _answered(message: BrowserObject) -> None:
    _waiting.pop(0)(message.data)


def _failed(event: BrowserObject) -> None:
    event.preventDefault()
    while _worker:
        _worker.pop().terminate()
    while _waiting:
        _waiting.pop(0)("")


async def _ask(question: list[int]) -> list[int]:
    if not _worker:
        _worker.append(window.Worker.new(window.knockSite.assets["kernel.js"]))
        _worker[0].onmessage, _worker[0].onerror = _answered, _failed
    _worker[0].postMessage(to_json(question))
    answer = await promise(_waiting.append)
    if not answer:
        raise NoSearch
    await pause()
    numbers = from_json(answer)
    await pause()
    return numbers


async def analyse(view: View, effort: Effort) -> Analysis:
    return read_answer(view, await _ask(await in_slices(frame_question(view, effort))))


async def find_example(view: View, better: str, worse: str) -> Example:
    return read_example(view, await _ask(await in_slices(frame_example(view, better, worse))))


async def choose(view: View, below: Below, advise: bool = False) -> str:
    """The grandmaster's action in any phase. Rather than stall a hand, the master stands in."""
    if not needs_search(view) or level_in(rules_of(view), "grandmaster", True) != "grandmaster":
        return await in_slices(think("grandmaster", view, below, advise))
    try:
        analysis = await analyse(view, "move")
    except NoSearch:
        return await in_slices(think("master", view, below, advise))
    return (await in_slices(settle_on(view, analysis)))[0]
