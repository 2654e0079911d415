"""One finished hand, written small enough for a link, for a friend to play from the same seat."""

from __future__ import annotations

from engine.daily.hand_score import hand_score
from engine.errors import RuleError
from engine.games import GAMES, rules_of
from engine.play.actions import begins_hand, is_talk, kind_of, read_action
from engine.records.progress import begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.daily.types import Challenge, HandScore
    from engine.play.types import OptionValue, Start
    from engine.records.types import Head

_LONGEST = 1500
_VERBS = {"p": "pass", "d": "draw"}


def challenge_from(head: Head, log: list[str], hand: int, seat: int) -> Challenge | None:
    """A challenge made from one hand of a match. None unless it was dealt and played to its end."""
    starts = [at for at, entry in enumerate(log) if begins_hand(entry)] + [len(log)]
    if not 0 <= hand < len(starts) - 1 or kind_of(log[starts[hand]]) != "deal":
        return None
    progress = begin(head)
    for entry in log[: starts[hand] + 1]:
        progress = progress.advance(entry, False)[0]
    start: Start = progress.summary["checkpoint"].copy()
    actions = [
        entry
        for entry in log[starts[hand] + 1 : starts[hand + 1]]
        if not is_talk(entry) and kind_of(entry) in ("play", "pass", "draw")
    ]
    if actions and len(start["openers"]) > 1:  # the friend must meet the same opener
        start["openers"] = [read_action(actions[0]).seat]
    rules = rules_of(head)
    options = rules.options.copy()
    if options.get("redeal_doubles"):
        options["redeal_doubles"] = 0
    challenge: Challenge = {
        "head": {"rules": rules.id, "options": options, "start": start},
        "seat": seat,
        "deal": log[starts[hand]],
        "actions": actions,
    }
    try:
        return read_challenge(write_challenge(challenge))
    except RuleError:
        return None


def senders_score(challenge: Challenge) -> HandScore:
    """How the sender did. Raises RuleError unless the moves are legal and finish the hand."""
    progress = begin(challenge["head"])
    for entry in [challenge["deal"], *challenge["actions"]]:
        progress = progress.advance(entry, False)[0]
    match = progress.match
    if match.result is None or not 0 <= challenge["seat"] < match.rules.seat_count:
        raise RuleError("bad_challenge")
    return hand_score(match, challenge["seat"])


def write_challenge(challenge: Challenge) -> str:
    """A challenge as text that chat apps leave whole in a link. It ends in a letter or a digit."""
    head = challenge["head"]
    start, usual = head["start"], GAMES[head["rules"]].defaults
    changed = [
        f"{key}={value}" for key, value in head["options"].items() if usual.get(key) != value
    ]
    deal = challenge["deal"][len("deal ") :]
    return ".".join(
        [
            head["rules"],
            "+".join(changed),
            "+".join([str(points) for points in start["score"]]),
            "".join([str(seat) for seat in start["openers"]]),
            f"{start['ties']}+{start.get('played', 0)}+{challenge['seat']}",
            deal.replace("-", "").replace(" ", "").replace("/", "-").replace("|", "+"),
            moves_in(challenge),
        ]
    )


def original_of(reply: Challenge, moves: str) -> Challenge:
    """The challenge that a reply answers, from `moves_in` it. Raises RuleError."""
    return read_challenge(write_challenge(reply).rpartition(".")[0] + "." + moves)


def moves_in(challenge: Challenge) -> str:
    """All that a reply needs to carry of a challenge, since the two share their deal."""
    return "".join([_short(action) for action in challenge["actions"]])


def _short(text: str) -> str:
    action = read_action(text)
    if action.verb != "play":
        return f"{action.seat}{action.verb[0]}"
    return f"{action.seat}{action.touching}{action.leaving}{action.end or 'o'}"


def read_challenge(text: str) -> Challenge:
    """Reads and checks what `write_challenge` wrote. Raises RuleError."""
    try:
        rules, options, score, openers, numbers, deal, moves = text[:_LONGEST].split(".")
        ties, played, seat = [int(number) for number in numbers.split("+")]
        settings = [each.split("=") for each in options.split("+") if each]
        start: Start = {
            "score": [int(points) for points in score.split("+")],
            "openers": [int(opener) for opener in openers],
            "ties": ties,
            "played": played,
        }
        challenge: Challenge = {
            "head": {
                "rules": rules,
                "options": {key: _option(value) for key, value in settings},  # type: ignore[typeddict-item]
                "start": start,
            },
            "seat": seat,
            "deal": "deal " + "|".join([_tiles(part) for part in deal.split("+")]),
            "actions": _actions(moves),
        }
        senders_score(challenge)
    except (ValueError, IndexError, RuleError) as error:
        if isinstance(error, RuleError) and error.code in ("unknown_rules", "unknown_option"):
            raise
        raise RuleError("bad_challenge") from None
    return challenge


def _option(text: str) -> OptionValue:
    if text in ("True", "False"):
        return text == "True"
    return int(text) if text.isdigit() else text


def _tiles(text: str) -> str:
    return "/".join(
        [
            " ".join([f"{group[at]}-{group[at + 1]}" for at in range(0, len(group), 2)])
            for group in text.split("-")
        ]
    )


def _actions(text: str) -> list[str]:
    actions = []
    while text:
        if text[1] in _VERBS:
            actions.append(f"{text[0]} {_VERBS[text[1]]}")
            text = text[2:]
        else:
            actions.append(f"{text[0]} {text[1]}-{text[2]} {text[3]}".replace(" o", ""))
            text = text[4:]
    return actions
