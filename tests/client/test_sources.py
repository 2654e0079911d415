"""What the browser is sent."""

import ast
import re

import click
import pytest

from client.ui.markup import h
from server.site.brython import brython_script, checked
from server.site.build import precached_size, stylesheets
from server.site.bundle import browser_modules
from tests.browser.warm import built_site
from tests.running import ROOT

MODULES = dict(browser_modules())


def imports_of(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_no_standard_library_is_imported_at_run_time():
    for name, tree in MODULES.items():
        allowed = (
            {"engine"}
            if name.startswith("engine")
            else {"engine", "client", "browser", "javascript"}
        )
        assert {module.split(".")[0] for module in imports_of(tree)} <= allowed, name
        assert not any(module.endswith(".types") for module in imports_of(tree)), name


def test_nothing_is_awaited_inside_a_comprehension():
    """Brython loses its stack of frames when that happens."""
    kinds = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
    faults = [
        f"{name}:{inner.lineno}"
        for name, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, kinds)
        for inner in ast.walk(node)
        if isinstance(inner, ast.Await)
    ]
    assert faults == []


@pytest.mark.slow
def test_the_precache_is_within_its_budget():
    assert precached_size(built_site()) <= 1_000_000


def test_every_stylesheet_is_served_once():
    found = set((ROOT / "client").rglob("*.css")) - {ROOT / "client/style.css"}
    assert sorted(stylesheets()) == sorted(found)


def test_another_version_of_brython_is_refused():
    newer = re.sub(rb"(implementation\s*=\s*\[3,\s*)15", rb"\g<1>16", brython_script())
    with pytest.raises(click.ClickException, match="3.15.0 alone, and 3.16.0 is installed"):
        checked(newer)


def test_text_never_becomes_markup():
    nasty = '"><img src=x>&amp;'
    safe = "&quot;>&lt;img src=x>&amp;amp;"
    assert (
        h("p.a.b", [nasty, None, 0], title=nasty).html
        == f'<p class="a b" title="{safe}">{safe}0</p>'
    )
