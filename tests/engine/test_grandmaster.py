import math
import random

import pytest

from engine.api import seat_view, step, suggest
from engine.bots import decide
from engine.bots.base import finish
from engine.bots.certainty import Prover
from engine.bots.grandmaster import kernel_input, layout
from engine.bots.grandmaster.kernel import scoring, table
from engine.bots.grandmaster.kernel.search import search
from engine.bots.knowledge import Deals
from engine.play.tiles import tiles_in
from engine.play.view import distinct_plays
from server.kernel.compiled import accelerate
from server.kernel.javascript import translate
from server.kernel.source import KernelError
from tests.coaching import choices, every_deal, hand_played, redealt
from tests.playing import case_record, position_in

pytestmark = pytest.mark.slow

HOUSES = [
    ("six-love", {}),
    ("six-love", {"key_tile": "loose", "partner_tie": "wins"}),
    ("six-love", {"key_tile": "off"}),
    ("cut-throat", {}),
    ("cafe", {}),
    ("cafe", {"partner_pass": "free", "count": "losers", "block": "player", "premios": "out"}),
    ("cafe", {"tied_block": "opener", "block": "next"}),
    ("dominican", {"salida_points": 25, "block": "next", "tied_block": "blocker"}),
    ("venezuelan", {}),
    ("puerto-rican", {}),
]


@pytest.fixture(autouse=True)
def _machine_code():
    assert accelerate(), "these tests need requirements-training.txt"


def test_plain_python_and_numba_give_the_same_answer():
    from server.kernel.native import native_search

    for seed, (game, options) in enumerate(HOUSES):
        views = [view for _, view in choices(game, [seed], options=options)]
        for view, effort in ((views[seed % 3], "glance"), (views[-1], "move")):
            question = kernel_input.question_for(view, effort)
            question[layout.MOST_DEALS], question[layout.MOST_PLAYOUTS] = 40, 60
            assert search(question) == native_search(question)


@pytest.mark.parametrize(("game", "options"), HOUSES)
def test_the_kernel_scores_a_hand_as_the_engine_does(game, options):
    endings = set()
    for seed in range(250):
        states = hand_played(game, seed, ("random",) * 4, options)
        rules, result, held = states[0].rules, states[-1].result, list(states[-1].hand.held)
        question, tables = kernel_input.house_rules(seat_view(states[0], 0)), [0] * table.TABLE_SIZE
        score = [0, 0]
        table.clear_table(tables, 0)
        for seat, touching, leaving, end in states[-1].hand.moves:
            if end == "pass":
                score[1 - seat % 2] += scoring.knock_points(question, tables, 0, seat)
                table.note_knock(tables, 0, seat)
            else:
                table.note_play(tables, 0, seat, touching * 8 + leaving)
        is_out = not held[seat]
        pips, opener = [table.pips_of(group) for group in held], tables[table.OPENER]
        winner = seat if is_out else scoring.block_winner(question, pips, seat, opener)
        bonus = scoring.bonus_for(question, tables, 0, touching * 8 + leaving) if is_out else 0
        assert (None if winner < 0 else rules.sides[winner]) == result["winner"]
        assert bonus == (rules.bonus_points(result["bonus"]) if result["bonus"] else 0)
        if not rules.in_marks:
            if winner >= 0:
                score[winner % 2] += scoring.hand_points(question, pips, winner, is_out) + bonus
            assert score == result["score"]
        endings.add(result["end"])
    assert endings == {"out", "blocked"}


@pytest.mark.parametrize(("game", "options"), HOUSES)
def test_it_weighs_every_legal_play_and_no_other(game, options):
    for _, view in choices(game, range(2), options=options):
        found = [each["action"] for each in kernel_input.analyse(view, "glance")["options"]]
        assert sorted(found) == sorted(distinct_plays(view))


def test_moving_the_hidden_tiles_changes_nothing():
    rng, moved = random.Random(1), 0
    for match, view in choices("cafe", range(3)):
        held = Deals(view).sample(rng.randrange)
        moved += held != list(match.hand.held)
        other = seat_view(redealt(match, held), view["seat"])
        assert decide("grandmaster", other, rng.randrange) == decide("grandmaster", view, None)
    assert moved > 20


def test_it_answers_a_position():
    record = case_record("cafe/capicu")
    for played in (0, 1, 9):
        position = position_in(record, played)
        assert suggest(position, "grandmaster", None) in (
            [suggest(position, "random", lambda n, pick=pick: pick % n) for pick in range(14)]
            + ["defer"]
        )


def _surprise_at_the_true_deal(bot):
    """The mean log loss of the reading, and of counting deals by the knocks alone."""
    read, counted = [], []
    for match, view in choices("six-love", range(25), most_tiles=20, bots=(bot,) * 4):
        odds, deals = kernel_input.analyse(view, "odds")["holds_tile"], Deals(view)
        exact = dict(zip(deals.tiles, deals.percentages()))
        for seat in {0, 1, 2, 3} - {view["seat"]}:
            for tile in tiles_in(match.hand.held[seat]):
                read.append(-math.log(max(odds[seat][tile], 1) / 1000))
                counted.append(-math.log(exact[tile][seat] / 100))
    return sum(read) / len(read), sum(counted) / len(counted)


def test_it_reads_good_players_and_is_not_lost_among_wild_ones():
    read, counted = _surprise_at_the_true_deal("master")
    assert read < 0.88 * counted
    read, counted = _surprise_at_the_true_deal("random")
    assert read < 1.15 * counted


def test_it_beats_the_club_player_and_the_wild_one():
    for rival, least in (("club", 0.6), ("random", 0.75)):
        bots = ("grandmaster", rival) * 2
        winners = [hand_played("six-love", seed, bots)[-1].result["winner"] for seed in range(70)]
        assert winners.count(0) / (winners.count(0) + winners.count(1)) > least


def test_a_certain_mark_is_never_thrown_away():
    mattered = 0
    for _, view in choices("six-love", range(150), most_tiles=10):
        certain = [play for play in distinct_plays(view) if finish(Prover(view, 10**6).wins(play))]
        if 0 < len(certain) < len(distinct_plays(view)):
            mattered += 1
            assert decide("grandmaster", view, None) in certain
    assert mattered > 10


@pytest.mark.parametrize("options", [{"block": "next", "tied_block": "blocker"}, {"block": "next"}])
def test_a_proof_knows_who_blocked(options):
    blocks = 0
    for match, view in choices("dominican", range(400), most_tiles=10, options=options):
        for play in distinct_plays(view):
            if step(match, play)[0].result is not None:
                blocks += 1
                results = [step(redealt(match, held), play)[0].result for held in every_deal(view)]
                always = all(each["winner"] == view["seat"] % 2 for each in results)
                assert finish(Prover(view, 10**6).wins(play)) == always
    assert blocks > 5


def _divides(a, b):
    return a / b


def _counts_down(a):
    for step_down in range(a, 0, -1):
        a += step_down
    return a


@pytest.mark.parametrize("function", [_divides, _counts_down])
def test_the_translator_refuses_what_is_outside_the_subset(function):
    with pytest.raises(KernelError, match=r"(?s)test_grandmaster.py, line \d+: .* is outside"):
        translate(function)
