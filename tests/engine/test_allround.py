"""Club and master in Cuban, French, Draw and small cut-throat, and their training."""

from functools import cache

import numpy as np
import pytest

from engine.api import seat_view, step
from engine.bots import decide
from engine.bots.allround import board as b
from engine.bots.allround import odds
from engine.bots.allround.master import Weights, likelihoods
from engine.bots.allround.setting import board_of, play_of
from engine.bots.base import finish
from engine.games import rules_for
from engine.play.actions import action_of
from engine.play.view import awaited, distinct_plays, legal_actions
from server.cli.duel import duel
from server.training.allround import tables
from server.training.allround.games import CLUBS, MASTERS
from server.training.allround.learner import Learner
from server.training.allround.practice import Practice, setting_for
from server.training.allround.sources import as_source, club_source
from tests.coaching import hand_played

EACH_GAME = pytest.mark.parametrize("name", MASTERS)


def played(rules, seed, bot="random"):
    start = {"openers": [seed % rules.seat_count]}
    return hand_played(rules.id, seed, (bot,) * 4, rules.options, start)


def turn_in(match):
    return seat_view(match, awaited(match)[0])


@EACH_GAME
def test_training_plays_and_scores_as_the_engine_does(name):
    endings = set()
    for rules in set(MASTERS[name].houses):
        for seed in range(12):
            states, (board, house) = played(rules, seed), setting_for(rules)
            dealt, moves = states[0].hand, states[-1].hand.moves
            names = [tile for held in dealt.held for tile in rules.tiles.names_in(held)]
            for index, tile in enumerate(names + dealt.stock.boneyard):
                board[tables.TILES + index] = int(tile[0] + tile[2])
            board[tables.TURN], plays = seed % rules.seat_count, [0] * b.MOST_PLAYS
            tables.deal_out(board)
            for match, move in zip(states, moves):
                assert (board[tables.WINNER], board[tables.TURN]) == (tables.PLAYING, move[0])
                count, view = b.list_plays(board, move[0], plays), turn_in(match)
                if view["phase"] == "play":
                    legal = {play_of(text) for text in view["legal"] if "-" in text}
                    assert sorted(plays[:count]) == sorted(legal)
                for seat, lacks in enumerate(view["passed_on"]):
                    assert board[b.VOIDS + seat] == sum(1 << number for number in lacks)
                tables.take_turn(board, house, [0] * 4, play_of(action_of(move)) if count else -1)
            result, winner = states[-1].result, board[tables.WINNER]
            assert winner != tables.PLAYING
            assert (rules.sides[winner] if winner >= 0 else None) == result["winner"]
            assert rules.in_marks or board[b.POINTS :][: rules.side_count] == result["score"]
            endings.add(result["end"])
    assert endings == {"out", "blocked"} or name == "french"  # a cross is hardly ever blocked


@EACH_GAME
def test_the_odds_allow_the_real_tiles_and_fill_each_hand(name):
    rules = MASTERS[name].houses[0]
    for match in [match for seed in range(4) for match in played(rules, seed)[1:-1:2]]:
        view, found = turn_in(match), [0] * odds.ODDS_SIZE
        likely = finish(likelihoods(view))
        odds.work_out_odds(board_of(view), likely, view["seat"], found)
        for after in range(rules.seat_count - 1):
            seat = (view["seat"] + after + 1) % rules.seat_count
            held = [int(n[0] + n[2]) for n in rules.tiles.names_in(match.hand.held[seat])]
            assert all(likely[seat * 100 + tile] for tile in held)
            unseen = found[odds.UNSEEN :][: found[odds.UNSEEN_COUNT]]
            total = sum(found[odds.CHANCE + after * 100 + tile] for tile in unseen)
            assert total / odds.SURE == pytest.approx(len(held), abs=1)


@EACH_GAME
def test_the_master_mostly_plays_as_a_sound_player_would(name):
    """Weights that no longer match the measures would agree with club only by chance."""
    agreed = by_chance = 0
    for seed in range(10):
        for view in map(turn_in, played(MASTERS[name].houses[0], seed, "club")[1:-1]):
            if len(distinct_plays(view)) > 1:
                agreed += decide("master", view, None) == decide("club", view, lambda _: 0)
                by_chance += 1 / len(distinct_plays(view))
    assert agreed > 1.25 * by_chance


@pytest.mark.parametrize(("game", "options"), [("cut-throat", {"players": 2}), ("draw", {})])
def test_an_ending_for_two_that_can_be_won_is_won(game, options):
    @cache
    def wins(match, me):
        if match.result:
            return match.result["winner"] == me
        [seat] = awaited(match)
        outcomes = (wins(step(match, each)[0], me) for each in legal_actions(match, seat))
        return any(outcomes) if seat == me else all(outcomes)

    mattered = 0
    for seed in range(25):
        for match in played(rules_for(game, options), seed)[1:-1]:
            view = turn_in(match)
            if sum(view["counts"]) <= 10 and not view.get("stock") and len(view["legal"]) > 1:
                good = [each for each in view["legal"] if wins(step(match, each)[0], view["seat"])]
                mattered += 0 < len(good) < len(view["legal"])
                assert not good or decide("master", view, None) in good
    assert mattered


def test_the_master_is_clearly_better_than_club_for_two():
    rules = rules_for("cut-throat", {"players": 2})
    assert duel((["master"] * 2, ["club"] * 2), rules, 50, False, 2, 1)["low"] > 0.5


def test_a_learner_learns():
    rng = np.random.default_rng(0)
    learner = Learner([2, 16, 8], 1, 64, rng)
    for _ in range(200):
        learner.inputs[:] = rng.normal(size=(64, 2))
        error = np.abs(learner.inputs[:, 0]) - learner.inputs[:, 1] - learner.forward(0, 64)
        learner.learn(error, 0.01)
    assert np.abs(error).mean() < 0.25  # from about 1


def test_training_writes_weights_that_the_engine_reads():
    practice, module = Practice(MASTERS["draw_3"], 4, tables.play_on), {}
    practice.step(1)
    exec(as_source(practice), module)
    weights = Weights(module["FIRST"], module["SECOND"], module["TELLS"])
    worths = [weights.worth(row.astype(int).tolist()) for row in practice.player.inputs[:20]]
    assert np.corrcoef(worths, practice.player.forward(0, 20))[0, 1] > 0.98
    assert weights.tells == practice.tells.tolist()

    exec(club_source(tables.play_on, 2), module)
    assert {len(module[name]) for name in CLUBS} == {13}
