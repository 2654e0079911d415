"""Translating the kernel's subset of Python into the script that the browser's worker runs.

Anything outside the subset is refused with its line, so a translation is never quietly wrong.
"""

import ast
import json
from functools import cache
from types import FunctionType

from engine.bots.grandmaster.layout import CUBAN, FAMILY
from server.kernel.source import Constant, KernelError, gather, syntax_of

_BINARY = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
}
_ROUNDING_DOWN = {ast.FloorDiv: "$div", ast.Mod: "$mod"}
_UNARY = {ast.Invert: "~", ast.Not: "!"}
_COMPARING = {
    ast.Eq: "===",
    ast.NotEq: "!==",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_BUILT_IN = {"min": "Math.min", "max": "Math.max"}
_FIRST_LETTER = 40

_PRELUDE = f""""use strict";
const $div=(a,b)=>Math.floor(a/b)+0,$mod=(a,b)=>(a%b+b)%b,zeros=n=>new Int32Array(n);
const $letters=s=>Int32Array.from(s,c=>c.charCodeAt(0)-{_FIRST_LETTER});
function $count(n){{n-=n>>>1&0x55555555;n=(n&0x33333333)+(n>>>2&0x33333333);
return Math.imul(n+(n>>>4)&0x0f0f0f0f,0x01010101)>>>24}}
"""
_WORKER = f"""self.knockSearch=question=>
Array.from((question[{FAMILY}]==={CUBAN}?search_board:search)(Int32Array.from(question)));
if(!self.document)onmessage=({{data}})=>postMessage(JSON.stringify(knockSearch(JSON.parse(data))));
"""


class _Function:
    def __init__(self, function: FunctionType, constants: dict[str, Constant]) -> None:
        self._function, self._constants = function, constants
        self._locals = function.__code__.co_varnames

    def text(self) -> str:
        tree = syntax_of(self._function)
        count = len(tree.args.args)
        names = [f"{name}$" for name in self._locals]
        declared = (
            f"let {','.join(f'{name}=0' for name in names[count:])};" if names[count:] else ""
        )
        return (
            f"function {tree.name}({','.join(names[:count])}){{{declared}{self._block(tree.body)}}}"
        )

    def _refuse(self, node: ast.stmt | ast.expr) -> KernelError:
        place = f"{self._function.__code__.co_filename}, line {node.lineno}"
        return KernelError(f"{place}: `{ast.unparse(node)}` is outside the kernel's subset")

    def _block(self, body: list[ast.stmt]) -> str:
        return "".join(map(self._statement, body))

    def _statement(self, node: ast.stmt) -> str:
        value = self._expression
        match node:
            case ast.Expr(ast.Constant(str())):
                return ""
            case ast.Expr(call):
                return value(call) + ";"
            case ast.Assign([target], assigned):
                return f"{value(target)}={value(assigned)};"
            case ast.AugAssign(target, operator, change) if type(operator) in _BINARY:
                return f"{value(target)}{_BINARY[type(operator)]}={value(change)};"
            case ast.AugAssign(target, ast.FloorDiv(), change):
                return f"{value(target)}=$div({value(target)},{value(change)});"
            case ast.Return(result):
                return f"return {value(result) if result else ''};"
            case ast.Break():
                return "break;"
            case ast.If(test, body, otherwise):
                rest = f"else{{{self._block(otherwise)}}}" if otherwise else ""
                return f"if({value(test)}){{{self._block(body)}}}{rest}"
            case ast.While(test, body, []):
                return f"while({value(test)}){{{self._block(body)}}}"
            case ast.For(ast.Name() as name, ast.Call(ast.Name("range"), limits, []), body, []):
                start, stop, step = "0", value(limits[0]), "1"
                if len(limits) > 1:
                    start, stop = stop, value(limits[1])
                if len(limits) > 2:
                    step = value(limits[2])
                if step.isdigit():
                    loop = f"for(let $i={start},$n={stop};$i<$n;$i+={step})"
                    return f"{loop}{{{value(name)}=$i;{self._block(body)}}}"
        raise self._refuse(node)

    def _expression(self, node: ast.expr) -> str:
        value = self._expression
        match node:
            case ast.Constant(int(number)):
                return str(int(number))
            case ast.Name(name) if name in self._locals:
                return f"{name}$"
            case ast.Name(name) if name in self._constants:
                constant = self._constants[name]
                return name if isinstance(constant, tuple) else f"({constant})"
            case ast.Subscript(ast.Name() as items, index):
                return f"{value(items)}[{value(index)}]"
            case ast.BinOp(a, operator, b) if type(operator) in _BINARY:
                return f"({value(a)}{_BINARY[type(operator)]}{value(b)})"
            case ast.BinOp(a, operator, b) if type(operator) in _ROUNDING_DOWN:
                return f"{_ROUNDING_DOWN[type(operator)]}({value(a)},{value(b)})"
            case ast.UnaryOp(ast.USub(), a):  # plain negation could give -0, which is slow
                return f"(0-{value(a)})"
            case ast.UnaryOp(operator, a) if type(operator) in _UNARY:
                return f"({_UNARY[type(operator)]}{value(a)})"
            case ast.Compare(a, [comparison], [b]) if type(comparison) in _COMPARING:
                return f"({value(a)}{_COMPARING[type(comparison)]}{value(b)})"
            case ast.BoolOp(joiner, parts):
                return (
                    f"({('&&' if isinstance(joiner, ast.And) else '||').join(map(value, parts))})"
                )
            case ast.IfExp(test, a, b):
                return f"({value(test)}?{value(a)}:{value(b)})"
            case ast.Call(ast.Attribute(group, "bit_count"), [], []):
                return f"$count({value(group)})"
            case ast.Call(ast.Name(name), arguments, []) if (
                name in _BUILT_IN or name in self._function.__globals__
            ):
                return f"{_BUILT_IN.get(name, name)}({','.join(map(value, arguments))})"
        raise self._refuse(node)


def _table(values: tuple[int, ...]) -> str:
    """A constant tuple as JavaScript. Small numbers go as one letter each."""
    if len(values) > 64 and all(0 <= value < 80 for value in values):
        return f"$letters({json.dumps(''.join(chr(_FIRST_LETTER + value) for value in values))})"
    return f"Int32Array.of({','.join(map(str, values))})"


def translate(entry: FunctionType) -> str:
    """JavaScript for the function and all that it uses."""
    kernel = gather(entry)
    tables = [
        f"const {name}={_table(values)};"
        for name, values in kernel.constants.items()
        if isinstance(values, tuple)
    ]
    functions = [
        _Function(function, kernel.constants).text()
        for name, function in kernel.functions.items()
        if name != "zeros"
    ]
    return _PRELUDE + "\n".join(tables + functions) + "\n"


@cache
def kernel_script() -> str:
    """The searches as a script. A worker answers messages; a page only gets `knockSearch`."""
    from engine.bots.grandmaster.kernel.board_search import search_board
    from engine.bots.grandmaster.kernel.search import search

    script = ""
    for entry in (search, search_board):
        assert isinstance(entry, FunctionType)
        script += f"const {entry.__name__}=(()=>{{{translate(entry)}return {entry.__name__}}})();\n"
    return f"(()=>{{{script}{_WORKER}}})();\n"
