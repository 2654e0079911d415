"""What `knock serve` was asked for."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    host: str
    port: int
    db: Path
    cert: Path | None
    key: Path | None
    proxies: int | None
    redis: str | None
    pace: float
    away: float
    keep_days: float
    limits: bool
    push_contact: str | None = None
    push_service: str | None = None
    public_url: str | None = None
    interface: str | None = None
