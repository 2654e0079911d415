"""Matches that the first release would misread: a game that it knows, with something that it lacks.

It lists a match of an unknown game, says that it needs an update, and leaves it out of exports and
statistics. So such a match is sent to it as an unknown game, which is undone if it comes back.
"""

from engine.records.release import release_needed
from engine.sync.types import ServerCopy
from engine.types import Json

_MARK = "+"
_FIRST_GAMES = ("six-love", "cafe", "cut-throat", "dominican", "venezuelan")


def disguised(copy: ServerCopy) -> ServerCopy:
    head = copy.get("head")
    if head is None or head["rules"] not in _FIRST_GAMES:
        return copy
    if release_needed(head, copy["log"].split("\n")) == 1:
        return copy
    return {**copy, "head": {**head, "rules": head["rules"] + _MARK}}


def unmask(head: Json) -> bool:
    """Whether it was disguised."""
    game = head.get("rules")
    if game not in [each + _MARK for each in _FIRST_GAMES]:
        return False
    head["rules"] = str(game).removesuffix(_MARK)
    return True
