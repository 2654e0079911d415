"""Messages copied from a chat, where people answer "I'm in" or pass a numbered list along."""

from __future__ import annotations

from engine.lists.lines import read_lines, without_marker
from engine.lists.names import bare_name, digits_in, entry, is_like_a_name, name_key
from engine.lists.words import AGREEING, NO, doubt_in, folded, has, phrases, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Doubt, ListEntry, ParsedList

_ASKING = phrases("who whos quien quienes anyone alguien")
_BRINGING = phrases("and with plus add bringing y e con mas a") | {"&", "+"}
_AND_ME = ("and me", "and i", "& me", "y yo")


def _message(line: str) -> tuple[str, str] | None:
    """The sender and the text, if the line starts with a time. A notice has no sender."""
    if line[:1] == "[":
        stamp, found, rest = line[1:].partition("]")
    elif line[-1:] == "]" and ", [" in line:  # Telegram puts the sender first
        sender, found, stamp = line.partition(", [")
        rest = sender + ":"
    else:
        stamp, found, rest = line.partition(" - ")
        found = found if stamp[:1].isdigit() and digits_in(stamp) > 5 else ""
    if not found or ":" not in stamp or digits_in(stamp) < 3 or len(stamp) > 32:
        return None
    sender, found, text = rest.partition(":")
    return (sender.strip(), text.strip()) if found else ("", "")


def is_chat(lines: list[str]) -> bool:
    return any([_message(line) for line in lines[:5]])


def _answer(text: str) -> Doubt | None:
    said = words(text)
    doubt = doubt_in(text)
    is_plain_no = said[:1] and said[0] in NO and not has(said, {"problem", "pierdo", "falto"})
    if doubt or is_plain_no:
        return doubt or "out"
    statements = [part for part in text.replace("!", ".").replace(",", ".").split(".")]
    stated = words(" ".join([part for part in statements if "?" not in part]))
    is_cheer = any([mark in text for mark in ("👍", "✅", "🙋", "✋", "+1")])
    return None if is_cheer or (has(stated, AGREEING) and not has(said, _ASKING)) else "silent"


def _mentioned(text: str) -> list[str]:
    """Those whom a message brings along, as in `me and Trevor` or `add Carmen please`."""
    found, said = [], text.split()
    for index, word in enumerate(said):
        is_before_me = folded(" ".join(said[index + 1 : index + 3])).strip(".,!") in _AND_ME
        if word[:1].isupper() and (
            is_before_me or (index and folded(said[index - 1]) in _BRINGING)
        ):
            rest = said[index + 1 : index + 2] if word[-1].isalpha() else []
            name = bare_name(" ".join([word, *[part for part in rest if part.istitle()]]))
            if len(name) > 1 and name[:2] not in ("I'", "I’") and is_like_a_name(name):
                found.append(name)
    return found


def read_chat(lines: list[str]) -> ParsedList:
    messages: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        start = _message(line)
        if start:
            messages.append((start[0], [start[1]]))
        else:
            messages[-1][1].append(line)
    parsed: ParsedList = {"groups": [], "skipped": [], "columns": [], "questions": []}
    others: dict[str, ListEntry] = {}
    for sender, body in messages:
        if [without_marker(line)[0] for line in body].count("number") > 1:
            # Each copy of a list replaces the last, and whoever it leaves out is in doubt.
            for each in _everyone(parsed):
                others[name_key(each["name"])] = {**each, "doubt": "dropped"}
            parsed = read_lines(body)
            for each in _everyone(parsed):
                others.pop(name_key(each["name"]), None)
        elif sender:
            text, name = " ".join(body).strip(), bare_name(sender)
            answer, key = _answer(text), name_key(name or sender)
            if answer != "silent" or key not in others:
                doubt = answer or (None if name else "no_name")
                others[key] = entry(name or sender.strip("~ "), doubt, f"{sender}: {text}")
            for other in _mentioned(text):
                if name_key(other) not in others and name_key(other) not in key.split():
                    others[name_key(other)] = entry(other, "silent", f"{sender}: {text}")
        else:
            parsed["skipped"] += [line for line in body if line]
    for each in _everyone(parsed):
        later = others.pop(name_key(each["name"]), None)
        if later and later["doubt"] not in (None, "silent"):
            each["doubt"], each["source"] = later["doubt"], later["source"]
    parsed["groups"] += [{"entries": [each], "team": ""} for each in others.values()]
    return parsed


def _everyone(parsed: ParsedList) -> list[ListEntry]:
    return [each for group in parsed["groups"] for each in group["entries"]]
