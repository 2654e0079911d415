"""A club match's scoreboard and shares, for a phone, the projector and paper alike."""

from __future__ import annotations

from client.games.names import game_name
from client.platform.language import t, tn
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.squads.types import Board, Share, TableLine, Terms

SIDES = (".hosts", ".visitors")


def versus(squads: list[str]) -> str:
    return t("{home} v {away}", home=squads[0], away=squads[1])


def dashed(score: list[int]) -> str:
    return f"{score[0]}–{score[1]}"


def pair_name(names: list[str]) -> str:
    return " & ".join([name for name in names if name])


def terms_in_words(terms: Terms) -> str:
    if terms["format"] == "race":
        return t("Race to {n}", n=terms["target"])
    return game_name(terms["rules"]) + " · " + t("Tables won")


def _headline(board: Board) -> str:
    result, phase = board["result"], board["phase"]
    if result:
        words = t("{squad} win", squad=board["squads"][result["winner"]])
        if board["terms"]["format"] == "tables" and result["score"][0] == result["score"][1]:
            lead = board["differential"] * (-1 if result["winner"] else 1)
            words += " · " + t("Differential") + f" {lead:+d}"
        return words
    if phase == "unsettled":
        return t("Play is over. The desk is checking the last hands.")
    if phase == "decider":
        return t("All level: one more hand at table 1")
    if phase == "half-time" and board["half_time"]:
        return t("Half-time at {score}", score=dashed(board["half_time"]))
    return ""


def scoreboard(board: Board) -> Markup:
    terms, sides = board["terms"], []
    goal = terms["target"] if terms["format"] == "race" else terms["tables"]
    for side, name in enumerate(board["squads"]):
        points = board["score"][side]
        bar = h("progress", value=points, max=goal, aria_hidden="true")
        sides.append(h("div.squad" + SIDES[side], h("span", name), " ", h("b", points), bar))
    headline = _headline(board)
    return h(
        "section.squad-score.on-felt",
        h("div", sides),
        h("p.headline" if headline else "p", headline or terms_in_words(terms), role="status"),
        board["result"] and board["has_questions"] and h("p", t("The score may still change.")),
        label=t("Score"),
        data_awake=not board["result"],
    )


def table_summary(board: Board, number: int, line: TableLine) -> Content:
    pairs = [pair_name(names) for names in line["pairs"]]
    notes = [
        any(pairs) and versus([pairs[side] or board["squads"][side] for side in (0, 1)]),
        line["winner"] is not None and t("{squad} win", squad=board["squads"][line["winner"] or 0]),
        tn("{n} hand", "{n} hands", line["hands"]),
    ]
    words = h("small", " · ".join([str(note) for note in notes if note]))
    return [h("span", h("b", t("Table {n}", n=number)), " ", words), h("b", dashed(line["score"]))]


def table_cards(board: Board) -> Markup:
    lines = [table_summary(board, n, line) for n, line in enumerate(board["tables"], 1)]
    return h("div.pairings", [h("div.card", h("div.versus.whole", line)) for line in lines])


def _share_row(share: Share, total: int) -> Markup:
    tables = t("Table {n}", n=", ".join([str(table) for table in share["tables"]]))
    name = pair_name(share["names"])
    won = t("won {n} of {played}", n=share["won"], played=share["played"])
    about = h("small", f"{tables} · {won}" if name else won)
    percent = (200 * share["points"] + total) // (2 * total) if total else 0
    cells = [h("td", share["points"]), h("td", f"{percent}%")]
    return h("tr", h("th", name or tables, about, scope="row"), cells)


def shares(board: Board) -> Content:
    unit = t("Points") if board["terms"]["format"] == "race" else t("Hands")
    found: list[Content] = [h("h2", t("Each pair's share"))]
    for side, pairs in enumerate(board["shares"]):
        total = sum([share["points"] for share in pairs])
        titles = [h("th", each, scope="col") for each in (board["squads"][side], unit, "%")]
        rows = [_share_row(share, total) for share in pairs]
        found.append(h("table.shares" + SIDES[side], h("tr", titles), rows))
    return bool(board["shares"][0]) and found
