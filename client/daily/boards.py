"""How the members of this player's clubs did on a day."""

from __future__ import annotations

from client.clubs.live import board_table
from client.clubs.storage import ask_server, clubs_here, is_in, last_answer
from client.ui.markup import Markup, h


async def club_boards(date: str) -> list[Markup]:
    cards, question = [], "daily/" + date
    for club_id, front in await clubs_here():
        if is_in(front):
            answer = await ask_server(club_id, question) or await last_answer(club_id, question)
            if answer and answer["board"]:
                table = board_table(answer["board"], front["me"])
                cards.append(h("section.card", h("h2", front["name"]), table))
    return cards
