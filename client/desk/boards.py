"""Pairings, standings and winners, as the desk, the room and the printer all show them."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.page import find
from client.ui.markup import Markup, h
from engine.tournament.event import is_pending, is_void, winner_in
from engine.tournament.ledger import Ledger, is_over
from engine.tournament.rounds import GRACE, MINUTE, idle_teams, match_time
from engine.tournament.standings import final_of, placings, ranked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.tournament.types import Event, EventMatch, Row

_TIE_BREAKS = {
    "head_to_head": N_("Ahead on head-to-head"),
    "points": N_("Ahead on points scored"),
    "draw": N_("Ahead by the draw"),
}


def event_title(event: Event) -> str:
    return event["title"] or t("Tournament")


def round_name(phase: str, number: int) -> str:
    if phase == "swiss":
        return t("Round {n}", n=number)
    return t("Final") if phase == "final" else t("Catch-up round")


def round_names(event: Event) -> list[str]:
    return [round_name(phase, number) for number, phase in enumerate(Ledger(event).phases, 1)]


def place_name(place: int) -> str:
    return t("Champions") if place == 1 else t("Place {n}", n=place)


def prize_for(event: Event, place: int | None) -> str:
    return event["prizes"][place - 1] if place and place <= len(event["prizes"]) else ""


def shown_matches(event: Event, index: int) -> list[EventMatch]:
    """A round's matches, and anyone who came too late for the latest shown as sitting out."""
    matches = event["rounds"][index]
    listed = [team for match in matches for team in match["teams"]]
    late = idle_teams(event) if matches is event["rounds"][-1] else []
    resting: list[EventMatch] = [{"teams": [team]} for team in late if team not in listed]
    return matches + resting


def until_clocks_change() -> int:
    """How long a page may go undrawn. One with no clock on it changes only with the date."""
    return 10 * MINUTE if find(".clock") is None else MINUTE // 3


def clock(event: Event, match: EventMatch, now: int) -> Markup | None:
    if not is_pending(match) or "started" not in match:
        return None
    elapsed = max(0, now - match["started"])
    words = t("{n} min", n=elapsed // MINUTE)
    is_late = elapsed >= match_time(event) - GRACE and match.get("phase") != "final"
    if "clock" in match and now >= match["clock"]:
        words, is_late = t("Time! Finish this hand"), True
    elif "clock" in match:
        words += " · " + t("{n} left", n=(match["clock"] - now + MINUTE - 1) // MINUTE)
    return h("span.clock.late" if is_late else "span.clock", words)


def match_notes(event: Event, match: EventMatch) -> Markup | None:
    notes, names = [t("A rematch.")] if match.get("rematch") else [], event["teams"]
    if "stand_in" in match:
        team = names[match["stand_in"]]
        notes.append(t("{team} stand in: it counts only for the others.", team=team))
    if is_void(event, match):
        notes.append(t("Both teams were removed, so neither wins."))
    elif match.get("conceded"):
        notes.append(t("Conceded by {team}.", team=names[match["forfeit"]]))
    elif "forfeit" in match:
        notes.append(t("Forfeited by {team}.", team=names[match["forfeit"]]))
    elif "winner" in match:
        notes.append(t("{team} gave six love.", team=names[match["winner"]]))
    for side, players in zip(match["teams"], match.get("players", [])):
        if sorted(players) != sorted(event["members"][side]):
            played = " & ".join(players)
            notes.append(t("Played by {players}, now {team}.", players=played, team=names[side]))
    return h("p.note", " ".join(notes)) if notes else None


def sitting_out(event: Event, match: EventMatch) -> Markup:
    team = event["teams"][match["teams"][0]]
    words = t("Bye: {team}", team=team) if match.get("bye") else t("Sitting out: {team}", team=team)
    return h("p.card.resting", words)


def team_label(event: Event, team: int) -> Content:
    players = " & ".join(event["members"][team])
    return [h("b", event["teams"][team]), players != event["teams"][team] and h("small", players)]


def absence(event: Event, team: int) -> str:
    if team in event["disqualified"]:
        return t("Disqualified")
    return t("Withdrawn") if team in event["removed"] else ""


def _sides(event: Event, match: EventMatch) -> Content:
    score, winner = match.get("score") or match.get("so_far"), winner_in(event, match)
    return [
        h(
            "div.versus.won" if team == winner else "div.versus",
            h("span", team_label(event, team)),
            h("b.points", score[side] if score else ""),
        )
        for side, team in enumerate(match["teams"])
    ]


def pairing_card(event: Event, match: EventMatch, now: int | None, extra: Content = None) -> Markup:
    if len(match["teams"]) == 1:
        return sitting_out(event, match)
    name = h("h3", t("Table {n}", n=match.get("table", 1)))
    title = h("div.versus", name, None if now is None else clock(event, match, now))
    return h("div.card.pairing", title, _sides(event, match), match_notes(event, match), extra)


def final_played(event: Event) -> EventMatch | None:
    return final_of(event, Ledger(event)) if is_over(event) else None


def row_note(event: Event, final: EventMatch | None, place: int | None, row: Row) -> str:
    """Why a team stands where it does."""
    if place is None:
        return absence(event, row["team"])
    if final and place == 1:
        return t("Champions")
    if final and row["team"] in final["teams"]:
        return t("Finalists")
    why = _TIE_BREAKS.get(row["decided_by"] or "")
    return t(why) if why and row["played"] else absence(event, row["team"])


def standings_table(event: Event) -> Markup:
    rows, final = [], final_played(event)
    for place, row in ranked(event):
        note = row_note(event, final, place, row)
        name = h("th", event["teams"][row["team"]], note and h("small", note), scope="row")
        figures = [row["played"], row["wins"], f"{row['differential']:+d}"]
        rows.append(h("tr", h("td", place or "–"), name, [h("td", figure) for figure in figures]))
    titles = [
        h("th", title, scope="col") for title in ("#", t("Team"), t("Played"), t("Wins"), "+/−")
    ]
    return h("table.standings", h("tr", titles), rows)


def podium(event: Event) -> list[tuple[int, int]]:
    """Each place that is announced, and its team."""
    return list(enumerate(placings(event)[: max(3, len(event["prizes"]))], 1))


def winners(event: Event) -> Markup | None:
    """The champions, the final that made them, and the other places, once the night is over."""
    if not is_over(event):
        return None
    places = [
        h(
            "li",
            h("small", place_name(place)),
            team_label(event, team),
            prize_for(event, place) and h("span.prize", prize_for(event, place)),
        )
        for place, team in podium(event)
    ]
    final = final_played(event)
    score = final and h("div.final", h("h2", t("Final")), _sides(event, final))
    return h("section.winners.on-felt", h("ol", places), score, final and match_notes(event, final))
