"""The first release's requests, which carry no stint and no marks."""

import pytest

from engine.pad.from_record import adopt
from tests.playing import device_head, random_log
from tests.sync.kinds import Pads
from tests.sync.test_linking import play, settle


class OlderApp:
    def __init__(self, server, secret="a" * 32):
        self.ask = lambda *request: server.request(secret, *request)
        self.introduce()

    def introduce(self):
        self.ask("PUT", "device", {"label": "old"})

    def upload(self, *matches):
        return self.ask("POST", "matches", {"seen": "", "matches": matches})["results"]

    def download(self):
        return {each["id"]: each for each in self.ask("GET", "matches?cursor=&seen=")["matches"]}

    def link_to(self, phone):
        phone.sync()
        code = phone.server.request(phone.secret, "POST", "link")["code"]
        self.ask("POST", "claim", {"code": code})
        self.introduce()


def pad(revision, *pips):
    log = [f"scored out 0 0 0,{each} - -" for each in pips]
    return {"head": device_head("p", venue="pad", revision=revision), "log": "\n".join(log)}


def test_its_graves_from_before_a_link_erase_nothing_and_later_ones_do(server, phones):
    a, old = phones[0], OlderApp(server)
    play(a, "m")
    tombstone, head = {"id": "m", "deleted": True}, device_head("m")
    old.upload({"head": head, "log": "\n".join(random_log(head, 1, 1))})
    old.download()
    old.upload(tombstone)
    old.link_to(a)
    assert old.upload(tombstone)[0]["status"] == "stored"
    assert "deleted" not in old.download()["m"]
    settle(a)
    assert list(a.entries()) == ["m"]
    old.upload(tombstone)
    settle(a)
    assert not a.entries()


@pytest.mark.parametrize("order", [1, -1])
def test_a_pad_that_it_overwrites_or_loses_can_be_had_back(server, order):
    old = OlderApp(server)
    old.upload(pad(1, 10))
    for upload in [pad(3, 10, 20), pad(5, 10, 33)][::order]:
        old.upload(upload)
    assert old.download()["p"]["summary"]["score"] == [43, 0]
    [kept] = old.ask("GET", "matches/p/copies")["records"]
    assert [hand["outcome"]["pips"][1] for hand in kept["hands"]] == [10, 20]
    old.upload({"id": "p", "deleted": True})
    assert old.ask("GET", "matches/p/copies")["records"] == []


def test_what_it_would_misread_comes_as_an_unknown_game_and_goes_back_whole(server, phones):
    a, old = phones[0], OlderApp(server)
    play(a, "usual")
    play(a, "game", rules="cuban")
    play(a, "option", rules="cut-throat", options={"players": 2})
    pad_id = Pads().edit(a, 4)[0].removeprefix("pad:")
    old.link_to(a)
    found = old.download()
    games = [found[key]["head"]["rules"] for key in ("usual", "game", "option", pad_id)]
    assert games == ["cafe", "cuban", "cut-throat+", "cafe+"]
    server.restore()
    results = old.upload(*[{"head": each["head"], "log": each["log"]} for each in found.values()])
    assert {result["status"] for result in results} == {"stored"}
    again = old.ask("GET", "matches")["matches"]
    assert {each["id"]: (each["head"]["rules"], each["log"].split("\n")) for each in again} == {
        key: (a.line(key)["head"]["rules"], a.line(key)["log"]) for key in found
    }


def test_a_hand_that_it_adds_to_a_pad_with_a_log_joins_that_log(server, phones):
    a, old = phones[0], OlderApp(server)
    old.upload(pad(1, 10))
    old.link_to(a)
    a.sync()
    line = a.line("p")
    a.add("pad:p", adopt(a.log("pad:p"), line["head"], line["log"]))
    Pads().edit(a, 4)
    a.sync()
    assert old.upload(pad(2, 10, 20))[0]["status"] == "stored"
    a.sync()
    assert a.entries()["p"]["summary"]["score"] == [44, 0]
