"""A position in a few letters, seen from seat 0, since hundreds of them must fit in the app.

`2ge-iB 0113`: the opener's seat; a letter for each half of the opening tile; one for each later
move, naming the number that it leaves (small at the left end, capital at the right, `-` for a
knock); and, after the space, who holds each unplayed tile, from the highest down.
"""

from __future__ import annotations

from engine.coach.review import ready_to_open
from engine.games.start import new_match
from engine.play.match import step
from engine.play.tiles import FULL_SET, TILE, names_in, tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match
    from engine.play.types import Start
    from engine.puzzles.types import Puzzle

_NUMBERS = "abcdefg"


def written(match: Match, seat: int) -> str:
    """The position in which `seat` is to play, turned so that it is seat 0."""
    hand = match.hand
    assert hand is not None
    text = str((hand.moves[0][0] - seat) % 4 if hand.moves else 0)
    for _, touching, leaving, end in hand.moves:
        letter = "-" if end == "pass" else _NUMBERS[leaving]
        text += (
            _NUMBERS[touching] + letter
            if end == "open"
            else letter.upper()
            if end == "R"
            else letter
        )
    owners = [n for tile in range(28) for n in range(4) if hand.held[(seat + n) % 4] >> tile & 1]
    return text + " " + "".join([str(owner) for owner in owners])


def id_of(rules: str, position: str) -> str:
    """A puzzle's id. It is a hash of the position, so progress survives a new collection."""
    number = 0
    for letter in rules + position:
        number = (number * 131 + ord(letter)) % 68719476731
    return hex(number)[2:]


def set_up(puzzle: Puzzle) -> Match:
    """The match at a puzzle's position. Bad letters raise RuleError, ValueError or LookupError."""
    moves, owners = puzzle["position"].split(" ")
    opener, held, actions = int(moves[0]), [0, 0, 0, 0], []
    ends = [_NUMBERS.index(letter) for letter in moves[1:2] * 2]
    for index, letter in enumerate(moves[2:]):
        seat, side = (opener + index) % 4, 0 if index and letter.islower() else 1
        if letter == "-":
            actions.append(f"{seat} pass")
            continue
        touching, ends[side] = ends[side], _NUMBERS.index(letter.lower())
        held[seat] |= 1 << TILE[f"{touching}-{ends[side]}"]
        actions.append(f"{seat} {touching}-{ends[side]}" + (" " + "LR"[side] if index else ""))
    for tile, owner in zip(tiles_in(FULL_SET ^ sum(held)), owners):
        held[int(owner)] |= 1 << tile
    start: Start = {"openers": [] if puzzle.get("is_forced") else [opener]}
    if "score" in puzzle:
        start["score"] = puzzle["score"]
    match = new_match(puzzle["rules"], puzzle["options"], start)
    deal = "deal " + "/".join([" ".join(names_in(group)) for group in held])
    match = ready_to_open(step(match, deal)[0], opener)
    for action in actions:
        match = step(match, action)[0]
    return match
