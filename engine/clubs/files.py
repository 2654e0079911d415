"""A whole club as one file."""

from __future__ import annotations

from engine.clubs.values import check_value
from engine.edits.edit import MOST_EDITS, check_edit, is_plain
from engine.errors import RuleError
from engine.fields import sequence, string, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.edits.log import Log
    from engine.edits.types import Edit

FORMAT = 1


def write_club(club_id: str, log: Log) -> dict[str, object]:
    """A club's file. A name that was taken off is left out of the earlier edits too."""
    taken_off = {key for key, name in log.items("name/") if name == ""}
    edits = [{**edit, "value": ""} if edit["key"] in taken_off else edit for edit in log.edits()]
    return {"format": FORMAT, "club": club_id, "name": log.value("club/name"), "edits": edits}


def read_club(outside: object) -> Generator[None, None, tuple[str, list[Edit]]]:
    """The club's id and edits, a slice of the work at a time. Raises RuleError."""
    if not isinstance(outside, dict) or not isinstance(outside.get("club"), str):
        raise RuleError("not_a_club")
    found = whole(outside.get("format", FORMAT), "format", 1, 10**6)
    if found > FORMAT:
        raise RuleError("newer_format", found=found)
    club_id, listed = string(outside["club"], "club", 64), sequence(outside.get("edits"), "edits")
    whole(len(listed), "the number of edits", 1, MOST_EDITS)
    edits = []
    for given in listed:
        edit = check_edit(given)
        check_value(edit["key"], edit["value"])
        edits.append(edit)
        yield None
    if not is_plain(club_id) or not any([edit["key"] == "club/name" for edit in edits]):
        raise RuleError("not_a_club")
    return club_id, edits
