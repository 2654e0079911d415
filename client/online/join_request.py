"""The message that gets a player to a table, and the name that they go by there."""

from __future__ import annotations

from client.online.pace import A_DAY
from client.platform.language import t
from client.platform.settings import change_setting, setting
from client.play.heads import usual_rules
from client.ui.controls import field_error, tidied
from client.ui.router import go
from engine.codes import tidy_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.online.remote import JoinRequest
    from client.ui.types import Fields

_asked_for: list[dict[str, object]] = []


def create_table(club: str, slow: bool, name: str) -> None:
    """Goes straight to the lobby of a new table that counts for a club."""
    _asked_for[:] = [{"club": club, "timer": A_DAY if slow else 0, "name": name}]
    go("t/create")


def join_request_for(wanted: str, is_big_screen: bool) -> JoinRequest:
    """The message that gets to a table. `wanted` is `create`, `quick` or a code."""
    if wanted not in ("create", "quick"):
        return "join", {"code": tidy_code(wanted), "watch": is_big_screen}
    rules = usual_rules()
    details = {"rules": rules.id, "name": setting("name") or t("Player")}
    if wanted == "create":
        details = {**details, **setting("table"), "options": rules.options}
    return wanted, {**details, **(_asked_for.pop() if _asked_for else {})}


def typed_name(fields: Fields) -> str:
    """Reads and remembers the name in a form. An empty one gets an error under its field."""
    name = tidied(fields["name"])
    if name:
        change_setting("name", name)
    else:
        field_error("name", t("Type the name that the others know you by."))
    return name
