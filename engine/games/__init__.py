"""The list of games. A new game is one file in this package and one entry here."""

from __future__ import annotations

from engine.errors import RuleError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.play.rules import Rules
    from engine.play.types import OfGame


class _Games:
    """Each game by its id. `six-love` is `SixLove` in six_love.py, imported when first wanted."""

    def __init__(self, *ids: str) -> None:
        self._ids = ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def __contains__(self, game: object) -> bool:
        return game in self._ids

    def __getitem__(self, game: str) -> type[Rules]:
        if game not in self._ids:
            raise KeyError(game)
        name = "".join([word.title() for word in game.split("-")])
        module = __import__("engine.games." + game.replace("-", "_"), None, None, [name])
        found: type[Rules] = getattr(module, name)
        return found


GAMES = _Games(
    "six-love",
    "cafe",
    "cut-throat",
    "dominican",
    "venezuelan",
    "puerto-rican",
    "cuban",
    "french",
    "draw",
)
_MOST_REMEMBERED = 256
_remembered: dict[str, Rules] = {}
_latest: list[Rules] = []


def rules_for(game: object, options: object = None) -> Rules:
    """A game under some house rules, both of which are checked."""
    if not isinstance(game, str) or game not in GAMES:
        raise RuleError("unknown_rules", found=quoted(game), known=", ".join(list(GAMES)))
    named = {} if options is None else options
    key = _key_of(game, named)
    rules = _remembered.get(key)
    if rules is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        rules = _remembered[key] = GAMES[game](named)
    return rules


def partner_games() -> list[str]:
    return [game for game in GAMES if rules_for(game).has_partners]


def _key_of(game: str, options: object) -> str:
    """The cache key of a game and its options. Malformed options share the empty key."""
    if not isinstance(options, dict) or len(options) > 30:
        return ""
    for name, value in options.items():
        if not (isinstance(value, str) or (isinstance(value, (int, float)) and abs(value) < 1e9)):
            return ""
        game += f" {name!r}{value!r}"
    return game


def rules_of(source: OfGame) -> Rules:
    """The rules of a view or a checked head. The latest are cached, as every move asks."""
    options = source.get("options")
    for rules in _latest:
        if rules.id == source["rules"] and rules.is_written_as(options):
            return rules
    rules = rules_for(source["rules"], options)
    _latest[:] = [rules]
    return rules
