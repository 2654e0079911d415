// Compiling Python dominates start-up, so each device does it once per version and keeps the
// JavaScript. This file is loaded by the page, and again as the worker that does the compiling.
"use strict";

self.knockCompiler = {
  modules: {},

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
    // The hint has the browser compile the first script whole, off the page's thread.
    const parts = { core: "//# allFunctionsCalledOnLoad\n", rest: "" };
    for (const name of new Set([...[...bundle.core].reverse(), ...Object.keys(bundle.modules)])) {
      const code = compiler.compile(name, bundle.modules[name]);
      parts[bundle.core.includes(name) ? "core" : "rest"] +=
        `knockCompiler.modules["${name}"] = function () {\n${code}\nreturn locals };\n`;
      self.postMessage({ [name]: code });
    }
    await compiler.withStore("readwrite", (store) => {
      store.clear();
      store.put(new TextEncoder().encode(parts.core), key + "core");
      return store.put(new TextEncoder().encode(parts.rest), key + "rest");
    });
    self.postMessage(null);
  };
}
