import json
import re
import time
from urllib.request import urlopen

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from engine.api import RuleError, replay
from engine.play.tiles import TILE
from tests.sockets import (
    Client,
    advance,
    catch_up,
    eventually,
    play_to,
    query,
    seat_players,
)


def mover(players):
    return next(player for player in players if player.view["legal"])


@pytest.mark.parametrize("rules", ["six-love", "cafe", "cut-throat"])
def test_no_frame_holds_a_tile_that_its_reader_may_not_see(hasty, rng, rules):
    players = seat_players([hasty] * 4, rules, options={"target": 100 if rules != "cafe" else 9999})
    watcher = Client(hasty)
    watcher.do("join", code=players[0].state["code"])
    for _ in range(12):
        play_to("between", players, rng)
        advance(players, rng)
        players[1].do("join", code=players[0].state["code"])
        assert players[2].act("2 pass", position=0)["error"] == "stale"
        catch_up([*players, watcher], players[1])

    rows = query(hasty, "SELECT position, action, shuffle FROM actions WHERE shuffle IS NOT NULL")
    for seat, client in [*enumerate(players), (None, watcher)]:
        checked = 0
        for frame in client.frames:
            message = json.loads(frame[frame.index("[") :])[-1] if "[" in frame else {}
            state = message.get("state", message)
            dealt = [row for row in rows if row[0] < state.get("position", 0) and "view" in state]
            result = state.get("view") and state["view"]["result"]
            if result and result["end"] != "redeal":
                continue  # the hand is over, and every tile is turned up
            allowed, seeds = set(), [json.loads(row[2])["seed"] for row in rows[len(dealt) :]]
            if dealt:
                own = [] if seat is None else dealt[-1][1][5:].split("/")[seat].split()
                allowed = {TILE[name] for name in own + (result["doubles"] if result else [])}
                seeds += [] if result else [json.loads(dealt[-1][2])["seed"]]
                assert state["view"]["turned_up"] is None
                checked += 1
            assert {TILE[name] for name in re.findall(r"[0-6]-[0-6]", frame)} <= allowed
            assert not any(seed in frame for seed in seeds)
        assert checked > 150
    for entry in players[0].http("GET", "matches")["matches"]:
        assert rows[-1][1] not in entry["log"]


def test_a_repeat_is_applied_once_and_a_stale_action_gets_the_current_view(server, rng):
    players = seat_players([server] * 4)
    opener = mover(players)
    message = {**opener.at(), "id": "once", "action": opener.view["legal"][0]}
    assert opener.ask("act", **message) == {"ok": True, "position": 2}
    catch_up(players, opener)
    for _ in range(3):
        advance(players, rng)
    assert opener.ask("act", **message) == {"ok": True, "repeat": True}
    stale = opener.act(opener.view["legal"][0], position=1)
    assert (stale["error"], stale["state"]["view"]) == ("stale", opener.view)
    assert query(server, "SELECT count(*) FROM actions") == [(5,)]


def test_both_partners_may_claim_the_opening_at_once(hasty, rng):
    players = seat_players([hasty] * 4, options={"target": 100})
    play_to("choose", players, rng)
    first, second = [player for player in players if player.view["legal"]]
    together = first.at()
    for player in (first, second):
        assert player.act(player.view["legal"][0], **together)["ok"]
    assert second.view["awaited"] == [first.view["seat"]]


def test_every_seat_confirms_its_hand_in_any_order(server):
    players = seat_players([server] * 4, "cafe")
    assert players[0].view["awaited"] == [0, 1, 2, 3]
    for seat in (2, 0, 3, 1):
        assert players[seat].act(f"{seat} keep", position=1)["ok"]
    assert players[1].view["phase"] == "play"


def test_the_lobby(server):
    ana, bo, cy = seat_players([server] * 3, start=False)
    code = ana.state["code"]
    late = Client(server)
    late.do("join", code=f" {code[:3].lower()}- {code[3:]} ")
    assert late.ask("sit", name="Di", seat=1)["error"] == "seat_taken"
    assert bo.ask("start")["error"] == bo.ask("remove", seat=0)["error"] == "not_host"
    ana.do("remove", seat=2)
    assert cy.until(lambda state: state["you"]["removed"])
    assert (
        cy.ask("sit", name="Cy")["error"]
        == Client(server, cy.secret).ask("join", code=code)["error"]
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
    assert ana.secret not in str(query(server, "SELECT * FROM tables"))
    assert urlopen(f"{server.url}t/{code.lower()}").url.endswith(f"/#/t/{code}")


def test_quick_match_seats_strangers_who_want_the_same_game(server):
    strangers = [Client(server) for _ in range(6)]
    games = ["cafe", "six-love", "cafe", "cafe", "cafe", "cafe"]
    codes = [
        s.do("quick", name="X", rules=game)["state"]["code"] for s, game in zip(strangers, games)
    ]
    assert codes[0] == codes[2] == codes[3] == codes[4]
    assert len(set(codes)) == 3
    assert strangers[0].until(lambda state: state["view"])["view"]["phase"] == "keep"


def test_two_quick_lobbies_for_one_game_become_one(server):
    ana, bo = Client(server), Client(server)
    first = ana.do("quick", name="Ana", rules="cafe")["state"]["code"]
    ana.socket.close()
    eventually(lambda: query(server, "SELECT open_for FROM tables") == [(None,)])
    assert bo.do("quick", name="Bo", rules="cafe")["state"]["code"] != first
    assert "state" not in bo.do("regroup")
    ana = ana.reconnected()
    assert "state" not in ana.do("regroup")
    players = bo.do("regroup")["state"]["players"]
    assert (bo.state["code"], players[0]["name"], players[1]["name"]) == (first, "Ana", "Bo")


def test_a_rematch_seats_a_latecomer_in_place_of_one_who_left(hasty):
    ana, bo, cy, di = seat_players([hasty] * 4, cover=False)
    ed = Client(hasty)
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
    seats = query(hasty, "SELECT seat FROM history WHERE id = ? ORDER BY seat", ed.state["match"])
    assert seats == [(0,), (1,), (2,)]


def test_a_removed_device_leaves_its_seat_to_the_one_that_removed_it(server):
    [lost] = seat_players([server])
    new = Client(server)
    devices = new.http("POST", "claim", {"code": lost.http("POST", "link")["code"]})["devices"]
    new.http("DELETE", "devices/" + next(each["id"] for each in devices if not each["this"]))
    assert new.do("join", code=lost.state["code"])["state"]["you"]["seat"] == 0
    assert lost.reconnected().view["tiles"] == []


def test_chat_stops_during_a_hand_and_reactions_do_not(hasty, rng):
    players = seat_players([hasty] * 2, start=False)
    ana, bo = players
    ana.do("chat", text="  <b>hi\u202e\x00  ")
    ana.do("start")
    assert ana.ask("chat", text="I have sixes")["error"] == "no_talking"
    assert ana.ask("react", reaction="I have sixes")["error"] == "bad_field"
    assert ana.ask("sit", name="sixes")["error"] == "already_started"
    ana.do("react", reaction="wow")
    bo.until(lambda state: any(event["code"] == "reaction" for event in state["events"]))
    watcher = Client(hasty)
    watcher.do("join", code=ana.state["code"])
    assert watcher.ask("chat", text="Bo has sixes")["error"] == "not_seated"
    assert [line["text"] for line in watcher.state["chat"]] == ["<b>hi"]


def test_a_bot_covers_an_absent_player_who_gets_the_seat_back(hasty):
    ana, bo = seat_players([hasty] * 2)
    ana.socket.close()
    covered = bo.until(
        lambda state: state["players"][0].get("covered") and state["players"][1].get("host")
    )
    assert covered["players"][0]["away"]
    ana = ana.reconnected()
    assert ana.view["seat"] == 0
    assert "covered" not in ana.state["players"][0]


def test_the_timer_brings_in_a_bot_unless_the_table_chose_to_wait(hasty):
    [patient] = seat_players([hasty], timer=1, cover=False)
    [ana] = seat_players([hasty], timer=1)
    ana.until(lambda state: state["players"][0].get("covered"))
    ana.until(lambda state: state["view"]["phase"] == "between")
    ana.do("back")
    assert "covered" not in ana.state["players"][0]
    patient.do("join", code=patient.state["code"])
    assert patient.view["legal"]
    assert not any("covered" in frame for frame in patient.frames)


def test_a_table_with_no_people_pauses(hasty):
    [ana] = seat_players([hasty], timer=4)
    ana.until(lambda state: state["view"]["legal"])
    watcher = Client(hasty)
    watcher.do("join", code=ana.state["code"])
    ana.socket.close()
    watcher.until(lambda state: state["paused"])
    time.sleep(4.5)
    assert ana.reconnected().view == ana.view


def test_concede_rematch_and_a_checkable_record(hasty, rng):
    players = seat_players([hasty] * 2, "cafe", start=False, options={"target": 9999})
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

    [(text,)] = query(hasty, "SELECT record FROM history WHERE seat = 1")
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


def test_after_a_kill_every_table_carries_on(server, rng):
    players = seat_players([server] * 4, "cafe", options={"target": 60})
    for _ in range(9):
        advance(players, rng)
    views = [player.view for player in players]
    server.kill()
    server.start()
    players = [player.reconnected() for player in players]
    assert [player.view for player in players] == views
    catch_up(players, players[-1])
    play_to("over", players, rng)


def test_bad_messages_get_named_errors_and_harm_nobody(server, rng):
    players = seat_players([server] * 4)
    opener = mover(players)
    idle = players[(opener.view["seat"] + 1) % 4]
    seat = idle.view["seat"]
    assert idle.act(opener.view["legal"][0])["error"] == "not_your_seat"
    assert idle.act(f"{seat} 6-6")["error"] == "may_not_open"
    assert idle.act("deal 6-6")["error"] == "bad_action"
    assert idle.act(f"{seat} pass", position="1")["error"] == "not_whole"
    assert idle.ask("act", [1])["error"] == idle.ask("dance")["error"] == "bad_message"
    assert idle.ask("chat", text="x" * 5000)["error"] == "too_large"
    assert Client(server).ask("ready")["error"] == "not_joined"
    assert "bad_secret" in Client(server, secret="short").greeting
    flood = Client(server)
    assert "too_fast" in [flood.ask("dance")["error"] for _ in range(200)]
    with pytest.raises(ConnectionClosed):
        Client(server).ask("chat", text="x" * 200_000)
    advance(players, rng)
    assert "Traceback" not in server.log()


def test_guessing_is_limited_but_a_seated_player_still_gets_back(server):
    [ana] = seat_players([server])
    errors = [
        guesser.ask("join", code=f"A{each}A{number}")["error"]
        for each, guesser in enumerate(Client(server) for _ in range(5))
        for number in range(45)
    ]
    assert errors[:200] == ["no_such_table"] * 200
    assert errors[-1] == "too_fast"
    assert ana.reconnected().view["seat"] == 0


def test_origins_are_checked_directly_and_behind_a_proxy(server):
    with pytest.raises(InvalidStatus):
        Client(server, origin="https://elsewhere.test")
    assert Client(server, origin=server.url.rstrip("/")).greeting.startswith("40")
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "knock.test"}
    assert Client(server, origin="https://knock.test", headers=forwarded).greeting.startswith("40")


def test_an_older_app_is_asked_to_update_only_for_a_game_it_lacks(server):
    old = Client(server, games=["cafe"])
    codes = [
        seat_players([server], game, start=False)[0].state["code"] for game in ("dominican", "cafe")
    ]
    assert old.ask("join", code=codes[0])["error"] == "update_needed"
    assert old.ask("join", code=codes[1])["ok"]


def test_abandoned_tables_expire_and_their_players_keep_the_record(hasty, rng):
    players = seat_players([hasty] * 4)
    play_to("between", players, rng)
    kept = players[0].http("GET", "matches")["matches"]
    metrics = urlopen(hasty.url + "metrics").read().decode()
    assert "knock_sockets 4.0" in metrics and "knock_tables 1.0" in metrics
    hasty.kill()
    hasty.flags += ["--keep-days", "0"]
    hasty.start()
    eventually(lambda: query(hasty, "SELECT count(*) FROM actions") == [(0,)])
    assert players[0].http("GET", "matches")["matches"] == kept
    assert Client(hasty).ask("join", code=players[0].state["code"])["error"] == "no_such_table"


def test_a_closed_socket_frees_its_connection(server):
    client = Client(server)
    client.socket.protocol.send_close()
    raw = client.socket.socket
    raw.sendall(b"".join(client.socket.protocol.data_to_send()))
    process = psutil.Process(server.process.pid)
    eventually(lambda: all(each.status == "LISTEN" for each in process.net_connections()), 8)
