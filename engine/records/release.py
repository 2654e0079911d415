"""Which release of the app a match needs. Phones keep an older one cached for a long time."""

from __future__ import annotations

from engine.errors import RuleError
from engine.games import rules_for
from engine.games.base import FIRST_OPTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

RELEASE = 2


def release_needed(head: Mapping[str, object], log: Iterable[str] = ()) -> int:
    """The first release that can read it; RELEASE + 1 if this one cannot.

    `head` is anything with `rules` and `options`: a head, a whole record, a view or a table.
    """
    options, hands = head.get("options"), head.get("hands")
    try:
        release = rules_for(head.get("rules"), options).release
    except RuleError:
        return RELEASE + 1
    is_later = (
        "stopped" in head
        or (isinstance(options, dict) and any([name not in FIRST_OPTIONS for name in options]))
        or (isinstance(hands, list) and any([isinstance(h, dict) and "noted" in h for h in hands]))
        or any([entry.startswith(("noted ", "stopped ")) for entry in log])
    )
    return max(release, 2 if is_later else 1)


def can_read(head: Mapping[str, object]) -> bool:
    """Whether this release has the game and every one of its house rules."""
    return release_needed(head) <= RELEASE
