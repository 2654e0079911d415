"""The list of games. A new game is one file in this package and one entry here."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.games.cafe import Cafe
from engine.games.cut_throat import CutThroat
from engine.games.dominican import Dominican
from engine.games.six_love import SixLove
from engine.games.venezuelan import Venezuelan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.base import Rules

GAMES: dict[str, type[Rules]] = {
    game.id: game for game in (SixLove, Cafe, CutThroat, Dominican, Venezuelan)
}


def rules_for(game: object, options: object = None) -> Rules:
    if not isinstance(game, str) or game not in GAMES:
        raise RuleError("unknown_rules", found=quoted(game), known=", ".join(GAMES))
    return GAMES[game]({} if options is None else options)
