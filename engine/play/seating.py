"""Who plays with whom. Seats are numbered in the order of play."""

from __future__ import annotations


class Seating:
    """The side of each seat."""

    def __init__(self, sides: tuple[int, ...]) -> None:
        self.sides = sides
        self.side_count = max(sides) + 1

    def seats_of(self, side: int) -> list[int]:
        return list(range(side, len(self.sides), self.side_count))

    def partner_of(self, seat: int) -> int | None:
        partner = (seat + self.side_count) % len(self.sides)
        return None if partner == seat else partner


PARTNERS = Seating((0, 1, 0, 1))


def each_alone(players: int) -> Seating:
    return Seating(tuple(range(players)))
