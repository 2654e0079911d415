"""Faces and flags, as they are checked and drawn."""

from xml.etree.ElementTree import fromstring

import pytest

from client.ui.pieces import face
from engine.errors import RuleError
from engine.profile.faces import PARTS, checked_face, checked_flag, face_from_name, make_face


@pytest.mark.parametrize("part", PARTS)
def test_every_choice_is_a_face_and_looks_different(part):
    faces = [checked_face(make_face(**{part: each})) for each in PARTS[part]]
    drawings = {face({"face": each}).html for each in faces}
    assert len(drawings) == len(PARTS[part])
    assert {fromstring(each).tag for each in drawings} == {"svg"}


def test_stored_faces_keep_their_meaning():
    last = make_face(skin="dark", hair="receding", hat="crown", extra="flower", shirt="black")
    assert (make_face(skin="brown", hair="locs", hat="tam"), last) == ("3606000", "5b08067")
    assert face_from_name("Ana 🌴") == face_from_name("ana ") != face_from_name("Bo")


@pytest.mark.parametrize("value", [None, 7, "", "jm", "6000000", "360", '"><b x="', ["J", "M"]])
def test_what_is_no_face_or_flag_is_refused_and_never_drawn(value):
    for check in (checked_face, checked_flag):
        with pytest.raises(RuleError, match="face|flag"):
            check(value)
    assert face({"name": "Ana", "face": value, "flag": value}).html == face({"name": "Ana"}).html


def test_a_flag_is_drawn_on_its_face():
    assert fromstring(face({"name": "Ana", "flag": "JM"}).html).findtext("text") == "🇯🇲"
