"""A network trained by self-play, and a proof that overrules it."""

from __future__ import annotations

import engine.bots.features as f
from engine.bots.base import seat_of
from engine.bots.certainty import first_certain
from engine.bots.club import Club
from engine.bots.network import UNIT, Network
from engine.games import rules_of
from engine.play.actions import read_action
from engine.play.tiles import group_of
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.rules import Rules
    from engine.play.types import View
    from engine.types import Below

_OPENING_EDGE = UNIT // 4
"""The log-odds that the right to open is worth before any tiles are seen."""
_networks: dict[str, Network] = {}


def _network_for(rules: Rules) -> Network:
    name = "cafe" if not rules.in_marks else "six_love" if rules.has_partners else "cut_throat"
    if name not in _networks:
        weights = __import__("engine.bots.weights." + name, None, None, ["FIRST"])
        _networks[name] = Network(weights.NUMBERS, weights.FIRST, weights.SECOND)
    return _networks[name]


def _stakes(view: View) -> tuple[int, int, int]:
    """The points each side still needs, and the style of scoring, where those matter."""
    game, options = rules_of(view), view["options"]
    if game.in_marks:
        return 0, 0, 0
    side = game.sides[seat_of(view)]
    flags = (
        options["pass_points"],
        options["count"] == "losers",
        options["capicu_points"],
        options.get("corrido_points"),
    )
    style = sum([1 << place for place, flag in enumerate(flags) if flag])
    return (
        options["target"] - view["score"][side],
        options["target"] - view["score"][1 - side],
        style,
    )


def appraise(
    view: View, actions: list[str | None], waiting: int = 0
) -> Generator[None, None, list[list[int]]]:
    """The network's judgement of each play.

    None stands for the position as it is, `waiting` seats after the one whose turn it is.
    """
    network, me, mine = _network_for(rules_of(view)), seat_of(view), group_of(view["tiles"])
    yield None
    memory = [0] * f.MEMORY_SIZE
    f.forget(memory)
    for seat, touching, leaving, end in view["moves"]:
        if end == "pass":
            f.remember_pass(memory, seat)
        else:
            f.remember_play(memory, seat, touching, leaving)
    codes, embedded = [0] * len(f.TABLE_SIZES), []
    for number in range(7):
        yield None
        f.describe_number(memory, me, mine, number, codes)
        embedded.append(network.embed(codes))
    yield None
    f.describe_table(memory, me, mine, *_stakes(view), codes)
    table, judgements = network.table(codes, embedded), []
    for text in actions:
        yield None
        roles = [f.NO_END, memory[f.LEFT], memory[f.RIGHT]]
        if text is not None:
            action = read_action(text)
            roles = [action.touching, action.leaving, f.other_end(memory, action.touching)]
        f.describe_move(memory, me, mine, roles[0], roles[1], waiting, codes)
        judgements.append(network.judge(table, embedded, roles, codes))
    return judgements


def best_play(view: View) -> Generator[None, None, tuple[str, bool]]:
    """The master's play, and whether it is proved to win the hand."""
    plays = distinct_plays(view)
    if len(plays) > 1:
        judgements = yield from appraise(view, list(plays))
        plays = [plays[n] for n in sorted(range(len(plays)), key=lambda n: -judgements[n][0])]
    # When the others already have the points to win the match, a small sure hand may lose it.
    if len(plays) > 1 and (rules_of(view).in_marks or _stakes(view)[1] > 0):
        proved = yield from first_certain(view, plays)
        if proved:
            return proved, True
    return plays[0], False


class Master(Club):
    """In Cuban it calls a redeal, and offers to open, as the club player does."""

    def weigh_redeal(self, view: View) -> Generator[None, None, bool]:
        if not rules_of(view).is_classic:
            return self.calls_redeal(view)
        seat, sides, openers = seat_of(view), rules_of(view).sides, view["openers"]
        waiting, fresh_deal = 4, 0
        if openers:
            waiting = 0 if seat in openers else (seat - openers[0]) % 4
            fresh_deal = _OPENING_EDGE if sides[openers[0]] == sides[seat] else -_OPENING_EDGE
        judged = yield from appraise(view, [None], waiting)
        return judged[0][1] < fresh_deal

    def weigh_opening(self, view: View) -> Generator[None, None, bool]:
        if not rules_of(view).is_classic:
            return self.wants_to_open(view)
        if_i_open = yield from appraise(view, [None], 0)
        if_partner_opens = yield from appraise(view, [None], 2)
        return if_i_open[0][1] >= if_partner_opens[0][1]

    def choose_play(self, view: View, below: Below) -> Generator[None, None, str]:
        if rules_of(view).is_classic:
            return (yield from best_play(view))[0]
        from engine.bots.allround.master import allround_play  # most tables never need it

        return (yield from allround_play(view))
