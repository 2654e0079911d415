"""The people in one item of a list, or one cell of a sheet."""

from __future__ import annotations

from engine.lists.words import (
    BLANKS,
    CANCELLED,
    INVISIBLE,
    MAYBE,
    PLACEHOLDERS,
    SENTENCES,
    STATUS_NOTES,
    TITLES,
    WAITING,
    doubt_in,
    folded,
    has,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Doubt, ListEntry

LONGEST_NAME = 40
DASHES = (" - ", " – ", " — ")
_LONGEST_LINE = 2000
_JOINERS = ("&", "/", " + ", " and ", " And ", " AND ", " w ")
# These also occur inside one person's name or before a remark.
_WEAK_JOINERS = (" y ", " Y ", " e ", " con ", " with ", ",", ";")
_MISREAD = "‚ƒ„†‡ˆ‰‹›˜™–—√\ufffd"
_MY = ("my", "his", "her", "our", "mi", "su")
_TRAILING_NOTES = STATUS_NOTES | MAYBE | CANCELLED | WAITING
_MOST_KEYS = 2000
_keys: dict[str, str] = {}
"""Keys already worked out. Signing in a list compares every two names, and a phone is slow."""


def name_key(name: str) -> str:
    """What two spellings of one name have in common. Names are the same if their keys are.

    Capitals, accents, apostrophes, punctuation and spacing make no difference, so `José O’Neil`
    and `jose  oneil.` both give `jose oneil`.
    """
    key = _keys.get(name)
    if key is None:
        if len(_keys) >= _MOST_KEYS:
            _keys.clear()
        key = _keys[name] = folded(name) or " ".join(name.lower().split())
    return key


def visible(text: str) -> str:
    """The text without stray spaces, or the invisible marks that chat apps add."""
    text = text[:_LONGEST_LINE]
    if not text.isascii():
        for mark in INVISIBLE:
            text = text.replace(mark, "")
    return "\n".join([" ".join(line.split()) for line in text.split("\n") if line.strip()])


def digits_in(text: str) -> int:
    return len([1 for letter in text if letter in "0123456789"])


def bare_name(text: str) -> str:
    """The name without emoji, bold marks, a mention's @, an address, a phone number or a price."""
    kept = []
    for word in text.split():
        if not word.isalpha():
            if "@" in word.lstrip("*_")[1:] or "://" in word or word[0] in "$€£":
                continue
            word = "".join([each if _is_in_names(each) else " " for each in word]).strip()
        kept += word.split()
    end = len(kept)
    while end and (digits_in(kept[end - 1]) > 2 or not _has_letters(kept[end - 1])):
        end -= 1
    if digits_in("".join(kept[end:])) > 2:
        kept = kept[:end]
    name = " ".join(kept).strip(" ,-").lstrip(".' ")
    if name.endswith(".") and len(name.split()[-1]) > 3:  # a full stop, not an initial or Jr.
        name = name.rstrip(". ")
    return name if _has_letters(name) else ""


def _is_in_names(letter: str) -> bool:
    is_combining = "\u0300" <= letter < "\u2000"
    return letter.isalnum() or letter in "-.,'’\"“”" or is_combining


def _has_letters(text: str) -> bool:
    return any([letter.isalpha() for letter in text])


def _is_error(text: str) -> bool:
    """Whether the text is a spreadsheet's error, such as `#N/D`, in any language."""
    return text[:1] == "#" and text.isupper() and " " not in text


def _is_garbled(text: str) -> bool:
    """Whether a name was saved in one encoding and read in another, as `JosÃ©` and `Pe–a` were."""
    for before, letter, after in zip(" " + text, text, text[1:] + " "):
        if letter.isalpha():
            is_odd = (
                (letter > "\x7f" and letter.isupper() and before.islower())
                or (letter == "Ã" and not (before.isupper() and (after.isupper() or after == " ")))
                or (letter == "œ" and after != "u")
                or (letter == "ç" and before == " ")
            )
        elif letter in "’?":
            is_odd = before.isalpha() and not after.isupper()
        else:
            is_stray = letter in _MISREAD or ("\x7f" < letter < "\xc0" and letter not in "´«»")
            is_inside = before.isalpha() and after.isalnum() and not _is_in_names(letter)
            is_inside = is_inside and letter != " "
            is_odd = is_inside or (is_stray and (before.isalpha() or after.isalpha()))
        if is_odd:
            return True
    return False


def split_struck(text: str) -> tuple[str, str]:
    """The text outside any `~struck~` parts, and those parts."""
    pieces = text.split("~")
    kept, struck = pieces[::2], pieces[1::2]
    if not struck or len(kept) == len(struck) or any([p[-1:] in " @" for p in struck]):
        return text, ""
    return visible(" ".join(kept)), " ".join(struck)


def is_prose(text: str) -> bool:
    said = words(text)
    is_capitalised = all([word[0].isupper() for word in text.split()]) and not text.isupper()
    is_long = len(said) > 7 and not is_capitalised
    return is_long or (len(said) > 1 and not is_capitalised and has(said, SENTENCES))


def is_like_a_name(text: str) -> bool:
    """Whether text that nothing else marks as a person could be one."""
    name = bare_name(text)
    said = words(name)
    has_figures = any([digits_in(word) and len(word) > 1 for word in said])
    return bool(name) and not (has_figures or has(said, TITLES) or is_prose(name))


def are_mostly_names(texts: list[str]) -> bool:
    """Whether nearly all look like names. Among them, a word such as Friday is a name too."""
    return len([text for text in texts if not is_like_a_name(text)]) <= len(texts) // 6


def split_note(text: str) -> tuple[str, str]:
    """The text outside any brackets, and the text inside them."""
    outside, inside = "", ""
    for index, piece in enumerate(text.replace("[", "(").replace("]", ")").split("(")):
        within, _, after = piece.partition(")") if index else ("", "", piece)
        outside, inside = f"{outside} {after}", f"{inside} {within}"
    return outside.strip(), inside.strip()


def split_people(text: str, is_list_of_pairs: bool) -> list[str]:
    """Splits an item into its people.

    `Ana y Beto` is two. `José Ortega y Gasset` is one, unless the rest of the list are pairs.
    """
    if _is_error(text) or (text.replace(" ", "").isalpha() and text.count(" ") < 2):
        return [text.strip()]
    if "&" in text and text.partition("&")[2].partition(" ")[0].count(";"):  # Jos&eacute;
        return [text.strip()]
    parts = _cut([text], _JOINERS)
    halves = _cut(parts, _WEAK_JOINERS)
    if len(halves) > len(parts):
        names = [bare_name(split_note(half)[0]) for half in halves]
        lengths = {len(name.split()) for name in names}
        are_people = are_mostly_names(names) and not any([is_remark(name) for name in names])
        if are_people and (is_list_of_pairs or len(lengths) == 1 or len(halves) > 2):
            return halves
    return parts


def _cut(parts: list[str], joiners: tuple[str, ...]) -> list[str]:
    """Splits each part at the joiners, but never inside brackets."""
    for joiner in [each for each in joiners if any([each in part for part in parts])]:
        pieces: list[str] = []
        for part in parts:
            for index, piece in enumerate(part.split(joiner)):
                is_in_brackets = index and pieces[-1].count("(") > pieces[-1].count(")")
                if is_in_brackets or (index and not piece.strip("0123456789 )")[:1] and piece):
                    pieces[-1] += joiner + piece
                else:
                    pieces.append(piece)
        parts = pieces
    return [part.strip() for part in parts if part.strip()]


def is_remark(text: str) -> bool:
    said = words(text)
    is_suffix = said in (["jr"], ["sr"], ["hijo"])
    return is_suffix or has(said, STATUS_NOTES) or doubt_in(text) is not None


def person(text: str, source: str, doubt: Doubt | None = None) -> list[ListEntry]:
    """Reads one item as nobody, one person, or a person and their unnamed guest."""
    if _is_error(text) or folded(text) in BLANKS:
        return []
    is_plain = text.replace(" ", "").isalpha() and text.istitle() and text.count(" ") < 3
    if (
        is_plain and text.isascii() and not has(words(text), PLACEHOLDERS)
    ):  # most are, and a phone is slow
        return [entry(text, doubt, source)]
    outside, note = split_note(text)
    others: list[ListEntry] = []
    for mark in (*DASHES, ": ", " -", "- "):
        before, found, after = outside.partition(mark)
        if found and bare_name(before):
            outside, note = before, f"{note} {after}"
            if after.istitle() and " " in after and is_like_a_name(after) and not is_remark(after):
                others.append(entry(bare_name(after), doubt or "outside", source))
    before, _, after = outside.partition(",")
    if after and (doubt_in(after) or has(words(after), STATUS_NOTES) or is_prose(after)):
        outside, note = before, f"{note} {after}"
    brings_guest = any([f"{text} ".replace(")", " ").count(more) for more in ("+1 ", "+ 1 ")])
    brings_guest = brings_guest and digits_in(text) < 4
    name, trailing = _without_trailing_note(
        bare_name(outside.partition("+")[0] if brings_guest else outside)
    )
    symbols = "".join([letter for letter in text if letter > "\u2000"])
    doubt = doubt or doubt_in(f"{note} {trailing} {symbols}")
    if text.count("~") > 1 or "\u0336" in text:
        doubt, name = "crossed_out", name.replace("\u0336", "")
    elif "?" in outside.replace("??", "?")[-2:]:
        doubt = doubt or "maybe"
    if not name:
        number = text.strip("@~ ")
        is_contact = digits_in(number) > 6 or "@" in number
        return [entry(number, "no_name", source)] if is_contact else []
    said = [word for word in words(name) if not word.isdigit()]
    is_a_relative = len(said) > 1 and said[0] in _MY and name.split()[-1].islower()
    is_a_gap = has(said[:1] + said[-1:], PLACEHOLDERS) and (len(said) == 1 or not name.istitle())
    if is_a_relative or is_a_gap:
        doubt = doubt or "no_name"
    elif is_prose(name):
        doubt = doubt or "not_a_name"
    elif _is_garbled(" ".join([w for w in outside.rstrip("?").split() if "@" not in w[1:]])):
        name, doubt = outside.strip(), doubt or "garbled"
    elif len(split_people(name, True)) > 1 and not (name.count(",") == 1 and len(said) < 4):
        doubt = doubt or "joined"
    elif _has_sign_within(outside, name):
        doubt = doubt or "joined"
    others += [entry(name + " +1", doubt or "no_name", source)] if brings_guest else []
    return [entry(name, doubt, source), *others]


def _has_sign_within(text: str, name: str) -> bool:
    """Whether a sign such as `|` or an emoji stood between two words of a name."""
    parts = text.split()
    signs = [index for index, part in enumerate(parts) if not any(map(_is_in_names, part))]
    halves = [[bare_name(" ".join(half)) for half in (parts[:n], parts[n:])] for n in signs]
    return any([first and second and name == f"{first} {second}" for first, second in halves])


def _without_trailing_note(name: str) -> tuple[str, str]:
    """Parts `Eva paid` into name and note. A capital is left alone: it may begin a surname."""
    parts = name.split()
    for index in range(1, len(parts)):
        rest = " ".join(parts[index:])
        is_set_apart = rest[0].islower() or (rest.isupper() and not parts[0].isupper())
        if is_set_apart and folded(rest) in _TRAILING_NOTES:
            return " ".join(parts[:index]), rest
    return name, ""


def entry(name: str, doubt: Doubt | None, source: str) -> ListEntry:
    doubt = doubt or ("cut" if len(name) > LONGEST_NAME else None)
    return {"name": name[:LONGEST_NAME].strip(), "doubt": doubt, "answer": "", "source": source}


def beside_struck(kept: str, struck: str) -> Doubt | None:
    """The doubt about what is left beside a struck name: `Gabi` replaces it, and `ill` does not."""
    is_name = not struck or not (kept[:1].islower() or is_remark(kept))
    return None if is_name else "not_a_name"
