"""The one gate: whatever this server cannot serve is answered 426 `update_needed`.

An app keeps its data on that answer, and syncs it once it is updated. The app's files are never
gated, since they are the update. Code behind the gate may assume today's app.
"""

from collections.abc import Mapping

from engine.edits.types import Edit
from engine.fields import required, whole
from engine.online.versions import PROTOCOL, RELEASE
from engine.pad.table_ids import is_old_table_id
from engine.sync.migrations import renamed_club_key
from engine.types import Json
from server.refusal import Refusal

GONE_ROUTES = [
    ("PUT", "/api/events"),
    ("GET", "/api/events/<code>/desk"),
    ("POST", "/api/events/<code>/tables"),
    ("GET", "/api/matches/<match>/copies"),
]


def require(is_served: bool) -> None:
    if not is_served:
        raise Refusal("update_needed", protocol=PROTOCOL)


def refuse(**_: str) -> str:
    """The view of a route that has gone."""
    raise Refusal("update_needed", protocol=PROTOCOL)


def check_header(protocol: str | None) -> None:
    """Checks an HTTP request's `Knock-Protocol`, which a program may leave out."""
    require(protocol in (None, str(PROTOCOL)))


def check_sync(message: Mapping[str, object]) -> None:
    """Checks a message that exchanges matches or logs, or that introduces a device."""
    require(message.get("stint") is not None)


def check_uploads(uploads: list[object]) -> None:
    """Checks a page of matches, which never has a pad's History entry."""
    require(not any(isinstance(each, dict) and each.get("is_mirror") for each in uploads))


def check_log(name: str, edits: list[Edit]) -> None:
    """Checks that an offered log, or a club's edit, names no pad by an id that holds a token."""
    kind, _, log_id = name.partition(":")
    require(kind != "pad" or not is_old_table_id(log_id))
    require(kind != "club" or all(renamed_club_key(each["key"]) == each["key"] for each in edits))


def is_socket_served(auth: Json) -> bool:
    """Whether a socket's messages may be obeyed. Another protocol is refused outright.

    An app that is only too old is let in, and has its messages refused: it would retry a refused
    socket for ever, and say nothing.
    """
    require(whole(required(auth, "protocol"), "protocol", 0, 10**9) == PROTOCOL)
    release = auth.get("release", 0 if "games" in auth else RELEASE)
    return whole(release, "release", 0, 10**9) >= RELEASE
