"""Two tabs of one phone, which sync at the same time."""

import random
import types

import pytest

from engine.sync.exchange import Exchange
from tests.playing import device_head, random_log
from tests.sync.world import Phone


@types.coroutine
def others_go_on():
    yield


class Tabs(Phone):
    async def call(self, method, path, body):
        await others_go_on()
        reply = await super().call(method, path, body)
        await others_go_on()
        return reply


def sync_in_two_tabs(phone, choose):
    """`choose` picks the tab that goes on next. A phone fails if its requests never end."""
    phone._requests, tabs = 0, [Exchange(phone).run() for _ in range(2)]
    while tabs:
        tab = tabs.pop(choose(len(tabs)))
        try:
            tab.send(None)
            tabs.append(tab)
        except StopIteration:
            pass


@pytest.mark.parametrize("seed", [None, *range(5)])
def test_two_tabs_both_finish_and_leave_nothing_unsent(server, seed):
    choose = (lambda _: 0) if seed is None else random.Random(seed).randrange
    phone, other = Tabs(server, "A"), Phone(server, "B")
    assert phone.link_to(other)
    for n in range(3):
        head = device_head(f"m{n}")
        phone.play(head, random_log(head, n, hands=1))
        phone.save("puzzles:ours", {f"line/{n}": n}, "a key of twelve")
        if n == 2:
            server.restore()
        sync_in_two_tabs(phone, choose)
        assert not any(log["waits"] for log in phone.holdings().values())
        assert other.sync() and len(other.entries()) == len(other.log("puzzles:ours")) == n + 1
        phone.add("puzzles:ours", [], anew=True)
        sync_in_two_tabs(phone, choose)
