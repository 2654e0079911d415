"""The address at which a push service can reach the host."""

import re

import click

_CONTACT = re.compile(
    r"(?:mailto:[\w.%+'-]+@|https://)"
    r"(?:[A-Za-z0-9-]+\.)+([A-Za-z][A-Za-z0-9-]+)(?::\d+)?(?:/[!-~]*)?",
    re.ASCII,
)
_NOT_PUBLIC = ("localhost", "local", "invalid")


def checked_contact(contact: str) -> str:
    """Refuses a contact for which Apple would turn away every notice."""
    found = _CONTACT.fullmatch(contact)
    if not found or found[1].lower() in _NOT_PUBLIC:
        raise click.ClickException(
            f"Apple would refuse --push-contact {contact!r}: give a public address, "
            "like mailto:you@example.com or https://example.com"
        )
    return contact
