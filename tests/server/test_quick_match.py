"""Strangers: who is seated with whom, and what they can do to each other."""

import json

from engine.games import rules_for
from tests.sockets import Client, Device, catch_up, eventually, link, query


def test_quick_match_seats_strangers_who_want_the_same_game(relay):
    strangers = [Client(relay) for _ in range(6)]
    games = ["cafe", "six-love", "cafe", "cafe", "cafe", "cafe"]
    codes = [
        s.do("quick", name="X", rules=game)["state"]["code"] for s, game in zip(strangers, games)
    ]
    assert codes[0] == codes[2] == codes[3] == codes[4]
    assert len(set(codes)) == 3
    strangers[1].socket.send("41")  # Back, from a lobby of one
    eventually(lambda: not query(relay, "SELECT 1 FROM seats WHERE table_code = ?", codes[1]))
    assert strangers[0].until(lambda state: state["view"])["view"]["phase"] == "keep"


def test_two_quick_lobbies_for_one_game_become_one(relay):
    ana, bo = Client(relay), Client(relay)
    first = ana.do("quick", name="Ana", show_name=True, rules="cafe")["state"]["code"]
    ana.socket.close()
    eventually(lambda: query(relay, "SELECT open_for FROM tables") == [(None,)])
    assert bo.do("quick", name="Bo", show_name=True, rules="cafe")["state"]["code"] != first
    assert "state" not in bo.do("regroup")
    ana = ana.reconnected()
    assert "state" not in ana.do("regroup")
    players = bo.do("regroup")["state"]["players"]
    assert (bo.state["code"], players[0]["name"], players[1]["name"]) == (first, "Ana", "Bo")


def strangers(server, rules, *names):
    clients = [Client(server) for _ in names]
    for client, name in zip(clients, names):
        client.do("quick", name=name, face="3606000", flag="JM", rules=rules)
    catch_up(clients, clients[-1])
    return clients


def names_seen_by(client):
    return [player["name"] for player in client.state["players"] if player]


def test_a_stranger_can_type_nothing_that_another_sees_and_change_no_term(shared):
    ana, bo = strangers(shared, "six-love", "insult", "insult")
    late = Client(shared)
    late.do("join", code=ana.state["code"])
    late.do("sit", name="insult")
    ana.do("sit", name="insult", seat=3)
    assert ana.ask("chat", text="insult")["error"] == "phrases_only"
    ana.do("react", reaction="good_luck")
    for command in ("configure", "remove", "draw"):
        assert ana.ask(command, timer=86_400, seat=1)["error"] == "not_host"
    ana.do("start", timer=86_400, bots="easy", cover=False)
    assert ana.ask("configure", cover=True)["error"] == "not_host"
    watcher = Client(shared)
    watcher.do("join", code=ana.state["code"])
    watcher.do("wait", name="insult")
    catch_up([bo], watcher)
    assert (bo.state["timer"], bo.state["bots"], bo.state["cover"]) == (45, "club", True)
    assert bo.state["options"] == rules_for("six-love", {"bruk": "off", "target": 3}).options
    assert not any(word in "".join(bo.frames) for word in ("insult", "3606000", '"person"'))


def test_names_are_shown_only_between_two_who_both_choose_to(shared):
    ana, bo, cy = everyone = strangers(shared, "dominican", "Ana", "Bo", "Cy")
    aliases = names_seen_by(ana)
    ana.do("show_name", on=True, name="Ana")
    catch_up(everyone, ana)
    assert names_seen_by(bo) == aliases
    ana.do("start")
    assert ana.act("0 concede")["ok"]
    bo.do("show_name", on=True, name="Bo", flag="DO")
    catch_up(everyone, bo)
    assert names_seen_by(ana)[:3] == names_seen_by(bo)[:3] == ["Ana", "Bo", aliases[2]]
    assert names_seen_by(cy)[:3] == aliases
    sql = "SELECT record FROM history WHERE id = ? ORDER BY seat"
    kept = [json.loads(text)["players"][1] for (text,) in query(shared, sql, ana.state["match"])]
    assert (kept[0]["flag"], "person" in kept[0], kept[2]) == ("DO", True, {"name": aliases[1]})


def test_blocked_people_are_never_matched_on_any_device(shared):
    def waiting_for(device):
        lobbies = device.http("GET", "lobbies")["lobbies"]
        return [each["names"] for each in lobbies if each["rules"] == "venezuelan"]

    ana, bo = strangers(shared, "venezuelan", "Ana", "Bo")
    assert waiting_for(Device(shared)) == [names_seen_by(ana)]
    code, tablet = bo.state["code"], Client(shared)
    ana.do("block", id=ana.state["players"][1]["id"])
    assert (ana.state["you"]["seat"], waiting_for(ana)) == (None, [])
    assert ana.ask("sit", name="Ana")["error"] == "may_not_sit"
    link(ana, tablet)
    assert tablet.do("quick", rules="venezuelan")["state"]["code"] != code
    assert "state" not in tablet.do("regroup")
    bo.do("leave")
    assert bo.do("quick", rules="venezuelan")["state"]["code"] != tablet.state["code"]
