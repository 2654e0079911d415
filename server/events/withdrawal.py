"""Taking a club's former members off one of its nights. `phones` gives each author's member."""

from collections.abc import Collection, Mapping

from engine.edits.log import Log
from engine.edits.types import Edit
from engine.tournament.ledger import is_over
from engine.tournament.people import answer
from engine.tournament.types import Event
from server.access.accounts import author_of
from server.events import live_events
from server.events.live_events import Live
from server.store import grants
from server.store.connection import Database
from server.sync import logs

_WITHDRAWN = "withdrawn/"
"""With a member's id, it holds the id of the removal that the night's code was renewed for."""
_DUE = "due"
"""Its value while that waits, in case round 1 is undone."""


def withdraw_leavers(
    db: Database, log: int, members: Collection[str], phones: Mapping[str, str]
) -> None:
    """Frees the places of members who have left, in a night that has not begun."""
    live = live_events.stored_event(db, "log", log)
    if live and not live.event["rounds"]:
        _withdraw(db, live, members, phones)


def withdraw_removed(
    db: Database, log: int, removals: Mapping[str, str], phones: Mapping[str, str]
) -> None:
    """Ends what members had of a night: their phones, and before round 1 their place and its code.

    `removals` has the id of the edit that removed each. It is noted in the desk's log, so that a
    restored database does not renew the code again. Phones that keep a place are told the new one.
    """
    live, noted = live_events.stored_event(db, "log", log), logs.read_log(db, log, [_WITHDRAWN])
    members = [each for each in removals if noted.value(_WITHDRAWN + each) != removals[each]]
    if live is None or is_over(live.event) or not members:
        return
    is_to_come = not live.event["rounds"]
    _withdraw(db, live, members, phones)
    logs.append(db, log, {_WITHDRAWN + m: removals[m] if is_to_come else _DUE for m in members})
    if is_to_come:
        grants.end(db, "event_code", log=log)
        logs.policy_of(db, log).renew_codes(db, log)


def code_brought_back(found: Log, edits: list[Edit]) -> object:
    """A code that these edits bring back after a restore, if it should replace the one made since.

    It should if it was made for all the same removals, since it may be on a poster by now.
    """
    codes = [edit for edit in edits if edit["key"] == "about/code"]
    if not codes:
        return None
    shared = [each for each in found.history("about/code") if each["id"] in codes[0]["replaces"]]
    since = max((each["clock"] for each in shared), default=0)
    notes = [e for e in found.edits() if e["key"].startswith(_WITHDRAWN) and e["clock"] > since]
    brought = [(each["key"], each["value"]) for each in notes if each in edits]
    is_alike = brought and all((each["key"], each["value"]) in brought for each in notes)
    return codes[-1]["value"] if is_alike else None


def removals_due(db: Database, log: int) -> list[str]:
    """The members who were removed while the night was under way, and so still know its code."""
    noted = logs.read_log(db, log, [_WITHDRAWN]).items()
    return [key.removeprefix(_WITHDRAWN) for key, value in noted if value == _DUE]


def _withdraw(
    db: Database, live: Live, members: Collection[str], phones: Mapping[str, str]
) -> None:
    """Only the desk takes anyone out of a team."""

    def withdraw(event: Event) -> None:
        for person in event["people"]:
            is_member = person.get("member") in members
            is_their_phone = phones.get(author_of(person.get("phone", ""))) in members
            if is_member or is_their_phone:
                person.pop("phone", None)
            if not event["rounds"] and (is_member or (is_their_phone and "member" not in person)):
                answer(event, person, "left")
                person.pop("member", None)

    live_events.change_event(db, live, withdraw)
