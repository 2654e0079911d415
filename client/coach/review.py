"""Looking back over a finished hand, with only what its player could know at the time."""

from __future__ import annotations

from client.coach.advice import play_in_words, reason_in_words
from client.history.labels import seating_of
from client.platform.language import t
from client.platform.page import find, in_slices
from client.platform.settings import setting
from client.play.local import new_local_match
from client.ui.controls import dialog
from client.ui.markup import Markup, h
from client.ui.router import go
from engine.bots.names import LEVELS, bot_player
from engine.coach.hints import chance, second_opinion
from engine.play.match import Match
from engine.play.talk import Talk
from engine.play.tiles import deal_action, names_in
from engine.play.view import seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.seating import Seating
    from engine.types import Json

_MATTERS = 2
"""The least gap, in points of chance, that is worth a word."""


def _actions(states: list[Match]) -> list[str]:
    assert states[-1].hand
    return [
        f"{seat} pass"
        if end == "pass"
        else f"{seat} {a}-{b}" + ("" if end == "open" else " " + end)
        for seat, a, b, end in states[-1].hand.moves
    ]


def _ready_to_open(states: list[Match]) -> Match:
    """The deal with its table talk over."""
    first, opener = states[0], int(_actions(states)[0][0])
    return Match(first.rules, first.standing, first.hand, Talk([], [opener], first.talk.said))


def reviewable_seats(head: Json) -> list[int]:
    """One's own; or everyone's who shared the phone; or, in someone else's match, anyone's."""
    if head.get("viewpoint") is None:
        return [0, 1, 2, 3]
    people = [seat for seat in range(4) if not head["players"][seat].get("bot")]
    return people if people and head.get("venue") == "device" else [head["viewpoint"]]


def ask_whose(head: Json, seats: list[int]) -> None:
    seating = seating_of({**head, "viewpoint": None})
    buttons = [h("button", seating.name(seat), do="review", arg=str(seat)) for seat in seats]
    dialog(t("Review"), h("p", t("Whose play?")), h("div.stack", buttons))


async def show_review(head: Json, states: list[Match]) -> None:
    seat, seating, actions = head["viewpoint"], seating_of(head), _actions(states)
    panel = dialog(t("Review"), h("p", t("Thinking…") if actions else t("No tile was played.")))
    if not actions:
        return
    chances, choices = [], []
    for place, match in enumerate([_ready_to_open(states), *states[1:-1]]):
        if find("dialog") is None:
            return
        view = seat_view(match, seat)
        chances.append(await in_slices(chance(view)))
        opinion = await in_slices(second_opinion(view, actions[place]))
        if opinion:
            gap = opinion["chance"] - opinion["other_chance"]
            choices.append({**opinion, "place": place, "gap": gap if opinion["was_best"] else -gap})
        panel.show(_chart(chances, len(actions), []), h("p", t("Thinking…")))
    winner = (states[-1].result or {})["winner"]
    chances.append(50 if winner is None else 100 if winner == seating.my_side else 0)
    ranked = sorted(choices, key=lambda choice: -choice["gap"])[:3]
    mattered = sorted([c for c in ranked if c["gap"] >= _MATTERS], key=lambda c: c["place"])
    panel.show(
        _chart(chances, len(actions), [choice["place"] for choice in mattered]),
        h(
            "p.note",
            t("Your side's chance of winning the hand, judged only on what you could see then."),
        ),
        [_choice(choice, seating) for choice in mattered]
        or h("p", t("None of your choices changed the chances much.")),
    )


def _chart(chances: list[int], moves: int, marked: list[int]) -> Markup:
    points = [(30 + 264 * place // moves, 106 - percent) for place, percent in enumerate(chances)]
    shapes = [
        h("path.axis", d="M30 6V106H294M30 56H294"),
        [h("text", f"{percent}%", x=0, y=110 - percent) for percent in (0, 50, 100)],
        h("polyline.trace", points=" ".join([f"{x},{y}" for x, y in points])),
        [h("circle.theirs", cx=points[place][0], cy=points[place][1], r=5) for place in marked],
    ]
    words = ", ".join([f"{percent}%" for percent in chances])
    return h("svg.chart", shapes, viewBox="0 0 300 114", role="img", label=words)


def _choice(choice: Json, seating: Seating) -> Markup:
    facts = {"played": play_in_words(choice["played"]), "a": choice["chance"]}
    facts.update({"other": play_in_words(choice["other"]), "b": choice["other_chance"]})
    if choice["was_best"]:
        words = t("Well played: {played} gave {a}%, and {other} only {b}%.", **facts)
    else:
        words = t("You played {played}, for {a}%. {other} gave {b}%.", **facts)
    return h(
        "section.card",
        h("h3", t("Move {n}", n=choice["place"] + 1)),
        h("p", words, " ", reason_in_words(choice["hint"], seating)),
        h("button", t("Replay from here"), do="try_from", arg=choice["place"]),
    )


async def play_on_from(head: Json, states: list[Match], place: int) -> None:
    """A practice match against bots, from the same deal and the same moves up to there."""
    first, seat = states[0], head["viewpoint"]
    assert first.hand
    actions, standing = _actions(states), first.standing
    levels = [p["bot"] if p.get("bot") in LEVELS else setting("opponents") for p in head["players"]]
    players = [bot_player(levels[other], other) for other in range(4)]
    players[seat] = {"name": setting("name")}
    openers = [int(actions[0][0])] if standing.openers else []
    start = {"score": standing.score, "openers": openers, "ties": standing.ties}
    rules = {"rules": first.rules.id, "options": first.rules.options, "start": start}
    match = new_local_match({**rules, "players": players, "viewpoint": seat, "practice": True})
    keeps = [f"{other} keep" for other in first.talk.unconfirmed]
    await match.set_up(
        [deal_action([" ".join(names_in(g)) for g in first.hand.held]), *keeps, *actions[:place]]
    )
    go("play/" + match.head["id"])
