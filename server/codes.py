"""Secrets, and text that people type."""

import hashlib
import re
import secrets
import unicodedata

from engine.fields import string, wrong
from server.refusal import Refusal

_SYLLABLES = [consonant + vowel for consonant in "bdfghjklmnprstvz" for vowel in "aeio"]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def device_of(secret: object) -> str:
    """The id of the device with this secret, which is its hash. Raises Refusal if malformed."""
    if not isinstance(secret, str) or not re.fullmatch(r"[0-9a-f]{32,64}", secret):
        raise Refusal("bad_secret")
    return digest(secret)


def new_phrase() -> str:
    """A recovery phrase of eight made-up words: 96 bits, as easy to say in any language."""
    return " ".join(secrets.choice(_SYLLABLES) + secrets.choice(_SYLLABLES) for _ in range(8))


def tidy_text(typed: object, field: str, longest: int) -> str:
    """Typed text as one line, without control characters or ones that reorder text."""
    text = " ".join(string(typed, field, longest).split())
    hidden = re.sub("[\u202a-\u202e\u2066-\u2069]", "", text)
    tidy = "".join(c for c in hidden if unicodedata.category(c) not in ("Cc", "Cs"))
    if not tidy.strip():
        raise wrong(field, "some text", typed)
    return tidy
