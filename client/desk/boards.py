"""Pairings, standings and winners, as the desk, the room and the printer all show them."""

from __future__ import annotations

from client.platform.language import N_, t
from client.ui.markup import Markup, h
from engine.tournament.desk import MINUTE, WARNING_TIME, idle_teams
from engine.tournament.event import Ledger, is_pending
from engine.tournament.standings import placings, standings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

TIE_BREAKS = {
    "head_to_head": N_("Ahead on head-to-head"),
    "points": N_("Ahead on points scored"),
    "draw": N_("Ahead by the draw"),
}


def round_name(phase: str, number: int) -> str:
    return (
        t("Final")
        if phase == "final"
        else t("Catch-up round")
        if phase == "catch-up"
        else t("Round {n}", n=number)
    )


def round_names(event: Json) -> list[str]:
    return [round_name(phase, number) for number, phase in enumerate(Ledger(event).phases, 1)]


def is_over(event: Json) -> bool:
    rounds = event["rounds"]
    return (
        bool(rounds)
        and Ledger(event).next_phase() == "done"
        and not any([is_pending(m) for m in rounds[-1]])
    )


def latest_round(event: Json) -> list[Json]:
    """Its matches, and anyone who came too late for it shown as sitting out."""
    matches = event["rounds"][-1]
    listed = [team for match in matches for team in match["teams"]]
    return matches + [{"teams": [team]} for team in idle_teams(event) if team not in listed]


def ranked(event: Json) -> list[tuple[int | str, Json]]:
    """Each row of the standings with its place. Removed teams come last, and have none."""
    rows = standings(event)
    still_in = enumerate([row for row in rows if not row["removed"]], 1)
    return [*still_in, *[("–", row) for row in rows if row["removed"] and row["played"]]]


def clock(match: Json, now: int) -> Markup | None:
    if not is_pending(match) or "started" not in match:
        return None
    elapsed = max(0, now - match["started"])
    words, kind = t("{n} min", n=elapsed // MINUTE), ""
    if "clock" in match and now >= match["clock"]:
        words, kind = t("Time! Finish this hand"), ".late"
    elif "clock" in match:
        words += " · " + t("{n} left", n=(match["clock"] - now + MINUTE - 1) // MINUTE)
    if elapsed >= WARNING_TIME and match.get("phase") != "final":
        kind = ".late"
    return h("span.clock" + kind, words)


def match_notes(event: Json, match: Json) -> Markup | None:
    notes = [t("A rematch.")] if match.get("rematch") else []
    if "stand_in" in match:
        notes.append(
            t(
                "{team} stand in: it counts only for the others.",
                team=event["teams"][match["stand_in"]],
            )
        )
    if "forfeit" in match:
        notes.append(t("Forfeited by {team}.", team=event["teams"][match["forfeit"]]))
    return h("p.note", " ".join(notes)) if notes else None


def sitting_out(event: Json, match: Json) -> Markup:
    team = event["teams"][match["teams"][0]]
    return h(
        "p.card",
        t("Bye: {team}", team=team) if match.get("bye") else t("Sitting out: {team}", team=team),
    )


def team_label(event: Json, team: int) -> list[Any]:
    players = " & ".join(event["members"][team])
    return [h("b", event["teams"][team]), players != event["teams"][team] and h("small", players)]


def pairing_card(event: Json, match: Json, now: int | None, extra: Any = None) -> Markup:
    if len(match["teams"]) == 1:
        return sitting_out(event, match)
    score = match.get("score") or match.get("so_far") or ["", ""]
    sides = [
        h("div.versus", h("span", team_label(event, team)), h("b.points", points))
        for team, points in zip(match["teams"], score)
    ]
    title = h(
        "div.versus", h("h3", t("Table {n}", n=match.get("table", 1))), now and clock(match, now)
    )
    return h("div.card.pairing", title, sides, match_notes(event, match), extra)


def standings_table(event: Json) -> Markup:
    rows = []
    for place, row in ranked(event):
        why = TIE_BREAKS.get(row["decided_by"] or "") if row["played"] else None
        note = t("Removed") if row["removed"] else why and t(why)
        name = h("th", event["teams"][row["team"]], note and h("small", note), scope="row")
        figures = [row["played"], row["wins"], f"{row['differential']:+d}"]
        rows.append(h("tr", h("td", place), name, [h("td", figure) for figure in figures]))
    titles = [
        h("th", title, scope="col") for title in ("#", t("Team"), t("Played"), t("Wins"), "+/−")
    ]
    return h("table.standings", h("tr", titles), rows)


def winners(event: Json) -> Markup:
    prizes, places = event["prizes"], []
    for place, team in enumerate(placings(event)[: max(3, len(prizes))]):
        prize = prizes[place] if place < len(prizes) else ""
        title = t("Champions") if place == 0 else t("Place {n}", n=place + 1)
        places.append(h("li", h("small", title), team_label(event, team), h("span", prize)))
    return h("ol.winners.on-felt", places)
