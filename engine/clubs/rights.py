"""What a member who is no organiser may write."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.types import MemberId
    from engine.edits.types import Edit


def member_may_write(key: str, value: object, mine: list[MemberId], before: list[Edit]) -> bool:
    """Whether a writer who is the members `mine` may add to `before`, the key's edits so far."""
    kind, _, subject = key.partition("/")
    if kind == "name":  # their own, or a new regular with no phone
        return subject in mine or not before
    if kind == "gone":
        return subject in mine and value == "left"
    if kind == "claim":
        return subject in mine
    if kind == "declined":  # they have read it
        return subject in mine and value is None
    if kind == "pad":
        results = [each for each in [value, *[edit["value"] for edit in before]] if each]
        return bool(results) and all([_entered_by(result) in mine for result in results])
    return False


def _entered_by(result: object) -> object:
    return result.get("by") if isinstance(result, dict) else None
