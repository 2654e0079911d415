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

    from engine.play.rules import Rules


def hex_text(value: object, field: str) -> str:
    text = string(value, field, 64)
    if text.strip("0123456789abcdef"):
        raise wrong(field, "lower-case hexadecimal", text)
    return text


def derived_deal(
    seed: str, shares: list[str], digest: Callable[[str], str] = sha256, rules: Rules | None = None
) -> str:
    """The deal action. With no `rules`, it is seven tiles to each of four seats.

    A hash has 256 bits against the 98 that shuffling 28 tiles needs, so dividing them up leaves
    no usable bias. Shuffling 55 needs 243, so a larger set takes the hash of that hash as well.
    """
    digits = digest(":".join([seed, *shares]))
    if rules is not None and len(rules.tiles.names) > 28:
        digits += digest(digits)
    pool = [int(digits, 16)]

    def below(limit: int) -> int:
        pick = pool[0] % limit
        pool[0] //= limit
        return int(pick)

    return shuffled_deal(below) if rules is None else rules.deal(below)


def shuffled_by(shuffle: object, rules: Rules | None = None) -> str:
    """The deal that a hand's `commitment`, `seed` and `shares`, one for each seat, give."""
    given = mapping(shuffle, "shuffle")
    seed = hex_text(required(given, "seed"), "seed")
    listed = sequence(required(given, "shares"), "shares", rules.seat_count if rules else 4)
    shares = [hex_text(each, "a share") for each in listed]
    if sha256(seed) != required(given, "commitment"):
        raise RuleError("broken_commitment")
    return derived_deal(seed, shares, sha256, rules)
