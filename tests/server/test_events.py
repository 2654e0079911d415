"""A live tournament's routes, and its online tables."""

from engine.tournament.desk import desk_event
from tests.sockets import Client, Device, advance, catch_up, play_to


def published(desk, code=None, **match):
    event = desk_event({"teams": ["A & B", "C & D"], "rounds": [[{"teams": [0, 1], **match}]]})
    event["options"]["target"] = 9999
    return desk.http("PUT", "events", {"code": code, "key": "k", "now": 10**6, "event": event})[
        "code"
    ]


def seated_for(desk, code):
    table = desk.http("POST", f"events/{code}/tables", {"names": list("ACBD")})["code"]
    players = [Client(desk.server) for _ in range(4)]
    for player in players:
        player.do("join", code=table)
        player.do("sit", name="x")
    for player in players:
        player.until(lambda state: state["view"])
    return table, players


def test_the_clock_stops_an_online_table_after_the_hand_and_the_result_comes_back(hasty, rng):
    desk = Device(hasty)
    code = published(desk)
    table, players = seated_for(desk, code)
    published(desk, code, online=table, clock=10**6 + 60_000)
    assert 50_000 < players[0].until(lambda state: state["clock"])["clock"] <= 60_000
    published(desk, code, online=table, clock=10**6 - 1)
    players[0].until(lambda state: state["clock"] == 0)
    catch_up(players, players[0])
    while not players[0].view["turned_up"]:
        assert players[0].state["stopped"] is None
        advance(players, rng)
    ours, theirs = players[0].view["score"]
    if ours != theirs:  # level sides, once in thousands of deals, would play on
        players[0].until(lambda state: state["stopped"] == "time")
        assert players[0].ask("ready", **players[0].at())["error"] == "not_now"
        [report] = desk.http("GET", f"events/{code}/desk")["reports"]
        assert (report["score"], report["is_final"]) == ([ours, theirs], True)


def test_a_desk_stops_a_table_that_it_has_decided_but_not_another_events(hasty, rng):
    desk, rival = Device(hasty), Device(hasty)
    code = published(desk)
    table, players = seated_for(desk, code)
    published(desk, code, online=table)
    published(rival, published(rival, online=table), score=[9, 0])
    assert players[0].do("join", code=table)["state"]["stopped"] is None
    published(desk, code, online=table, score=[250, 0])
    players[0].until(lambda state: state["stopped"] == "desk")
    catch_up(players, players[0])
    play_to("between", players, rng)
    assert players[0].ask("ready", **players[0].at())["error"] == "not_now"
    published(desk, code, online=table)
    players[0].do("ready", **players[0].at())


def test_a_table_can_take_back_a_final_score(server):
    desk, pad = Device(server), Device(server)
    code = published(desk, token="t")
    for score, is_final in (([40, 0], True), ([40, 0], False), ([50, 0], False)):
        pad.http("PUT", f"events/{code}/matches/t", {"score": score, "is_final": is_final})
    assert desk.http("GET", f"events/{code}/desk")["reports"] == [
        {"token": "t", "score": [50, 0], "is_final": False, "retracts": [40, 0]}
    ]


def test_a_pad_left_open_on_a_dead_code_locks_nobody_out(server):
    desk, pad = Device(server), Device(server)
    code = desk.http("PUT", "events", {"key": "k", "now": 0, "event": {"teams": []}})["code"]
    for points in range(230):
        sent = pad.http("PUT", f"events/{code}/matches/undone", {"score": [points, 0]})
        assert sent["error"] == "no_such_code"
    assert "event" in pad.http("GET", f"events/{code}")

    errors = [pad.http("GET", f"events/A{number}")["error"] for number in range(230)]
    assert errors[-1] == "too_fast"
    assert desk.http("GET", f"events/{code}/desk") == {"sign_ins": [], "reports": []}
