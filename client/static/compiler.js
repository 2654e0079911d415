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

  compile(name, module) {
    const brython = self.__BRYTHON__;
    this.mendAwait();
    const filename = "VFS." + name + (module[3] ? "/__init__.py" : ".py");
    brython.url2name[filename] = name;
    const source = { src: module[1], filename, imported: true };
    return brython.py2js(source, name, name, brython.builtins_scope).to_js();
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

// Modules as one script. The hint has the browser compile it whole, off the page's thread.
self.knockCompiler.asScript = (names, compiled, eager) =>
  (eager ? "//# allFunctionsCalledOnLoad\n" : "") +
  names
    .map((name) => `knockCompiler.modules["${name}"] = function () {\n${compiled[name]}\nreturn locals };\n`)
    .join("");

if (!self.document) {
  const compiler = self.knockCompiler;
  const compiled = {};
  const compileAll = (names, bundle) => {
    for (const name of names) {
      compiled[name] = compiler.compile(name, bundle.modules[name]);
      self.postMessage({ [name]: compiled[name] });
    }
  };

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

  // Two messages: one for what the first tap needs, and one for the rest once the page is up.
  self.onmessage = ({ data: { brython, bundle, key, base } }) => {
    self.postMessage({}); // running
    importScripts(brython);
    compiler.base = base;
    compileAll([...bundle.core].reverse(), bundle);
    self.onmessage = async () => {
      const rest = Object.keys(bundle.modules).filter((n) => !(n in compiled || bundle.soon.includes(n)));
      compileAll([...bundle.soon, ...rest], bundle);
      const scripts = {
        core: compiler.asScript([...bundle.core, ...bundle.soon], compiled, true),
        rest: compiler.asScript(rest, compiled, false),
      };
      await keep(scripts, key, base).catch(() => {}); // without storage, every start compiles
      self.postMessage(null);
    };
  };
}
