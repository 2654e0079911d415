"""Making up the hidden tiles of a position, so that they agree with what has been played."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import required, sequence, string
from engine.play.actions import read_action
from engine.play.deal import Stock
from engine.play.opening import ranking
from engine.play.tiles import tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.actions import Action
    from engine.play.match import Match
    from engine.types import Json

_MOST_ACTIONS = 200


class _Place:
    """One tile that a seat was dealt or drew. `barred` is what it cannot be."""

    def __init__(self, seat: int, bit: int = 0) -> None:
        self.seat = seat
        self.bit = bit
        self.barred = 0


class Invention:
    """`hand` is a position's last hand with every tile filled in.

    `agrees` says whether those tiles explain every pass. Bad actions are left to the referee.
    """

    def __init__(self, match: Match, seat: int, given: Json) -> None:
        rules = self._rules = match.rules
        tiles, size = rules.tiles, rules.hand_size
        own = sequence(required(given, "deal"), "deal", rules.seat_count)[seat]
        names = string(own, f"the deal of seat {seat}", 200).split()
        if len(names) != size:
            raise RuleError("deal_size", seat=seat, count=len(names), size=size)
        self._seat, self._own = seat, tiles.group_of(names)
        self._unseen = tiles.full ^ self._own
        self._dealt = [_Place(seat, tiles.bits[name]) for name in names]
        for other in range(rules.seat_count):
            self._dealt += [_Place(other) for _ in range(0 if other == seat else size)]
        self._drawn: list[_Place] = []
        actions = list(sequence(given.get("actions", []), "actions"))
        self.agrees = self._fill(self._follow(match.standing.openers, actions))

        def names_of(places: list[_Place]) -> list[str]:
            return [tiles.names_in(place.bit)[0] for place in places]

        seats = range(rules.seat_count)
        hands = [names_of([place for place in self._dealt if place.seat == n]) for n in seats]
        stock = " ".join(names_of(self._drawn) + tiles.names_in(self._unseen))
        self.hand = {**given, "deal": [" ".join(each) for each in hands], "actions": actions}
        self.hand["stock"] = stock

    def _hidden(self) -> list[_Place]:
        """The places still to fill, oldest first, which is also most constrained first."""
        return [place for place in self._dealt + self._drawn if not place.bit]

    def _follow(self, earned: list[int], actions: list[object]) -> int:
        """Learn what each action shows, and return the tiles that could be laid after the last."""
        rules, tiles = self._rules, self._rules.tiles
        # Every seat holds every tile here, so that this follows the layout alone.
        table = rules.layout(
            [tiles.full] * rules.seat_count, tiles.full, (), -1, (), Stock(tiles, 0, [], 0)
        )
        if not actions:
            self._bar_better_claims(earned, self._seat, self._own)
        for index, given in enumerate(actions[:_MOST_ACTIONS]):
            words = given.lower().split() if isinstance(given, str) else []
            if words[:2] == [str(self._seat), "draw"] and rules.draws:
                actions[index] = f"{self._seat} draw"
                self._draw_own(words[2:], index)
                continue
            try:
                action = read_action(string(given, "an action", 40))
                if action.verb == "play" and action.seat < rules.seat_count:
                    if not table.ends:
                        self._bar_better_claims(earned, action.seat, action.bit)
                    self._reveal(action)
                    table = table.play(action)
            except RuleError:
                break
            if action.verb in ("pass", "draw") and table.ends:
                for place in self._hidden():
                    place.barred |= table.fitting if place.seat == action.seat else 0
                if action.verb == "draw" and len(self._drawn) < rules.stock_size:
                    self._drawn.append(_Place(action.seat))
        return table.fitting

    def _draw_own(self, names: list[str], index: int) -> None:
        try:
            if len(names) != 1:
                raise RuleError("unnamed_draw", seat=self._seat)
            bit = self._rules.tiles.group_of(names)
            if not bit & self._unseen:
                raise RuleError("dealt_twice", tile=names[0])
        except RuleError as error:
            error.action = index
            raise
        if len(self._drawn) < self._rules.stock_size:
            self._unseen ^= bit
            self._drawn.append(_Place(self._seat, bit))

    def _reveal(self, action: Action) -> None:
        places = [place for place in self._hidden() if place.seat == action.seat]
        if places and action.bit & self._unseen:
            allowed = [place for place in places if not place.barred & action.bit]
            (allowed or places)[0].bit = action.bit
            self._unseen ^= action.bit

    def _bar_better_claims(self, earned: list[int], opener: int, leads: int) -> None:
        """Nobody was dealt a better claim to open than that seat's, with one of those tiles."""
        rules, tiles = self._rules, self._rules.tiles
        better, seats = 0, list(range(rules.seat_count))
        if not earned and rules.first_tile == "highest":
            for name in ranking(tiles):
                if tiles.bits[name] & leads:
                    break
                better |= tiles.bits[name]
        elif earned and rules.later_tile == "double" and opener not in earned:
            better, count = tiles.doubles, rules.seat_count
            seats = [(earned[0] + step) % count for step in range((opener - earned[0]) % count)]
        for place in self._hidden():
            place.barred |= better if place.seat in seats else 0

    def _fill(self, fitting: int) -> bool:
        """A matching of tiles to places. Those that fit go first, lest the hand seem blocked."""
        places = self._hidden()

        def settle(bit: int, tried: list[_Place]) -> bool:
            for place in places:
                if not place.barred & bit and place not in tried:
                    tried.append(place)
                    if not place.bit or settle(place.bit, tried):
                        place.bit = bit
                        return True
            return False

        in_order = tiles_in(self._unseen & fitting) + tiles_in(
            self._unseen ^ self._unseen & fitting
        )
        spare = [1 << tile for tile in in_order if not settle(1 << tile, [])]
        unfilled = [place for place in places if not place.bit]
        for place in unfilled:
            place.bit = spare.pop()
        self._unseen = sum(spare)
        return not unfilled
