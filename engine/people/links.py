"""Reading whatever is typed or pasted into Join: a code, a link, or a message with either in it."""

from __future__ import annotations

from engine.codes import CODE_LENGTH, could_be_code, tidy_code

_WITH_A_CODE = ("t", "e", "c", "clubs/join")
_AROUND_A_LINK = "<>()[]\"'“”‘’«»*.,;:!?¡¿"
_LONGEST = 8000


def link_in(text: str) -> str:
    """The link in some text, or nothing. Of several, the first that looks like one of ours."""
    words = [word.strip(_AROUND_A_LINK) for word in text[:_LONGEST].split()]
    links = [word for word in words if len([part for part in word.split("/") if part]) > 1]
    links = [word[max(0, word.find("http")) :] if "://" in word else word for word in links]
    ours = [link for link in links if "#/" in link or code_in_link(link)]
    return (ours + [link for link in links if "://" in link] + [""])[0]


def address_in(link: str) -> str:
    """The screen that a link opens, such as `t/CDFHJK`, or nothing if it names none."""
    page, _, fragment = link.partition("#/")
    if fragment:
        return fragment.partition("?")[0].rstrip("/")
    parts = page.partition("#")[0].partition("?")[0].rstrip("/").split("/")
    return "/".join(parts[-2:]) if len(parts) > 1 and parts[-2] in _WITH_A_CODE else ""


def code_in_text(text: str) -> str:
    """The one code in a message, or else the whole text as a code that was typed with spaces."""
    whole, words = tidy_code(text), [tidy_code(word) for word in text[:_LONGEST].split()]
    halves = [a + b for a, b in zip(words, words[1:]) if len(a) == len(b) == CODE_LENGTH // 2]
    codes = list(filter(could_be_code, words)) or list(filter(could_be_code, halves))
    return codes[0] if len(codes) == 1 and not could_be_code(whole) else whole


def code_in_link(link: str) -> str:
    """The code of the table, the event or the club that a link invites to, or nothing."""
    screen, _, code = address_in(link).rpartition("/")
    return tidy_code(code) if screen in _WITH_A_CODE else ""
