"""Taking a club's former member off one of its nights."""

from collections.abc import Collection

from engine.tournament.event import is_over
from engine.tournament.people import answer
from engine.tournament.types import Event
from server.access.accounts import author_of
from server.events import live_events
from server.store import grants
from server.store.connection import Database
from server.sync import logs


def withdraw_member(
    db: Database, log: int, member_ids: Collection[str], authors: Collection[str]
) -> None:
    """Ends what a member had of a night: their phones, and before round 1 their place and its code.

    Only the desk takes anyone out of a team. Phones that keep a place are told the new code.
    """
    live = live_events.stored_event(db, "log", log)
    if live is None or is_over(live.event):
        return
    is_to_come = not live.event["rounds"]

    def withdraw(event: Event) -> None:
        for person in event["people"]:
            is_member = person.get("member") in member_ids
            is_their_phone = "phone" in person and author_of(person["phone"]) in authors
            if is_member or is_their_phone:
                person.pop("phone", None)
            if is_to_come and (is_member or (is_their_phone and "member" not in person)):
                answer(event, person, "left")
                person.pop("member", None)

    live_events.change_event(db, live, withdraw)
    if is_to_come:
        grants.end(db, "event_code", log=log)
        logs.policy_of(db, log).renew_codes(db, log)
