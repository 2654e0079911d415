"""Whether this release can read a match, which may have come from a later one."""

from __future__ import annotations

from engine.errors import RuleError
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


def can_read(head: Mapping[str, object]) -> bool:
    """Whether this release has a head's game and every one of its house rules."""
    try:
        rules_for(head.get("rules"), head.get("options"))
    except RuleError:
        return False
    return True
