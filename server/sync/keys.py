"""The keys of shared logs, and which of those that a device offers may be used.

A log is *guarded* once a removal has ended its keys. From then on it is never united with another
copy on the strength of a key from outside, since whoever was removed may hold that copy.
"""

from server.codes import digest
from server.store import grants
from server.store.connection import Database, Policy, one
from server.store.grants import Grant


def _grant_of(policy: Policy, name: str, key: str) -> tuple[grants.Kind, str]:
    kind: grants.Kind = "open_key" if policy.is_open_key(name, key) else "log_key"
    return kind, digest(name if policy.is_global else f"{name} {key}")


def key_grants(db: Database, policy: Policy, name: str, keys: list[str]) -> list[Grant | None]:
    """Each key's grant, ended or not. A global log has one, whatever the keys."""
    offered = [""] if policy.is_global else keys
    return [grants.look_up(db, *_grant_of(policy, name, key)) for key in offered]


def give_keys(
    db: Database, policy: Policy, name: str, keys: list[str], log: int, giver: str
) -> None:
    """Makes keys lead to a log. One that was given before stays as it is."""
    for key in [""] if policy.is_global else keys:
        grants.give(db, *_grant_of(policy, name, key), log=log, giver=giver)


def is_guarded(db: Database, log: int | None) -> bool:
    sql = "SELECT 1 FROM grants WHERE log = ? AND kind = 'log_key' AND ended LIMIT 1"
    return one(db, sql, log) is not None


def ended_keys(db: Database, policy: Policy, name: str, keys: list[str]) -> list[str]:
    found = key_grants(db, policy, name, keys)
    return [key for key, grant in zip(keys, found) if grant and grant.ended]


def usable_keys(
    db: Database,
    policy: Policy,
    name: str,
    keys: list[str],
    made: list[str] | None,
    held: int | None,
) -> list[str]:
    """The offered keys that may lead an account, which holds the log `held`, to a log.

    `made` are those that the device made itself, and did not get from a link or a code. If it does
    not say, they are those that the server has never seen.
    """
    if policy.is_global:
        return keys
    offered = list(zip(keys, key_grants(db, policy, name, keys)))
    offered = [(key, g) for key, g in offered if not (g and g.ended) or g.log == held]
    reached = [held, *[grant.log for _, grant in offered if grant]]
    guarded = next((log for log in reached if is_guarded(db, log)), None)
    if guarded is None:
        return [key for key, _ in offered]
    if made is None:
        made = [key for key, grant in offered if grant is None]
    own = made if held == guarded else []
    return [key for key, grant in offered if key in own or (grant and grant.log == guarded)]
