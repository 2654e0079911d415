"""Whatever the client names with a string exists: handlers, screens, modules and addresses."""

import ast
import re
from textwrap import dedent

import pytest

from server.site.bundle import screens
from tests.running import ROOT

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
PAGE = (ROOT / "client/static/index.html").read_text()


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


CLIENT = {module_name(path): ast.parse(path.read_text()) for path in ROOT.glob("client/**/*.py")}
ENGINE = {module_name(path) for path in ROOT.glob("engine/**/*.py")}


def nodes(tree, kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def strings(tree):
    return [node.value for node in nodes(tree, ast.Constant) if isinstance(node.value, str)]


def feature(module):
    return module.partition(".")[2].partition(".")[0]


def called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def possible_names(value, scope):
    """The strings that an argument can be. One that cannot be told gives its source, and fails."""
    if isinstance(value, ast.Constant):
        return [value.value] if value.value else []
    if isinstance(value, ast.IfExp):
        return possible_names(value.body, scope) + possible_names(value.orelse, scope)
    if isinstance(value, ast.Name) and value.id == "do":
        if any(each.arg == "do" for each in nodes(scope, ast.arg)):
            return []  # its callers are checked
        # It is unpacked from a pair such as (t("Rename"), "ask_name").
        pairs = [each.elts for each in nodes(scope, ast.Tuple) if len(each.elts) == 2]
        pairs = [pair for pair in pairs if list(map(type, pair)) == [ast.Call, ast.Constant]]
        if pairs:
            return [name.value for _, name in pairs]
    return [f"<{ast.unparse(value)}>"]


def handlers_named(modules):
    """Yields (module, name) for each `do=`, and each argument to a parameter called `do`."""
    places = {}
    for tree in modules.values():
        for function in nodes(tree, FUNCTIONS):
            parameters = [each.arg for each in function.args.args if each.arg != "self"]
            if "do" in parameters:
                places[function.name] = parameters.index("do")
    for module, tree in modules.items():
        members = [each for node in nodes(tree, ast.ClassDef) for each in node.body]
        for scope in [node for node in tree.body if not isinstance(node, ast.ClassDef)] + members:
            for call in nodes(scope, ast.Call):
                given = [each.value for each in call.keywords if each.arg == "do"]
                if called(call) in places:
                    given += call.args[places[called(call)] :][:1]
                for value in given:
                    yield from ((module, name) for name in possible_names(value, scope))


def reach(modules, name):
    """A feature's modules, all that they import, and `client.app`, which answers everywhere."""
    found = [module for module in modules if feature(module) == name]
    for module in found:
        imported = {node.module for node in nodes(modules[module], ast.ImportFrom)}
        found += imported.intersection(modules).difference(found)
    return {*found, "client.app"}


def handler_faults(modules, page=""):
    named = {*handlers_named(modules)}
    named |= {("client.home.screen", name) for name in re.findall(r'data-do="(.*?)"', page)}
    defined = {
        (module, node.name[3:])
        for module, tree in modules.items()
        for node in nodes(tree, FUNCTIONS)
        if node.name.startswith("do_")
    }
    reached = {name: reach(modules, name) for name in set(map(feature, modules))}

    def within_reach(these, those):
        """The pairs with one name, in which the first's feature reaches the second."""
        return {
            (a, b) for a in these for b in those if a[1] == b[1] and b[0] in reached[feature(a[0])]
        }

    answered = within_reach(named, defined)
    overriding = {method for method, _ in within_reach(defined, named)}
    unanswered = named - {use for use, _ in answered}
    unused = defined - {method for _, method in answered} - overriding
    faults = [f"{module} names {name}, which has no method" for module, name in unanswered]
    return sorted(faults + [f"{module} never uses do_{name}" for module, name in unused])


def name_faults(modules, page=""):
    """Finds each `module:Class`, dotted module and address that is not there."""
    faults, addresses = [], re.findall(r'data-go="(.*?)"', page)
    for module, tree in modules.items():
        for text in strings(tree):
            if screen := re.fullmatch(r"([a-z_.]+):([A-Z]\w+|screen\w*)", text):
                home = modules.get(f"client.{feature(module)}.{screen[1]}")
                if not home or screen[2] not in [getattr(each, "name", "") for each in home.body]:
                    faults.append(text)
            elif re.fullmatch(r"(client|engine)(\.\w+)+", text) and text not in {*modules, *ENGINE}:
                faults.append(text)
        for call in nodes(tree, ast.Call):
            given = [each.value for each in call.keywords if each.arg == "go"]
            for value in given + (call.args if called(call) in ("go", "go_instead") else []):
                while isinstance(value, ast.BinOp | ast.JoinedStr):
                    value = value.left if isinstance(value, ast.BinOp) else value.values[0]
                if isinstance(value, ast.Constant):
                    addresses.append(value.value)
    known = screens()
    return faults + [address for address in addresses if address.split("/")[0] not in known]


def test_every_handler_that_is_named_exists_and_every_one_is_named():
    assert handler_faults(CLIENT, PAGE) == []


def test_every_screen_module_and_address_that_is_named_exists():
    bundle = ast.parse((ROOT / "server/site/bundle.py").read_text())
    assert name_faults({**CLIENT, "server.site.bundle": bundle}, PAGE) == []


def test_no_feature_hides_an_import_from_the_check_of_layers():
    """The home screen, in the top layer, gathers every feature's cards by name."""
    by_name = {
        module
        for module, tree in CLIENT.items()
        if "__import__" in map(called, nodes(tree, ast.Call))
    }
    assert by_name == {"client.platform.page", "client.ui.router", "client.home.screen"}


SAMPLE = """
    from client.ui.controls import confirm

    class Sample:
        def do_save(self, _):
            h("button", do="save")
            {}
"""


def with_line(line):
    return {
        "client.ui.controls": CLIENT["client.ui.controls"],
        "client.app": ast.parse("def do_dismiss(): pass"),
        "client.other.screen": ast.parse("def do_print(): h(do='print')"),
        "client.sample.screen": ast.parse(dedent(SAMPLE).format(line)),
    }


@pytest.mark.parametrize(
    "line, fault",
    [
        ('h("button", do="svae")', "names svae, which has no method"),
        ('h("button", do="save" if ok else "svae")', "names svae, which has no method"),
        ('confirm("Sure?", "", "Yes", "svae")', "names svae, which has no method"),
        ('[h("button", do=do) for _, do in [(t("A"), "svae")]]', "names svae, which has no method"),
        ('h("button", do="print")', "names print, which has no method"),
        ('h("button", do="sa" + rest)', "names <'sa' + rest>, which has no method"),
        ("def do_load(self, _): pass", "never uses do_load"),
    ],
)
def test_a_mistyped_or_unused_handler_is_found(line, fault):
    assert handler_faults(with_line(line)) == ["client.sample.screen " + fault]


@pytest.mark.parametrize(
    "line, fault",
    [
        ('pages = ["screen:Sample", "screen:Smaple"]', "screen:Smaple"),
        ('pages = ["scren:Sample"]', "scren:Sample"),
        ('load_gently("client.sample.scren")', "client.sample.scren"),
        ('h("button", go=f"histroy/{page}")', "histroy/"),
        ('go("paly/" + match)', "paly/"),
    ],
)
def test_a_mistyped_screen_module_or_address_is_found(line, fault):
    assert name_faults(with_line(line)) == [fault]
