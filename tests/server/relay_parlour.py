"""A table with the relay's commands, duties and frames, but no sockets, and time that can jump."""

import json
from types import SimpleNamespace

from engine.bots import decide
from engine.errors import RuleError
from engine.games import rules_for
from engine.play.view import seat_view
from server.refusal import Refusal
from server.relay.audience import Audience, whole_state
from server.relay.clock import bot_turn, duties, next_due
from server.relay.commands import COMMANDS, Asking
from server.relay.notices import alert_the_absent, note_seen
from server.relay.roster import Connection
from server.relay.table import Table
from server.relay.terms import Terms
from server.relay.visitor import Visitor

SETTINGS = SimpleNamespace(pace=1, away=90)
DAY = 86_400


class Parlour:
    """People go by name, which is also their device's id and their socket's."""

    def __init__(self, rules="six-love", options=None, reservation=None, **terms):
        self.table = Table("ABCDEF", rules_for(rules, options), Terms(**terms), None, reservation)
        self.now, self.visitors, self.frames, self.notices = 1.8e9, {}, {}, []
        venue = SimpleNamespace(process="here", send=self._receive)
        self.audience = Audience(venue)

    def _receive(self, name, text):
        self.frames.setdefault(name, []).append(json.loads(text))

    def settle(self):
        table = self.table
        self.audience.take_attendance(table, self.now)
        alert_the_absent(table)
        self.audience.tell(table, table.announcements, self.now)
        self.notices += [(notice.device, notice.kind) for notice in table.notices]
        table.announcements, table.notices = [], []

    def come(self, name):
        visitor = self.visitors[name] = Visitor(name, Connection("here", name), "", [], 2, None)
        self.audience.add(visitor)
        if member := self.table.roster.member_among([name]):
            self.table.welcome(member, name, visitor.connection, self.now)
            note_seen(self.table, member)
        self.settle()
        return self.state(name)

    def go(self, *names):
        for name in names:
            self.audience.discard(self.visitors.pop(name))
        self.settle()

    def seat(self, *names, start=True):
        for name in names:
            self.come(name)
            self.do(name, "sit", name=name)
        if start:
            self.do(names[0], "start")
        return self

    def ask(self, who, command, /, **message):
        """The error's code, or None."""
        if self.table.match:
            message = {**self.table.match.place._asdict(), "id": "x", **message}
        try:
            answer = COMMANDS[command](Asking(self.table, self.visitors[who], message, self.now))
        except (Refusal, RuleError) as error:
            return error.code
        if member := self.visitors[who].member_at(self.table):
            note_seen(self.table, member)
        self.settle()
        return answer.code if isinstance(answer, Refusal) else None

    def do(self, who, command, /, **message):
        assert self.ask(who, command, **message) is None

    def state(self, name):
        return whole_state(self.table, self.visitors[name], self.now)

    def wait(self, seconds):
        end = self.now + seconds
        for _ in range(5000):
            due = next_due(self.table, SETTINGS)
            if due is None or due > end:
                self.now = end
                return
            self.now = max(self.now, due)
            self._do_what_is_due()
            self.settle()
        raise AssertionError("a duty keeps falling due")

    def _do_what_is_due(self):
        table = self.table
        for duty in duties(table, SETTINGS):
            if duty.due <= self.now:
                return duty.do(self.now)
        view = seat_view(table.match.state, bot_turn(table, SETTINGS).seat)
        table.act_as_bot(decide("easy", view, lambda _: 0), self.now)

    def awaited(self):
        return [self.table.roster.device_of(member) for member in self.table.waited_for()]

    def move(self, **more):
        """Whoever is awaited comes if need be, makes their first legal move, and goes again."""
        name = self.awaited()[0]
        is_away = name not in self.visitors
        state = self.come(name) if is_away else self.state(name)
        self.do(name, "act", action=state["view"]["legal"][0], **more)
        if is_away:
            self.go(name)
        return name

    def play_out_the_hand(self, **more):
        while self.table.is_in_hand:
            self.move(**more) if self.awaited() else self.wait(1)

    def events(self, name, code):
        return [e for frame in self.frames[name] for e in frame["events"] if e["code"] == code]
