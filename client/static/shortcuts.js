// Brython takes the long way round for its commonest operations: `&` goes through BigInt, and
// `bit_count` through a string. Each short cut answers the plain case and leaves the rest to
// Brython. tests/browser/test_runtimes.py holds them to CPython's answers.
"use strict";

window.knockShortcuts = (brython) => {
  const python = brython.builtins;
  const isSmall = (x) => typeof x === "number" && (x | 0) === x;
  const isText = (x) => typeof x === "string"; // text with emoji in it is an object instead
  const isSequence = (x) => Array.isArray(x) && (x.ob_type === python.list || x.ob_type === python.tuple);
  const isDict = (x) => brython.get_class(x) === python.dict && !x[brython.JSOBJ];

  // `quick` gives undefined for a case that it does not take.
  function before(owner, name, quick) {
    const slow = owner[name];
    if (!slow) throw new Error(`Brython has no ${name} to short-cut`);
    owner[name] = Object.assign((...given) => quick(...given) ?? slow(...given), slow);
  }

  function arithmetic(operation, x, y) {
    if (operation === "__add__" && isText(x) && isText(y)) return x + y;
    if (!isSmall(x) || !isSmall(y)) return;
    switch (operation) {
      case "__and__": return x & y;
      case "__or__": return x | y;
      case "__xor__": return x ^ y;
      case "__add__": return x + y;
      case "__sub__": return x - y;
      case "__mul__": return Number.isSafeInteger(x * y) ? x * y + 0 : undefined; // never -0
      case "__floordiv__": return y > 0 ? Math.floor(x / y) : undefined;
      case "__mod__": return y > 0 ? ((x % y) + y) % y : undefined;
      case "__rshift__": return y >= 0 && y < 32 ? x >> y : undefined;
      case "__lshift__": return y >= 0 && y < 32 && (x << y) >> y === x ? x << y : undefined;
    }
  }
  const inPlace = { "+=": "__add__", "-=": "__sub__", "&=": "__and__", "|=": "__or__", "^=": "__xor__" };
  before(brython, "rich_op", arithmetic);
  before(brython, "augm_assign", (x, operator, y) => arithmetic(inPlace[operator], x, y));
  before(brython, "call_special_unary", (x, operation) => {
    if (isSmall(x) && operation === "__invert__") return ~x;
    if (isSmall(x) && operation === "__neg__") return 0 - x;
  });
  before(brython, "rich_comp", (operation, x, y) => {
    if (isText(x) && isText(y) && operation === "__eq__") return x === y;
    if (isText(x) && isText(y) && operation === "__ne__") return x !== y;
  });

  before(brython, "call_attr", (x, method, _place, first, second, third) => {
    switch (method) {
      case "bit_length":
        return isSmall(x) && x >= 0 ? 32 - Math.clz32(x) : undefined;
      case "bit_count": {
        if (!isSmall(x) || x < 0) return;
        let count = 0;
        for (; x; x &= x - 1) count++;
        return count;
      }
      case "append":
        if (x?.ob_type !== python.list || first === undefined || second !== undefined) return;
        x.push(first);
        return python.None;
      case "get":
        if (!isText(first) || !isDict(x)) return;
        return python.dict.$contains(x, first) ? python.dict.$getitem(x, first) : (second ?? python.None);
      case "replace":
        if (!isText(x) || !isText(first) || !first || !isText(second) || third !== undefined) return;
        return x.split(first).join(second);
      case "partition": {
        if (!isText(x) || !isText(first) || !first) return;
        const at = x.indexOf(first);
        return brython.fast_tuple(at < 0 ? [x, "", ""] : [x.slice(0, at), first, x.slice(at + first.length)]);
      }
    }
  });

  // An attribute that an ordinary object has of its own. A class may hold a property of the same
  // name, which wins, so a name that any of its classes holds is left to Brython.
  before(brython, "$getattr_pep657", (x, name) => {
    const own = x?.ob_type?.$getattribute === python.object.tp_getattro && brython.get_dict(x);
    if (!own || !Object.hasOwn(own, name)) return;
    for (const type of brython.get_mro(x.ob_type)) {
      if (Object.hasOwn(brython.get_dict(type), name)) return;
    }
    return own[name];
  });

  for (const name of ["min", "max"]) {
    before(python, name, (x, y, more) => (isSmall(x) && isSmall(y) && more === undefined ? Math[name](x, y) : undefined));
  }
  before(brython, "PyNumber_Index", (x) => (isSmall(x) ? x : undefined));
  before(python.str, "$factory", (x, more) => {
    if (more === undefined && (isText(x) || isSmall(x))) return "" + x;
  });
  before(python, "len", (x, more) => (more === undefined && isSequence(x) ? x.length : undefined));
  before(brython, "$bool", (x) => (x === python.None ? false : isSequence(x) ? x.length > 0 : undefined));
  before(brython, "$getitem", (x, index) => (isSmall(index) && isSequence(x) ? x[index] : undefined));
  const isPlainSlice = (start, stop, step) =>
    step === python.None && [start, stop].every((bound) => bound === python.None || isSmall(bound));
  before(python.slice, "$fast_slice", (start, stop, step) => {
    if (isPlainSlice(start, stop, step)) return { ob_type: python.slice, start, stop, step };
  });
  before(brython, "getitem_slice", (x, { start, stop, step }) => {
    if (!isPlainSlice(start, stop, step)) return;
    const bounds = [start, stop].map((bound) => (bound === python.None ? undefined : bound));
    if (isSequence(x)) return Object.assign(x.slice(...bounds), { ob_type: x.ob_type });
    if (isText(x)) return x.slice(...bounds);
  });
  before(brython, "$setitem", (x, index, value) => {
    if (x?.ob_type !== python.list || !isSmall(index) || index < 0 || index >= x.length) return;
    x[index] = value;
    return python.None;
  });
  before(brython, "$is_member", (part, whole) => {
    if (isText(part) && isText(whole)) return whole.includes(part);
    if (isText(part) && isDict(whole)) return python.dict.$contains(whole, part);
  });
  before(brython, "unpacker", (x, targets, isStarred) => {
    if (isStarred || !isSequence(x) || x.length !== targets) return;
    const items = x.slice();
    let next = 0;
    return { read_one: () => items[next++] };
  });

  // Brython ends these loops by raising StopIteration, which costs more than most of them do.
  python.dict[brython.FAST_ITER] = function* (dict) {
    for (const { key } of python.dict.$iter_items(dict)) yield key;
  };
  for (const type of [python.enumerate, python.zip]) {
    type[brython.FAST_ITER] = function* (iterator) {
      for (let step; !(step = type.tp_iternext(iterator).next()).done; ) yield step.value;
    };
  }

  before(brython, "$import_from", (module, name, aliases, level, locals) => {
    const loaded = level === 0 && !(name in aliases) && brython.imported[module];
    const value = loaded ? brython.module_getattr(loaded, name) : brython.NULL;
    if (value === brython.NULL) return;
    locals[name] = value;
    return python.None;
  });

  // Brython first reads every property of an element's prototypes, only to print warnings.
  before(brython, "$setattr", (element, name, value) => {
    if (!(element instanceof Element) || value === brython.NULL) return;
    if (brython.DOMNode.tp_funcs[name + "_set"]) return;
    element[name] = brython.pyobj2jsobj(value);
    return python.None;
  });
};
