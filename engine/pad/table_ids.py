"""The id and the key of the pad at an event's table.

The id is shown in shared links and exports, so it holds no secret. The key is the secret.
"""

from __future__ import annotations

from engine.codes import CODE_LENGTH
from engine.edits.edit import fixed_edit
from engine.records.sha256 import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.types import Edit

KEY_ENDING = "-at-an-event"
_ID_LENGTH = 24


def table_pad_id(code: str, token: str) -> str:
    """A one-way hash of the two, unless the token is a `successor_token`, which names its pad."""
    named = token.partition("_")[2]
    if len(named) == _ID_LENGTH and named[0] == "t":
        return named
    return "t" + sha256(f"{code}/{token}")[1:_ID_LENGTH]


def successor_token(secret: str, pad_id: str) -> str:
    """A token that replaces an ended one and leads to the same pad."""
    return f"{secret}_{pad_id}"


def table_key(code: str, token: str) -> str:
    """The key of the pad's log, which whoever has the table's token may use."""
    return f"{code}-{token}"[: 64 - len(KEY_ENDING)] + KEY_ENDING


def is_old_table_id(pad_id: str) -> bool:
    """Whether an id is `CODE-TOKEN`, as event pads were stored before they were migrated."""
    code, _, token = pad_id.partition("-")
    is_code = len(code) == CODE_LENGTH and all([c in "CDFHJKLMNPQRTVWXY234679" for c in code])
    return is_code and bool(token)


def renamed_table_id(pad_id: str) -> str:
    """The id that a `CODE-TOKEN` id migrates to. Any other id stays as it is."""
    code, _, token = pad_id.partition("-")
    return table_pad_id(code, token) if is_old_table_id(pad_id) else pad_id


def renamed_table_edits(old_id: str, edits: list[Edit]) -> list[Edit]:
    """The edits of a `CODE-TOKEN` pad without the token, and one more that names the event.

    Each keeps its id, so copies that are migrated apart still merge.
    """
    renamed = [fixed_edit("event", {"code": old_id.partition("-")[0]}, 1)]
    for edit in edits:
        renamed.append(edit.copy())
        game = edit["value"]
        if edit["key"] == "game" and isinstance(game, dict):
            renamed[-1]["value"] = {key: game[key] for key in game if key != "event"}
    return renamed
