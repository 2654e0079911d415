"""A career on linked phones."""

from engine.career import LOG_NAME
from engine.career.attempts import attempt_of, checked
from engine.career.record import Career
from engine.sync.career import keep_attempt
from tests.careers import LOST, WON, career_of, stage
from tests.sync.world import finish


def career_on(phone):
    kept = [checked(edit["value"]) for edit in phone.log(LOG_NAME).edits()]
    live = [attempt_of(each["head"], each["summary"]) for each in phone.entries().values()]
    return Career().add(kept + live)


def delete(phone, match_id):
    finish(keep_attempt(phone.local_store, phone.entries()[match_id], phone.new_id()))
    phone.delete(match_id)


def agreed(*phones):
    for phone in phones * 2:
        phone.sync()
    first, *others = [career_on(phone).stored() for phone in phones]
    assert all(other == first for other in others)
    return first


def test_two_careers_merge_and_neither_deleting_nor_importing_counts_anything_again(phones):
    a, b, _ = phones
    matches = [(stage(0), [WON] * 3), (stage(1, "yard/second"), [LOST] * 3), (stage(2), [WON] * 3)]
    for phone, match in zip((a, b, a), matches):
        phone.play(*match)
    b.link_to(a)
    wanted = career_of(*matches).stored()
    assert agreed(a, b) == wanted
    saved = a.export()
    delete(a, "m1")
    delete(b, "m1")
    delete(a, "m0")
    assert agreed(a, b) == wanted and list(b.entries()) == ["m2"]
    b.import_file(saved)
    assert agreed(a, b) == wanted and len(a.entries()) == 3


def test_a_match_that_went_two_ways_counts_once_at_its_worst(phones):
    a, b, _ = phones
    a.play(stage(0), [WON])
    b.link_to(a)
    agreed(a, b)
    a.play(stage(0), [WON] * 2)
    b.play(stage(0), [LOST] * 3)
    found = agreed(a, b)
    assert len(a.entries()) == 2 and found["matches"] == 1 and "yard/first" in found["cleared"]
    assert found["rating"] == career_of((stage(0), [WON] + [LOST] * 3)).stored()["rating"]


def test_deleting_a_match_that_is_being_lost_concedes_it(phones):
    a = phones[0]
    a.play(stage(0), [LOST] * 2)
    delete(a, "m0")
    career = career_on(a)
    assert career.rating.mean == career_of((stage(0), [LOST] * 3)).rating.mean
    assert not career.unfinished


def test_a_shared_link_is_no_part_of_the_reader_s_career(phones, server):
    a, b, _ = phones
    a.play(stage(0), [WON] * 3)
    a.sync()
    token = server.request(a.secret, "PUT", "matches/m0/share")["share"]
    shown = server.request(b.secret, "GET", "shared/" + token)
    assert shown["summary"]["winner"] == 0 and attempt_of(shown["head"], shown["summary"]) is None
