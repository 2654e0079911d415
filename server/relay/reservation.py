"""What a tournament's desk has said about one of its tables."""

import secrets
from dataclasses import dataclass, field
from typing import TypedDict

from engine.online.types import Stopped

Holders = list[str] | None
"""The devices that a seat belongs to. With None, it goes to whoever comes first."""
_MOST_REQUESTS = 20


class SeatRequest(TypedDict):
    id: str
    device: str
    seat: int
    name: str


@dataclass
class Reservation:
    event: str | None
    names: list[str]
    holders: list[Holders]
    clock: float | None = None
    stopped: Stopped | None = None
    requests: dict[str, SeatRequest] = field(default_factory=dict)
    """By the device that asks the desk for a seat."""

    def seats_held_by(self, devices: list[str]) -> list[int]:
        return [seat for seat, own in enumerate(self.holders) if set(own or ()) & set(devices)]

    def seats_open_to(self, devices: list[str]) -> list[int]:
        """Whoever has a seat of their own may take no other."""
        anyones = [seat for seat, own in enumerate(self.holders) if own is None]
        return self.seats_held_by(devices) or anyones

    def ask(self, device: str, seat: int, name: str) -> None:
        """A changed request gets a new id, so that the desk approves only what it has read."""
        earlier = self.requests.get(device)
        if earlier and (earlier["seat"], earlier["name"]) == (seat, name):
            return
        request_id = secrets.token_hex(6)
        self.requests[device] = {"id": request_id, "device": device, "seat": seat, "name": name}
        if len(self.requests) > _MOST_REQUESTS:
            del self.requests[next(iter(self.requests))]

    def unlink(self, removed: str, remover: str) -> None:
        self.holders = [
            own and [remover if device == removed else device for device in own]
            for own in self.holders
        ]
