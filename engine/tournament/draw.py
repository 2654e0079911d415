"""Drawing partners at random, so that people meet someone new."""

from __future__ import annotations

from engine.play.tiles import shuffled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Event
    from engine.types import Below

_TRIES = 12


def _repeat_costs(event: Event) -> dict[str, int]:
    """The cost of each recent partnership, by its two names on two lines. The latest is worst."""
    names = {person["member"]: person["name"] for person in event["people"] if "member" in person}
    costs: dict[str, int] = {}
    for age, pair in enumerate(event.get("recent_partners", [])):
        if pair[0] in names and pair[1] in names:
            for first, second in (pair, pair[::-1]):
                costs.setdefault(f"{names[first]}\n{names[second]}", 10**5 - age)
    return costs


def drawn_order(event: Event, names: list[str], below: Below) -> list[str]:
    """Shuffles names so that each two in a row are partners, and not recent ones if it can."""
    costs = _repeat_costs(event)
    best, least = names, 10**12
    for _ in range(_TRIES):
        order = shuffled(names, below)
        cost = _part_repeats(order, costs) if costs else 0
        if cost < least:
            best, least = order, cost
        if not least:
            break
    return best


def _part_repeats(order: list[str], costs: dict[str, int]) -> int:
    def cost_at(place: int) -> int:
        return costs.get(f"{order[place]}\n{order[place ^ 1]}", 0) if place ^ 1 < len(order) else 0

    for first in [*range(len(order))] * 2:
        for second in range(len(order)):
            if not cost_at(first):
                break
            before = cost_at(first) + cost_at(second)
            order[first], order[second] = order[second], order[first]
            if cost_at(first) + cost_at(second) >= before:
                order[first], order[second] = order[second], order[first]
    return sum([cost_at(place) for place in range(0, len(order), 2)])


def strangers_among(event: Event, name: str, teams: list[int]) -> list[int]:
    """The teams that hold none of someone's recent partners."""
    costs = _repeat_costs(event)
    return [
        team
        for team in teams
        if not any([f"{name}\n{other}" in costs for other in event["members"][team]])
    ]


def repeated_teams(event: Event) -> list[int] | None:
    """The teams that hold recent partners, or None if there were none to keep apart."""
    costs = _repeat_costs(event)
    if not costs or event.get("fixed_pairs"):
        return None
    return [
        team
        for team, names in enumerate(event["members"])
        if any([f"{first}\n{second}" in costs for first in names for second in names])
    ]
