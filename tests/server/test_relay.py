import json
import re
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from urllib.request import urlopen

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from engine.api import RuleError, replay
from engine.games import rules_of
from engine.online.versions import RELEASE
from server.codes import digest
from server.relay.audience import MOST_SPECTATORS
from tests.playing import TABLES, table_name
from tests.running import ROOT
from tests.sockets import (
    Client,
    advance,
    catch_up,
    eventually,
    link,
    play_to,
    query,
    relay_server,
    seat_players,
)

FORMAT_1 = ROOT / "tests/fixtures/format-1"


def mover(players):
    return next(player for player in players if player.view["legal"])


@pytest.mark.parametrize("head", TABLES, ids=table_name)
@pytest.mark.slow
def test_every_game_is_played_with_a_checkable_deal_and_no_tile_astray(shared, rng, head):
    """A bot has the last seat."""
    rules = rules_of(head)
    options = {**head["options"], "target": 99 if rules.in_marks else 1000}
    people = [shared] * (rules.seat_count - 1)
    players = seat_players(people, head["rules"], start=False, options=options, bots="easy")
    ana, watcher = players[0], Client(shared)
    watcher.do("join", code=ana.state["code"])
    ana.do("share", commitment=ana.state["commitment"], share="abc")
    ana.do("start")
    catch_up(players, ana)
    assert len(ana.state["players"]) == rules.seat_count
    while not ana.view["turned_up"]:
        advance(players, rng)
    moves = len(ana.view["moves"])  # a hand with tiles asleep may block after very few
    assert ana.act("0 concede")["ok"]
    catch_up([*players, watcher], ana)
    sql = "SELECT record FROM history WHERE id = ? AND seat = 0"
    record = json.loads(query(shared, sql, ana.state["match"])[0][0])
    assert record["hands"][0]["shuffle"]["shares"] == ["abc"] + [""] * (rules.seat_count - 1)
    assert replay(record)["conceded"] == 0
    for client in (*players, watcher):
        frames = [frame for frame in client.frames if '"phase":"play"' in frame]
        assert len(frames) >= min(moves, 6) > 0
        for frame in frames:
            view = json.loads(frame[2:])[1]["view"]
            own = {"-".join(sorted(tile.split("-"))) for tile in view["tiles"]}
            assert {"-".join(sorted(pair)) for pair in re.findall(r"(\d)-(\d)", frame)} == own
            assert len(own) == (view["counts"][view["seat"]] if client is not watcher else 0)
            assert '"seed"' not in frame


def test_a_repeat_is_applied_once_and_a_stale_action_gets_the_current_view(relay, rng):
    players = seat_players([relay] * 4)
    opener = mover(players)
    message = {**opener.at(), "id": "once", "action": opener.view["legal"][0]}
    assert opener.ask("act", **message) == {"ok": True, "position": 2}
    catch_up(players, opener)
    for _ in range(3):
        advance(players, rng)
    assert opener.ask("act", **message) == {"ok": True, "repeat": True}
    stale = opener.act(opener.view["legal"][0], position=1)
    assert (stale["error"], stale["state"]["view"]) == ("stale", opener.view)
    assert query(relay, "SELECT count(*) FROM actions") == [(5,)]


def test_both_partners_may_claim_the_opening_at_once(shared, rng):
    players = seat_players([shared] * 4, options={"target": 100})
    play_to("choose", players, rng)
    first, second = [player for player in players if player.view["legal"]]
    together = first.at()
    for player in (first, second):
        assert player.act(player.view["legal"][0], **together)["ok"]
    assert second.view["awaited"] == [first.view["seat"]]


def test_every_seat_confirms_its_hand_in_any_order(shared):
    players = seat_players([shared] * 4, "cafe")
    assert players[0].view["awaited"] == [0, 1, 2, 3]
    for seat in (2, 0, 3, 1):
        assert players[seat].act(f"{seat} keep", position=1)["ok"]
    assert players[1].view["phase"] == "play"


def test_the_lobby(shared):
    ana, bo, cy = seat_players([shared] * 3, start=False)
    code = ana.state["code"]
    late = Client(shared)
    late.do("join", code=f" {code[:3].lower()}- {code[3:]} ")
    assert late.ask("sit", name="Di", seat=1)["error"] == "seat_taken"
    assert bo.ask("start")["error"] == bo.ask("remove", seat=0)["error"] == "not_host"
    ana.do("remove", seat=2)
    assert cy.until(lambda state: state["you"]["removed"])
    assert (
        cy.ask("sit", name="Cy")["error"]
        == Client(shared, cy.secret).ask("join", code=code)["error"]
        == "removed"
    )
    seats = set()
    while len(seats) < 2:
        ana.do("draw")
        seats.add(ana.state["you"]["seat"])
    ana.do("leave")
    bo.do("start", bots="easy")
    assert [player.get("bot") for player in bo.state["players"]].count("easy") == 3
    assert late.ask("sit", name="Di")["error"] == "already_started"
    assert ana.secret not in str(query(shared, "SELECT * FROM tables"))
    with closing(HTTPConnection("127.0.0.1", shared.port)) as browser:
        browser.request("GET", f"/t/{code.lower()}")
        assert browser.getresponse().headers["Location"] == f"../#/t/{code}"


def test_a_repeated_create_gets_the_same_table(shared):
    ana = Client(shared)
    message = {"name": "Ana", "rules": "cafe", "id": "once"}
    code = ana.do("create", **message)["state"]["code"]
    ana.socket.close()
    ana = Client(shared, ana.secret)
    state = ana.do("create", **message)["state"]
    assert (state["code"], state["you"]["seat"]) == (code, 0)
    assert len(ana.http("GET", "tables")["tables"]) == 1
    assert Client(shared).do("create", **message)["state"]["code"] != code
    assert ana.do("create", **{**message, "id": "twice"})["state"]["code"] != code


def test_a_rematch_seats_a_latecomer_in_place_of_one_who_left(shared):
    ana, bo, cy, di = seat_players([shared] * 4, cover=False)
    ed = Client(shared)
    ed.do("join", code=ana.state["code"])
    assert ed.ask("wait", name="Ed")["error"] == "table_full"
    bo.do("leave")
    assert bo.state["players"][1]["covered"]
    ed.do("wait", name="Ed")
    assert ed.view["tiles"] == []
    ana.act("0 concede")
    catch_up([cy, di], ana)
    di.do("ready", **di.at())
    di.socket.close()
    ana.until(lambda state: state["players"][3].get("away"))
    for player in (ana, cy):
        player.do("ready", **player.at())
    ed.until(lambda state: state["you"]["seat"] == 1)
    assert (
        len(ed.view["tiles"]),
        bo.until(lambda s: s["match"] == ed.state["match"])["you"]["seat"],
    ) == (7, None)
    ed.act("1 concede")
    seats = query(shared, "SELECT seat FROM history WHERE id = ? ORDER BY seat", ed.state["match"])
    assert seats == [(0,), (1,), (2,)]


def test_chat_stops_during_a_hand_and_reactions_do_not(shared, rng):
    players = seat_players([shared] * 2, start=False)
    ana, bo = players
    ana.do("chat", text="  <b>hi\u202e\x00  ")
    ana.do("start")
    assert ana.ask("chat", text="I have sixes")["error"] == "no_talking"
    assert ana.ask("react", reaction="I have sixes")["error"] == "bad_field"
    assert ana.ask("sit", name="sixes")["error"] == "already_started"
    ana.do("react", reaction="wow")
    bo.until(lambda state: any(event["code"] == "reaction" for event in state["events"]))
    watcher = Client(shared)
    watcher.do("join", code=ana.state["code"])
    assert watcher.ask("chat", text="Bo has sixes")["error"] == "not_seated"
    assert [line["text"] for line in watcher.state["chat"]] == ["<b>hi"]


def test_a_bot_covers_an_absent_player_who_gets_the_seat_back(shared):
    ana, bo = seat_players([shared] * 2)
    ana.socket.close()
    covered = bo.until(
        lambda state: state["players"][0].get("covered") and state["players"][1].get("host")
    )
    assert covered["players"][0]["away"]
    ana = ana.reconnected()
    assert ana.view["seat"] == 0
    assert "covered" not in ana.state["players"][0]


@pytest.mark.slow
def test_the_timer_brings_in_a_bot_unless_the_table_chose_to_wait(shared):
    [patient] = seat_players([shared], timer=1, cover=False)
    [ana] = seat_players([shared], timer=1)
    ana.until(lambda state: state["players"][0].get("covered"))
    ana.until(lambda state: state["view"]["phase"] == "between")
    ana.do("back")
    assert "covered" not in ana.state["players"][0]
    patient.do("join", code=patient.state["code"])
    assert patient.view["legal"]
    assert not any("covered" in frame for frame in patient.frames)


def test_concede_rematch_and_a_checkable_record(shared, rng):
    players = seat_players([shared] * 2, "cafe", start=False, options={"target": 9999})
    ana, bo = players
    bo.do("share", commitment=bo.state["commitment"], share="abc123")
    promised = bo.state["commitment"]
    ana.do("start")
    assert bo.ask("share", commitment=promised, share="ff")["error"] == "stale"
    assert bo.act("1 concede")["ok"]
    catch_up(players, bo)
    first = ana.state["match"]
    advance(players, rng)
    assert (ana.state["tally"], ana.state["match"] != first) == ([1, 0], True)

    [(text,)] = query(shared, "SELECT record FROM history WHERE seat = 1 AND id = ?", first)
    record = json.loads(text)
    shuffle = record["hands"][0]["shuffle"]
    assert (shuffle["commitment"], shuffle["shares"][1]) == (promised, "abc123")
    assert replay(record)["winner"] == 0
    shuffle["shares"][1] = "abc124"
    with pytest.raises(RuleError, match="not the one that its shuffle gives"):
        replay(record)
    shuffle["seed"] = "00"
    with pytest.raises(RuleError, match="committed"):
        replay(record)


def test_after_a_kill_every_table_carries_on(relay, rng):
    players = seat_players([relay] * 4, "cafe", options={"target": 60})
    for _ in range(9):
        advance(players, rng)
    views = [player.view for player in players]
    relay.kill()
    relay.start()
    players = [player.reconnected() for player in players]
    assert [player.view for player in players] == views
    catch_up(players, players[-1])
    play_to("over", players, rng)


def test_bad_messages_get_named_errors_and_harm_nobody(relay, rng):
    players = seat_players([relay] * 4)
    opener = mover(players)
    idle = players[(opener.view["seat"] + 1) % 4]
    seat = idle.view["seat"]
    assert idle.act(opener.view["legal"][0])["error"] == "not_your_seat"
    assert idle.act(f"{seat} 6-6")["error"] == "may_not_open"
    assert idle.act("deal 6-6")["error"] == "bad_action"
    assert idle.act(f"{seat} pass", position="1")["error"] == "not_whole"
    assert idle.ask("act", [1])["error"] == idle.ask("dance")["error"] == "bad_message"
    assert idle.ask("chat", text="x" * 5000)["error"] == "too_large"
    assert Client(relay).ask("ready")["error"] == "not_joined"
    assert "bad_secret" in Client(relay, secret="short").greeting
    flood = Client(relay)
    assert "too_fast" in [flood.ask("dance")["error"] for _ in range(200)]
    with pytest.raises(ConnectionClosed):
        Client(relay).ask("chat", text="x" * 200_000)
    advance(players, rng)
    assert "Traceback" not in relay.log()


@pytest.mark.parametrize(
    "text",
    ['["connect",{"REMOTE_ADDR":"x"},{}]', '["disconnect"]', "[[]]", "{}", "[" * 9999],
    ids=range(5),
)
def test_a_frame_that_is_no_message_is_refused_like_one(shared, text):
    [ana] = seat_players([shared], start=False)
    ana.socket.send("42999" + text)
    ana.do("chat", text="still here")
    assert '"bad_message"' in next(frame for frame in ana.frames if frame.startswith("43999"))


def test_guessing_is_limited_but_a_seated_player_still_gets_back(relay):
    [ana] = seat_players([relay])
    errors = [
        guesser.ask("join", code=f"A{each}A{number}")["error"]
        for each, guesser in enumerate(Client(relay) for _ in range(5))
        for number in range(45)
    ]
    assert errors[:200] == ["no_such_table"] * 200
    assert errors[-1] == "too_fast"
    assert ana.reconnected().view["seat"] == 0


def test_origins_are_checked_directly_and_behind_a_proxy(shared):
    with pytest.raises(InvalidStatus):
        Client(shared, origin="https://elsewhere.test")
    assert Client(shared, origin=shared.url.rstrip("/")).greeting.startswith("40")
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "knock.test"}
    assert Client(shared, origin="https://knock.test", headers=forwarded).greeting.startswith("40")


def test_abandoned_tables_expire_and_their_players_keep_the_record(relay, rng):
    players = seat_players([relay] * 4)
    play_to("between", players, rng)
    kept = players[0].http("GET", "matches?stint=0")["matches"]
    metrics = urlopen(relay.url + "metrics").read().decode()
    assert "knock_sockets 4.0" in metrics and "knock_tables 1.0" in metrics
    relay.kill()
    relay.flags += ["--keep-days", "0"]
    relay.start()
    eventually(lambda: query(relay, "SELECT count(*) FROM actions") == [(0,)])
    del kept[0]["head"]["receipt"]
    assert players[0].http("GET", "matches?stint=0")["matches"] == kept
    assert Client(relay).ask("join", code=players[0].state["code"])["error"] == "no_such_table"


def test_a_closed_socket_frees_its_connection(relay):
    client = Client(relay)
    client.socket.protocol.send_close()
    raw = client.socket.socket
    raw.sendall(b"".join(client.socket.protocol.data_to_send()))
    process = psutil.Process(relay.process.pid)
    eventually(lambda: all(each.status == "LISTEN" for each in process.net_connections()), 8)


def test_a_client_is_asked_to_update_only_for_a_game_that_it_lacks(shared):
    client = Client(shared, games=["cafe"], release=RELEASE)
    for rules, error in (("cafe", None), ("cuban", "update_needed")):
        code = seat_players([shared], rules, start=False)[0].state["code"]
        assert client.ask("join", code=code).get("error") == error
        assert client.ask("create", name="Bo", rules=rules).get("error") == error


def test_the_relay_offers_no_grandmaster(shared):
    reply = Client(shared).ask("create", name="Ana", rules="cafe", bots="grandmaster")
    assert reply["error"] == "bad_field"


@pytest.mark.parametrize("sat_first", ["owner", "lost"])
def test_a_removed_device_loses_the_seat_on_a_socket_that_is_still_open(shared, sat_first):
    first, _ = seat_players([shared] * 2, cover=False)
    second = Client(shared)
    link(first, second)
    assert second.do("join", code=first.state["code"])["state"]["you"]["seat"] == 0
    owner, lost = (first, second) if sat_first == "owner" else (second, first)
    assert "devices" in owner.http("DELETE", "devices/" + digest(lost.secret))
    lost.until(lambda state: state["you"]["seat"] is None)
    assert lost.view["tiles"] == []
    assert lost.act("0 concede")["error"] == "not_seated"
    assert lost.http("GET", "tables") == {"tables": []}
    assert [line["seat"] for line in owner.http("GET", "tables")["tables"]] == [0]
    assert lost.reconnected().view["tiles"] == []
    assert len(owner.do("check", version=-1)["state"]["view"]["tiles"]) == 7


def test_a_big_screen_on_a_players_own_device_only_watches(shared):
    [ana] = seat_players([shared], start=False)
    screen = Client(shared, ana.secret)
    assert screen.do("join", code=ana.state["code"], watch=True)["state"]["you"]["seat"] is None
    assert screen.ask("sit", name="Ghost")["error"] == "not_now"
    ana.do("start")
    assert screen.until(lambda state: state["view"])["view"]["tiles"] == []


def test_no_crowd_of_spectators_keeps_a_player_out(shared):
    ana, bo, cy = seat_players([shared] * 3, start=False, cover=False)
    code, crowd = ana.state["code"], [Client(shared) for _ in range(MOST_SPECTATORS + 1)]
    for spectator in crowd:
        spectator.do("join", code=code)
    di = Client(shared)
    di.do("join", code=code)
    di.do("sit", name="Di")
    ana.do("start")
    assert di.until(lambda state: state["view"])["view"]["seat"] == 3
    assert Client(shared).ask("join", code=code)["error"] == "table_full"
    assert bo.reconnected().view["seat"] == 1
    for spectator in crowd:
        spectator.socket.socket.close()


def test_a_client_can_ask_whether_it_has_missed_a_state(shared):
    ana, bo = seat_players([shared] * 2, start=False)
    bo.do("chat", text="hello")
    version = bo.state["version"]
    assert ana.do("check", version=version) == {"ok": True, "version": version}
    assert ana.do("check", version=version - 1)["state"]["chat"][0]["text"] == "hello"
    assert Client(shared).ask("check", version=1)["error"] == "not_joined"


def test_the_policy_names_the_sockets_own_origin(shared):
    policy = urlopen(shared.url + "healthz").headers["Content-Security-Policy"]
    own, name = f"127.0.0.1:{shared.port}", rf"knock-\w+\.local:{shared.port}"
    assert re.search(
        rf"connect-src 'self' ws://{own} wss://{own} http://{name} https://{name};", policy
    )


def test_a_table_stored_in_format_1_plays_on(tmp_path, rng):
    with closing(sqlite3.connect(tmp_path / "knock.db")) as db:
        db.executescript((FORMAT_1 / "database.sql").read_text("utf-8"))
    [secret] = [
        each
        for each in set(re.findall(r"[0-9a-f]{32,64}", (FORMAT_1 / "browser.json").read_text()))
        if digest(each).startswith("0ba769ee")
    ]
    with relay_server(tmp_path, "--pace", 0, "--keep-days", 36500, forked=True) as server:
        ana = Client(server, secret)
        [line] = ana.http("GET", "tables")["tables"]
        assert (line["code"], line["seat"], line["score"]) == ("CF63CM", 0, [10, 33])
        assert ana.do("join", code="CF63CM")["state"]["players"][0]["host"]
        play_to("between", [ana], rng)
