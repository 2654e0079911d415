"""What a table does with its people and its time. The clock is the test's own."""

import random

import pytest
from sqlite_utils import Database

from engine.play.actions import kind_of
from engine.play.view import legal_actions
from server.relay.clock import next_due
from server.relay.commands import COMMANDS
from server.relay.event_tables import answer_request, heed_desk, reserve_seats
from server.relay.guests import Guest
from server.relay.reservation import Reservation
from server.relay.table_lists import line_of
from server.relay.table_rows import save_play, state_text, table_in
from server.store.migrations import migrate
from server.store.tables import TableRow
from tests.playing import TABLES, table_name
from tests.server.relay_parlour import DAY, SETTINGS, Parlour

FOUR = ("Ana", "Bo", "Cy", "Di")
HOUR = 3600
LONG = {"target": 100}


@pytest.fixture(autouse=True)
def same_deals_every_run(monkeypatch, rng):
    monkeypatch.setattr("secrets.token_hex", lambda size: rng.randbytes(size).hex())


def between_hands(**terms):
    parlour = Parlour(options=LONG, **terms).seat(*FOUR)
    parlour.play_out_the_hand()
    return parlour


@pytest.mark.parametrize(
    "who, command, message, seconds",
    [("Ana", "configure", {"timer": 45}, 45), ("Bo", "back", {}, 20), ("Cy", "leave", {}, 20)],
)
def test_nothing_drops_the_countdown_between_hands(who, command, message, seconds):
    parlour = between_hands(timer=20)
    parlour.table.roster.members["Bo"].covered = True
    parlour.do("Ana", "ready")
    parlour.do(who, command, **message)
    assert parlour.state("Di")["deadline"] == seconds * 1000
    parlour.wait(seconds)
    assert parlour.table.is_in_hand


def test_a_timer_set_between_hands_counts_down_for_those_who_are_ready():
    parlour = between_hands()
    parlour.do("Ana", "ready")
    parlour.do("Ana", "configure", timer=20)
    parlour.wait(20)
    assert parlour.table.is_in_hand


def test_a_rematch_starts_when_its_countdown_ends_with_bots_for_the_idle():
    parlour = Parlour(timer=20).seat(*FOUR)
    parlour.do("Cy", "act", action="2 concede")
    over = parlour.state("Ana")
    assert (over["conceded_by"], over["deadline"]) == (2, None)
    parlour.do("Ana", "ready")
    parlour.wait(20)
    state = parlour.state("Ana")
    assert state["match"] != over["match"] and "conceded_by" not in state
    assert [player.get("covered") for player in state["players"]] == [None, True, True, True]
    assert [each.absent for each in parlour.table.roster.members.values()] == [False, *[True] * 3]


def test_a_table_that_waits_shows_no_countdown_between_hands():
    parlour = between_hands(timer=20, cover=False)
    parlour.do("Ana", "ready")
    assert parlour.state("Ana")["deadline"] is None


def test_a_table_with_nobody_at_it_pauses_and_its_timer_starts_again():
    parlour = Parlour(timer=20).seat(*FOUR)
    parlour.go(*FOUR)
    parlour.wait(DAY)
    state = parlour.come("Bo")
    assert (state["position"], state["deadline"]) == (1, 20_000)
    assert not any(player.get("covered") for player in state["players"])


def test_a_host_who_goes_to_send_the_link_is_still_the_host():
    parlour = Parlour().seat("Ana", "Bo", start=False)
    parlour.go("Ana")
    assert parlour.ask("Bo", "start") == "not_host"
    parlour.wait(600)
    assert parlour.state("Bo")["you"]["may_start"]
    assert parlour.ask("Bo", "remove", seat=0) == "not_host"
    parlour.seat("Cy", "Di", start=False)
    assert parlour.notices == [("Ana", "table_full")]
    assert parlour.come("Ana")["players"][0]["host"]
    assert parlour.ask("Bo", "start") == "not_host"


def test_a_quick_lobby_never_deals_in_someone_who_is_away():
    parlour = Parlour(quick=True).seat(*FOUR, start=False)
    parlour.go("Bo")
    parlour.wait(5)
    assert parlour.table.phase == "lobby"
    parlour.do("Cy", "start", timer=1, bots="easy")
    state = parlour.state("Ana")
    assert (state["players"][1]["bot"], state["timer"]) == ("club", 0)


def test_namesakes_are_told_apart_from_each_other_and_from_bots():
    usual = Parlour().seat("a", "b", "c").state("a")["players"][3]["name"]
    parlour = Parlour()
    for who, name in (("a", usual), ("b", usual.lower()), ("c", "x" * 40)):
        parlour.come(who)
        parlour.do(who, "sit", name=name)
    parlour.do("a", "sit", name=usual)
    parlour.do("a", "start")
    names = [player["name"] for player in parlour.table.match.head["players"]]
    assert names[:3] == [usual, usual.lower() + " 2", "x" * 40] and names[3] != usual
    parlour.come("d")
    parlour.do("d", "wait", name="x" * 40)
    assert parlour.state("a")["waiting"][0]["name"] == "x" * 37 + " 2"


def test_a_watcher_keeps_their_request_and_gets_the_seat_of_one_who_went_home():
    parlour = Parlour().seat(*FOUR)
    assert parlour.come("Ed")["full"]
    assert parlour.ask("Ed", "wait", name="Ed") == "table_full"
    parlour.go("Bo")
    parlour.wait(90)
    parlour.do("Ed", "wait", name="Ed")
    parlour.go("Ed")
    assert parlour.come("Ed")["you"]["waiting"]
    parlour.do("Ana", "act", action="0 concede")
    for name in ("Ana", "Cy", "Di"):
        parlour.do(name, "ready")
    parlour.wait(0)
    assert len(parlour.state("Ed")["view"]["tiles"]) == 7
    assert parlour.come("Bo")["you"] == {"seat": None, "shared": False, "replaced": True}


def test_only_one_watcher_is_promised_the_one_free_seat():
    parlour = Parlour().seat("Ana", "Bo", "Cy")
    for name in ("Ed", "Flo"):
        parlour.come(name)
        parlour.do(name, "wait", name=name)
    assert ["promised" in parlour.state(name)["you"] for name in ("Ed", "Flo")] == [True, False]
    parlour.do("Ed", "unwait")
    assert parlour.state("Flo")["you"]["promised"]


def test_a_kept_seat_goes_to_its_guest_and_faces_go_into_the_record():
    parlour = Parlour().seat("Ana", start=False)
    parlour.table.keep_seats([Guest("bo", "Bo"), Guest("cy", "Cy", seat=1)])
    parlour.do("Ana", "draw")
    kept = {guest["name"]: guest["seat"] for guest in parlour.state("Ana")["guests"]}
    parlour.seat("Ed", start=False).come("Flo")
    assert parlour.ask("Flo", "sit", name="Bo") == "table_full"
    parlour.come("Bo")
    parlour.visitors["Bo"].invited_as = "bo"
    assert parlour.state("Bo")["you"]["kept_seat"] == kept["Bo"]
    assert parlour.ask("Bo", "sit", name="Bo", face="<b>") == "bad_field"
    parlour.do("Bo", "sit", name="Bo", face="3606000", flag="JM")
    parlour.do("Ana", "start")
    players = parlour.table.match.head["players"]
    assert (players[kept["Bo"]]["face"], players[kept["Bo"]]["flag"]) == ("3606000", "JM")
    assert parlour.state("Ana")["players"][kept["Cy"]]["character"]
    assert "guests" not in parlour.state("Ana")


@pytest.mark.parametrize("quick", [False, True])
def test_a_new_name_and_face_reach_the_next_match_except_among_strangers(quick):
    parlour = Parlour(quick=quick).seat("Ana", "Bo")
    bo, bot = parlour.table.roster.members["Bo"], parlour.table.match.head["players"][3]["name"]
    bo.look["person"] = "bo"
    before = bo.seen_by(None)
    parlour.table.follow_profile(bo, bot, {"face": "3606000"})
    parlour.table.start_match(0)
    after = {"name": bot + " 2", "face": "3606000", "person": "bo"}
    assert parlour.table.match.head["players"][1] == (before if quick else after)


def test_the_host_may_give_away_only_a_seat_that_was_given_up():
    parlour = Parlour(cover=False).seat(*FOUR)
    tiles = parlour.state("Bo")["view"]["tiles"]
    parlour.go("Bo", "Di")
    assert parlour.ask("Ana", "give_seat", seat=1) == "seat_taken"
    parlour.wait(90)
    parlour.come("Ed")
    parlour.do("Ed", "wait", name="Ed")
    ed = parlour.state("Ana")["waiting"][0]["id"]
    assert parlour.ask("Cy", "give_seat", seat=1, to=ed) == "not_host"
    assert parlour.ask("Ana", "give_seat", seat=2, to=ed) == "seat_taken"
    parlour.do("Ana", "give_seat", seat=1, to=ed)
    parlour.do("Ana", "give_seat", seat=3)
    assert parlour.state("Ed")["view"]["tiles"] == tiles
    assert parlour.come("Bo")["view"]["tiles"] == []
    assert ["replaced" in parlour.come(name)["you"] for name in ("Bo", "Flo")] == [True, False]
    parlour.do("Bo", "wait", name="Bo")
    parlour.do("Bo", "unwait")
    assert "replaced" not in parlour.state("Bo")["you"]
    parlour.play_out_the_hand()


@pytest.mark.parametrize("slams", ["last", "any"])
def test_only_a_last_tile_is_seen_slammed_unless_the_table_allows_more(slams):
    parlour = Parlour(slams=slams).seat(*FOUR)
    parlour.play_out_the_hand(slam=True)
    *others, last = [event.get("slam", False) for event in parlour.events("Bo", "played")]
    assert set(others) == {slams == "any"}
    assert last == (slams == "any" or parlour.state("Bo")["view"]["result"]["end"] == "out")


@pytest.mark.parametrize("rules", ["french", "draw"])
def test_knock_for_me_makes_the_forced_moves_and_no_others(rules):
    parlour = Parlour(rules, {"target": 1000}, timer=DAY)
    names = FOUR[: len(parlour.table.seats)]
    parlour.seat(*names)
    for name in names:
        parlour.do(name, "knock_for_me", on=True)
    while not parlour.events("Ana", "drew" if rules == "draw" else "passed"):
        parlour.play_out_the_hand()
        for each in parlour.table.match.unsaved:
            assert (each.action_id is not None) == (kind_of(each.action) == "play")
        for name in names:
            parlour.do(name, "ready")
        parlour.wait(0)


# Slow tables


def slow_table(timer=DAY, **terms):
    parlour = Parlour(options=LONG, timer=timer, **terms).seat(*FOUR)
    parlour.go(*FOUR)
    parlour.notices.clear()
    return parlour


def test_four_people_who_are_never_there_together_finish_a_match():
    parlour = Parlour("cafe", {"target": 100}, timer=3 * DAY)
    for name in FOUR:
        parlour.seat(name, start=False)
        parlour.go(name)
        parlour.wait(5 * DAY)
    assert {name for name, kind in parlour.notices if kind == "table_full"} == {"Ana", "Bo", "Cy"}
    parlour.come("Cy")
    parlour.do("Cy", "start")
    parlour.go("Cy")
    while parlour.table.phase != "over":
        parlour.wait(3600)
        if parlour.table.is_in_hand:
            parlour.move()
        else:
            name = parlour.awaited()[0]
            assert parlour.come(name)["view"]["result"]
            parlour.do(name, "ready")
            parlour.go(name)
    assert parlour.table.match.bot_moves == [0] * 4
    assert [kind for _, kind in parlour.notices].count("match_over") == 3


def test_each_turn_is_pushed_once_with_a_reminder_and_then_a_bot_makes_one_move():
    parlour = slow_table()
    parlour.move()
    [late] = parlour.awaited()
    parlour.wait(DAY - 1)
    assert parlour.notices == [(late, "your_move"), (late, "deadline")]
    assert parlour.table.match.place.position == 2
    parlour.wait(5)
    assert parlour.table.match.place.position == 3
    for _ in range(3):
        parlour.move()
    parlour.wait(3600)
    assert parlour.awaited() == [late]
    parlour.wait(DAY)
    assert parlour.table.roster.members[late].covered
    assert not any(player.get("covered") for player in parlour.come(late)["players"])


def is_called(parlour, name):
    return line_of(parlour.table, [name], 0, parlour.now)["your_move"]


@pytest.mark.parametrize("timer", [HOUR, 8 * HOUR])
def test_a_night_costs_one_move_and_whoever_loses_their_seat_is_called_back(timer):
    parlour = slow_table(timer)
    [sleeper] = parlour.awaited()
    member = parlour.table.roster.members[sleeper]
    parlour.wait(timer + 2)
    while parlour.awaited() != [sleeper]:
        parlour.move()
    position = parlour.table.match.place.position
    parlour.wait(11 * HOUR)
    assert (parlour.table.match.place.position, member.covered) == (position, False)
    parlour.wait(HOUR + 2)
    assert member.covered
    parlour.play_out_the_hand()
    assert parlour.notices.count((sleeper, "covered")) == 1 and is_called(parlour, sleeper)


def test_waking_up_ends_the_nights_grace():
    parlour = slow_table(HOUR)
    [sleeper] = parlour.awaited()
    parlour.wait(HOUR + 2)
    while parlour.awaited() != [sleeper]:
        parlour.move()
    assert parlour.come(sleeper)["deadline"] == HOUR * 1000


def test_bots_do_not_finish_a_match_that_everybody_has_abandoned():
    parlour = slow_table()
    parlour.wait(365 * DAY)
    assert parlour.table.is_paused and parlour.table.match.summary["hands"] == 0
    assert sorted(name for name, kind in parlour.notices if kind == "paused") == list(FOUR)
    assert all(is_called(parlour, name) for name in FOUR)
    assert parlour.come("Ana")["deadline"] == DAY * 1000


@pytest.mark.parametrize("missing", ["Ana", "Cy"])
@pytest.mark.parametrize("stage", ["hand", "between"])
def test_with_no_cover_any_player_can_free_a_table_from_someone_who_has_gone(missing, stage):
    parlour = slow_table(cover=False)
    if stage == "between":
        parlour.play_out_the_hand()
        for name in set(FOUR) - {missing}:
            parlour.come(name)
            parlour.do(name, "ready")
            parlour.go(name)
    while parlour.awaited() != [missing]:
        parlour.move()
    place = parlour.table.match.place
    parlour.come("Di")
    parlour.wait(DAY + HOUR)
    assert parlour.ask("Di", "configure", cover=True) == "not_host"
    parlour.wait(DAY)
    assert parlour.table.match.place == place and ("Bo", "held_up") in parlour.notices
    assert parlour.state("Di")["you"]["may_direct"]
    parlour.do("Di", "configure", cover=True)
    parlour.wait(5)
    assert parlour.table.match.place != place and (missing, "covered") in parlour.notices


@pytest.mark.parametrize("closes_it", [True, False])
def test_a_host_who_looks_and_never_moves_strands_nobody(closes_it):
    parlour = slow_table(cover=False)
    while parlour.awaited() != ["Ana"]:
        parlour.move()
    for day in range(1, 5):
        parlour.wait(DAY - HOUR)
        parlour.come("Ana")
        if closes_it:
            parlour.go("Ana")
        assert parlour.come("Di")["you"].get("may_direct", False) == (day > 2)
    assert parlour.notices.count(("Bo", "held_up")) == 1
    place = parlour.table.match.place
    parlour.do("Di", "configure", cover=True)
    parlour.wait(5)
    assert parlour.table.match.place != place


def test_guests_can_start_a_slow_table_whose_host_never_came_back():
    parlour = Parlour(timer=DAY, cover=False).seat("Ana", "Bo", start=False)
    parlour.go("Ana")
    parlour.wait(DAY)
    assert parlour.ask("Bo", "start") == "not_host"
    parlour.wait(DAY)
    parlour.do("Bo", "start")
    assert parlour.table.seats_to_be_had() == [2, 3]


@pytest.mark.parametrize("choice", ["keep", "redeal"])
def test_a_choice_made_in_advance_keeps_nobody_waiting_and_tells_nothing(choice):
    """Deals again and again, until someone has had the doubles for a new deal."""
    for _ in range(200):
        parlour = Parlour("cafe", timer=DAY).seat(*FOUR, start=False)
        for name in FOUR:
            parlour.do(name, "doubles", choice=choice)
        assert "'doubles'" not in str(parlour.come("Ed"))
        parlour.do("Ana", "start")
        parlour.go(*FOUR)
        could = any(len(legal_actions(parlour.table.match.state, n)) > 1 for n in range(4))
        assert parlour.awaited() == []
        parlour.wait(0)
        redeals = [each for each in parlour.events("Ed", "ended") if each["end"] == "redeal"]
        assert (parlour.table.phase, bool(redeals)) == ("play", could and choice == "redeal")
        assert [kind for _, kind in parlour.notices] == ["your_move"]
        if could:
            break
    shown = parlour.come("Bo").get("last_hand")
    assert could and bool(shown and shown["result"]["end"] == "redeal") == (choice == "redeal")


def test_someone_who_wants_to_see_their_hand_is_asked_at_every_deal():
    parlour = Parlour("cuban", timer=DAY).seat(*FOUR, start=False)
    for name in FOUR[:3]:
        parlour.do(name, "doubles", choice="keep")
    parlour.do("Ana", "start")
    parlour.wait(HOUR)
    assert (parlour.table.phase, parlour.awaited()) == ("keep", ["Di"])


def test_a_result_waits_for_everyone_and_outlasts_the_next_deal():
    parlour = slow_table()
    parlour.play_out_the_hand()
    parlour.come("Ed")
    result = parlour.state("Ed")["view"]["result"]
    unseen = [name for name in FOUR if parlour.table.roster.members[name].unseen]
    assert len(unseen) == 3
    parlour.wait(DAY - 10)
    assert parlour.table.phase == "between"
    parlour.wait(10)
    assert parlour.table.is_in_hand and "last_hand" not in parlour.state("Ed")
    for name in FOUR:
        last_hand = parlour.come(name).get("last_hand")
        assert (last_hand and last_hand["result"]) == (result if name in unseen else None)
        parlour.do(name, "seen")
        assert "last_hand" not in parlour.state(name)


def test_a_turn_that_came_to_a_dead_socket_is_pushed_when_it_is_found_dead():
    parlour = Parlour(timer=DAY).seat(*FOUR)
    parlour.move()
    [late] = parlour.awaited()
    assert parlour.notices == []
    parlour.go(late)
    assert parlour.notices == [(late, "your_move")]


def test_a_player_is_nudged_at_most_once_an_hour():
    parlour = slow_table()
    [late] = parlour.awaited()
    one, two, _ = [name for name in FOUR if name != late]
    for name in (one, two, late):
        parlour.come(name)
    assert parlour.ask(late, "nudge") == "not_now"
    parlour.do(one, "nudge")
    assert parlour.ask(two, "nudge") == "too_soon"
    parlour.wait(3600)
    parlour.do(two, "nudge")
    assert parlour.notices == [(late, "nudge")] * 2
    assert parlour.events(late, "nudge")[0]["seats"] == [FOUR.index(late)]


# A tournament's tables


def reserved(rules="cafe"):
    holders = [["Ana"], ["Bo"], ["Cy"], []]
    return Parlour(rules, reservation=Reservation("EVENT", list(FOUR), holders))


def from_the_desk(parlour, order, *arguments):
    order("EVENT", *arguments, parlour.table, parlour.now)
    parlour.settle()


def approve(parlour, name, is_approved=True):
    request = parlour.table.reservation.requests[name]
    from_the_desk(parlour, answer_request, request["id"], is_approved)


def started_for_the_desk(rules="cafe"):
    parlour = reserved(rules).seat("Cy", "Bo", "Ana", start=False)
    parlour.come("Di")
    assert parlour.ask("Di", "sit", name="di") == "ask_the_desk"
    approve(parlour, "Di")
    parlour.wait(2)
    assert [parlour.state(name)["view"]["seat"] for name in FOUR] == [0, 1, 2, 3]
    return parlour


def test_a_reserved_seat_goes_only_to_its_own_phone_or_one_that_the_desk_approves():
    parlour = reserved()
    assert parlour.come("Bo")["you"]["reserved_seat"] == 1
    assert parlour.ask("Bo", "sit", name="Ana", seat=0) == "ask_the_desk"
    parlour.come("Eve")
    assert parlour.ask("Eve", "sit", name="Eve") == "seat_taken"
    assert parlour.ask("Eve", "sit", name="Ana", seat=0) == "ask_the_desk"
    assert parlour.state("Eve")["you"]["asked"] == 0
    approve(parlour, "Eve", False)
    assert "asked" not in parlour.state("Eve")["you"]
    assert parlour.state("Eve")["players"] == [None] * 4


def test_nobody_at_a_tournaments_table_is_its_host():
    parlour = reserved().seat("Cy", "Bo", start=False)
    for command in ("remove", "configure", "draw", "give_seat"):
        assert parlour.ask("Cy", command, seat=1, timer=1) == "not_host"
    assert parlour.ask("Cy", "start") == "not_now"


def test_in_mid_match_the_desk_moves_a_seat_to_another_phone_or_to_a_reserve():
    parlour = started_for_the_desk()
    tiles = [parlour.state(name)["view"]["tiles"] for name in FOUR]
    parlour.come("spare")
    assert parlour.ask("spare", "sit", name="Ana", seat=0) == "ask_the_desk"
    approve(parlour, "spare")
    from_the_desk(
        parlour, reserve_seats, ["Ana", "Flo", "Cy", "Di"], [["Ana"], ["Flo"], ["Cy"], []]
    )
    parlour.come("Flo")
    parlour.do("Flo", "sit", name="x")
    seen = [parlour.state(name)["view"]["tiles"] for name in ("spare", "Flo", "Di", "Ana", "Bo")]
    assert seen == [tiles[0], tiles[1], tiles[3], [], []]
    assert parlour.state("Cy")["players"][1]["name"] == "Flo"


@pytest.mark.parametrize("rules", ["cafe", "cut-throat"])
def test_the_desks_clock_stops_a_table_once_a_side_leads(rules):
    parlour = started_for_the_desk(rules)
    from_the_desk(parlour, heed_desk, parlour.now, False)
    while parlour.play_out_the_hand() or parlour.wait(0) or not parlour.table.is_finished:
        for name in FOUR:
            parlour.do(name, "ready")
        parlour.wait(0)
    assert parlour.state("Ana")["stopped"] == "time" or parlour.table.phase == "over"
    assert parlour.ask("Ana", "ready") == "not_now"


# Anything at all, in any order


def random_message(parlour, name, rng):
    state = parlour.state(name)
    legal = (state["view"] or {}).get("legal") or [f"{state['you']['seat']} concede"]
    return {
        "name": rng.choice(FOUR),
        "seat": rng.randrange(4),
        "to": rng.choice([None, *(each["id"] for each in state.get("waiting", []))]),
        "timer": rng.choice([20, 45, DAY]),
        "on": rng.random() < 0.5,
        "action": rng.choice(legal),
        "commitment": state["commitment"],
        **{"share": "ab", "text": "hi", "reaction": "wow"},
        "choice": rng.choice(["ask", "keep", "redeal"]),
    }


@pytest.mark.parametrize("head", TABLES, ids=table_name)
@pytest.mark.slow
def test_whatever_people_do_a_timed_table_goes_on_and_is_stored_whole(head):
    rng, db = random.Random(table_name(head)), Database(memory=True)
    migrate(db)
    parlour = Parlour(head["rules"], head["options"], timer=20).seat("Ana", "Bo", start=False)
    table, accepted = parlour.table, set()
    for _ in range(600):
        name = rng.choice([*FOUR, "Ed"])
        command = rng.choice([*COMMANDS, "sit", "start", "ready", "go", "idle"])
        if name not in parlour.visitors:
            parlour.come(name)
        elif command == "go":
            parlour.go(name)
        elif command == "idle":
            parlour.wait(rng.choice([1, 30, 100, DAY]))
        else:
            before = state_text(table)
            if parlour.ask(name, command, **random_message(parlour, name, rng)):
                assert state_text(table) == before, f"a refused {command} changed the table"
            else:
                accepted.add(command)
        players = table.roster.seated().values()
        assert len(players) + len(table.roster.waiters()) == len(table.roster.members)
        is_wanted = table.is_in_hand or any(member.ready for member in players)
        if is_wanted and not table.is_paused:
            assert next_due(table, SETTINGS) is not None, f"stuck after {command}"
        save_play(db, table, state_text(table), None)
        if table.match:
            table.match.unsaved, table.match.has_unsaved_result = [], False
    loaded = table_in(db, TableRow(table.code, 0, 0, state_text(table), "[]", None))
    assert state_text(loaded) == state_text(table)
    assert loaded.phase == table.phase
    assert accepted >= {"start", "act", "ready", "leave", "configure"}
