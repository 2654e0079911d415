"""Who may write what, in a club match (`squads:ID`) and a league (`league:ID`)."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log
    from engine.squads.types import Changes, Phone

MATCH, LEAGUE = "squads:", "league:"
PHONE = "phone/"
DESK = "desk"
"""The role that may write anything: a match's desk, or a league's organiser."""
OWNER = "owner"
"""Whoever began it has this too, and no other desk can take it away."""
PARTIES = ("home", "away", DESK)


def table_role(table: int) -> str:
    return f"table-{table}"


def captain_role(squad: int | str) -> str:
    return f"captain-{squad}"


def phone_in(log: Log, author: str) -> Phone | None:
    """A device's entry. Unlike other removals, this one wins a clash."""
    values = [edit["value"] for edit in log.standing(PHONE + author)]
    return values[-1] if values and None not in values else None  # type: ignore[return-value]


def phones_in(log: Log) -> list[tuple[str, Phone]]:
    """Each device that has been let in, by its author id."""
    authors = [key[len(PHONE) :] for key in log.keys(PHONE)]
    found = [(author, phone_in(log, author)) for author in authors]
    return [(author, phone) for author, phone in found if phone]


def roles_taken(log: Log) -> list[str]:
    return [role for _, phone in phones_in(log) for role in phone["roles"]]


def roles_of(log: Log, author: str) -> list[str]:
    phone = phone_in(log, author)
    return phone["roles"] if phone else []


def founding(author: str, name: str, code: str) -> Changes:
    return {PHONE + author: {"name": name, "roles": [DESK, OWNER]}, "code": code}


def parties_of(roles: list[str], fixture: str) -> list[str]:
    """For whom these roles speak in a fixture, whose id is `HOME-AWAY`."""
    squads = fixture.split("-")[:2]
    found = [PARTIES[side] for side, each in enumerate(squads) if captain_role(each) in roles]
    return found + ([DESK] if DESK in roles else [])


def may_write(roles: list[str], key: str) -> bool:
    """Whether these roles may write a key, which `check_value` has passed."""
    kind, *rest = key.split("/")
    if DESK in roles:
        return True
    if kind in ("hand", "pair"):
        return table_role(int(rest[0])) in roles
    if kind in ("said", "live"):
        return rest[1] in parties_of(roles, rest[0])
    if kind == "moved":
        return bool(parties_of(roles, rest[0]))
    return kind == "ground" and captain_role(rest[0]) in roles
