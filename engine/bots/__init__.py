"""Bots. Each is handed a seat's view and a source of randomness, and nothing else."""

from __future__ import annotations

from engine.bots.base import finish
from engine.bots.names import ALL_LEVELS, level_in
from engine.errors import RuleError, quoted
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.bots.base import Bot
    from engine.play.types import View, Word
    from engine.types import Below

BOTS = {
    "easy": "easy",
    "club": "club",
    "master": "master",
    "grandmaster": "grandmaster",
    "random": "baselines",
    "heavy": "baselines",
    "search": "baselines",
}
"""Each bot's module, which is imported only when that bot first has to think."""
_loaded: dict[str, Bot] = {}


def bot_named(name: object) -> Bot:
    """The bot of that name, or the one beneath the character with that id."""
    if not isinstance(name, str) or name not in BOTS:
        from engine.cast import CAST

        if not isinstance(name, str) or name not in CAST:
            raise RuleError("unknown_bot", found=quoted(name), known=", ".join([*BOTS, *CAST]))
        name = CAST[name].level
    if name not in _loaded:
        module = __import__("engine.bots." + BOTS[name], None, None, [name.title()])
        _loaded[name] = getattr(module, name.title())()
    return _loaded[name]


def think(name: str, view: View, below: Below, advise: bool = False) -> Generator[None, None, str]:
    """Work out an action, yielding between slices of work so that the caller stays responsive.

    `name` is a bot's, or the id of a character, which leaves nothing to chance.
    With `advise`, the partner is a person: the bot says who should open and leaves it to them.
    A level that the game lacks plays as the strongest that it has.
    """
    seat, legal = view["seat"], view["legal"]
    if len(legal) == 1:
        return legal[0]
    if name not in BOTS:
        from engine.bots.habits import as_seen_by
        from engine.cast import CAST

        if name in CAST:
            yield None
            view = as_seen_by(CAST[name], view)
            return (yield from think(CAST[name].level, view, lambda _: 0, advise))
    bot = bot_named(level_in(rules_of(view), name, True) if name in ALL_LEVELS else name)
    yield None
    if view["phase"] == "keep":
        return f"{seat} redeal" if (yield from bot.weigh_redeal(view)) else f"{seat} keep"
    if view["phase"] == "choose":
        words = ("keen", "shy") if advise else ("claim", "defer")
        is_keen = yield from bot.weigh_opening(view)
        return f"{seat} {words[0] if is_keen else words[1]}"
    return (yield from bot.choose_play(view, below))


def decide(name: str, view: View, below: Below) -> str:
    """A bot's action, worked out all at once. `think` does the same in slices."""
    return finish(think(name, view, below))


def bot_to_act(awaited: list[int], said: list[Word | None], bots: list[bool]) -> int | None:
    """The next seat for which a bot must act. One that has advised a person waits for them."""
    for seat in awaited:
        has_advised = len(awaited) > 1 and said[seat] is not None and len(bots) == 4
        if bots[seat] and (not has_advised or bots[(seat + 2) % 4]):
            return seat
    return None
