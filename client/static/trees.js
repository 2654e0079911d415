// Reads a module that server/site/trees.py has written, as the syntax tree that Brython compiles.
"use strict";

self.knockTree = (text, kinds, words) => {
  const { ast, builtins, Float } = self.__BRYTHON__;
  const named = { None: builtins.None, Ellipsis: builtins.Ellipsis, True: true, False: false };
  let at = 0;
  let line = 0;
  const upTo = (end) => text.slice(at, (at = text.indexOf(end, at) + 1) - 1);
  const word = () => words[(text.charCodeAt(at++) - 35) * 92 + text.charCodeAt(at++) - 35];

  function number(digits) {
    if (/[.e]/.test(digits)) return new Float(+digits);
    return Number.isSafeInteger(+digits) ? +digits : BigInt(digits);
  }

  function placed(made) {
    made.lineno = made.end_lineno = line;
    made.col_offset = made.end_col_offset = 0;
    return made;
  }

  function node([kind, ...fields]) {
    if (fields[0] === "lineno") {
      line += value();
      fields.shift();
    }
    const made = placed(new ast[kind]());
    const isNamed = kind === "Constant" && text[at] === "'";
    for (const field of fields) made[field] = isNamed ? named[value()] : value();
    if (kind === "arguments") made.kw_defaults = made.kw_defaults.map((given) => given ?? builtins.None);
    return made;
  }

  function value() {
    const mark = text[at++];
    if (mark === "~") return undefined;
    if (mark === "'") return word();
    if (mark === "|") return upTo("\t");
    if (mark === "N") return placed(new ast.Name(word(), new ast.Load()));
    if (mark === "#") return number(upTo(" "));
    if (mark !== "[") return node(kinds[mark]);
    const items = [];
    while (text[at] !== "]") items.push(value());
    at++;
    return items;
  }
  return value();
};
