"""The shapes of sync's messages and of what a device stores. For type checking only."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Literal, NotRequired, Protocol, TypedDict, final

from engine.edits.types import Edit, KeyRange
from engine.records.types import Head, Summary
from engine.types import T

SyncState = Literal["waiting", "synced", "refused"]
Entered = dict[str, int]
"""How much each device has entered in a match or a log. See `unseen.py`."""


class TokenSet(TypedDict):
    """A set that copies can add to and take from, and still agree on. See `token_sets.py`."""

    live: list[str]
    ended: list[str]


class MatchCopy(TypedDict):
    """One way that a match went."""

    head: Head
    log: list[str]
    summary: Summary


class Reason(TypedDict):
    """Why the server refused something."""

    error: str


class Played(TypedDict):
    """What a table knows of its match."""

    id: str
    head: Head
    summary: Summary
    position: int
    edition: NotRequired[int]
    """How often its actions were replaced, so that an open table never adds to another's."""


@final
class StoredMatch(Played):
    """A match on a device, without its log."""

    sync: SyncState
    change: NotRequired[int | None]
    """The server's change at which it was stored, so that its echo need not be compared."""
    holds: NotRequired[TokenSet]
    links: NotRequired[TokenSet]
    entered: NotRequired[Entered]
    writer: NotRequired[str]
    """The random name under which this device counts its saves in `entered`."""
    reason: NotRequired[Reason]
    is_mirror: NotRequired[bool]
    """It was worked out from a pad's log, and is never uploaded. See `pads.py`."""
    reach: NotRequired[list[int]]
    """For a pad's entry, the `edition` and `count` of the log as it was then."""


@final
class Tombstone(TypedDict):
    """What a device keeps of a deleted match."""

    id: str
    deleted: Literal[True]
    position: int
    sync: SyncState
    edition: NotRequired[int]
    holds: NotRequired[TokenSet]
    links: NotRequired[TokenSet]
    entered: NotRequired[Entered]
    """How much of it the deleter had seen."""


class Upload(TypedDict, total=False):
    """A `head` and a `log`, or an `id` that is `deleted`."""

    head: Head
    log: str
    id: str
    deleted: bool
    holds: TokenSet
    links: TokenSet
    entered: Entered


class ServerCopy(TypedDict):
    """A match as the server sends it. One that is `deleted` has nothing after `links`."""

    id: str
    change: int
    deleted: NotRequired[bool]
    holds: TokenSet
    entered: NotRequired[Entered]
    links: TokenSet
    head: NotRequired[Head]
    log: NotRequired[str]
    position: NotRequired[int]
    summary: NotRequired[Summary]
    share: NotRequired[str | None]


class UploadResult(TypedDict):
    status: Literal["stored", "differs", "refused"]
    change: NotRequired[int]
    holds: NotRequired[TokenSet]
    links: NotRequired[TokenSet]
    theirs: NotRequired[ServerCopy]
    reason: NotRequired[Reason]


class LinkedDevice(TypedDict):
    id: str
    label: str
    name: NotRequired[str]
    """What its owner calls it, or nothing."""
    added: float
    last_seen: NotRequired[float]
    this: bool


class Account(TypedDict):
    devices: list[LinkedDevice]
    recovery: str | None
    phrases: TokenSet
    removed: list[str]
    replaced: list[str]
    """The server's proof of each device whose place this one has taken."""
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
    """How often sync has started over, so that another tab drops a reply from before."""


class StoredLog(TypedDict):
    """A log on a device, without its edits, which are numbered as they arrive."""

    name: str
    keys: list[str]
    holds: TokenSet
    clock: int
    count: int
    sent: int
    """The edits below this number are on the server."""
    accepted: int
    """The edits below this number were once on the server, which may since have lost them."""
    cursor: str
    waits: int
    """How many reasons there are to tell or ask the server something. 0 when settled."""
    has_synced: bool
    refusal: str | None
    edition: int
    """How often edits were taken out, after which a reader must start from the first again."""
    made: NotRequired[list[str]]
    """Keys that this device made to let others in, and did not get from a link or a code."""
    retired: NotRequired[list[str]]
    """Keys that let nobody new in, since a device that knew them was removed."""
    entered: NotRequired[Entered | None]
    """How much of it this device had seen when it deleted it."""
    links: NotRequired[TokenSet]
    """The shared links that show a pad's match."""
    lost_keys: NotRequired[bool]
    """It was shared when this device was removed."""
    kept_back: NotRequired[list[int]]
    """Edits that the server cannot take yet, by number. They go with every offer."""
    owed: NotRequired[list[int]]
    """Edits that the server has lost, and will not take back on this device's word. So do they."""


Offer = tuple[StoredLog, list[tuple[int, Edit]], int]
"""A log as it stood, a page of its numbered edits, and the number that follows the page."""


class LogOffer(TypedDict):
    name: str
    keys: list[str]
    made: list[str] | None
    holds: TokenSet
    links: TokenSet
    cursor: str
    edits: list[Edit]
    entered: Entered | None


class LogAnswer(TypedDict):
    name: str
    holds: TokenSet
    links: NotRequired[TokenSet]
    reset: NotRequired[bool]
    refusal: NotRequired[str]
    """With a `cursor`, the log was read and only some edits were refused."""
    keys: NotRequired[list[str]]
    retired: NotRequired[list[str]]
    cursor: NotRequired[str]
    edits: NotRequired[list[Edit]]
    refused: NotRequired[list[list[str]]]
    """Each as an edit's id and an error code."""
    more: NotRequired[bool]


class LocalStore(Protocol):
    """A device's storage, within one transaction."""

    async def memory(self) -> SyncMemory: ...
    def put_memory(self, memory: SyncMemory) -> None: ...
    async def current(self) -> str | None: ...
    def put_current(self, match_id: str | None) -> None: ...

    async def entry(self, match_id: str) -> StoredMatch | Tombstone | None: ...
    async def entries_after(self, match_id: str, most: int) -> list[StoredMatch | Tombstone]: ...
    async def waiting_entries(self, most: int) -> list[StoredMatch | Tombstone]: ...
    async def entries_started(self, started: str, most: int) -> list[StoredMatch]: ...
    def put_entry(self, entry: StoredMatch | Tombstone) -> None: ...
    def drop_entry(self, match_id: str) -> None: ...
    async def actions_text(self, match_id: str) -> str: ...
    def put_actions_text(self, match_id: str, text: str) -> None: ...

    async def stored_log(self, name: str) -> StoredLog | None: ...
    async def logs_after(self, name: str, most: int) -> list[StoredLog]: ...
    async def logs_of(self, kind: str) -> list[StoredLog]: ...
    async def unsettled_logs(self, most: int) -> list[StoredLog]:
        """The logs that wait for the server, and then those that it refused."""

    def put_log(self, log: StoredLog) -> None: ...
    def drop_log(self, name: str) -> None: ...
    async def edits_from(self, name: str, first: int, most: int) -> list[tuple[int, Edit]]: ...
    async def edits_between(self, name: str, keys: list[KeyRange]) -> list[tuple[int, Edit]]: ...
    async def lacking(self, name: str, edits: list[Edit]) -> list[Edit]: ...
    def put_edits(self, name: str, first: int, edits: list[Edit]) -> None: ...
    def drop_edits(self, name: str, first: int, end: int) -> None: ...
    async def set_aside(self, name: str, refused: list[tuple[Edit, str]]) -> None: ...


class Device(Protocol):
    """All that sync needs of the world."""

    label: str

    def new_id(self) -> str: ...
    async def read(self, work: Callable[[LocalStore], Awaitable[T]]) -> T: ...
    async def write(self, work: Callable[[LocalStore], Awaitable[T]]) -> T: ...
    async def call(self, method: str, path: str, body: Mapping[str, object] | None) -> Any:
        """The server's reply, which has an `error` if it failed or never came."""

    def has_stored(self, logs: list[str], is_news: bool) -> None:
        """Tells screens that these logs have changed. News is what came from elsewhere."""
