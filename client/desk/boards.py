"""Pairings, standings and winners, as the desk, the room and the printer all show them."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.page import find
from client.ui.markup import Markup, h
from client.ui.pieces import face
from engine.tournament.about import system_of
from engine.tournament.event import is_pending, is_void, winner_in
from engine.tournament.ledger import Ledger, is_over
from engine.tournament.people import person_named
from engine.tournament.rounds import GRACE, MINUTE, idle_teams, match_time
from engine.tournament.standings import bracket_of, final_of, places, ranked
from engine.tournament.systems.knockout import Bracket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.tournament.types import Event, EventMatch, Row

TIE_BREAKS = {
    "head_to_head": N_("Ahead on head-to-head"),
    "points": N_("Ahead on points scored"),
    "draw": N_("Ahead by the draw"),
}
_PHASES = {"final": N_("Final"), "catch-up": N_("Catch-up round")}
_KNOCKOUT_ROUNDS = [N_("Final"), N_("Semi-finals"), "", N_("Quarter-finals")]


def event_title(event: Event) -> str:
    return event["title"] or t("Tournament")


def knockout_round_name(ties: int) -> str:
    return t(_KNOCKOUT_ROUNDS[ties - 1]) if ties <= 4 else t("Round of {n}", n=2 * ties)


def round_names(event: Event) -> list[str]:
    ledger, names = Ledger(event), []
    bracket = bracket_of(event, ledger) if "knockout" in ledger.phases else None
    for number, phase in enumerate(ledger.phases, 1):
        name = t(_PHASES[phase]) if phase in _PHASES else t("Round {n}", n=number)
        for match in event["rounds"][number - 1] if phase == "knockout" else ():
            if bracket and (level := bracket.level_of(match)) is not None:
                name = knockout_round_name(len(bracket.rounds[level]))
        names.append(name)
    return names


def next_round_name(event: Event, ledger: Ledger) -> str:
    phase = ledger.next_phase()
    if phase == "knockout":
        bracket = Bracket(event, ledger)
        return knockout_round_name(len(bracket.rounds[bracket.next_level() or 0]))
    return t(_PHASES[phase]) if phase in _PHASES else t("Round {n}", n=len(ledger.phases) + 1)


def place_name(place: int) -> str:
    return t("Champions") if place == 1 else t("Place {n}", n=place)


def prize_for(event: Event, place: int | None) -> str:
    return event["prizes"][place - 1] if place and place <= len(event["prizes"]) else ""


def shown_matches(event: Event, index: int) -> list[EventMatch]:
    """A round's tables, and then who has none, with anyone who came too late for the latest."""
    matches = event["rounds"][index]
    listed = [team for match in matches for team in match["teams"]]
    late = idle_teams(event) if matches is event["rounds"][-1] else []
    resting: list[EventMatch] = [{"teams": [team]} for team in late if team not in listed]
    return sorted(matches + resting, key=lambda match: -len(match["teams"]))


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


def _faces(event: Event, team: int) -> Markup:
    people = [person_named(event, name) or {"name": name} for name in event["members"][team]]
    return h("span.faces", [face(each, team % 4) for each in people])


def _sides(event: Event, match: EventMatch, has_faces: bool = False) -> Content:
    score, winner = match.get("score") or match.get("so_far"), winner_in(event, match)
    return [
        h(
            "div.versus.won" if team == winner else "div.versus",
            has_faces and _faces(event, team),
            h("span", team_label(event, team)),
            h("b.points", score[side] if score else ""),
        )
        for side, team in enumerate(match["teams"])
    ]


def pairing_card(
    event: Event, match: EventMatch, now: int | None, extra: Content = None, has_faces: bool = False
) -> Markup:
    if len(match["teams"]) == 1:
        return sitting_out(event, match)
    name = h("h3", t("Table {n}", n=match.get("table", 1)))
    title = h("div.versus", name, None if now is None else clock(event, match, now))
    sides = _sides(event, match, has_faces)
    return h("div.card.pairing", title, sides, match_notes(event, match), extra)


def final_played(event: Event) -> EventMatch | None:
    return final_of(event, Ledger(event)) if is_over(event) else None


def annotated_rows(event: Event) -> list[tuple[int | None, Row, str]]:
    """Each team's place and row, and why it stands where it does."""
    ledger, found = Ledger(event), []
    is_decided = is_over(event)
    bracket = bracket_of(event, ledger) if is_decided else None
    reach = bracket.reach() if bracket else []
    for place, row in ranked(event):
        team, why = row["team"], TIE_BREAKS.get(row["decided_by"] or "")
        note = t(why) if why and row["played"] and place else absence(event, team)
        if is_decided and place == 1:
            note = t("Champions") + (" · " + note if why and note and not bracket else "")
        elif bracket and place and reach[team] >= 0:
            ties = len(bracket.rounds[reach[team]])
            note = t("Finalists") if ties == 1 else knockout_round_name(ties)
        found.append((place, row, note))
    return found


def standings_table(event: Event) -> Markup | None:
    """The standings. A knockout has only its bracket until it is over."""
    if system_of(event) == "knockout" and not is_over(event):
        return None
    rows = []
    for place, row, note in annotated_rows(event):
        name = h("th", event["teams"][row["team"]], note and h("small", note), scope="row")
        figures = [row["played"], row["wins"], f"{row['differential']:+d}"]
        rows.append(h("tr", h("td", place or "–"), name, [h("td", figure) for figure in figures]))
    titles = [
        h("th", title, scope="col") for title in ("#", t("Team"), t("Played"), t("Wins"), "+/−")
    ]
    return h("table.standings", h("tr", titles), rows)


def podium(event: Event) -> list[tuple[int, int]]:
    """Each place that is announced, and its team."""
    return [each for each in places(event) if each[0] <= max(3, len(event["prizes"]))]


def _lost_places(event: Event) -> Content:
    """Says which teams would be announced, had they not been disqualified."""
    unspoilt = event.copy()
    unspoilt["disqualified"] = []
    won = N_("{team} won, but were disqualified, so those below move up.")
    placed = N_("{team} were disqualified, so those below move up.")
    return [
        h("p", t(won if place == 1 else placed, team=event["teams"][team]))
        for place, team in (podium(unspoilt) if event["disqualified"] else ())
        if team in event["disqualified"]
    ]


def winners(event: Event) -> Markup | None:
    """The champions, the final that made them, and the other places, once the night is over."""
    if not is_over(event):
        return None
    announced = [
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
    return h(
        "section.winners.on-felt",
        h("ol", announced),
        _lost_places(event),
        score,
        final and match_notes(event, final),
    )
