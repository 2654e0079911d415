"""A deal that can be checked.

The server publishes the hash of a secret seed; each phone then adds a share of its own; the deal
follows from all of them. After the hand the seed is revealed, and anyone can derive it again.
"""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, required, sequence, string, wrong
from engine.play.tiles import shuffled_deal
from engine.records.sha256 import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def hex_text(value: object, field: str) -> str:
    text = string(value, field, 64)
    if text.strip("0123456789abcdef"):
        raise wrong(field, "lower-case hexadecimal", text)
    return text


def derived_deal(seed: str, shares: list[str], digest: Callable[[str], str] = sha256) -> str:
    """256 bits against the 98 that a shuffle needs, so dividing them up leaves no usable bias."""
    pool = [int(digest(":".join([seed, *shares])), 16)]

    def below(limit: int) -> int:
        pick = pool[0] % limit
        pool[0] //= limit
        return int(pick)

    return shuffled_deal(below)


def shuffled_by(shuffle: object) -> str:
    """The deal that a hand's `commitment`, `seed` and four `shares` give."""
    given = mapping(shuffle, "shuffle")
    seed = hex_text(required(given, "seed"), "seed")
    shares = [
        hex_text(each, "a share") for each in sequence(required(given, "shares"), "shares", 4)
    ]
    if sha256(seed) != required(given, "commitment"):
        raise RuleError("broken_commitment")
    return derived_deal(seed, shares)
