"""Named errors, for sockets and HTTP alike."""

from engine.errors import RuleError
from engine.types import Json

_REFUSALS = {
    "bad_message": (400, "that is not a message this server understands"),
    "bad_secret": (401, "a device secret is 32 to 64 hexadecimal digits"),
    "too_large": (413, "that is over the size limit"),
    "too_fast": (429, "too many requests; wait a little"),
    "not_found": (404, "there is nothing at this address"),
    "no_such_table": (404, "there is no table with that code"),
    "no_such_code": (404, "that code is wrong, used or expired"),
    "update_needed": (426, "this app is not a version that the server can serve; update it"),
    "not_joined": (409, "join a table first"),
    "not_seated": (403, "only a seated player can do that"),
    "not_host": (403, "only the host can do that"),
    "not_organiser": (403, "only the organiser can change the event"),
    "removed_official": (403, "another official removed you from this desk"),
    "may_not_remove": (403, "that official is not yours to remove"),
    "new_code": (409, "the event has a new code"),
    "not_your_seat": (403, "that action is for another seat"),
    "removed": (403, "the host removed you from this table"),
    "seat_taken": (409, "that seat is taken"),
    "table_full": (409, "the table is full"),
    "already_started": (409, "the match has already started"),
    "not_now": (409, "that cannot be done at this point"),
    "stale": (409, "the position has moved on"),
    "no_talking": (409, "no talking during a hand"),
    "phrases_only": (409, "strangers can use only the set phrases; send react"),
    "may_not_sit": (403, "you cannot take a seat at this table"),
    "too_soon": (429, "that player was nudged a short while ago"),
    "ask_the_desk": (403, "that seat is reserved; the desk has been asked to let you in"),
    "not_member": (403, "only a member of the club can do that"),
    "too_many_tables": (429, "you have too many tables; dismiss some"),
    "not_met": (403, "only people who have shared a table or a club can invite each other"),
    "blocked_by_you": (409, "you have blocked that person"),
    "too_many_invitations": (429, "you have sent too many invitations; wait a while"),
    "too_many_standing": (429, "you have too many standing tables; end one"),
    "no_guests": (400, "a standing table needs at least one guest"),
    "bad_call_link": (400, "the link to a call must be a plain https address"),
    "bad_push_service": (400, "that is not a push service this server sends to"),
    "already_linked": (409, "that code is for the history that this device already has"),
    "too_many_devices": (409, "that would give one history too many devices"),
    "relinked": (503, "this device was linked or removed meanwhile; try again"),
    "moved": (410, "another device has taken this one's place, and its secret has ended"),
    "old_code": (403, "that code was ended when a device or a person was removed"),
    "over_quota": (413, "this history has used all its room on the server"),
    "pad_crowded": (403, "too many phones follow that pad"),
    "squads_crowded": (403, "too many phones are in that club match or league"),
    "not_let_in": (403, "this device was removed, or was never let in; it needs a code"),
    "removed_from_club": (403, "an organiser removed you from this club"),
    "not_club_organiser": (403, "only an organiser of the club can do that"),
    "relay_only": (403, "only the server records the result of an online table"),
    "code_taken": (409, "another club has that code"),
    "no_such_day": (400, "that day has not begun anywhere yet"),
    "already_played": (409, "that day's deal has a result already"),
    "unhealthy": (503, "part of the server is out of order"),
    "storage": (503, "the server could not store that; nothing was changed"),
    "closing": (503, "the server is restarting"),
    "internal": (500, "the server failed"),
}


class Refusal(Exception):
    def __init__(self, code: str, **extra: object) -> None:
        self.code, self.extra = code, extra
        self.status, message = _REFUSALS[code]
        super().__init__(message)


def refusal_json(error: Refusal | RuleError) -> Json:
    extra = error.extra if isinstance(error, Refusal) else {"params": error.params}
    return {"ok": False, "error": error.code, "message": str(error), **extra}
