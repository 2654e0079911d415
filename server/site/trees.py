"""A module's syntax tree as compact text, so that the browser need not parse. `trees.js` reads it.

A node is its kind's letter and then its fields, of which a statement's first is how many lines it
is below the last. `[` and `]` enclose a list, and `~` is nothing. `#` starts a number, up to a
space, and `|` a string, up to a tab. `'` starts a word and a capital N a variable that is read.
Two characters then give its place in one list for all modules, since gzip forgets between them.
"""

import ast

_LETTERS = [
    chr(code) for code in (*range(35, 127), *range(161, 256)) if chr(code) not in "[]~'#N|\\"
]
_ZERO, _BASE = 35, 92
"""The characters that write a word's place start from this one, and the second stays in ASCII."""
_UNUSED = ("annotation", "kind", "returns", "type_comment", "type_ignores", "type_params")
_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"})


class Trees:
    """Writes syntax trees as text. `kinds` has each letter's node class and field names."""

    def __init__(self) -> None:
        self.kinds: dict[str, list[str]] = {}
        self._letters: dict[str, str] = {}
        self._places: dict[str, int] = {}
        self._line = 0

    def written(self, module: ast.Module) -> str:
        self._line = 0
        return self._value(module)

    @property
    def words(self) -> list[str]:
        return list(self._places)

    def _word(self, word: str) -> str:
        high, low = divmod(self._places.setdefault(word, len(self._places)), _BASE)
        return chr(_ZERO + high) + chr(_ZERO + low)

    def _value(self, value: object) -> str:
        if isinstance(value, ast.Name) and isinstance(value.ctx, ast.Load):
            return "N" + self._word(value.id)
        if isinstance(value, ast.AST):
            return self._node(value)
        if isinstance(value, list):
            return f"[{''.join(map(self._value, value))}]"
        if value is None:
            return "~"
        return "'" + self._word(value) if isinstance(value, str) else f"#{value} "

    def _node(self, node: ast.AST) -> str:
        kind = type(node).__name__
        fields = [name for name in node._fields if name not in _UNUSED]
        is_statement = isinstance(node, ast.stmt | ast.ExceptHandler)
        if kind not in self._letters:
            letter = self._letters[kind] = _LETTERS[len(self._letters)]
            self.kinds[letter] = [kind, *(["lineno"] if is_statement else []), *fields]
        text = self._letters[kind]
        if isinstance(node, ast.Constant):
            return text + self._constant(node.value)
        if is_statement:
            line = getattr(node, "lineno", self._line)
            text, self._line = f"{text}#{line - self._line} ", line
        return text + "".join([self._value(getattr(node, name)) for name in fields])

    def _constant(self, value: object) -> str:
        if isinstance(value, str):
            return f"|{value.translate(_ESCAPES)}\t"
        if value is None or value is ... or isinstance(value, bool):
            return "'" + self._word(str(value))
        if isinstance(value, int | float):
            return f"#{value!r} "
        raise ValueError(f"the browser's code cannot hold the constant {value!r}")
