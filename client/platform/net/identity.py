"""This device's secret. The server keeps only its hash."""

from __future__ import annotations

from client.platform.chance import random_id
from client.platform.settings import change_setting, reread_setting, setting


def device_secret() -> str:
    secret = reread_setting("secret")
    if not secret:
        secret = random_id()
        change_setting("secret", secret)
    return secret


def drop_secret() -> None:
    """Makes this a new device, once the server has ended its secret."""
    change_setting("secret", None)
    change_setting("author", None)


def author() -> str:
    """What this device writes as `by` in its edits: the start of its id on the server."""
    if not setting("author"):
        from engine.records.sha256 import sha256

        change_setting("author", sha256(device_secret())[:16])
    return setting("author")
