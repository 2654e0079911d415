"""The summaries in a Save everything file, which spare a phone from refereeing its matches again.

Each has a checksum of itself and its record. A match that was edited or damaged fails it, and is
refereed like any other record. The server referees every match all the same.
"""

from __future__ import annotations

from browser import window

from client.platform.page import from_json
from engine.records.record import split_record
from engine.records.referee import check_labels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject
    from engine.sync.types import MatchCopy

_PRIME = 1_000_000_000_000_037
_BYTES_AT_ONCE = 20_000
_encoder = window.TextEncoder.new()


def _checksum(text: str) -> str:
    """The bytes, written out as one long number, modulo a prime. The browser does the work."""
    data, total = _encoder.encode(text), 0
    for first in range(0, data.length, _BYTES_AT_ONCE):
        digits = str(total) + data.subarray(first, first + _BYTES_AT_ONCE).join("")
        total = window.BigInt(digits) % _PRIME
    return str(total)


def sealed_summary(record: str, summary: str) -> str:
    """The item of `summaries` for a record of played hands. All three are JSON."""
    return '{"summary":' + summary + ',"check":"' + _checksum(record + summary) + '"}'


def vouched_copy(record: str, item: BrowserObject) -> MatchCopy | None:
    """A record's match, if its item of `summaries` was made for it. Raises RuleError."""
    try:
        summary = window.JSON.stringify(item.summary)
        if item.check != _checksum(record + summary):
            return None
    except AttributeError:
        return None
    whole, known = from_json(record), from_json(summary)
    head, log = split_record(whole)
    check_labels(head)
    # A record has no table talk, so the checkpoint has moved.
    known["checkpoint"]["position"] = len(log) - len(whole["hands"][-1]["actions"]) - 1
    return {"head": head, "log": log, "summary": known}
