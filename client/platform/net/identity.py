"""This device's secret. The server keeps only its hash."""

from __future__ import annotations

from client.platform.chance import random_id
from client.platform.settings import change_setting, reread_setting


def device_secret() -> str:
    secret = reread_setting("secret")
    if not secret:
        secret = random_id()
        change_setting("secret", secret)
    return secret
