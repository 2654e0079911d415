"""A module's syntax tree as compact text, so that the browser need not parse. `trees.js` reads it.

A node is its kind's letter and then its fields, of which a statement's first is how many lines it
is below the last. `[` and `]` enclose a list, and `~` is nothing. Up to the next space, `'` starts
a word, `#` a number and a capital N a variable that is read. `|` starts a string, up to a tab.
"""

import ast

_LETTERS = [
    chr(code) for code in (*range(35, 127), *range(161, 256)) if chr(code) not in "[]~'#N|\\"
]
_UNUSED = ("annotation", "kind", "returns", "type_comment", "type_ignores", "type_params")
_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"})


class Trees:
    """Writes syntax trees as text. `kinds` has each letter's node class and field names."""

    def __init__(self) -> None:
        self.kinds: dict[str, list[str]] = {}
        self._letters: dict[str, str] = {}
        self._line = 0

    def written(self, module: ast.Module) -> str:
        self._line = 0
        return self._value(module)

    def _value(self, value: object) -> str:
        if isinstance(value, ast.Name) and isinstance(value.ctx, ast.Load):
            return f"N{value.id} "
        if isinstance(value, ast.AST):
            return self._node(value)
        if isinstance(value, list):
            return f"[{''.join(map(self._value, value))}]"
        if value is None:
            return "~"
        return f"'{value} " if isinstance(value, str) else f"#{value} "

    def _node(self, node: ast.AST) -> str:
        kind = type(node).__name__
        fields = [name for name in node._fields if name not in _UNUSED]
        is_statement = isinstance(node, ast.stmt | ast.ExceptHandler)
        if kind not in self._letters:
            letter = self._letters[kind] = _LETTERS[len(self._letters)]
            self.kinds[letter] = [kind, *(["lineno"] if is_statement else []), *fields]
        text = self._letters[kind]
        if isinstance(node, ast.Constant):
            return text + _constant(node.value)
        if is_statement:
            line = getattr(node, "lineno", self._line)
            text, self._line = f"{text}#{line - self._line} ", line
        return text + "".join([self._value(getattr(node, name)) for name in fields])


def _constant(value: object) -> str:
    if isinstance(value, str):
        return f"|{value.translate(_ESCAPES)}\t"
    if value is None or value is ... or isinstance(value, bool):
        return f"'{value} "
    if isinstance(value, int | float):
        return f"#{value!r} "
    raise ValueError(f"the browser's code cannot hold the constant {value!r}")
