"""Bots. Each is handed a seat's view and a source of randomness, and nothing else."""

from __future__ import annotations

from engine.bots.club import Club
from engine.bots.easy import Easy
from engine.errors import RuleError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.bots.base import Bot
    from engine.types import Below, Json

BOTS: dict[str, Bot] = {"easy": Easy(), "club": Club()}


def bot_named(name: object) -> Bot:
    if not isinstance(name, str) or name not in BOTS:
        raise RuleError("unknown_bot", found=quoted(name), known=", ".join(BOTS))
    return BOTS[name]


def think(name: str, view: Json, below: Below, advise: bool = False) -> Generator[None, None, str]:
    """Work out an action, yielding between slices of work so that the caller stays responsive.

    With `advise`, the partner is a person: the bot says who should open and leaves it to them.
    """
    bot, seat, legal = bot_named(name), view["seat"], view["legal"]
    if len(legal) == 1:
        return str(legal[0])
    if view["phase"] == "keep":
        return f"{seat} redeal" if bot.calls_redeal(view) else f"{seat} keep"
    if view["phase"] == "choose":
        words = ("keen", "shy") if advise else ("claim", "defer")
        return f"{seat} {words[0] if bot.wants_to_open(view) else words[1]}"
    return (yield from bot.choose_play(view, below))


def decide(name: str, view: Json, below: Below, advise: bool = False) -> str:
    """`think`, all at once."""
    thinking = think(name, view, below, advise)
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        return str(done.value)


def bot_to_act(awaited: list[int], said: list[str | None], bots: list[bool]) -> int | None:
    """The next seat for which a bot must act. One that has advised a person waits for them."""
    for seat in awaited:
        has_advised = len(awaited) > 1 and said[seat] is not None
        if bots[seat] and (not has_advised or bots[(seat + 2) % 4]):
            return seat
    return None
