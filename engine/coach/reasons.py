"""Why one play beats another. Every reason is true of the play, and not true of its rival."""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.bots.knowledge import unplayed_in
from engine.coach.chances import winning_chance
from engine.coach.story import Story
from engine.games import rules_of
from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.bots.grandmaster.types import Analysis, Option
    from engine.coach.types import Comparison, Reason, ReasonCode, Theme
    from engine.play.types import View

THEMES: dict[Theme, tuple[ReasonCode, ...]] = {
    "counting": (
        "holds_the_rest",
        "keeps_own_end",
        "shuts_out",
        "stranded_double",
        "scarcer_double",
    ),
    "blocking": ("blocks", "avoids_block", "heads_for_block", "sheds_pips"),
    "partner": ("sends_partner_out", "spares_partner", "keeps_partner_in", "partners_number"),
    "bonus": ("sets_up_bonus",),
    "reading": (
        "stops_last_tile",
        "denies_last_tile",
        "holds_off",
        "reads_knock",
        "awkward",
        "their_number",
        "withholds_number",
    ),
    "shape": ("long_suit", "both_ends", "variety", "double"),
    "judgement": (),
}
_TELLING = 120
"""How many thousandths apart two chances must be to be worth a word."""


def theme_of(reason: Reason) -> Theme:
    return [theme for theme in THEMES if reason["code"] in THEMES[theme]][0]


def percent(thousandths: int) -> int:
    """A chance as a percentage from 1 to 99, since playouts cannot promise 0 or 100."""
    return max(1, min(99, (thousandths + 5) // 10))


def cost_of(option: Option, best: Option) -> int:
    """The points of chance that a play gives away, or 0 if that is small or within the noise."""
    if option["behind"] < max(2 * option["doubt"], 8):
        return 0
    cost = max(best["wins"] - option["wins"], option["behind"])
    return (cost + 5) // 10 if cost >= 35 else 0


def compare(view: View, analysis: Analysis, action: str, rival: str | None = None) -> Comparison:
    """Compares a play with a rival, by default the best of the others, and gives the reasons."""
    options = analysis["options"]
    own = [each for each in options if each["action"] == action][0]
    other = [each for each in options if each is not own and rival in (None, each["action"])][0]
    return {
        "action": action,
        "chance": percent(winning_chance(view, analysis, own)),
        "rival": other["action"],
        "rival_chance": percent(winning_chance(view, analysis, other)),
        "is_close": cost_of(other, options[0]) == 0 and cost_of(own, options[0]) == 0,
        "reasons": list(_Case(view, analysis, own, other).reasons()),
    }


class _Play:
    def __init__(self, view: View, option: Option, mine: int, unseen: int) -> None:
        action, suits = read_action(option["action"]), rules_of(view).tiles.carrying
        self._suits = suits
        self.option, self.touching, self.leaving = option, action.touching, action.leaving
        self.side = 0 if action.end == "L" else 1
        self.other = view["ends"][1 - self.side] if action.end else action.touching
        self.ends = sorted({self.leaving, self.other})
        self.is_double = self.touching == self.leaving
        self.kept = mine ^ action.bit
        self.blocks = not (self.kept | unseen) & (suits[self.leaving] | suits[self.other])

    def keeps(self, number: int) -> int:
        return (self.kept & self._suits[number]).bit_count()

    def numbers(self) -> int:
        return len([suit for suit in self._suits if self.kept & suit])


class _Case:
    def __init__(self, view: View, analysis: Analysis, option: Option, rival: Option) -> None:
        me, mine = seat_of(view), rules_of(view).tiles.group_of(view["tiles"])
        self._view, self._odds, self._story = view, analysis["holds_number"], Story(view)
        self._rules = rules_of(view)
        self._unseen = unplayed_in(view) ^ mine
        self._play = _Play(view, option, mine, self._unseen)
        self._rival = _Play(view, rival, mine, self._unseen)
        self._next, self._partner = (me + 1) % 4, self._rules.partner_of(me)
        self._opponents = [(me + n) % 4 for n in (1, 3, 2) if (me + n) % 4 != self._partner]
        self._only_ours = [n for n in self._play.ends if n not in self._rival.ends]
        self._only_rivals = [n for n in self._rival.ends if n not in self._play.ends]

    def reasons(self) -> Iterator[Reason]:
        play, rival, pips_in = self._play, self._rival, self._rules.tiles.pips_in
        if play.blocks and not rival.blocks:
            yield {"code": "blocks", "a": pips_in(play.kept), "b": pips_in(self._unseen)}
        elif rival.blocks and not play.blocks:
            yield {"code": "avoids_block", "a": pips_in(rival.kept), "b": pips_in(self._unseen)}
        if not play.blocks:
            yield from self._of_the_finish()
            yield from self._of_the_count()
            yield from self._of_the_others()
            yield from self._of_the_hand()
        shed = pips_in(rival.kept) - pips_in(play.kept)
        if shed >= (1 if play.blocks else 3) and (
            play.option["blocks"] >= 250 or not self._rules.in_marks
        ):
            yield {"code": "sheds_pips", "a": pips_in(play.kept), "b": pips_in(rival.kept)}

    def _likelier(self, code: ReasonCode, a: int, b: int, seat: int = -1) -> Iterator[Reason]:
        if a - b >= _TELLING and a >= 250:
            yield {"code": code, "seat": seat, "a": percent(a), "b": percent(b)}

    def _unseen_of(self, number: int) -> int:
        return (self._unseen & self._rules.tiles.carrying[number]).bit_count()

    def _of_the_finish(self) -> Iterator[Reason]:
        ours, theirs, counts = self._play.option, self._rival.option, self._view["counts"]
        if counts[self._next] == 1 and not self._rival.blocks:
            knocks = ours["next_knocks"], theirs["next_knocks"]
            yield from self._likelier("stops_last_tile", *knocks, self._next)
        if self._partner is not None and counts[self._partner] <= 2:
            outs = ours["partner_outs"], theirs["partner_outs"]
            yield from self._likelier("sends_partner_out", *outs, self._partner)
        yield from self._likelier("sets_up_bonus", ours["bonuses"], theirs["bonuses"])
        for seat in self._opponents[1:]:
            for number in self._only_rivals:
                chance = self._odds[seat][number]
                ours_too = [self._odds[seat][n] for n in self._only_ours]
                if counts[seat] == 1 and chance >= 300 + max([0, *ours_too]):
                    yield {
                        "code": "denies_last_tile",
                        "seat": seat,
                        "number": number,
                        "a": percent(chance),
                    }
        previous, outs = self._opponents[1], (ours["previous_outs"], theirs["previous_outs"])
        if counts[previous] == 1 and outs[1] - outs[0] >= _TELLING:
            yield {
                "code": "holds_off",
                "seat": previous,
                "a": percent(outs[0]),
                "b": percent(outs[1]),
            }
        if ours["blocks"] >= 500 and ours["wins"] >= 600:
            yield from self._likelier("heads_for_block", ours["blocks"], theirs["blocks"])

    def _of_the_count(self) -> Iterator[Reason]:
        play, rival, lacks = self._play, self._rival, self._view["passed_on"][self._next]
        for number in self._only_ours:
            held, top = play.keeps(number), self._rules.tiles.top
            if 0 < held < top and not self._unseen_of(number):
                code: ReasonCode = "holds_the_rest" if number == play.leaving else "keeps_own_end"
                yield {"code": code, "number": number, "a": held, "b": top + 1 - held}

        def shuts_out(each: _Play) -> bool:
            return all([n in lacks or not self._unseen_of(n) for n in each.ends])

        if shuts_out(play) and not shuts_out(rival):
            yield {"code": "shuts_out", "seat": self._next}
        elif self._view["counts"][self._next] > 1 and not rival.blocks:
            knocks = play.option["next_knocks"], rival.option["next_knocks"]
            yield from self._likelier("reads_knock", *knocks, self._next)
        number, out = play.leaving, self._unseen_of(play.leaving)
        if self._is_stranded(play) and not self._is_stranded(rival):
            yield {"code": "stranded_double", "number": number, "a": out}
        elif play.is_double and rival.is_double and out < self._unseen_of(rival.leaving):
            if play.keeps(number) <= rival.keeps(rival.leaving):
                more = self._unseen_of(rival.leaving)
                yield {"code": "scarcer_double", "number": number, "a": out, "b": more}

    def _is_stranded(self, play: _Play) -> bool:
        is_alone = play.is_double and not play.keeps(play.leaving)
        return is_alone and 0 < self._unseen_of(play.leaving) <= 4

    def _of_the_others(self) -> Iterator[Reason]:
        play, rival, partner = self._play, self._rival, self._partner
        lacks, story = self._view["passed_on"], self._story
        live = [n for n in self._only_ours if self._unseen_of(n)]
        rivals_live = [n for n in self._only_rivals if self._unseen_of(n)]
        if partner is not None:
            barred = [n for n in rivals_live if n in lacks[partner]]
            if barred and not [n for n in self._only_ours if n in lacks[partner]]:
                yield {"code": "spares_partner", "seat": partner, "number": barred[0]}
            elif self._view["counts"][self._next] > 1 and not rival.blocks:
                plays = [1000 - each.option["partner_knocks"] for each in (play, rival)]
                yield from self._likelier("keeps_partner_in", plays[0], plays[1], partner)
        for seat in self._opponents:
            awkward = [n for n in self._only_ours if n in lacks[seat]]
            if awkward and not [n for n in self._only_rivals if n in lacks[seat]]:
                yield {"code": "awkward", "seat": seat, "number": awkward[0]}
        if partner is not None:
            for number in live:
                if story.brought[partner][number] and self._odds[partner][number] >= 550:
                    yield {"code": "partners_number", "seat": partner, "number": number}
        for number in rivals_live:
            if number == play.touching and self._view["ends"]:
                seat = story.brought_by[play.side]
                if seat in self._opponents and self._odds[seat][number] >= 500:
                    yield {"code": "their_number", "seat": seat, "number": number}
            elif number not in self._view["ends"]:
                for seat in self._opponents:
                    if story.brought[seat][number] and self._odds[seat][number] >= 500:
                        yield {"code": "withholds_number", "seat": seat, "number": number}

    def _of_the_hand(self) -> Iterator[Reason]:
        play, rival = self._play, self._rival
        behind_rival = max([0] + [rival.keeps(n) for n in self._only_rivals])
        for number in self._only_ours:
            if play.keeps(number) > max(behind_rival, 1) and self._unseen_of(number):
                unseen = self._unseen_of(number)
                yield {"code": "long_suit", "number": number, "a": play.keeps(number), "b": unseen}
        if play.is_double and not rival.is_double:
            yield {"code": "double"}
        if all([play.keeps(n) for n in play.ends]) and not all(
            [rival.keeps(n) for n in rival.ends]
        ):
            yield {"code": "both_ends"}
        if play.numbers() > rival.numbers():
            yield {"code": "variety", "a": play.numbers(), "b": rival.numbers()}
