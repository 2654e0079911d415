"""Invitations as cards: who each is from, and who is there."""

from __future__ import annotations

from client.games.names import game_name
from client.platform.language import t
from client.platform.page import now
from client.platform.settings import kept_aside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard
    from engine.people.types import Invitation


def known_invitations() -> list[Invitation]:
    return [each for each in kept_aside("invitations") or [] if each["until"] > now()]


async def home_cards() -> list[HomeCard]:
    return [invitation_card(each) for each in known_invitations()]


def invitation_card(invitation: Invitation) -> HomeCard:
    from client.platform.dates import date_in_words
    from client.ui.pieces import face

    title = t("{name} invites you to play", name=invitation["sender"]["name"])
    details = [game_name(invitation["rules"])]
    if "standing" in invitation:
        title = t("Your weekly table is open")
        details.append(date_in_words(invitation["sent"], timeStyle="short"))
    if invitation["slow"]:
        details.append(t("Over days"))
    if invitation["there"]:
        details.append(t("At the table: {names}", names=", ".join(invitation["there"])))
    has_call = bool(invitation.get("call"))  # which its own page shows
    return {
        "kind": "turn",
        "face": face(invitation["sender"]),
        "title": title,
        "detail": "\u00a0· ".join(details),
        "go": "standing/" + invitation["standing"] if has_call else "t/" + invitation["code"],
        "when": invitation["sent"],
        "due": invitation["until"] if invitation["slow"] else invitation["sent"],
    }
