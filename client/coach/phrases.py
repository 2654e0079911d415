"""The coach's findings in words. Reasons say "this hand", since they may be about a partner's."""

from __future__ import annotations

from client.platform.language import N_, t, tn
from engine.games import rules_of
from engine.play.actions import read_action
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.seat_names import Seating
    from engine.coach.types import Clue, Comparison, Reading, Reason, ReasonCode, Theme
    from engine.play.types import View

MISTAKES: dict[Theme, str] = {
    "counting": N_("A miscount"),
    "blocking": N_("A misjudged block"),
    "partner": N_("Partner not helped"),
    "bonus": N_("A key or capicú missed"),
    "reading": N_("Opponents let off"),
    "shape": N_("A hand put out of shape"),
    "judgement": N_("A weaker play"),
}
_ONE_OF = (
    N_("a blank"),
    N_("a one"),
    N_("a two"),
    N_("a three"),
    N_("a four"),
    N_("a five"),
    N_("a six"),
    N_("a seven"),
    N_("an eight"),
    N_("a nine"),
)
"""Numbers on tiles go in words, since a figure beside a count reads as a tile."""
_SUITS = (
    N_("blanks"),
    N_("ones"),
    N_("twos"),
    N_("threes"),
    N_("fours"),
    N_("fives"),
    N_("sixes"),
    N_("sevens"),
    N_("eights"),
    N_("nines"),
)
_REASONS: dict[ReasonCode, str] = {
    "blocks": N_("It blocks the game, with a count of {a} in hand and {b} among the other three."),
    "avoids_block": N_(
        "{rival} would block the game, with a count of {a} in hand and {b} among the other three."
    ),
    "heads_for_block": N_("It steers to a block: {a}% of the time, against {b}%."),
    "sets_up_bonus": N_("It sets up the capicú: {a}% of the time, against {b}%."),
    "stops_last_tile": N_("{name} is on one tile, and must knock {a}% of the time, against {b}%."),
    "denies_last_tile": N_(
        "{name} is on one tile, {a}% likely to carry {one}, and {rival} leaves one open."
    ),
    "holds_off": N_("{name} is on one tile, and goes out {a}% of the time, against {b}%."),
    "sends_partner_out": N_("{name} is nearly out, and gets there {a}% of the time, against {b}%."),
    "shuts_out": N_("{name} cannot have either end that it leaves, and must knock."),
    "reads_knock": N_(
        "Going by the play so far, {name} must knock {a}% of the time, against {b}%."
    ),
    "spares_partner": N_("{name} knocked on {suit}, and {rival} leaves one open."),
    "keeps_partner_in": N_(
        "Going by the play so far, {name} can follow {a}% of the time, against {b}%."
    ),
    "awkward": N_("{name} knocked on {suit}, and this leaves one open."),
    "partners_number": N_("{name} brought {suit} and probably has more. This leaves one open."),
    "their_number": N_("{name} brought {suit} and probably has more. This covers one."),
    "withholds_number": N_(
        "{name} brought {suit} and probably has more. {rival} opens them again."
    ),
    "stranded_double": N_(
        "No other tile in hand can open the way for this double, "
        "and the unseen {suit} are down to {a}."
    ),
    "scarcer_double": N_(
        "This double is the harder to lay later: "
        "the unseen {suit} are down to {a}, and {rival} has {b} tiles to wait for."
    ),
    "long_suit": N_("It leaves {suit} open, with {a} more in hand and {b} unseen."),
    "both_ends": N_("It keeps an answer to both ends, and {rival} does not."),
    "variety": N_("It keeps {a} different numbers in hand, against {b}."),
    "double": N_("It sheds a double, which {rival} leaves waiting for its number."),
    "sheds_pips": N_("It leaves fewer pips in hand: {a}, against {b}."),
}
_WITH_TILES_ASLEEP: dict[ReasonCode, str] = {
    "blocks": N_("It blocks the game, with a count of {a} in hand."),
    "avoids_block": N_("{rival} would block the game, with a count of {a} in hand."),
}
"""For where the other three's count cannot be known."""
_ABOUT_ME: dict[ReasonCode, str] = {
    "sends_partner_out": N_("You were nearly out, and get there {a}% of the time, against {b}%."),
    "spares_partner": N_("You had knocked on {suit}, and {rival} leaves one open."),
    "keeps_partner_in": N_("Going by your play, you can follow {a}% of the time, against {b}%."),
    "partners_number": N_("You had brought {suit}, so probably had more. This leaves one open."),
}
"""The only reasons that a partner's play can have which name the player."""
_CLUES = {
    "brought": N_("{name} brought {suit} {times}: {chance}% to hold another."),
    "spared_mine": N_("{name} had the chance to cover your {suit} {times}: {chance}% to hold one."),
    "spared": N_("{name} left {suit} alone {times}: {chance}% to hold one."),
    "covered": N_("{name} covered {suit} {times}: {chance}% to hold another."),
    "knocked": N_("{name} knocked on {suit}."),
    "counted_out": N_("{name} has no {suit}: the knocks leave no room for one."),
}


def play_in_words(action: str, view: View) -> str:
    """Names a play. The end is named only when the tile could go on either."""
    play = read_action(action)
    ways = [text for text in distinct_plays(view) if read_action(text).tile == play.tile]
    return t("{tile} on the {n}", tile=play.name, n=play.touching) if len(ways) > 1 else play.name


def no_choice_in_words(view: View) -> str:
    """Says why there is nothing to choose between a seat's plays."""
    if len(view["legal"]) == 1:
        return t("No other tile can be played.")
    if len(view["tiles"]) == 1:
        return t("The last tile goes out on either end.")
    return t("No other tile fits, and either end will do: they are the same.")


def knocks_in_words(view: View, seating: Seating) -> str:
    """What each other seat has knocked on. Empty if none has."""
    return " ".join(
        [
            t(
                _CLUES["knocked"],
                name=seating.name(seat),
                suit=", ".join([t(_SUITS[n]) for n in numbers]),
            )
            for seat, numbers in enumerate(view["passed_on"])
            if numbers and seat != view["seat"]
        ]
    )


def reason_in_words(reason: Reason, rival: str, view: View, seating: Seating) -> str:
    code, number, seat = reason["code"], reason.get("number", 0), reason.get("seat", -1)
    a, b, suit = reason.get("a", 0), reason.get("b", 0), t(_SUITS[number])
    other = play_in_words(rival, view)
    if code in ("holds_the_rest", "keeps_own_end") and view["seat"] != seating.me:
        words = N_("It leaves {one}, and {name} held all the {suit} that were left.")
        return t(words, one=t(_ONE_OF[number]), name=seating.name(view["seat"] or 0), suit=suit)
    if code == "holds_the_rest":
        return tn(
            "That makes {down} {suit} down, and you hold the last: the end is yours alone.",
            "That makes {down} {suit} down, and you hold the other {n}: the end is yours alone.",
            a,
            down=b,
            suit=suit,
        )
    if code == "keeps_own_end":
        return tn(
            "{down} {suit} are down, and you hold the last. Keep that end, which {rival} gives up.",
            "{down} {suit} are down, and you hold the other {n}. "
            "Keep that end, which {rival} gives up.",
            a,
            down=b,
            suit=suit,
            rival=other,
        )
    words = (_ABOUT_ME if seat == seating.me else _REASONS)[code]
    if view.get("stock"):
        words = _WITH_TILES_ASLEEP.get(code, words)
    if code == "sets_up_bonus" and rules_of(view).in_marks:
        words = N_("It sets up the key: {a}% of the time, against {b}%.")
    name = "" if seat < 0 else seating.name(seat)
    return t(words, name=name, one=t(_ONE_OF[number]), suit=suit, a=a, b=b, rival=other)


def reasons_in_words(comparison: Comparison, view: View, seating: Seating, most: int) -> str:
    words = [
        reason_in_words(each, comparison["rival"], view, seating)
        for each in comparison["reasons"][:most]
    ]
    if not words and not comparison["is_close"]:
        return t("The difference shows later in the hand.")
    return " ".join(words)


def chances_in_words(comparison: Comparison, view: View) -> str:
    rival = play_in_words(comparison["rival"], view)
    a, b = comparison["chance"], comparison["rival_chance"]
    # The search plays for the match, so the chance of the hand is not always what decides.
    if comparison["is_close"] and abs(a - b) > 7:
        return t("It is close: for the match, {rival} is about as good.", rival=rival)
    if comparison["is_close"]:
        return t("It is close: {rival} is about as good.", rival=rival)
    if a <= b + 1 and a < 50:
        return t(
            "It wins the hand no more often than {rival}, but costs the match less.", rival=rival
        )
    if a <= b + 1:
        return t("It wins the hand no more often than {rival}, but scores more.", rival=rival)
    return t("It wins about {a}% of hands, against {b}% for {rival}.", a=a, b=b, rival=rival)


def clue_in_words(clue: Clue, name: str) -> str:
    times = clue["times"]
    often = t("once") if times == 1 else t("twice") if times == 2 else t("{n} times", n=times)
    number, words = clue["number"], _CLUES[clue["code"]]
    return t(words, name=name, suit=t(_SUITS[number]), times=often, chance=clue["chance"])


def certainty_in_words(reading: Reading, name: str) -> str:
    """Says which tiles a player must hold. Empty if none is certain."""
    tiles = ", ".join([tile for tile, chance in reading["tiles"] if chance == 100])
    return tiles and t("{name} must hold {tiles}.", name=name, tiles=tiles)


def cannot_search() -> str:
    return t("The coach could not start on this device. Try again.")
