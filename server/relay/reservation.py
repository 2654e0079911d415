"""What a tournament's desk has said about one of its tables."""

import secrets
from dataclasses import dataclass, field
from typing import NotRequired, TypedDict

from engine.online.types import Look, Stopped

_MOST_REQUESTS = 20


class SeatRequest(TypedDict):
    id: str
    device: str
    seat: int
    name: str
    look: NotRequired[Look]


@dataclass
class Reservation:
    event: str | None
    names: list[str]
    holders: list[list[str]]
    """The devices that each seat belongs to."""
    clock: float | None = None
    stopped: Stopped | None = None
    requests: dict[str, SeatRequest] = field(default_factory=dict)
    """By the device that asks the desk for a seat."""

    def seats_held_by(self, devices: list[str]) -> list[int]:
        return [seat for seat, own in enumerate(self.holders) if set(own) & set(devices)]

    def ask(self, device: str, seat: int, name: str, look: Look) -> None:
        """Notes a request. A changed one gets a new id, so the desk approves only what it read."""
        earlier = self.requests.get(device)
        if earlier and (earlier["seat"], earlier["name"]) == (seat, name):
            return
        request_id = secrets.token_hex(6)
        request: SeatRequest = {"id": request_id, "device": device, "seat": seat, "name": name}
        self.requests[device] = {**request, "look": look}
        if len(self.requests) > _MOST_REQUESTS:
            del self.requests[next(iter(self.requests))]

    def unlink(self, removed: str, remover: str) -> None:
        self.holders = [
            [remover if device == removed else device for device in own] for own in self.holders
        ]
