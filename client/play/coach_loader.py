"""Reaching the coach, which is built on top of this package and so is loaded by name."""

from __future__ import annotations

from client.platform.page import load_gently

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType


async def coach_module(name: str) -> ModuleType:
    await load_gently("client.coach." + name)
    return __import__("client.coach." + name, None, None, ["__name__"])
