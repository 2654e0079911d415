"""Sets of tokens that can be added and ended in any order. An ended token never lives again.

Each time a match or a log enters a history, by play, import or joining, it gets a fresh token: a
*hold*. Deleting ends the holds that the device has seen, so it cannot reach a copy that came in
another way, such as on a device linked later. Shared links and recovery phrases are tokens too.
"""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, sequence, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.sync.types import TokenSet

MOST_TOKENS = 1000


def fresh(*tokens: str) -> TokenSet:
    return {"live": list(tokens), "ended": []}


def unite(ours: TokenSet | None, theirs: TokenSet | None) -> TokenSet:
    """Both sets together. A token that either has ended is ended."""
    ours, theirs = ours or fresh(), theirs or fresh()
    ended = sorted(set(ours["ended"] + theirs["ended"]))
    return {"live": sorted(set(ours["live"] + theirs["live"]) - set(ended)), "ended": ended}


def end_all(tokens: TokenSet | None) -> TokenSet:
    return unite(tokens, {"live": [], "ended": tokens["live"] if tokens else []})


def is_over(tokens: TokenSet) -> bool:
    """Whether it was held and is no longer. An empty set was never held."""
    return bool(tokens["ended"]) and not tokens["live"]


def adds_to(ours: TokenSet | None, theirs: TokenSet | None) -> bool:
    """Whether our set has or ends a token that theirs does not."""
    return unite(ours, theirs) != unite(theirs, None)


def check_token_set(outside: object, field: str) -> TokenSet:
    found = mapping(outside, field)
    live, ended = [sequence(found.get(part, []), field) for part in ("live", "ended")]
    if len(live) + len(ended) > MOST_TOKENS:
        raise RuleError("edit_too_large")
    return {
        "live": [string(token, field, 80) for token in live],
        "ended": [string(token, field, 80) for token in ended],
    }
