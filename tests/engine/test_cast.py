import json
import random

import pytest

from engine.api import seat_view, suggest
from engine.bots import decide
from engine.bots.grandmaster import kernel_input
from engine.bots.names import levels_for
from engine.bots.seats import cast_players, island_of, rival_pairs, table_of, without_namesakes
from engine.cast import CAST, TIERS, bot_of
from engine.cast.ratings import RATINGS
from engine.cast.strength import hand_chance
from engine.games import rules_for, rules_of
from engine.play.view import awaited, distinct_plays
from engine.profile.faces import is_face
from engine.records.referee import Referee
from server.cli import cast_ratings as ratings
from tests.bench.cast import habit_shown, misses
from tests.playing import TABLES, position_in, random_record, random_steps, table_name
from tests.running import knock

SIX_LOVE = rules_for("six-love")


def no_chance(_):
    raise AssertionError("a character left a play to chance")


@pytest.fixture(autouse=True)
def little_thought(monkeypatch):
    monkeypatch.setitem(kernel_input._BUDGETS, "move", [8, 8, 0])


def test_everyone_is_somebody_else():
    everyone = [each for tier in TIERS for each in tier]
    assert all(is_face(each.face) for each in everyone)
    for trait in ("id", "name", "face"):
        assert len({getattr(each, trait) for each in everyone}) == len(everyone) >= 24


@pytest.mark.parametrize("bot", CAST)
def test_swapping_the_hidden_tiles_changes_no_choice_and_none_is_left_to_chance(bot):
    """`suggest` plays on a deal of its own making, in which the hidden tiles lie elsewhere."""
    number, compared = list(CAST).index(bot), 0
    for head in (TABLES[0], TABLES[1 + number % (len(TABLES) - 1)]):
        record = random_record(head, number, hands=1)
        [hand] = record["hands"][-1:]
        for played in range(1, min(len(hand["actions"]), 24), 2):
            position = position_in(record, played)
            hands = [*record["hands"][:-1], {**hand, "actions": hand["actions"][:played]}]
            match = Referee({**record, "hands": hands}).follow().progress.match
            seen = seat_view(match, position["seat"])
            if len(distinct_plays(seen)) > 1 and compared < (3 if head is TABLES[0] else 5):
                chosen = decide(bot, seen, no_chance)
                assert chosen == suggest(position, bot, no_chance) and chosen in seen["legal"]
                compared += 1
    assert compared


@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_every_habit_and_weakness_gives_a_legal_play_in_every_game(head):
    for _, progress, _ in random_steps(head, 5, hands=1):
        for seat in awaited(progress.match):
            view = seat_view(progress.match, seat)
            for each in (*TIERS[0], *TIERS[1], CAST["caridad"]):
                assert decide(each.id, view, no_chance) in view["legal"]


@pytest.mark.parametrize("bot", ["junior", "ramon", "caridad", "lazaro", "paulette", "goyo"])
def test_a_habit_shows_within_a_few_matches(bot):
    assert habit_shown(CAST[bot], 50)[2] > 2


def test_the_ratings_are_what_the_duels_on_file_give(monkeypatch, tmp_path):
    copy = tmp_path / "duels.jsonl"
    copy.write_bytes(ratings._DUELS.read_bytes())
    monkeypatch.setattr(ratings, "_DUELS", copy)
    monkeypatch.setattr(ratings, "duel", None)  # none is missing
    assert ratings.fit(ratings.tallies()) == RATINGS
    assert round(hand_chance([1540, 1600], [1500, 1500]), 2) == 0.6


@pytest.mark.slow
def test_the_ratings_predict_fresh_duels():
    rows = misses([each.id for tier in TIERS[:3] for each in tier], 8, 100)
    missed = sum((won - chance) ** 2 for won, chance, _ in rows)
    assert missed < sum((won - 0.5) ** 2 for won, _, _ in rows) / 2


@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_the_usual_bots_are_of_the_game_s_island_and_the_level_asked_for(head):
    rules = rules_of(head)
    usual = table_of(rules, {"name": ""}, 0, "club", "club")[1:]
    assert {player["flag"] for player in usual} == {island_of(rules)}
    for level in levels_for(rules, True):
        bots = table_of(rules, {"name": ""}, 0, level, level)[1:]
        assert {player["bot"] for player in bots} == {level}
        assert len({bot_of(player) for player in bots}) == rules.seat_count - 1


def test_chosen_characters_keep_their_seats_and_nobody_sits_twice():
    def names(person, partner, opponents, rules=SIX_LOVE):
        return [each["name"] for each in table_of(rules, {"name": person}, 0, partner, opponents)]

    assert names("Ana", "ivy", "junior+zora") == ["Ana", "Junior", "Miss Ivy", "Mama Zora"]
    assert names("Ana", "club", "paulette+ivy") == ["Ana", "Paulette", "Errol", "Miss Ivy"]
    assert names("Ana", "ivy", "ivy+joe") == ["Ana", "Hyacinth", "Miss Ivy", "Maas Joe"]
    assert names("junior", "junior", "joe+ivy") == ["junior", "Maas Joe", "Keisha", "Miss Ivy"]
    players = [{"name": "errol"}, *cast_players(SIX_LOVE, ["errol", "paulette", "ivy"])]
    assert without_namesakes(SIX_LOVE, players)[1]["name"] == "Delroy"
    assert cast_players(SIX_LOVE, ["grandmaster"], on_device=False)[0]["bot"] == "master"
    assert bot_of({"name": "Later", "bot": "club", "character": ["unknown"]}) == "club"


def test_each_tier_has_three_or_four_rival_pairs_whoever_my_partner_is():
    for number, tier in enumerate(TIERS):
        assert rival_pairs(number, "DO")[0][0].island == "DO"
        for partner in tier:
            pairs = rival_pairs(number, random.Random(partner.id).choice(tier).island, partner.id)
            rivals = {each for pair in pairs for each in pair}
            assert len(rivals) == 2 * len(pairs) in (6, 8) and partner not in rivals


def test_the_commands_list_the_cast_and_take_its_ids():
    cast = {each["id"]: each for each in json.loads(knock("cast", "--json")[1])["cast"]}
    assert {name: each["rating"] for name, each in cast.items()}.items() <= RATINGS.items()
    assert "draw" in cast["junior"]["games"] and "draw" not in cast["nena"]["games"]
    status, printed, _ = knock("duel", "errol+nydia", "junior", "--hands", 4, "--jobs", 1, "--json")
    assert status == 0 and json.loads(printed)["played"] == 4
    assert "nena does not play this game" in knock("duel", "nena", "easy", "--rules", "draw")[2]
