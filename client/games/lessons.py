"""A table's rules as short lessons. Every sentence follows from the rules in force."""

from __future__ import annotations

from client.platform.language import N_, t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules

    Lesson = tuple[str, list[str], str]
    """A title; sentences, of which any may be empty; and a picture: tiles on the table, then
    after `+` tiles in a hand."""

_FIRST_TILE = {
    "6-6": N_("6-6 opens the first hand."),
    "0-0": N_("0-0 opens the first hand."),
    "highest": N_("The highest double opens the first hand, or else the heaviest tile."),
}
_BLOCKS = {
    "teams": N_("When nobody can play, the team with fewer pips between them wins the hand."),
    "next": N_(
        "When nobody can play, whoever laid the last tile counts against the next player. "
        "The one with fewer pips wins it for their team."
    ),
    "player": N_(
        "When nobody can play, the single player with the fewest pips wins it for their side."
    ),
}
_LEVEL_BLOCKS = {
    "nobody": N_("If the counts are level, nobody wins the hand."),
    "blocker": N_("If the counts are level, it goes to the team that laid the last tile."),
    "opener": N_("If the counts are level, it goes to the team that opened."),
}
_AFTER_TIE = {
    "same_player": N_("After a tie, the same player opens again."),
    "other_team": N_("After a tie, the other team opens."),
    "first_tile": N_("After a tie, {tile} opens."),
    "next_seat": "",
}


def _only(condition: object, sentence: str) -> str:
    return sentence if condition else ""


def _dealing(rules: Rules) -> Lesson:
    nines, spare = rules.tiles.top == 9, rules.stock_size
    sentences = [
        _only(nines, t("The set goes up to 9-9.")),
        _only("0-0" not in rules.tiles.bits, t("0-0 is taken out.")),
        t("Everyone gets {n} tiles.", n=rules.hand_size),
        _only(spare and not rules.draws, t("The other {n} sleep until the hand is over.", n=spare)),
        t(_FIRST_TILE[rules.first_tile]),
        t("In turn, lay a tile that matches an open end. If you can play, you must."),
        t("The next player sits on your left.")
        if rules.clockwise
        else _only(rules.seat_count > 2, t("The next player sits on your right.")),
    ]
    picture = "3-0 0-0 0-4 + 4-4" if rules.arms == 4 else "3-6 6-6 6-4 + 4-1"
    return t("Match an end"), sentences, "7-9 9-9 9-4 + 8-4" if nines else picture


def _stuck(rules: Rules) -> Lesson:
    if rules.draws:
        words = t(
            "The other {n} tiles are the boneyard. When nothing fits, draw until something does. "
            "Knock only once it is empty.",
            n=rules.stock_size,
        )
        return t("Can't play? Draw"), [words], "2-6 6-5 + 4-1 3-0"
    options = rules.all_options
    points, corrido = options.get("pass_points"), options.get("corrido_points")
    salida, fine = options.get("salida_points", 0), options.get("fine")
    sentences = [
        t("Nothing here fits the 2 or the 5, so you knock. Remember what others knock on."),
        _only(points, t("Each knock gives the other team {n}.", n=points)),
        _only(
            points and options["partner_pass"] == "free", t("On your partner's tile it is free.")
        ),
        _only(
            salida,
            t(
                "If the second player knocks on the opening tile, the opener's team gets {a}, "
                "or {b} if it is not a double.",
                a=salida,
                b=2 * salida,
            ),
        ),
        _only(
            corrido,
            t(
                "A tile that makes the other three all pass is a pase corrido, worth {n}.",
                n=corrido,
            ),
        ),
        _only(
            fine,
            t(
                "Your third knock running costs you {n}. So does a tile that makes all three "
                "of you knock.",
                n=fine,
            ),
        ),
    ]
    return t("Can't play? Knock"), sentences, "2-6 6-5 + 4-1 3-0"


def _cross() -> Lesson:
    sentences = [
        t("The next four tiles go on the four sides of the opening double. Then the arms grow."),
        t("A number is shut until its double is down: on this 4, only 4-4 may go."),
    ]
    return t("Four arms, doubles first"), sentences, "0-0 0-4 + 4-4"


def _winning(rules: Rules) -> Lesson:
    options = rules.all_options
    if not rules.has_partners:
        sentences = [
            t("The first to lay their last tile wins the hand."),
            t("When nobody can play, the fewest pips win it. A shared lowest count is a tie."),
        ]
        return t("Each for themselves"), sentences, ""
    partners_win = rules.block == "player" and options.get("partner_tie") != "ties"
    sentences = [
        t(
            "Your partner sits opposite. "
            "When either of you lays a last tile, you both win the hand."
        ),
        t(_BLOCKS[rules.block]),
        t(_LEVEL_BLOCKS[options.get("tied_block", "nobody")]),
        _only(partners_win, t("Two partners who alone share the lowest count do win.")),
    ]
    return t("Play for your partner"), sentences, ""


def _marks(rules: Rules) -> list[Lesson]:
    options, target = rules.all_options, rules.target
    bruk, key = options.get("bruk"), options.get("key_tile", "off")
    sentences = [t("A hand is worth 1 point.")]
    if bruk is None:
        sentences.append(t("Reach {n} while someone still has none.", n=target))
        sentences.append(t("Once everyone has scored, all start again."))
    elif bruk == "off":
        sentences.append(t("There is no bruk: the first team to {n} wins.", n=target))
    else:
        sentences.append(t("Reach {n} while they have none.", n=target))
        sentences.append(
            t("If they win a hand first, that is bruk: you fall to 0, and they score.")
            if bruk == "takeover"
            else t("If they win a hand first, that is bruk: it is 0-0, and 6-6 opens.")
        )
        if options["one_all"]:
            sentences.append(
                t("From 1-0 it becomes one all instead: 6-6 opens, and the winners go to 2-0.")
            )
    if options["tie_doubles"]:
        sentences.append(t("Each tied hand in a row adds 1 to the next one that is won."))
    lessons = [(t("Winning the match"), sentences, "")]
    if key != "off":
        words = t(
            "Go out with a tile that fits two different ends, and the hand is worth 2 points."
        )
        if key == "strict":
            words = t(
                "An end is hard when only one tile is left that fits it. Go out with the one tile "
                "that fits two hard ends, and the hand is worth 2 points, not 1."
            )
        lessons.insert(0, (t("The key"), [words], "5-0 0-3 + 5-3"))
    return lessons


def _own_pips(rules: Rules) -> list[Lesson]:
    options = rules.all_options
    sentences = [
        t("Everyone adds the pips left in their own hand."),
        _only(options["held_double"] == "hand", t("A hand with a double in it counts twice.")),
        _only(options["held_double"] == "tile", t("A double counts twice.")),
        _only(options["double_out"], t("Going out with a double doubles every other hand.")),
        t("Once a hand ends with someone on {n} or more, the lowest total wins.", n=rules.target),
    ]
    return [(t("How it is scored"), sentences, "+ 3-3 4-1")]


def _winners_pips(rules: Rules) -> list[Lesson]:
    options = rules.all_options
    counted = {
        "all": t("The winners score the pips on all unplayed tiles, their own included."),
        "losers": t("The winners score the pips left in the losers' hands."),
        "": t("The winner scores the pips left in every other hand."),
    }
    sentences = [
        counted[options.get("count", "")],
        t("These two are worth 17."),
        _only(rules.premio(0), t("The first four hands bring a premio: 100, 75, 50 and 25.")),
        _only(options.get("premios") == "out", t("A trancado uses its premio up, and earns none.")),
        t("The highest total wins once a hand ends at {n} or more.", n=rules.target),
    ]
    lessons = [(t("How it is scored"), sentences, "+ 6-4 5-2")]
    capicu, chuchazo = rules.bonus_points("capicu"), rules.bonus_points("chuchazo")
    if capicu:
        words = t("Go out with a tile that fits two different ends, for {n} more.", n=capicu)
        lessons.append((t("Capicú"), [words], "2-4 4-6 + 6-2"))
    if chuchazo:
        lessons.append((t("Chuchazo"), [t("Go out with 0-0, for {n} more.", n=chuchazo)], "+ 0-0"))
    if rules.redeal_doubles:
        words = t(
            "With {n} or more doubles you may show them and call a new deal.",
            n=rules.redeal_doubles,
        )
        doubles = ["6-6", "4-4", "2-2", "1-1", "0-0"][: rules.redeal_doubles]
        lessons.append((t("Too many doubles"), [words], "+ " + " ".join(doubles)))
    return lessons


def _next_hand(rules: Rules) -> Lesson:
    opening = rules.opening
    if opening.after_win == "next_seat":
        words = t("The opening goes round the table, with any tile.")
    elif rules.later_tile == "double":
        words = t("The winner opens with any double. With none, the next player who has one does.")
    elif not rules.has_partners:
        words = t("The winner opens, with any tile.")
    elif opening.after_win == "last_player":
        words = t(
            "Whoever laid the last tile opens, with any tile. If they lost, either winner does."
        )
    else:
        words = t("Either winner opens, with any tile. You may say only who will.")
    return t("The next hand"), [words, t(_AFTER_TIE[opening.after_tie], tile=rules.first_tile)], ""


def lessons_for(rules: Rules) -> list[Lesson]:
    scoring = {"nobody": _marks, "winner": _winners_pips, "everyone": _own_pips}[rules.points_to]
    layout = [_cross()] if rules.arms == 4 else []
    return [
        _dealing(rules),
        *layout,
        _stuck(rules),
        _winning(rules),
        *scoring(rules),
        _next_hand(rules),
    ]
