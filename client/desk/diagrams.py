"""The bracket and the cross-table, for a phone, the projector and paper alike."""

from __future__ import annotations

from client.desk.boards import knockout_round_name
from client.platform.language import t
from client.ui.markup import Markup, h
from engine.tournament.about import system_of
from engine.tournament.event import is_pending, winner_in
from engine.tournament.ledger import Ledger
from engine.tournament.standings import bracket_of, standings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.tournament.systems.knockout import Bracket
    from engine.tournament.types import EventMatch, Results, Tie

_MOST_IN_LARGE_TYPE = 10


def _scrolling(title: str, content: Content) -> Markup:
    sheet = h("div.diagram", content, role="region", label=title, tabindex=0)
    return h("section.stack", h("h2", title), sheet)


def _side(event: Results, tie: Tie, team: int | None) -> Markup:
    if team is None:
        return h("div.versus", h("span.note", "…" if tie["is_open"] else t("Bye")))
    match, points = tie["match"], ""
    if match is not None and match.get("forfeit") == team:
        points = t("Forfeit")
    elif match is not None and "forfeit" not in match:
        score = match.get("score") or match.get("so_far")
        points = str(score[match["teams"].index(team)]) if score else ""
    has_won, name = team == tie["winner"], event["teams"][team]
    return h(
        "div.versus.through" if has_won else "div.versus",
        h("s" if team in event["disqualified"] else "span", name),
        has_won and h("span.unseen", t("Winners")),
        h("b", points),
    )


def bracket_diagram(event: Results, bracket: Bracket) -> Markup:
    columns = []
    for ties in bracket.rounds:
        boxes = [h("div.card", [_side(event, tie, team) for team in tie["teams"]]) for tie in ties]
        title = h("h3", knockout_round_name(len(ties)))
        columns.append(h("div", title, h("ol", [h("li", box) for box in boxes])))
    return _scrolling(t("Bracket"), h("div.bracket", columns))


def _result(event: Results, match: EventMatch, side: int) -> Markup:
    """A match as one of its sides saw it, with its own points first."""
    winner = winner_in(event, match)
    has_won = winner == match["teams"][side]
    if is_pending(match):
        words = t("Playing")
    elif "forfeit" in match:
        words = t("Won") if has_won else t("Forfeit")
    else:
        words = f"{match['score'][side]}–\u200b{match['score'][1 - side]}"
    return h("b.through", words, h("span.unseen", " ✓")) if has_won else h("span", words)


def cross_table(event: Results, ledger: Ledger) -> Markup:
    """Every team's results against every other, in the order of the standings."""
    results: dict[str, list[Markup]] = {}
    for matches, phase in zip(event["rounds"], ledger.phases):
        for match in [each for each in matches if phase == "round-robin" and each["teams"][1:]]:
            for side in (0, 1):
                key = f"{match['teams'][side]} {match['teams'][1 - side]}"
                results.setdefault(key, []).append(_result(event, match, side))
    order = [row["team"] for row in standings(event, ledger) if row["team"] in ledger.numbered]
    names, rows = event["teams"], []
    for number, team in enumerate(order, 1):
        cells = [
            h("td.own") if other == team else h("td", results.get(f"{team} {other}"))
            for other in order
        ]
        rows.append(h("tr", h("th", f"{number}. {names[team]}", scope="row"), cells))
    titles = [h("th", n, scope="col", label=names[team]) for n, team in enumerate(order, 1)]
    kind = "table.cross-table" + (".crowded" if len(order) > _MOST_IN_LARGE_TYPE else "")
    return _scrolling(t("Cross-table"), h(kind, h("tr", h("td"), titles), rows))


def diagrams(event: Results) -> list[Markup]:
    """Whichever of the two an event has once it has begun, the later first."""
    ledger, found = Ledger(event), []
    if event["rounds"] and (bracket := bracket_of(event, ledger)) and len(bracket.rounds) > 1:
        found.append(bracket_diagram(event, bracket))
    if event["rounds"] and system_of(event) == "round-robin":
        found.append(cross_table(event, ledger))
    return found
