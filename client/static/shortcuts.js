// Brython takes the long way round for its commonest operations: `&` goes through BigInt, and
// `bit_count` through a string. Each short cut answers the plain case and leaves the rest to
// Brython. tests/browser/test_runtimes.py holds them to CPython's answers.
"use strict";

window.knockShortcuts = (brython) => {
  const python = brython.builtins;
  const { NULL, OB_TYPE, JSOBJ, get_dict: dictOf } = brython;
  const EMOJI = /[\ud800-\udbff]/;
  const isSmall = (x) => typeof x === "number" && (x | 0) === x;
  const isText = (x) => typeof x === "string"; // text with emoji in it is an object instead
  const isSequence = (x) => Array.isArray(x) && (x.ob_type === python.list || x.ob_type === python.tuple);
  const asA = (type, items) => ((items.ob_type = type), items);
  const isDict = (x) => x?.[OB_TYPE] === python.dict && !x.ob_type && !x[JSOBJ];
  // The commonest are replaced outright, since `before` would cost as much as they do.
  const replaced = "rich_op augm_assign rich_comp $is $bool String call_attr $call $getitem1".split(" ");
  const slow = Object.fromEntries(replaced.map((name) => [name, brython[name]]));

  // `quick` gives undefined for a case that it does not take.
  function before(owner, name, quick) {
    const plain = owner[name];
    if (!plain) throw new Error(`Brython has no ${name} to short-cut`);
    owner[name] = Object.assign((...given) => quick(...given) ?? plain(...given), plain);
  }

  function arithmetic(operation, x, y) {
    if (operation === "__add__" && isText(x) && isText(y)) return x + y;
    if (operation === "__add__" && isSequence(x) && x.ob_type === y?.ob_type) return asA(x.ob_type, x.concat(y));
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
  brython.rich_op = (operation, x, y, place) => arithmetic(operation, x, y) ?? slow.rich_op(operation, x, y, place);
  brython.augm_assign = (x, operator, y) =>
    (Array.isArray(x) ? undefined : arithmetic(inPlace[operator], x, y)) ?? slow.augm_assign(x, operator, y);
  before(brython, "call_special_unary", (x, operation) => {
    if (isSmall(x) && operation === "__invert__") return ~x;
    if (isSmall(x) && operation === "__neg__") return 0 - x;
  });

  function equal(x, y) {
    if (typeof x === typeof y && (isText(x) || typeof x === "number")) return x === y;
    if (x === python.None && y === python.None) return true;
    if (!isSequence(x) || x.ob_type !== y?.ob_type) return;
    if (x.length !== y.length) return false;
    for (let index = 0; index < x.length; index++) {
      const isSame = x[index] === y[index] || equal(x[index], y[index]);
      if (isSame !== true) return isSame;
    }
    return true;
  }
  brython.rich_comp = (operation, x, y) => {
    const isSame = operation === "__eq__" || operation === "__ne__" ? equal(x, y) : undefined;
    return isSame === undefined ? slow.rich_comp(operation, x, y) : isSame === (operation === "__eq__");
  };
  brython.$is = (x, y) => x === y || (y !== python.None && typeof y === "object" && slow.$is(x, y));
  brython.$bool = (x) => {
    if (typeof x === "boolean") return x;
    return x !== python.None && (isSequence(x) ? x.length > 0 : slow.$bool(x));
  };
  brython.String = (text) => (EMOJI.test(text) ? slow.String(text) : text);

  function builtInMethod(x, method, [first, second, third]) {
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
      case "startswith":
        return isText(x) && isText(first) && second === undefined ? x.startsWith(first) : undefined;
      case "split":
        if (!isText(x) || EMOJI.test(x) || !isText(first) || !first || second !== undefined) return;
        return brython.$list(x.split(first));
      case "join":
        return isText(x) && isSequence(first) && second === undefined && first.every(isText) ? first.join(x) : undefined;
    }
  }

  // An instance of a class written in Python, which finds its attributes in the usual way.
  const isOrdinary = (x) =>
    x?.ob_type?.$getattribute === python.object.tp_getattro && !brython.is_builtin_type(x.ob_type);
  function inClasses(type, name) {
    for (const each of type.tp_mro) {
      const names = dictOf(each);
      if (Object.hasOwn(names, name)) return names[name];
    }
  }
  function ownAttribute(x, name) {
    const own = dictOf(x);
    if (own && Object.hasOwn(own, name)) return own[name];
  }

  brython.call_attr = (x, name, place, ...given) => {
    if (!isOrdinary(x)) return builtInMethod(x, name, given) ?? slow.call_attr(x, name, place, ...given);
    const method = inClasses(x.ob_type, name);
    const isPlain = method?.ob_type === brython.function && ownAttribute(x, name) === undefined;
    return isPlain ? method(x, ...given) : slow.call_attr(x, name, place, ...given);
  };
  brython.$call_with_position = (callable, _place, ...given) => {
    if (typeof callable === "function" && !callable.$in_js_module) return callable(...given);
    if (callable === python.type && given.length === 1) return brython.get_class(given[0]);
    return slow.$call(callable, ...given);
  };

  // A class may hold a property of the same name, which wins over the object's own attribute.
  function attribute(x, name) {
    const shared = inClasses(x.ob_type, name);
    if (shared === undefined) return ownAttribute(x, name);
    if (shared?.ob_type !== brython.member_descriptor) return;
    const slot = shared.ob_type.tp_descr_get(shared, x, x.ob_type);
    return slot === NULL ? undefined : slot;
  }
  brython.$getattr_pep657 = (x, name) => (isOrdinary(x) ? attribute(x, name) : undefined) ?? brython.$getattr(x, name);

  brython.$setattr1 = (x, name, value) => {
    const isValue = value !== undefined && value !== NULL;
    const isPlain = isValue && isOrdinary(x) && x.ob_type.tp_setattro === python.object.tp_setattro;
    const shared = isPlain && inClasses(x.ob_type, name);
    if (shared?.ob_type === brython.member_descriptor) shared.ob_type.tp_descr_set(shared, x, value);
    else if (shared === undefined && dictOf(x)) dictOf(x)[name] = value;
    else brython.$setattr(x, name, value);
  };

  for (const name of ["min", "max"]) {
    before(python, name, (x, y, more) => (isSmall(x) && isSmall(y) && more === undefined ? Math[name](x, y) : undefined));
  }
  before(brython, "PyNumber_Index", (x) => (isSmall(x) ? x : undefined));
  before(python.str, "$factory", (x, more) => {
    if (more === undefined && (isText(x) || isSmall(x))) return "" + x;
  });
  before(python, "sum", (x, more) => {
    if (more === undefined && isSequence(x) && x.length < 2 ** 20 && x.every(isSmall)) return x.reduce((a, b) => a + b, 0);
  });
  before(python, "len", (x, more) => (more === undefined && isSequence(x) ? x.length : undefined));
  before(python, "isinstance", (x, type) => brython.get_class(x) === type || undefined);
  brython.$getitem = (x, key) => {
    const isPlain = isSmall(key) ? isSequence(x) : isText(key) && isDict(x) && Object.hasOwn(x, key);
    return (isPlain ? x[key] : undefined) ?? slow.$getitem1(x, key);
  };
  const isPlainSlice = (start, stop, step) =>
    step === python.None && [start, stop].every((bound) => bound === python.None || isSmall(bound));
  before(python.slice, "$fast_slice", (start, stop, step) => {
    if (isPlainSlice(start, stop, step)) return { ob_type: python.slice, start, stop, step };
  });
  before(brython, "getitem_slice", (x, { start, stop, step }) => {
    if (!isPlainSlice(start, stop, step)) return;
    const bounds = [start, stop].map((bound) => (bound === python.None ? undefined : bound));
    if (isSequence(x)) return asA(x.ob_type, x.slice(...bounds));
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
    const isAlike = isText(part) ? isText : isSmall(part) && isSmall;
    if (isAlike && isSequence(whole) && whole.every(isAlike)) return whole.includes(part);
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

  // Brython first reads every property of an element's prototypes, only to print warnings.
  before(brython, "$setattr", (element, name, value) => {
    if (!(element instanceof Element) || value === NULL) return;
    if (brython.DOMNode.tp_funcs[name + "_set"]) return;
    element[name] = brython.pyobj2jsobj(value);
    return python.None;
  });
};
