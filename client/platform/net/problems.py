"""The server's and the engine's error codes, in the player's language."""

from __future__ import annotations

from client.platform.language import N_, t
from engine.error_messages import ERRORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.errors import RuleError
    from engine.types import Json

_PROBLEMS = {
    "offline": N_("No connection to the server."),
    "gone": N_("That match is not on this device."),
    "too_large": N_("That is over the size limit."),
    "too_fast": N_("Too many tries. Wait a little."),
    "not_found": N_("That is not on the server, or is no longer shared."),
    "no_such_table": N_("There is no table with that code."),
    "no_such_code": N_("That code is wrong, used or expired."),
    "old_code": N_("That code was ended when a device or a person was removed. Ask for a new one."),
    "apart": N_("This phone was removed, so this is its own copy. To rejoin, ask for a new code."),
    "moved": N_("Your history has moved to another address."),
    "update_needed": N_("Knock needs updating: do it from the home screen. Nothing is lost."),
    "server_older": N_("The server's Knock is older than this app. Ask its host to update it."),
    "not_host": N_("Only the host can do that."),
    "not_organiser": N_("Only the event's officials can do that."),
    "removed_official": N_("Another official removed you from this desk."),
    "squads_crowded": N_("Too many phones are in that already."),
    "may_not_remove": N_("That official is not yours to remove."),
    "removed": N_("The host removed you from this table."),
    "seat_taken": N_("That seat is taken."),
    "table_full": N_("The table is full."),
    "already_started": N_("The match has already started."),
    "stale": N_("The table has moved on."),
    "no_talking": N_("No talking during a hand."),
    "may_not_sit": N_("You cannot sit at this table."),
    "too_soon": N_("They were nudged a short while ago."),
    "not_member": N_("Only the club's members can do that."),
    "too_many_tables": N_("You are at too many tables. Leave some first."),
    "not_met": N_("You can invite only those who have shared a table or a club with you."),
    "blocked_by_you": N_("You have blocked that person. You can undo it under People."),
    "too_many_invitations": N_("That is a lot of invitations. Wait a while, or share the link."),
    "too_many_standing": N_("You have too many weekly tables. End one first."),
    "bad_push_service": N_("Notices cannot be set up in this browser just now."),
    "closing": N_("The server is restarting. Try again in a moment."),
    "storage": N_("The server could not save that. Try again."),
}
# The engine's own words for these suit a file, and not something that a person has just typed.
_TYPED = {
    "name": N_("Type a name of up to 40 letters."),
    "text": N_("Type a message of up to 200 letters."),
    "code": N_("That code is wrong, used or expired."),
}


class Problem(Exception):
    """A request that failed, or was refused."""

    def __init__(self, reply: Json) -> None:
        self.reply = reply
        self.code: str = reply.get("error", "offline")


def explain(reply: Json) -> str:
    code = reply.get("error", "")
    if code in _PROBLEMS:
        return t(_PROBLEMS[code])
    if code in ("bad_field", "not_text") and reply.get("params", {}).get("field") in _TYPED:
        return t(_TYPED[reply["params"]["field"]])
    if code in ERRORS and "params" in reply:
        params = dict(reply["params"])
        for name in ("field", "expected", "found"):  # some of these are phrases, like "a list"
            if isinstance(params.get(name), str):
                params[name] = t(params[name])
        if "cause" in params:
            params["fault"] = explain(params["cause"])
        return t(ERRORS[code]).format(**params)
    return t("That cannot be done right now.")


def explain_rule(error: RuleError) -> str:
    return explain({"error": error.code, "params": error.params})
