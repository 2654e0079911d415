"""A tournament's clock, as a table sees it."""

from __future__ import annotations

from client.platform.language import t
from client.platform.page import now


def until_it_changes(ends: int | None, unit: int = 60_000) -> list[int]:
    """The wait until a countdown next shows another unit: one number, or none if it has stopped."""
    return [(ends - now()) % unit + 1] if ends and ends > now() else []


def time_left(ends: int) -> str:
    minutes = (ends - now() + 59_999) // 60_000
    return (
        t("On the clock: {n} min left", n=minutes) if minutes > 0 else t("Time! Finish this hand")
    )
