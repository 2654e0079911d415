"""Online tables as cards: who is there, the score, and whose move it is."""

from __future__ import annotations

from client.games.names import game_name
from client.online.tables import is_current, is_my_move, known_tables
from client.platform.dates import span_in_words
from client.platform.language import t
from client.platform.page import now
from engine.games import rules_for
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard
    from engine.online.types import TableLine


async def home_cards() -> list[HomeCard]:
    return [table_card(table) for table in known_tables() if is_current(table)]


def table_card(table: TableLine) -> HomeCard:
    details = [_company(table)]
    if table["slow"] and table["deadline"] and table["deadline"] > now():
        left = t("{span} left", span=span_in_words(table["deadline"] - now()))
        details.append(left.replace(" ", "\u00a0"))
    return {
        "kind": "turn" if is_my_move(table) else "table",
        "title": f"{_standing(table)} · {game_name(table['rules'])}",
        "detail": "\u00a0· ".join(details),
        "go": "t/" + table["code"],
        "when": table["changed"],
        "due": table["deadline"] if table["slow"] and table["deadline"] else table["changed"],
    }


def _name(table: TableLine, seat: int) -> str:
    player = table["players"][seat]
    return t("You") if seat == table["seat"] else player["name"] if player else ""


def _standing(table: TableLine) -> str:
    if table["winner"] is not None:
        keen = [player["name"] for player in table["players"] if player and player.get("ready")]
        if not is_my_move(table):
            return t("Match over")
        return t("{name} wants another match", name=keen[0]) if keen else t("Result to see")
    others = [each for seat, each in enumerate(table["players"]) if each and seat != table["seat"]]
    missing = [each for each in others if each.get("gone") and not each.get("covered")]
    if table["slow"] and missing and table["seat"] is not None and not is_my_move(table):
        return t("Held up by {names}", names=", ".join([each["name"] for each in missing]))
    if table["phase"] == "lobby":
        if invited := [guest["name"] for guest in table.get("guests", [])]:
            return t("Waiting for {names}", names=", ".join(invited))
        return t("Waiting for players") if None in table["players"] else t("Ready to start")
    if table["seat"] is None:
        return t("Waiting for a seat")
    if is_my_move(table):
        me = table["players"][table["seat"]]
        return t("Your move: take your seat back") if me and me.get("covered") else t("Your move")
    awaited = [_name(table, seat) for seat in table["awaited"] if seat != table["seat"]]
    if table["slow"] and awaited:
        return t("Waiting for {names}", names=", ".join(awaited))
    return t("Back to your table")


def _company(table: TableLine) -> str:
    seats = range(len(table["players"]))
    if table["score"] is None or not can_read(table):
        return ", ".join([_name(table, seat) for seat in seats if table["players"][seat]])
    rules, mine = rules_for(table["rules"], table["options"]), table["seat"] or 0
    sides = sorted(range(rules.side_count), key=lambda side: side != rules.sides[mine])
    parts = []
    for side in sides:
        together = sorted(rules.seats_of(side), key=lambda seat: seat != mine)
        names = " & ".join([_name(table, seat) for seat in together])
        parts.append(f"{names}:\u00a0{table['score'][side]}")
    return " – ".join(parts)
