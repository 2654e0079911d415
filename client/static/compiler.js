// Compiling Python dominates start-up, so each device does it once per version and keeps the
// JavaScript. This file is loaded by the page, and again as the worker that does the compiling.
"use strict";

self.knockCompiler = {
  compile(name, module) {
    const brython = self.__BRYTHON__;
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

if (!self.document) {
  self.onmessage = async ({ data: { brython, bundle, key, base } }) => {
    importScripts(brython);
    const compiler = self.knockCompiler;
    compiler.base = base;
    const parts = { core: {}, rest: {} };
    for (const part of ["rest", "core"]) {
      for (const [name, module] of Object.entries(bundle.modules)) {
        if (bundle.core.includes(name) !== (part === "core")) continue;
        parts[part][name] = compiler.compile(name, module);
        self.postMessage({ [name]: parts[part][name] });
      }
    }
    await compiler.withStore("readwrite", (store) => {
      store.clear();
      store.put(parts.core, key + "core");
      return store.put(parts.rest, key + "rest");
    });
    self.postMessage(null);
  };
}
