"""The match that is about to start, at a glance: the game, and who will sit down."""

from __future__ import annotations

from client.games.length import length_in_words
from client.games.names import game_name, level_name, usual_rules_name
from client.platform.language import t
from client.play.heads import new_head
from client.table.seat_names import Seating
from client.ui.markup import Markup, h
from client.ui.pieces import face
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.records.types import Head


def line_up(head: Head) -> Markup:
    rules = rules_of(head)
    seating = Seating(rules, new_head(head)["players"], 0)  # which may rename a bot
    ours = seating.seats_of(seating.sides()[0])
    theirs = [seat for seat in seating.seats if seat not in ours]
    terms = [words for words in (usual_rules_name(), length_in_words(rules)) if words]
    return h(
        "section.hero.on-felt.line-up",
        h("h2", game_name(rules.id)),
        h("p", " · ".join(terms)),
        h("ul", [_sitter(seating, seat) for seat in ours]),
        h("p", t("against")),
        h("ul", [_sitter(seating, seat) for seat in theirs]),
    )


def _sitter(seating: Seating, seat: int) -> Markup:
    player = seating.players[seat]
    return h(
        "li",
        face(player, seat, seating.own_name(seat)),
        h("b", seating.name(seat)),
        " ",
        h("small", level_name(player.get("bot") or "")),
    )
