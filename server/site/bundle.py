"""The Python that a browser runs, packed for Brython without what it would compile in vain."""

import ast
import importlib.util
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from server.site.trees import Trees

_FIRST_TAP = ("client.app", "client.play.screen", "engine.games.six_love")
_DURING_A_HAND = (
    "client.home.screen",
    "client.table.surroundings",
    "client.ui.portraits",
    "client.table.effects",
    "client.table.grip",
    "client.table.hand_end",
    "client.table.story",
    "client.table.sheet",
    "engine.games.cafe",
    "engine.bots.easy",
    "engine.bots.club",
    "engine.bots.master",
)


class Module(TypedDict):
    tree: str
    needs: list[str]


class Bundle(TypedDict):
    """The modules that a browser gets. `core` names those of the first tap, and `soon` the next."""

    kinds: dict[str, list[str]]
    words: list[str]
    modules: dict[str, Module]
    core: list[str]
    soon: list[str]


def package_folder(name: str) -> Path:
    """Finds a package's folder without importing it, since the client runs only in a browser."""
    spec = importlib.util.find_spec(name)
    assert spec and spec.submodule_search_locations
    return Path(spec.submodule_search_locations[0])


class _Slimmer(ast.NodeTransformer):
    """Drops docstrings, annotations and imports made only for type checking."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if ast.unparse(node.targets[0]) == "TYPE_CHECKING" else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            node.body = node.body or [ast.Pass()]
        return node


def browser_modules() -> Iterator[tuple[str, ast.Module]]:
    for package in ("engine", "client"):
        folder = package_folder(package)
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            # Shapes are for mypy alone, and the browser runs the kernel's translation.
            if parts[-1] == "types" or parts[:4] == ("engine", "bots", "grandmaster", "kernel"):
                continue
            tree = ast.parse(path.read_text(encoding="utf-8"))
            _Slimmer().visit(tree)
            yield ".".join(parts).removesuffix(".__init__"), tree


def screens() -> dict[str, str]:
    """Each address's `module:Class`, from the `SCREENS` of every feature's package."""
    found = {}
    for path in sorted(package_folder("client").glob("*/__init__.py")):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "SCREENS":
                for address, screen in ast.literal_eval(node.value).items():
                    found[address] = f"client.{path.parent.name}.{screen}"
    return found


def home_card_modules() -> list[str]:
    """Names the modules that put cards on the home screen."""
    paths = sorted(package_folder("client").glob("*/home_cards.py"))
    return [f"client.{path.parent.name}.home_cards" for path in paths]


def python_bundle() -> Bundle:
    trees, parsed = Trees(), dict(browser_modules())
    modules: dict[str, Module] = {}
    for name, tree in parsed.items():
        named = [str(node.module) for node in tree.body if isinstance(node, ast.ImportFrom)]
        needs = [
            each for each in dict.fromkeys([name.rpartition(".")[0], *named]) if each in parsed
        ]
        modules[name] = {"tree": trees.written(tree), "needs": needs}

    def with_imports(names: tuple[str, ...]) -> list[str]:
        found = list(names)
        for name in found:
            found += [new for new in modules[name]["needs"] if new not in found]
        return found

    core = with_imports(_FIRST_TAP)
    soon = [name for name in with_imports(_DURING_A_HAND) if name not in core]
    # Smallest first: the page starts from this end, and should never be left with a long one.
    core.sort(key=lambda name: len(modules[name]["tree"]))
    return {
        "kinds": trees.kinds,
        "words": trees.words,
        "modules": modules,
        "core": core,
        "soon": soon,
    }
