"""The shapes of edits and of sync's messages. For type checking only."""

from typing import Literal, NotRequired, TypedDict

from engine.records.types import Head, Summary

SyncState = Literal["waiting", "synced", "refused", "logged"]
"""A match is `logged` while it waits for its pad's edits to go up in its place."""


class Edit(TypedDict):
    """One write to one register of a log."""

    id: str
    clock: int
    """One more than the highest that its author had seen. It is no time of day."""
    by: str
    key: str
    value: object
    """Any JSON; None removes the thing."""
    replaces: list[str]
    """The edits to the same key that its author had seen standing."""


class Marks(TypedDict):
    """A set that copies can add to and take from, and still agree on. See `marks.py`."""

    live: list[str]
    ended: list[str]


class Line(TypedDict):
    """One way that a match went."""

    head: Head
    log: list[str]
    summary: Summary


class Reason(TypedDict):
    """Why the server refused something."""

    error: str


class Entry(TypedDict):
    """A match on a device, without its log."""

    id: str
    head: Head
    summary: Summary
    position: int
    sync: SyncState
    edition: NotRequired[int]
    """Goes up whenever the log is replaced, so that an open table never adds to another's."""
    change: NotRequired[int | None]
    holds: NotRequired[Marks]
    links: NotRequired[Marks]
    reason: NotRequired[Reason]


class Grave(TypedDict):
    """What a device keeps of a deleted match."""

    id: str
    deleted: Literal[True]
    position: int
    sync: SyncState
    edition: NotRequired[int]
    holds: NotRequired[Marks]
    links: NotRequired[Marks]


class Upload(TypedDict, total=False):
    """A `head` and a `log`, or an `id` that is `deleted`."""

    head: Head
    log: str
    id: str
    deleted: bool
    holds: Marks
    links: Marks


class ServerCopy(TypedDict):
    """A match as the server sends it. One that is `deleted` has nothing after `links`."""

    id: str
    change: int
    deleted: NotRequired[bool]
    holds: Marks
    links: Marks
    head: NotRequired[Head]
    log: NotRequired[str]
    position: NotRequired[int]
    summary: NotRequired[Summary]
    share: NotRequired[str | None]


class UploadResult(TypedDict):
    status: Literal["stored", "differs", "refused"]
    change: NotRequired[int]
    holds: NotRequired[Marks]
    links: NotRequired[Marks]
    theirs: NotRequired[ServerCopy]
    kept_as: NotRequired[str]
    """The id under which the server keeps an upload that had forked."""
    reason: NotRequired[Reason]


class LinkedDevice(TypedDict):
    id: str
    label: str
    added: float
    this: bool


class Account(TypedDict):
    devices: list[LinkedDevice]
    recovery: str | None
    phrases: Marks
    removed: list[str]
    stint: int
    """How often this device has been removed from an account."""
    seen: str


class SyncMemory(TypedDict, total=False):
    """What a device remembers between two syncs."""

    cursor: str
    seen: str
    feed: str
    account: Account
    stint: int
    introduced: bool
    round: int
    """Goes up when sync starts over, so that another tab drops a reply from before."""


class Holding(TypedDict):
    """A log on a device, without its edits, which are numbered as they arrive."""

    name: str
    keys: list[str]
    holds: Marks
    count: int
    sent: int
    """The edits below this number are on the server."""
    accepted: int
    """And those below this one were, once."""
    cursor: str
    is_waiting: bool
    has_synced: bool
    refusal: str | None
    edition: int
    """Goes up when edits are taken out, after which their numbers say nothing about them."""


class LogOffer(TypedDict):
    name: str
    keys: list[str]
    holds: Marks
    cursor: str
    edits: list[Edit]


class LogAnswer(TypedDict):
    name: str
    holds: Marks
    reset: NotRequired[bool]
    refusal: NotRequired[str]
    keys: NotRequired[list[str]]
    cursor: NotRequired[str]
    edits: NotRequired[list[Edit]]
    refused: NotRequired[list[list[str]]]
    """Each as an edit's id and an error code."""
    more: NotRequired[bool]
