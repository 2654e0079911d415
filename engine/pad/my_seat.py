"""Telling from the names on a pad which seat is one's own."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules

NO_SEAT = -1


def seat_named(players: list[str], name: str) -> int:
    """The one seat that has this name, or NO_SEAT."""
    seats = [seat for seat, each in enumerate(players) if name and each.lower() == name.lower()]
    return seats[0] if len(seats) == 1 else NO_SEAT


def seat_after_naming(
    rules: Rules, before: list[str], after: list[str], seat: int, name: str
) -> int:
    """The seat of whoever has `name` and sat at `seat`, once the players have been renamed."""
    named = seat_named(after, name)
    if named not in (NO_SEAT, seat_named(before, name)):
        return named
    if (
        seat == NO_SEAT
        or not name
        or after[seat].lower() in ("", before[seat].lower(), name.lower())
    ):
        return seat
    unnamed = [each for each in rules.seats_of(rules.sides[seat]) if not after[each]]
    return unnamed[0] if unnamed else NO_SEAT
