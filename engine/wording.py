"""English for the engine's error codes."""

from engine.clubs.wording import ERRORS as _CLUBS
from engine.edits.wording import ERRORS as _EDITS
from engine.lists.wording import ERRORS as _LISTS
from engine.pad.wording import ERRORS as _PAD
from engine.tournament.wording import ERRORS as _TOURNAMENT

ERRORS = {
    **_CLUBS,
    **_EDITS,
    **_LISTS,
    **_PAD,
    **_TOURNAMENT,
    # Malformed
    "bad_action": "{text} is not an action: write a seat, then a tile, pass or redeal",
    "bad_tile": "{text} is not a tile of the double-six set",
    "bad_deal": "a deal is four lists of seven tiles, each written like '6-6 6-5 ...'",
    "deal_size": "seat {seat} is dealt {count} tiles, not 7",
    "dealt_twice": "{tile} is dealt twice",
    "bad_field": "{field} must be {expected}, not {found}",
    "not_whole": "{field} must be a whole number from {low} to {high}, not {found}",
    "not_object": "{field} must be an object, not {found}",
    "not_list": "{field} must be a list, not {found}",
    "wrong_length": "{field} must be a list of {length}, not of {found}",
    "not_text": "{field} must be text of at most {longest} characters, not {found}",
    "missing_field": "{field} is missing",
    "newer_format": "format {found} is newer than this version of Knock reads",
    "unknown_rules": "unknown rules {found}: choose from {known}",
    "unknown_option": "{rules} has no option {found}: choose from {known}",
    "unknown_bot": "unknown bot {found}: choose from {known}",
    "too_many_hands": "a record holds at most {limit} hands",
    "outcome_and_deal": "a hand has either an outcome or a deal with actions, not both",
    # Illegal
    "broken_commitment": "the shuffle's seed is not the one that the server committed to",
    "rigged_deal": "the deal is not the one that its shuffle gives",
    "match_over": "the match is already over",
    "hand_over": "the hand is already over",
    "hand_unfinished": "the hand before this one is not finished",
    "out_of_turn": "it is seat {turn}'s turn, not seat {seat}'s",
    "not_held": "seat {seat} does not hold {tile}",
    "no_fit": "{tile} fits neither end ({left} and {right})",
    "wrong_end": "{tile} does not go on the {end} end, which shows {number}",
    "must_play": "seat {seat} can play, so may not pass",
    "six_six_opens": "the holder of 6-6 opens this hand, with that tile",
    "may_not_open": "seat {seat} may not open this hand",
    "no_redeal": "these rules have no redeal",
    "too_few_doubles": "a redeal needs {needed} doubles, and seat {seat} holds {count}",
    "redeal_too_late": "a redeal can only be called before the first tile",
    "already_kept": "seat {seat} has already kept this hand",
    "still_confirming": "every seat must keep its hand first",
    "still_choosing": "the partners have not yet chosen who opens",
    "nothing_to_choose": "seat {seat} has no choice of opener to make",
    "impossible_start": "the start score {score} cannot arise in these rules",
    "impossible_pips": "no hand can end with the pips {pips}",
    "odd_block": "the pips left after a block always add up to an even number, not {total}",
    "impossible_bonus": "{bonus} is not possible in this hand",
    "impossible_passes": "these passes cannot all happen in one hand",
    "impossible_position": "no deal agrees with the passes in this position",
    "nothing_to_do": "seat {seat} has nothing to decide in this position",
}
