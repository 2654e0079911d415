// Compiling Python dominates start-up, so each device does it once per version and keeps the
// JavaScript. This file is loaded by the page, and again as the worker that does the compiling.
"use strict";

self.knockCompiler = {
  modules: {},

  address: (version, part) => `assets/compiled-${part}.${version}.js`,

  // Brython keeps one stack of frames for all coroutines, and after an await it may be another's
  // or none. So each await is compiled to put its own back before it goes on or raises.
  mendAwait() {
    const node = self.__BRYTHON__.ast.Await.prototype;
    const plain = (node.plain ??= node.to_js);
    node.to_js = function (scopes) {
      const compiled = plain.call(this, scopes);
      if (!compiled.startsWith("await ")) throw new Error("Brython compiles await in a new way: " + compiled);
      const promise = compiled.slice("await ".length);
      return `knockCompiler.resume($B.frame_obj, await Promise.allSettled([${promise}]))`;
    };
  },

  resume(frames, [outcome]) {
    self.__BRYTHON__.frame_obj = frames;
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  },

  compile(name, { modules, kinds, words }) {
    const brython = self.__BRYTHON__;
    this.mendAwait();
    const filename = name.replaceAll(".", "/") + ".py";
    brython.url2name[filename] = name;
    const ast = self.knockTree(modules[name].tree, kinds, words);
    const symtable = brython._PySymtable_Build(ast, filename, brython.future_features(ast, filename));
    return this.slim(brython.js_from_root({ ast, symtable, filename, src: "", imported: true }).js);
  },

  // Drops what only a debugger would use. Tracebacks keep their lines.
  slim(code) {
    const slimmer = code
      .replace(/^ *(frame\.positions = .*|\$B\.js_this = this)\n/gm, "")
      .replace(/^ *\$B\.set_lineno\(frame, (\d+)(, '\w+')?\);?$/gm, "frame.$$lineno = $1;")
      .replace(/if\(\$B\.set_lineno\(frame, (\d+)\) &&/g, "if((frame.$$lineno = $1) &&");
    return /\.\$?super\b|'__class__'/.test(code) ? slimmer : slimmer.replace(/^ *locals\.ob_type = +locals\.__class__ = .*\n/gm, "");
  },

  // Modules as one script. The hint has the browser compile it whole, off the page's thread.
  script(part, bundle, compiled) {
    const early = [...bundle.core, ...bundle.soon];
    const names = { first: bundle.core, core: early, rest: Object.keys(bundle.modules).filter((name) => !early.includes(name)) };
    const define = (name) =>
      `(knockCompiler.modules["${name}"] = function () {\n${(compiled[name] ??= this.compile(name, bundle))}\n})` +
      `.needs = ${JSON.stringify(bundle.modules[name].needs)};\n`;
    return (part === "rest" ? "" : "//# allFunctionsCalledOnLoad\n") + names[part].map(define).join("");
  },

  // Brython asks for the time zone's name as it loads, which is a quarter of its start, in vain.
  async startBrython(load) {
    const { DateTimeFormat } = Intl;
    Intl.DateTimeFormat = class {
      format = () => "";
    };
    try {
      await load();
    } finally {
      Intl.DateTimeFormat = DateTimeFormat;
    }
  },

  // Resolves to undefined on any failure: this store is only ever a short cut.
  withStore(mode, use) {
    return new Promise((resolve) => {
      setTimeout(resolve, mode === "readonly" ? 1500 : 30000);
      const opening = indexedDB.open("knock-compiled:" + self.knockCompiler.base, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("code");
      opening.onerror = () => resolve();
      opening.onsuccess = () => {
        const transaction = opening.result.transaction("code", mode);
        const request = use(transaction.objectStore("code"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => resolve();
        opening.result.close();
      };
    }).catch(() => undefined);
  },
};

if (!self.document) {
  const compiler = self.knockCompiler;
  const compiled = {};
  let started, bundle;

  // Beside the app's other files if a service worker can serve them; over plain HTTP it cannot.
  async function keep(scripts, version, base) {
    if (!self.caches) {
      return compiler.withStore("readwrite", (store) => {
        store.clear();
        return Object.keys(scripts).map((part) => store.put(scripts[part], version + part))[0];
      });
    }
    const cache = await caches.open(`knock:${base}:${version}`);
    for (const [part, script] of Object.entries(scripts)) {
      const headers = { "Content-Type": "text/javascript; charset=utf-8" };
      await cache.put(base + compiler.address(version, part), new Response(script, { headers }));
    }
  }

  // The page sends these in order, each as soon as it can.
  const steps = {
    start({ brython, base }) {
      self.postMessage({}); // running
      compiler.base = base;
      started = compiler.startBrython(() => importScripts(brython));
    },
    async first({ bytes }) {
      await started;
      bundle = JSON.parse(new TextDecoder().decode(bytes));
      for (const name of [...[...bundle.core].reverse(), ...bundle.soon]) {
        self.postMessage({ [name]: (compiled[name] = compiler.compile(name, bundle)) });
      }
    },
    async rest({ key }) {
      const [core, rest] = ["core", "rest"].map((part) => compiler.script(part, bundle, compiled));
      await keep({ core, rest }, key, compiler.base).catch(() => {}); // without storage, every start compiles
      self.postMessage(new Blob([rest]));
    },
  };
  self.onmessage = ({ data }) => steps[data.step](data)?.catch(() => self.postMessage(null));
}
