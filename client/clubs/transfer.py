"""A whole club, to and from a file."""

from __future__ import annotations

from client.clubs.storage import log_name, today
from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.platform.page import clear_toast, from_json, in_slices, to_json, toast
from client.platform.storage.database import StorageError
from client.platform.storage.logs import open_log
from client.platform.transfer import download, file_text
from client.ui.controls import dialog
from client.ui.markup import h
from client.ui.router import go
from engine.clubs.files import read_club, write_club
from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject

_LARGEST_MB = 64


async def export_club(club_id: str) -> None:
    log = await open_log(log_name(club_id))
    if log is not None:
        text = to_json(write_club(club_id, log))
        download(f"knock-club-{today()}.json", "application/json", [text])


async def import_club(file: BrowserObject) -> None:
    """Adds a file to what is here, so that a second import or an old file takes nothing away."""
    if file.size > _LARGEST_MB * 2**20:
        _refuse(t("A club's file is at most {n} MB.", n=_LARGEST_MB))
        return
    toast(t("Reading the club…"))
    try:
        club_id, edits = await in_slices(read_club(_parsed(await file_text(file))))
        log = await open_log(log_name(club_id), create=True)
        assert log is not None
        await log.merge(edits)
    except RuleError as error:
        _refuse(explain_rule(error))
    except StorageError:
        _refuse(t("This device cannot save the club."))
    else:
        clear_toast()
        go("clubs/" + club_id)


def _parsed(text: str) -> object:
    try:
        return from_json(text.strip("\ufeff\x1a \t\r\n"))
    except Exception:  # the browser's SyntaxError
        raise RuleError("not_a_club") from None


def _refuse(reason: str) -> None:
    clear_toast()
    dialog(t("Nothing was imported"), h("p", reason[:1].upper() + reason[1:]))
