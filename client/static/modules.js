// Imports the app's own modules. Brython's finders and loaders cost more than the modules do.
"use strict";

// `bundle()` and `codeOf(name)` are slow, and are asked only about what no script has defined.
window.knockImports = (brython, bundle, codeOf) => {
  const { imported, builtins } = brython;
  const ready = window.knockCompiler.modules;
  const isOurs = (name) => /^(client|engine)(\.|$)/.test(name) && (name in ready || name in bundle().modules);

  function load(name) {
    if (name in imported) return imported[name];
    const dot = name.lastIndexOf(".");
    const parent = dot > 0 && load(name.slice(0, dot));
    if (name in imported) return imported[name]; // its package imported it
    const run = ready[name] ?? new Function(codeOf(name));
    const module = (imported[name] = brython.module.tp_new(brython.module));
    const frames = brython.frame_obj;
    try {
      run();
    } catch (error) {
      delete imported[name];
      brython.frame_obj = frames;
      throw error;
    }
    if (parent) brython.module_setattr(parent, name.slice(dot + 1), module);
    return module;
  }

  const { $__import__: importSlowly, $import_from: importNameSlowly } = brython;
  brython.$__import__ = (name, globals, locals, names) => {
    if (!isOurs(name)) return importSlowly(name, globals, locals, names);
    const module = load(name);
    return names.length ? module : imported[name.split(".")[0]];
  };
  brython.$import_from = (module, name, aliases, level, locals, place) => {
    const loaded = level === 0 && (imported[module] ?? (isOurs(module) && load(module)));
    const value = loaded ? brython.module_getattr(loaded, name) : brython.NULL;
    if (value === brython.NULL || name in aliases) return importNameSlowly(module, name, aliases, level, locals, place);
    locals[name] = value;
    return builtins.None;
  };

  // What importing a module would run, each after those that it needs.
  window.knockUnloaded = (name, found = [], seen = new Set()) => {
    if (name in imported || seen.has(name)) return found;
    seen.add(name);
    for (const needed of (ready[name] ?? bundle().modules[name]).needs) knockUnloaded(needed, found, seen);
    found.push(name);
    return found;
  };
  return load;
};
