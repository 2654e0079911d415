"""The same engine files give the same answers in CPython and in Brython."""

import json

from engine.bots import BOTS
from tests.browser.inside import bundle_of, run_python
from tests.playing import CASES, case_record, position_in

PROGRAM = """
from engine.api import RuleError, replay, suggest
state = [1]
def below(limit):
    state[0] = state[0] * 75 % 65537
    return state[0] % limit
answers = []
for record in given["records"]:
    try:
        answers.append(replay(record))
    except RuleError as error:
        answers.append([str(error), error.hand, error.action])
for bot in given["bots"]:
    answers.append([suggest(position, bot, below) for position in given["positions"]])
return answers
"""


# Each short cut, at the edges of the cases that it takes.
OPERATIONS = """
def attempt(work):
    try:
        return repr(work())
    except Exception as error:
        return type(error).__name__
def in_place(x, y):
    a = b = c = d = e = x
    a += y; b -= y; c &= y; d |= y; e ^= y
    return a, b, c, d, e
def unpacked(items):
    a, b = items
    return b, a
def stored(items, index):
    items[index] = "new"
    return items
answers = []
numbers = [0, 1, -1, 7, -7, 31, 32, 2**28 - 1, 2**30, 2**31 - 1, -(2**31), 2**31, 2**53, 2**70]
for x in numbers:
    answers.append([str(~x), str(-x), f"{x}", x.bit_count(), x.bit_length()])
    for y in numbers:
        works = [lambda: (x & y, x | y, x ^ y, x + y, x - y, x * y), lambda: in_place(x, y)]
        works.append(lambda: (min(x, y), max(x, y), max(x, y, 9), min(x, y, key=abs)))
        if abs(y) < 33 and y >= 0:
            works.append(lambda: (x >> y, x << y))
        answers.append([attempt(work) for work in [*works, lambda: x // y, lambda: x % y]])
texts = ["", "a", "a.b.c", ".", "$&", "ñ", "7"]
for x in texts:
    for y in texts:
        table = {x: 0, "b": None}
        works = [
            lambda: (x + y, x == y, x != y, x in y, y in table, table.get(y), table.get(y, 5)),
            lambda: x.partition(y),
            lambda: (x.replace(y, "$&"), x.replace(y, "-", 1)) if y else None,
        ]
        answers.append([attempt(work) for work in works])
for items in ([], (), [0], (False, None), [1, 2], [1, 2, 3]):
    answers.append([len(items), bool(items), not items, attempt(lambda: unpacked(items))])
    copy = grown = list(items)
    grown += [[9]]
    answers.append([repr([copy, items, [*items]]), attempt(lambda: (sum(items), sum(items, 2)))])
    for other in ([], [[1], (2,)], (), ((3,), [4]), "ab"):
        answers.append([attempt(lambda: items + other), repr(items)])
    for index in (-4, -1, 0, 1, 3):
        works = [lambda: items[index], lambda: stored(items[:], index)]
        works.append(lambda: [(x[index:], x[:index], x[1:index], x[::-1]) for x in (items, "abc")])
        answers.append([attempt(work) for work in works])
answers.append(sum([2**31 - 1] * 3))
class Box:
    shared = "class"
    doubled = property(lambda self: 2 * self.own)
box = Box()
box.own = 0
answers.append([box.shared, box.own, box.doubled, attempt(lambda: box.missing)])
box.shared = None
answers.append([box.shared, Box.shared, attempt(lambda: ().append(1))])
box.__dict__["doubled"] = "hidden by the property"
class Later(Box):
    pass
later = Later()
later.own = later.size = 3
sizes = [later.size]
Box.size = property(lambda self: "from a property added later")
answers.append([box.doubled, sizes, later.size])
class Slotted:
    __slots__ = ("filled", "empty")
    def method(self, number=1):
        return number
class Derived(Box):
    def __init__(self):
        super().__init__()
        self.method = lambda: "its own"
    def method(self):
        return "the class's"
slotted = Slotted()
slotted.filled = 0
class Guarded:
    limit = property(lambda self: self.kept, lambda self, value: setattr(self, "kept", value + 1))
guarded = Guarded()
guarded.limit = guarded.other = 1
answers.append([guarded.limit, dict(guarded.__dict__), attempt(lambda: setattr(box, "doubled", 1))])
answers.append([slotted.filled, attempt(lambda: slotted.empty), slotted.method(number=2)])
answers.append([Derived().method(), type(box) is Box, isinstance(later, Box), isinstance(1, str)])
values = [0, 1, True, 1.0, "1", "😀", None, [], (), [1], (1,), [1.0], [[1], None], [[2], None], {}]
for x in values:
    answers.append([[x == y, x != y, x is None, bool(x)] for y in values])
    answers.append([x in each for each in ([0, 1], ("1", ""), [True], ["😀"], [], [1.0, None])])
for x in ("", "a,b,", "😀,"):
    answers.append([x.split(","), x.startswith("a"), x.startswith(("b", "a")), len(f"{x}!")])
    answers.append([x.join(["a", "b"]), "-".join([x, x]), attempt(lambda: x.join([1]))])
answers.append([attempt(lambda: {"a": 1}[key]) for key in ("a", "b", "constructor", 1)])
counted, paired = enumerate("abc", 1), zip([1, 2, 3], "xy")
for first in counted:
    break
mixed = {"b": 1, 2: 3, "a": 4}
return [answers, list(counted), list(paired), list(paired), [key for key in mixed], mixed.get("a")]
"""


# What the written form of a syntax tree has to escape or tell apart.
CONSTANTS = r"""
def keywords(*, wanted, given=None):
    return [wanted, given]
texts = ["it's", '"', "\\", "\\n", "a\tb\r\n", "\xa0\u2028😀", "None", "] ~ #1 |", ""]
numbers = [str(number) for number in (0, 2**53, 9007199254740993, 0.5, 1e22, 1e-7 < 1, 2.0)]
spread = {**{"it's": 1}, "b": ...}
return [texts, numbers, keywords(wanted=None), spread["it's"], f"{texts[0]!r:>9}\t{{'}}"]
"""


def in_cpython(program, given=None):
    scope = {}
    exec("def program(given):" + program.replace("\n", "\n    "), scope)
    return json.loads(json.dumps(scope["program"](given)))


def test_the_short_cuts_and_the_written_constants_give_cpythons_answers(server, phone):
    page = phone(server.url)
    for program in (OPERATIONS, CONSTANTS):
        assert run_python(page, program) == in_cpython(program)


def test_records_and_bots_agree(server, phone):
    records = [case_record(name) for name in ("cafe/capicu", "six-love/block")]
    given = {
        "records": [case["record"] for case in CASES],
        "bots": [bot for bot in BOTS if bot not in ("search", "grandmaster")],
        "positions": [
            position_in(record, played) for record in records for played in range(0, 20, 3)
        ],
    }
    assert run_python(phone(server.url), PROGRAM, given) == in_cpython(PROGRAM, given)


def test_the_browsers_randomness_is_unbiased_and_reaches_any_limit(server, phone):
    page = phone(server.url)
    # Taking 16 random bits modulo 43,691 would put two thirds of the draws in the lower half.
    body = """
        from client.platform.chance import below
        return len([1 for _ in range(3000) if below(43691) < 21845])
    """
    assert 1330 < run_python(page, body) < 1670
    body = """
        from client.platform.chance import below
        return [[str(below(limit)) for _ in range(60)] for limit in (65537, 10**9, 2**70)]
    """
    for limit, draws in zip((65537, 10**9, 2**70), run_python(page, body)):
        assert 0 <= min(map(int, draws)) < limit // 2 < max(map(int, draws)) < limit


def test_the_compiler_refuses_an_await_that_it_cannot_mend(server, phone):
    page = phone(server.url)
    run_python(page, "return 1")
    refusal = page.evaluate(
        """(bundle) => {
          __BRYTHON__.ast.Await.prototype.plain = () => "(await other)";
          try {
            knockCompiler.compile("sample", bundle);
          } catch (error) {
            return error.message;
          }
        }""",
        bundle_of("async def f(x):\n  await x\n"),
    )
    assert "compiles await in a new way" in refusal


def test_slimming_finds_what_it_drops_and_a_traceback_keeps_its_line(server, phone):
    page = phone(server.url)
    run_python(page, "return 1")
    source = "class A:\n  def f(self, x):\n\n    if x:\n      return x.missing\nA().f(1)\n"
    whole, slim, traceback = page.evaluate(
        """(bundle) => {
          const slim = knockCompiler.compile("sample", bundle);
          const whole = {...knockCompiler, slim: (code) => code}.compile("sample", bundle);
          try {
            new Function(slim)();
          } catch (error) {
            return [whole, slim, __BRYTHON__.error_trace(error)];
          }
        }""",
        bundle_of(source),
    )
    for dropped in ("frame.positions", "js_this", "set_lineno", "get_method_class"):
        assert dropped in whole and dropped not in slim
    assert 'File "sample.py", line 5, in f' in traceback


def test_every_way_of_importing_gives_the_one_module(server, phone):
    body = """
        from engine.play import cross
        import engine.play.cross as named
        import engine.play.cross
        from engine.play.cross import Cross as Renamed
        try:
            from engine.play.cross import missing
        except ImportError:
            return [each is Renamed for each in (cross.Cross, named.Cross, engine.play.cross.Cross)]
    """
    assert run_python(phone(server.url), body) == [True] * 3


def test_a_redraw_keeps_what_is_typed_in_a_field_that_was_drawn_empty(server, phone):
    body = """
        from browser import document
        from client.ui.markup import h
        from client.ui.region import Region
        region = Region(document.createElement("div"))
        region.show(h("input", value="", placeholder="One"))
        field = region.element.firstChild
        field.value = "typed"
        region.show(h("input", value="", placeholder="Two", disabled=True))
        kept = [field.value, field.disabled]
        region.show(h("input", value="given"))
        return [*kept, field.value, field.disabled]
    """
    assert run_python(phone(server.url), body) == ["typed", True, "given", False]
