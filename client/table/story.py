"""What happened in a hand or a match, in words."""

from __future__ import annotations

from client.platform.language import N_, t
from client.table.prompt import opening_words
from engine.play.count import block_of, given_love, shaker_of, wiped_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.seat_names import Seating
    from engine.play.types import Block, Result, View

_CRIES = {
    "key": N_("Key tile!"),
    "capicu": N_("Capicú!"),
    "chuchazo": N_("Chuchazo!"),
    "bruk": N_("Bruk!"),
    "restart": N_("Bruk!"),
    "one_all": N_("One all!"),
}


def cry(view: View, seating: Seating) -> str:
    """What the yard would shout, if anything."""
    result = view["result"]
    if result is None or view["conceded"] is not None:
        return ""
    if given_love(seating.rules, view):
        return t("Six love!")
    if result["end"] == "blocked" and not _cry_of(result):
        return t("Blocked!") if seating.rules.says_pose else t("Trancado!")
    return _cry_of(result)


def _cry_of(result: Result) -> str:
    return t(_CRIES.get(result.get("note") or "") or _CRIES.get(result["bonus"] or "", ""))


def headline(view: View, seating: Seating) -> str:
    winner, result = view["winner"], view["result"]
    if winner is None:
        return result_headline(result, seating) if result else ""
    took_love = given_love(seating.rules, view)
    if seating.my_side in took_love:
        return t("Six love against you")
    if took_love and seating.my_side in (winner, None):
        return t("Six love!")
    if winner == seating.my_side:
        return t("You win the match!")
    return t("Match to {side}", side=seating.full_name(winner))


def result_headline(result: Result, seating: Seating) -> str:
    if result["end"] == "redeal":
        return t("New deal")
    if result["winner"] is None:
        return t("Tied hand")
    if result["winner"] == seating.my_side:
        words = t("Your hand!")
    else:
        words = t("Hand won by {side}", side=seating.full_name(result["winner"]))
    return f"{_cry_of(result)} {words}".strip()


def how_it_ended(view: View, seating: Seating, conceded_by: int | None = None) -> str:
    """Says how a hand or match ended. Without `conceded_by`, a concession is the side's."""
    result, side = view["result"], view["conceded"]
    if side is not None:
        return _concession(seating, side, conceded_by)
    if result is None or result.get("by", -1) < 0:
        return ""
    block = block_of(seating.rules, result)
    if block is not None:
        return _block_story(block, seating, result["winner"] is None)
    name, is_me = seating.name(result["by"]), result["by"] == seating.me
    if result["end"] == "redeal":
        return (
            t("You showed your doubles.") if is_me else t("{name} showed their doubles.", name=name)
        )
    return t("You went out.") if is_me else t("{name} went out.", name=name)


def _concession(seating: Seating, side: int, seat: int | None) -> str:
    seats = seating.seats_of(side)
    if seat is None:
        people = [each for each in seats if not seating.players[each].get("bot")]
        seat = people[0] if len(people) == 1 else None
    if seat is None:
        return t("One of {side} conceded.", side=seating.full_name(side))
    return (
        t("You conceded.") if seat == seating.me else t("{name} conceded.", name=seating.name(seat))
    )


def _block_story(block: Block, seating: Seating, is_tied: bool) -> str:
    if block["rule"] == "player":
        names = ", ".join([seating.name(seat) for seat in block["lowest"]])
        words = t("Blocked. Lowest count: {names}, with {n}.", names=names, n=min(block["counts"]))
    else:
        (a, b), (first, second) = block["counts"], [seating.names(s) for s in block["seats"]]
        words = t(
            "Trancado: {a} pips ({first}) against {b} ({second}).",
            a=a,
            b=b,
            first=first,
            second=second,
        )
    sides = [seating.rules.sides[seat] for seat in block["lowest"]]
    if is_tied and min(sides) == max(sides):
        words += " " + t("By these rules it is a tie even when partners share it.")
    elif block["tie_to"] == "blocker":
        words += " " + t("A tie goes to whoever blocked it.")
    elif block["tie_to"] == "opener":
        words += " " + t("A tie goes to whoever opened.")
    return words


def what_it_did(result: Result, seating: Seating) -> str:
    """Explains a bruk or its kin, which change more than the winners' score."""
    note = result.get("note")
    if note == "one_all":
        return t("One all: the next hand is worth two.")
    if note == "restart":
        return t("Everyone goes back to love.")
    names = ", ".join([seating.full_name(side) for side in wiped_in(result)])
    return t("Back to love: {names}.", names=names) if names else ""


def who_opens(openers: list[int], seating: Seating) -> str:
    rules = seating.rules
    if openers:
        names = " / ".join([seating.name(seat) for seat in openers])
        return opening_words(rules, "next", names=names)
    if rules.first_tile == "highest":
        return t("The highest double opens next.")
    return opening_words(rules, "next tile", tile=rules.first_tile)


def what_next(result: Result, seating: Seating) -> str:
    notes = [who_opens(result["openers"], seating)]
    if result.get("ties"):
        notes.append(t("The next win is worth {n} more.", n=result["ties"]))
    shaker = shaker_of(seating.rules, result)
    if shaker is not None:
        notes.append(t("Shaking the tiles: {side}.", side=seating.full_name(shaker)))
    return " ".join(notes)
