"""Dropping the edits that a log no longer needs, and the receipts that stand for them.

A receipt is an edit with no value that replaces itself, so it never stands, and that names edits
which are spent. A copy may drop those. If one comes back, from a phone that was long offline or
after a restore, the receipt still replaces it, so it makes no clash.
"""

from __future__ import annotations

from engine.edits.edit import MOST_REPLACED, in_order, stable_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from engine.edits.types import Edit, KeyRange

_DROPPED = {
    "club": ("night/", "season/", "dropped/", "club/name", "club/scale", "club/public"),
    "puzzles": ("",),
    "profile": ("",),
    "people": ("",),
}
"""By kind of log, the keys whose replaced edits nobody reads. A pad and a desk replay theirs."""
_DAILY = ("day/", "hand/", "moves/")
_WORTH_A_RECEIPT = 1500


def is_receipt(edit: Edit) -> bool:
    return edit["value"] is None and edit["id"] in edit["replaces"]


def bundle_of(name: str, key: str) -> str:
    """The bundle that a key's edits are dropped in, or nothing if its log keeps them all.

    A bundle is one register, or in the daily log all of one date's.
    """
    kind = name.partition(":")[0]
    if kind == "daily":
        return "day/" + key.split("/")[1] if key.startswith(_DAILY) else ""
    return key if key.startswith(_DROPPED.get(kind, ())) else ""


def bundles_of(name: str, keys: Iterable[str]) -> list[str]:
    return sorted({bundle_of(name, key) for key in keys} - {""})


def keys_in(name: str, bundle: str) -> list[KeyRange]:
    starts = ["hand" + bundle[3:], "moves" + bundle[3:]] if name.startswith("daily:") else []
    return [(bundle, bundle), *[(start + "/", start + "/~") for start in starts]]


def needless(bundle: list[Edit]) -> list[Edit]:
    """The edits that a receipt stands for, together with everything that they replace."""
    receipts = [edit for edit in bundle if is_receipt(edit)]
    merged = {name for each in receipts for name in each["replaces"] if name != each["id"]}
    named = {name for each in receipts if each["id"] not in merged for name in each["replaces"]}
    return [
        edit
        for edit in bundle
        if edit["id"] in merged and all([name in named for name in [edit["id"], *edit["replaces"]]])
    ]


def new_receipts(name: str, bundle: list[Edit]) -> list[Edit]:
    """Receipts for a bundle's spent edits, once those take enough room to be worth one.

    They keep the earliest clock, and so a key's place in the order of first writing. They take the
    standing edit's author, so that a restored server keeps both or neither.
    """
    gone = {edit["id"] for edit in needless(bundle)}
    replaced = {each for edit in bundle for each in edit["replaces"]}
    kept = in_order([edit for edit in bundle if edit["id"] not in gone])
    standing = [edit for edit in kept if edit["id"] not in replaced]
    spent = [edit for edit in kept if edit["id"] in replaced]
    if name.startswith("daily:"):  # a day's result holds all of its hands and moves
        standing = [edit for edit in standing if edit["key"].startswith("day/") and edit["value"]]
        spent = [edit for edit in kept if not edit["key"].startswith("day/")]
    size = sum([len(str(edit)) for edit in spent if not is_receipt(edit)])
    if not standing or size < _WORTH_A_RECEIPT:
        return []
    full = [edit for edit in spent if is_receipt(edit) and len(edit["replaces"]) >= MOST_REPLACED]
    named = {each for edit in full for each in edit["replaces"]}
    names = []
    for each in [each for edit in spent for each in [*edit["replaces"], edit["id"]]]:
        if each not in named:
            named.add(each)
            names.append(each)
    most = MOST_REPLACED - 1
    return [
        _receipt(spent[0], standing[-1]["by"], names[first : first + most])
        for first in range(0, len(names), most)
    ]


def _receipt(first: Edit, by: str, names: list[str]) -> Edit:
    own = stable_id([first["key"], first["clock"], by, names])
    return {**first, "id": own, "by": by, "value": None, "replaces": [*names, own]}
