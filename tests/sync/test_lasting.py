"""Logs over years: dropping what is spent, being full, and coming back after a restore."""

import random

import pytest

from engine.clubs import changes
from engine.clubs.club import Club
from engine.daily.attempts import LOG_NAME, counted_day
from engine.edits.log import Log
from engine.edits.receipts import is_receipt, needless, new_receipts
from engine.sync.logs import unsent
from server.store.migrations.club_links import shrink_logs
from server.sync import exchange, logs, quotas
from tests.club_life import pad_result, play_day
from tests.sync.kinds import Clubs, Desks
from tests.sync.test_linking import settle

MINE = "puzzles:mine"


def long(text):
    return text * 2000


def standing(phone, name, key):
    return sorted(edit["value"][0] for edit in phone.log(name).standing(key))


def club_with(host, *guests):
    name = Clubs().edit(host, 0)[0]
    for guest in guests:
        Clubs().invite(host, guest, name)
    settle(host, *guests)
    return name


def roster_of(phone, name):
    return Club(phone.log(name)).roster


def member_of(phone, name):
    return roster_of(phone, name).phones[phone.author]


@pytest.mark.parametrize("seed", range(3))
def test_a_copy_that_drops_edits_reads_as_one_that_keeps_them(seed, monkeypatch):
    monkeypatch.setattr("engine.edits.receipts.MOST_REPLACED", 20)
    rng, every = random.Random(seed), {}
    copies = [[] for _ in range(3)]
    for step in range(100):
        at = rng.choice([0, 0, 0, 0, 1, 2])
        log = Log(copies[at])
        if rng.random() < 0.2:
            log.add(rng.choice([*copies, list(every.values())[: rng.randrange(step + 1)]]))
        else:
            (made,) = log.write({"k": f"{step:400}"}, "me", lambda step=step: f"e{step}")
            every[made["id"]] = made
        edits = log.edits() + new_receipts(MINE, log.edits())
        gone = {edit["id"] for edit in needless(edits)}
        copies[at] = [edit for edit in edits if edit["id"] not in gone]
        known = {each for edit in edits for each in [edit["id"], *edit["replaces"]]}
        whole = Log([every[each] for each in known if each in every])
        assert Log(copies[at]).standing("k") == whole.standing("k")
    assert len([edit for edit in copies[0] if edit["value"]]) < len(every) / 2


def test_dropping_keeps_a_true_clash_and_makes_no_false_one_after_a_restore(server, phones):
    a, away, idle = phones
    for phone in (away, idle):
        phone.link_to(a)
    a.save(MINE, {"k": long("a"), "other": long("a")})
    settle(*phones)
    backup = server.backup()
    away.save(MINE, {"k": long("z")})
    for letter in "bcde":
        a.save(MINE, {"k": long(letter), "other": long(letter)})
        a.sync()
    assert len(a.log(MINE)) == 4 == server.query("SELECT edits FROM logs")[0][0]
    server.restore(backup)
    settle(idle, away, a)
    for phone in phones:
        assert (standing(phone, MINE, "k"), standing(phone, MINE, "other")) == (["e", "z"], ["e"])
        assert len([edit for edit in phone.log(MINE).edits() if edit["value"]]) == 3


def test_a_swollen_log_shrinks_on_the_server_and_then_on_phones(server, phones, monkeypatch):
    a = phones[0]
    with monkeypatch.context() as earlier:
        earlier.setattr(logs, "shrink", lambda *_: None)
        name = club_with(a)
        for number in range(250):
            a.save(name, {"dropped/x": long(str(number % 2))})
        a.sync()
    before = a.log(name)
    server.store.write(shrink_logs)
    a.sync()
    assert a.log(name).items() == before.items()
    assert len(a.log(name)) == len(before) - 249 + 2
    assert server.query("SELECT edits, bytes < 10000 FROM logs") == [(len(a.log(name)), 1)]


@pytest.mark.parametrize("has_server", [True, False])
def test_a_finished_day_keeps_only_its_result(phones, has_server):
    a, date = phones[0], "2026-03-04"
    day = play_day(date)
    for hand, actions in enumerate(day["hands"]):
        for length in (4, 8, 12):
            a.save(LOG_NAME, {f"moves/{date}/{hand}": ",".join(actions.split(",")[:length])})
        a.save(LOG_NAME, {f"hand/{date}/{hand}": actions})
        assert not has_server or a.sync()
    a.save(LOG_NAME, {"moves/2026-03-05/0": "0 6-6", "day/" + date: day})
    assert not has_server or a.sync()
    kept = [edit["key"] for edit in a.log(LOG_NAME).edits() if not is_receipt(edit)]
    assert kept == ["moves/2026-03-05/0", "day/" + date]
    assert counted_day(a.log(LOG_NAME), date) == day


@pytest.mark.parametrize("limit", ["LOG_BYTES", "ACCOUNT_BYTES"])
@pytest.mark.slow
def test_a_full_club_is_read_and_changes_its_access_and_loses_nothing(
    server, phones, monkeypatch, limit
):
    a, b, c = phones
    name = club_with(a, b, c)
    a.save(name, {"struck/ballast": long("0123456789")})
    settle(a, b)
    b.save(name, {"name/new": "New"})
    with monkeypatch.context() as full:
        full.setattr(quotas, limit, server.query("SELECT bytes FROM logs")[0][0])
        a.save(name, {f"struck/{n}": True for n in range(250)})
        a.sync()
        a.save(name, changes.remove(roster_of(a, name), member_of(c, name)))
        old_code = a.log(name).value("club/code")
        settle(b, a, c, b)
        assert a.holdings()[name]["refusal"] == "over_quota" and unsent(a.holdings()[name]) == 250
        assert a.log(name).value("name/new") == "New"
        assert a.log(name).value("club/code") == b.log(name).value("club/code") != old_code
        assert c.holdings()[name]["refusal"] == "removed_from_club"
    settle(a, b)
    assert len(b.log(name).keys("struck/")) == 251 and not a.holdings()[name]["refusal"]


def test_a_new_member_is_sent_the_roster_before_a_long_clubs_other_pages(phones, monkeypatch):
    a, b, _ = phones
    name, seen = club_with(a), []
    a.save(name, {f"struck/{n}": True for n in range(40)})
    monkeypatch.setattr(exchange, "PAGE_EDITS", 10)
    Clubs().invite(a, b, name)
    b.has_stored = lambda names, _: seen.extend([b.log(name)] if name in names else [])
    settle(b, a)
    assert not seen[0].keys("struck/") and Club(seen[0]).front(b.author, "")["footing"] == "member"
    assert b.log(name).edits() == a.log(name).edits()


@pytest.mark.parametrize("how", ["by itself", "by the link", "on a linked device"])
def test_a_member_who_joined_after_the_backup_is_the_same_person(server, phones, how):
    a, b, tablet = phones
    name = club_with(a)
    backup = server.backup()
    Clubs().invite(a, b, name)
    b.sync()
    me, host = member_of(b, name), member_of(a, name)
    result = pad_result([[me], [host]], by=me)
    b.save(name, {"pad/1": result})
    if how == "on a linked device":
        tablet.link_to(b)
        settle(b, tablet)
        b = tablet
    server.restore(backup)
    if how == "by the link":
        server.request(b.secret, "POST", "clubs/invite/" + Club(a.log(name)).code, {"name": "B"})
    settle(b, a)
    assert (roster_of(a, name).present(), member_of(b, name)) == ([host, me], me)
    assert (a.log(name).value("pad/1"), a.log(name).clashes()) == (result, [])


def test_a_ticket_lets_in_nobody_else_and_nobody_who_was_removed(server, phones):
    a, b, c = phones
    name = club_with(a, b)
    (ticket,) = b.holdings()[name]["keys"]
    for key in (ticket, "mforged." + ticket.partition(".")[2]):
        c.add(name, [], key)
        c.sync()
        assert c.holdings()[name]["refusal"] == "not_member"
    a.save(name, changes.remove(roster_of(a, name), member_of(b, name)))
    settle(a, b)
    assert b.holdings()[name]["refusal"] == "removed_from_club"


@pytest.mark.parametrize("is_appointed_for_good", [True, False])
def test_an_edit_whose_authors_role_was_lost_is_tried_again(server, phones, is_appointed_for_good):
    a, b, _ = phones
    name = club_with(a, b)
    backup, member = server.backup(), member_of(b, name)
    a.save(name, changes.appoint(roster_of(a, name), member, True))
    settle(a, b)
    b.save(name, {"club/public": True})
    b.sync()
    if not is_appointed_for_good:
        a.save(name, changes.appoint(roster_of(a, name), member, False))
    server.restore(backup)
    b.save(name, {"club/name": "Bo's"})
    desk = Desks().edit(b, 0)[0]
    b.save(desk, {"about/club": {"id": name[5:], "name": "Yard"}})
    assert b.sync() and Club(b.log(name)).name == "Bo's"
    settle(a, b)
    club = Club(a.log(name))
    assert club.is_public == (club.name == "Bo's") == bool(club.nights) == is_appointed_for_good
    assert (desk in a.holdings()) == is_appointed_for_good


def test_an_edit_from_someone_who_had_stopped_organising_is_not_tried_again(phones):
    a, b, _ = phones
    name = club_with(a, b)
    for is_organiser in (True, False, True):
        a.save(name, changes.appoint(roster_of(a, name), member_of(b, name), is_organiser))
        a.sync()
        if not is_organiser:
            b.save(name, {"club/name": "Bo's"})
        settle(b, a)
    assert [Club(phone.log(name)).name for phone in (a, b)] == ["Yard"] * 2


def test_a_night_corrected_after_the_backup_stays_on_a_members_phone(server, phones, monkeypatch):
    a, b, _ = phones
    name, desks = club_with(a, b), Desks()
    desk = desks.edit(a, 0)[0]
    a.save(desk, {"about/club": {"id": name[5:], "name": "Yard"}})
    a.save(name, {f"struck/{n}": True for n in range(20)})
    settle(a, b)
    backup, nights = server.backup(), Club(b.log(name)).nights
    while not any(map(is_receipt, a.log(name).edits())):
        a.save(desk, {"about/note": a.new_id()})
        a.sync()
    b.sync()
    server.restore(backup)
    monkeypatch.setattr("engine.sync.exchange._PAGE_EDITS", 10)
    settle(b)  # the organiser's phone is away
    assert Club(b.log(name)).nights == nights != []
