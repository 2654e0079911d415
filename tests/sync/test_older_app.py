"""The first release's requests, which carry no stint and no marks."""

import pytest

from tests.playing import device_head, random_log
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
    grave, head = {"id": "m", "deleted": True}, device_head("m")
    old.upload({"head": head, "log": "\n".join(random_log(head, 1, 1))})
    old.download()
    old.upload(grave)
    old.link_to(a)
    assert old.upload(grave)[0]["status"] == "stored"
    assert "deleted" not in old.download()["m"]
    settle(a)
    assert list(a.entries()) == ["m"]
    old.upload(grave)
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
