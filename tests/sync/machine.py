"""Three phones and a server, with every mishap. What each phone is owed is kept apart from them.

A thing is *owed* to a phone if it was entered or imported there, or was there when the phone was
linked or removed. Only a deletion on a phone linked to it at that moment ends the debt. What a
phone entered itself is owed to it until it is deleted by someone who had *seen* it.
"""

import random
from collections import defaultdict
from functools import partial
from itertools import combinations, product

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from client.history.saved_logs import saved_log, store_log
from engine.edits.log import Log
from engine.edits.receipts import is_receipt
from engine.pad.table_ids import KEY_ENDING
from engine.play.view import awaited, legal_actions
from engine.records.progress import begin
from engine.records.record import compare_logs
from engine.sync import devices
from engine.sync.exchange import SyncFailed
from engine.sync.pads import PAD
from server.sync.cursors import prune_changes
from tests.playing import device_head
from tests.sync.kinds import KINDS, RARER_KINDS
from tests.sync.night import Night
from tests.sync.world import Phone, finish

PHONES = st.integers(0, 2)
CHOICES = st.integers(0, 7)
WHO, ANY = range(3), range(8)
SHUT_OUT = ("not_member", "not_let_in")
STEPS = [
    *[("enter", WHO, ANY, ANY)] * 7,
    *[("enter_rarer", WHO, [0, 0, 1, 1, 2, 3, 4], ANY)] * 3,
    *[("sync", WHO)] * 3,
    *[("link", WHO, WHO, [None, None, 2, 3])] * 2,
    *[("sync_with_a_mishap", WHO, range(4), [None, None, (0, 1), (1, 4), (2, 0), (7, 0)])] * 2,
    ("play", WHO, [0], [6, 7]),
    *[("rewrite", WHO)] * 2,
    ("delete", WHO, ANY),
    ("export", WHO),
    ("import_file", WHO, ANY),
    ("follow", WHO, WHO, ANY),
    ("share", WHO, ANY, [True, False]),
    ("unlink", WHO, WHO),
    ("connect", WHO, [True, True, False]),
    ("back_up",),
    ("prune",),
    ("restore", [True, False, False]),
]
NIGHT_STEPS = [
    *[("score_at_the_table", WHO)] * 2,
    *[("correct", range(4))] * 4,
    *[("sync_the_deputy",)] * 2,
    ("remove_organiser", WHO, [True, False]),
]


def root_of(head):
    return head.get("forked_from", head["id"])


def kind_of(name):
    return next(kind for kind in KINDS + RARER_KINDS if name.startswith(kind.name))


def pick(things, choice):
    things = sorted(things)
    return things[choice % len(things)] if things else None


def played_matches(phone):
    found = phone.entries()
    return {key: phone.line(key) for key in found if found[key]["head"]["venue"] == "device"}


def contents(phone):
    """The lines of play under each match's first id, and the ids of each log's edits."""
    found = defaultdict(set)
    for line in played_matches(phone).values():
        found[root_of(line["head"])].add(tuple(line["log"]))
    for name in phone.holdings():
        edits = [edit for edit in phone.log(name).edits() if not is_receipt(edit)]
        found[name] = {edit["id"] for edit in edits if edit["by"] != "server"}
    return found


def dropped(phone, name):
    receipts = filter(is_receipt, phone.log(name).edits())
    return {each for receipt in receipts for each in receipt["replaces"]}


class SyncMachine(RuleBasedStateMachine):
    server = None
    reached = defaultdict(int)
    """How many sequences came to each of the hard cases."""

    def __init__(self):
        super().__init__()
        self.server.restore()
        self.phones = [Phone(self.server, name) for name in "ABC"]
        self.owed = {phone: defaultdict(set) for phone in self.phones}
        self.entered = {phone: defaultdict(set) for phone in self.phones}
        self.groups = {phone: {phone} for phone in self.phones}
        self.ever_linked = {phone: {phone} for phone in self.phones}
        self.deletions, self.files, self.withdrawn = [], [], []
        self.seen_by_deleters, self.backup = [], None
        self.must_stay_deleted, self.moved_about = set(), set()
        self.must_stay_linked = set()
        self.things, self.seen = set(), set()
        self.night = None
        self.written = {}
        """Every edit that a phone has made, by id, whether or not any copy still has it."""

    @initialize(linked=st.integers(0, 2), extra=st.integers(0, 3), seed=st.integers(0, 2**30))
    def begin_with_something(self, linked, extra, seed):
        self.play(0, 0, 0)
        self.edit(self.phones[0], KINDS[0], 0)
        if extra == len(KINDS):
            self.night = Night(self)
            if seed % 2 == 0:
                self.score_at_the_table(0)
        else:
            self.edit(self.phones[0], KINDS[extra], 0)
        if seed % 3 == 0:
            name = self.edit(self.phones[0], kind := RARER_KINDS[seed // 3 % 2], 0)
            for guest in self.phones[1 + linked :]:
                kind.invite(self.phones[0], guest, name)
        self.export(0)
        for other in range(1, 1 + linked):
            self.link(other, 0, None)
        self.moved_about.clear()
        self.sync_everyone()
        self.back_up()
        self.wander(seed)
        self.wander(-seed - 2**31)

    @rule(seed=st.integers(0, 2**30))
    def wander(self, seed):
        """Hypothesis favours a few rules and small numbers. This mixes all of them evenly."""
        below = random.Random(seed).randrange
        steps = STEPS + NIGHT_STEPS if self.night else STEPS
        for _ in range(6):
            name, *ranges = steps[below(len(steps))]
            given = [each[below(len(each))] for each in ranges]
            note(f"state.{name}{tuple(given)}")
            getattr(self, name)(*given)

    def owe(self, phone, found):
        for thing, parts in found.items():
            self.owed[phone][thing] |= parts

    # What players do.

    @rule(who=PHONES, what=CHOICES, how=CHOICES)
    def enter(self, who, what, how):
        if what % 4 == 0:
            self.play(who, how, how)
        else:
            self.edit(self.phones[who], KINDS[what % 4 - 1], how)

    @rule(who=PHONES, what=st.integers(0, len(RARER_KINDS) - 1), how=CHOICES)
    def enter_rarer(self, who, what, how):
        self.edit(self.phones[who], RARER_KINDS[what], how)

    @rule(who=PHONES, which=CHOICES, how=CHOICES)
    def play(self, who, which, how):
        phone, rng = self.phones[who], random.Random(how)
        lines = played_matches(phone)
        match_id = pick(lines, which) if which < 7 else None
        line = lines[match_id] if match_id else {"head": device_head(phone.new_id()), "log": []}
        progress, actions = begin(line["head"]), []
        for action in line["log"]:
            progress = progress.advance(action, at_table=False)[0]
        while len(actions) < 2 and progress.match.winner is None:
            match, seats = progress.match, awaited(progress.match)
            if line["log"] and how == 7:
                action = "2 concede"
            elif not seats:
                action = match.rules.deal(rng.randrange)
            else:
                action = rng.choice(
                    [a for a in legal_actions(match, seats[0]) if "redeal" not in a]
                )
            progress = progress.advance(action, at_table=False)[0]
            actions += [] if action.endswith("keep") else [action]
        if actions:  # a finished match takes none, and a table saves nothing then
            phone.play(line["head"], actions)
            played = {tuple(phone.line(line["head"]["id"])["log"])}
            self.note_entered(phone, root_of(line["head"]), played)

    @rule(who=PHONES)
    def rewrite(self, who):
        """Writes a long value twice over in a club, so that replaced ones come to be dropped."""
        for _ in range(2):
            self.edit(self.phones[who], KINDS[2], 6)

    def edit(self, phone, kind, how):
        name, edits = kind.edit(phone, how)
        self.written |= {edit["id"]: edit for edit in edits}
        self.note_entered(phone, name, {edit["id"] for edit in edits})
        return name

    def note_entered(self, phone, thing, parts):
        self.things.add(thing)
        self.entered[phone][thing] |= parts
        if thing not in self.deleted():
            self.owe(phone, {thing: parts})
        else:
            self.moved_about.add(thing)

    def deleted(self):
        return {thing for _, thing in self.deletions}

    @rule(who=PHONES, which=CHOICES)
    def delete(self, who, which):
        phone = self.phones[who]
        lines = played_matches(phone)
        things = [*lines, *phone.holdings("pad"), *phone.holdings("desk")]
        for thing in things if which == 7 else filter(None, [pick(things, which)]):
            if thing in lines:
                log = tuple(lines[thing]["log"])
                seen = {log[:length] for length in range(len(log) + 1)}
            else:
                seen = contents(phone)[thing]
            if thing in lines or thing.startswith(PAD):
                phone.delete(thing.removeprefix(PAD))
            else:
                phone.forget(thing)
            root = root_of(lines[thing]["head"]) if thing in lines else thing
            self.deletions.append((phone, root))
            self.seen_by_deleters.append((phone, root, seen))
            self.must_stay_deleted.add((phone, thing, root))
            for other in self.phones:
                held = other.holdings().get(thing)
                if held and held["count"] > held["accepted"]:
                    self.moved_about.add(root)
            for other in self.groups[phone]:
                self.owed[other].pop(root, None)
                self.entered[other][root] -= seen
                if self.entered[other][root]:
                    self.moved_about.add(root)
                    self.seen.add("deletion that had not seen everything")

    @rule(who=PHONES)
    def export(self, who):
        phone = self.phones[who]
        found, entries = contents(phone), phone.entries()
        for name in phone.holdings():
            if name.startswith(PAD) and name.removeprefix(PAD) not in entries:
                del found[name]
        logs = {
            name: finish(saved_log(phone.local_store, phone.holdings()[name]))
            for name in phone.holdings("desk")
            if phone.live_key(name)
        }
        kept = {
            key: parts
            for key, parts in found.items()
            if ":" not in key or key.startswith((PAD, "desk:"))
        }
        self.files.append((phone.export(), logs, kept))

    @rule(who=PHONES, which=CHOICES)
    def import_file(self, who, which):
        phone, (text, logs, found) = self.phones[who], self.files[which % len(self.files)]
        phone.import_file(text)
        for saved in logs.values():
            finish(store_log(phone.local_store, saved, "", phone.author, phone.new_id))
        self.owe(phone, found)
        self.moved_about |= set(found)
        if set(found) & self.deleted():
            self.seen.add("import of something deleted")

    @rule(who=PHONES, whose=PHONES, which=CHOICES)
    def follow(self, who, whose, which):
        """Scans the code of another's pad or desk, or takes up an invitation to a club."""
        phone, owner = self.phones[who], self.phones[whose]
        if name := pick(owner.holdings(), which):
            self.moved_about.add(name)
            kind_of(name).invite(owner, phone, name)
            self.seen.add("shared log")

    @rule(who=PHONES, which=CHOICES, shared=st.booleans())
    def share(self, who, which, shared):
        phone = self.phones[who]
        over = [k for k, entry in phone.entries().items() if entry["summary"]["winner"] is not None]
        if match_id := pick(over, which):
            tokens = phone.entries()[match_id].get("links", {"live": []})["live"]
            if self.try_to(phone, devices.set_sharing(phone, match_id, shared)) and not shared:
                self.withdrawn += tokens

    def try_to(self, phone, work):
        try:
            return phone.attempt(work)
        except SyncFailed as failure:
            assert failure.reply["error"] in (
                "not_found",
                "not_now",
                "already_linked",
                "no_such_code",
            )

    # A club's night.

    @precondition(lambda self: self.night)
    @rule(who=PHONES)
    def score_at_the_table(self, who):
        self.night.score_at_the_table(self.phones[who])

    @precondition(lambda self: self.night)
    @rule(who=st.integers(0, 3))
    def correct(self, who):
        self.night.correct([*self.phones, self.night.deputy][who])

    @precondition(lambda self: self.night)
    @rule(who=PHONES, stays_a_member=st.booleans())
    def remove_organiser(self, who, stays_a_member):
        self.night.remove_deputy(self.phones[who], stays_a_member)

    def sync_the_deputy(self):
        if self.night:
            self.night.deputy.sync()

    # Linking.

    def regroup(self, change):
        """Whatever a phone had on being linked or removed is its own, unless it was doomed."""
        for phone in self.phones:
            safe = {k: parts for k, parts in contents(phone).items() if k not in self.deleted()}
            self.owe(phone, safe)
        change()
        self.moved_about |= self.things
        self.note_groups()

    def linked_on_server(self, phone):
        sql = "SELECT id FROM devices WHERE account = (SELECT account FROM devices WHERE id = ?)"
        ids = [row[0] for row in self.server.query(sql, phone.id)]
        return {phone, *[other for other in self.phones if other.id in ids]}

    def note_groups(self):
        """After a restore, who is linked is in doubt until everyone has synced."""
        for phone in self.phones:
            self.groups[phone] = self.linked_on_server(phone)
            for other in self.groups[phone]:
                self.ever_linked[phone] |= self.ever_linked[other]
        for phone in self.phones:
            for other in list(self.ever_linked[phone]):
                self.ever_linked[other] |= self.ever_linked[phone]
        if "restore" in self.seen:
            self.groups = {phone: set(linked) for phone, linked in self.ever_linked.items()}

    @rule(who=PHONES, to=PHONES, lost=st.sampled_from([None, None, 2, 3]))
    def link(self, who, to, lost):
        phone, other = self.phones[who], self.phones[to]

        def change():
            code = self.try_to(other, devices.link_code(other))
            phone.mishaps = [] if lost is None else [None] * lost + ["lost"]
            if code:
                self.try_to(phone, devices.claim(phone, code[0]))
            phone.mishaps = []

        before = self.groups[phone]
        self.regroup(change)
        if self.deletions and self.groups[phone] != before:
            self.seen.add("link after a deletion")

    @rule(who=PHONES, whom=PHONES)
    def unlink(self, who, whom):
        phone, other = self.phones[who], self.phones[whom]
        if phone is not other and other in self.groups[phone]:
            self.regroup(partial(self.remove, phone, other))
            self.must_stay_linked.clear()
            self.seen.add("removal")

    def remove(self, phone, other):
        """The removed phone's keys must then be of no use, even under another name."""
        phone.sync()
        was_linked, known = other in self.linked_on_server(phone), other.holdings()
        if self.try_to(phone, devices.remove_device(phone, other.id)) and was_linked:
            thief = Phone(self.server, other.new_id())
            for name in known.keys() & {*phone.holdings("pad"), *phone.holdings("desk")}:
                ours = phone.holdings()[name]
                for key in sorted({*known[name]["keys"]} & {*ours["keys"]})[:1]:
                    if not ours["refusal"] and not key.endswith(KEY_ENDING):  # which is no secret
                        thief.add(name, [], key)
            if thief.holdings() and thief.sync():
                for name, each in thief.holdings().items():
                    # A key that the log never took leads only to an empty log of the thief's own.
                    assert each["refusal"] in ("old_code", None) and not len(thief.log(name))
                self.seen.add("key of a removed device")

    def ask_for_new_codes(self):
        """Whoever came too late with a code is given another, and must then lose nothing."""
        for phone in self.phones:
            for name, holding in phone.holdings().items():
                for owner in self.phones if holding["refusal"] == "old_code" else ():
                    if owner.holdings().get(name, holding)["refusal"] is None:
                        key = owner.live_key(name)
                        owner.sync()
                        phone.add(name, [], key)
                        self.seen.add("new code")

    # The network and the server.

    @rule(who=PHONES)
    def sync(self, who):
        self.phones[who].sync()

    @rule()
    def sync_everyone(self):
        for phone in self.phones:
            phone.sync()

    @rule(who=PHONES, after=st.integers(0, 3), meanwhile=st.none() | st.tuples(CHOICES, CHOICES))
    def sync_with_a_mishap(self, who, after, meanwhile):
        """A reply is lost, or the player does something while it is on its way."""
        phone = self.phones[who]

        def act():
            what, how = meanwhile
            self.delete(who, how) if what == 7 else self.enter(who, what, how)

        phone.mishaps = [None] * after + [act if meanwhile else "lost"]
        phone.sync()
        phone.mishaps = []

    @rule(who=PHONES, is_online=st.booleans())
    def connect(self, who, is_online):
        self.phones[who].is_online = is_online

    @rule()
    def back_up(self):
        self.backup = self.server.backup()

    @rule()
    def prune(self):
        prune_changes(self.server.store, 0)

    @rule(is_lost=st.booleans())
    def restore(self, is_lost):
        for one, other in combinations(self.phones, 2):
            knows = [b.id in str(a.account()["devices"]) for a, b in ((one, other), (other, one))]
            if all(knows) and other in self.linked_on_server(one) and "removal" not in self.seen:
                self.must_stay_linked.add((one, other))
        self.server.restore(None if is_lost else self.backup)
        self.seen.add("restore")
        if self.night:
            self.night.known_on_removal = None
        self.note_groups()
        for phone, thing in self.deletions:  # it may bring back a link that a deletion then crosses
            for other in self.groups[phone] if "removal" in self.seen else ():
                self.owed[other].pop(thing, None)
        for phone, thing, seen in self.seen_by_deleters:
            for other in self.groups[phone] if "removal" in self.seen else ():
                self.entered[other][thing] -= seen

    # Once all have synced.

    def settle(self):
        for phone in self.phones:
            phone.is_online = True
        for _ in range(8):
            before = self.server.query("SELECT max(id) FROM changes")
            self.sync_the_deputy()
            self.sync_everyone()
            self.ask_for_new_codes()
            if self.server.query("SELECT max(id) FROM changes") == before:
                return
        raise AssertionError("the phones never settle")

    def teardown(self):
        self.settle()
        if self.night:
            self.night.check()
        for phone in self.phones:
            self.check_nothing_is_lost(phone)
            self.check_nothing_is_doubled(phone)
            self.check_dropping_changes_nothing(phone)
            self.check_links(phone)
            for other in self.linked_on_server(phone) - {phone}:
                assert self.state_of(phone) == self.state_of(other), (phone, other)
        self.check_deletions_hold()
        for one, other in self.must_stay_linked:
            assert other in self.linked_on_server(one)
        for case in [*self.seen, "sequence"]:
            self.reached[case] += 1

    def state_of(self, phone):
        entries, holdings = phone.entries(), phone.holdings()
        # A table's pad whose code ended while the server lacked it stays here, and says so.
        for name, each in phone.holdings(PAD + "t").items():
            if each["refusal"] == "old_code":
                del holdings[name]
                if entry := entries.pop(name.removeprefix(PAD), None):
                    assert entry["sync"] == "refused"
                    self.seen.add("table's pad left on its phone")
        assert {entry["sync"] for entry in entries.values()} <= {"synced"}
        # A device that was removed from a member's account keeps a club, but may not read it.
        admitted = [name for name, each in holdings.items() if each["refusal"] not in SHUT_OUT]
        logs = {name: phone.log(name).edits() for name in admitted}
        # Its copy of a night's desk keeps the results, but may not pass on the club's name.
        for name in admitted:
            if numbers := holdings[name].get("owed"):
                rows = finish(phone.local_store.edits_from(name, 0, None))
                owed = [edit for number, edit in rows if number in numbers]
                logs[name] = [e for e in logs[name] if e["key"] != "about/club" or e not in owed]
        return {key: phone.line(key)["log"] for key in entries}, logs

    def check_nothing_is_lost(self, phone):
        found = contents(phone)
        set_aside = {edit["id"] for edit, _ in phone.local_store.refused}
        # The server keeps no note of how much of a deleted log was seen, to judge a lost edit by.
        in_doubt = {name for name in self.deleted() if ":" in name and "restore" in self.seen}
        entered = [pair for pair in self.entered[phone].items() if pair[0] not in in_doubt]
        for thing, parts in [*self.owed[phone].items(), *entered]:
            if ":" in thing:
                assert parts <= found[thing] | set_aside | dropped(phone, thing), (phone, thing)
            else:
                for log in parts:
                    assert any(log == line[: len(log)] for line in found[thing]), (phone, thing)
        for kind, name in product(KINDS + RARER_KINDS, phone.holdings()):
            if name.startswith(kind.name):
                self.seen |= kind.check(phone, name)

    def check_dropping_changes_nothing(self, phone):
        """A register reads as it would with every edit back, and with no receipt."""
        for name in phone.holdings("club"):
            log = phone.log(name)
            ids = {edit["id"] for edit in log.history("dropped/x")} | dropped(phone, name)
            whole = Log([self.written[each] for each in ids if each in self.written])
            assert log.standing("dropped/x") == whole.standing("dropped/x"), phone
            if dropped(phone, name) and log.clashes("dropped/"):
                self.seen.add("clash beside a dropped edit")

    def check_nothing_is_doubled(self, phone):
        for one, other in combinations(played_matches(phone).values(), 2):
            if root_of(one["head"]) == root_of(other["head"]):
                self.seen.add("fork")
                if root_of(one["head"]) not in self.deleted():
                    assert compare_logs(one["log"], other["log"]) == "forked"
        pads = [key for key, entry in phone.entries().items() if entry["head"]["venue"] == "pad"]
        assert {PAD + key for key in pads} <= set(phone.holdings())

    def check_links(self, phone):
        for match_id, entry in phone.entries().items():
            for token in entry["links"]["live"] if "removal" not in self.seen else ():
                assert self.server.request("", "GET", "shared/" + token).get("id") == match_id
        for token in self.withdrawn if "removal" not in self.seen else ():
            assert self.server.request("", "GET", "shared/" + token)["error"] == "not_found"

    def check_deletions_hold(self):
        for phone, thing, root in self.must_stay_deleted:
            # A server that has forgotten the deletion gives a club's desk to its organisers.
            is_given_again = self.night and thing == self.night.desk and "restore" in self.seen
            if root not in self.moved_about and "fork" not in self.seen and not is_given_again:
                assert thing not in [*phone.entries(), *phone.holdings()]
                self.seen.add("deletion that held")
