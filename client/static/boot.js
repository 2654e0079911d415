// Gets Python running. The home screen is plain HTML, painted and tappable before this loads it.
"use strict";

(() => {
  const site = (window.knockSite = JSON.parse(document.getElementById("site").textContent));
  const root = document.documentElement;
  const compiler = window.knockCompiler;
  const key = site.version;
  compiler.base = new URL(".", location.href).href;

  // Where storage is blocked, even reading these throws, and Brython reads them as it loads.
  for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    try {
      window[name];
    } catch {
      Object.defineProperty(window, name, { value: undefined });
    }
  }

  let settings = {};
  try {
    settings = JSON.parse(localStorage.getItem("knock.settings")) ?? {};
  } catch {
    // No storage: follow the system's theme and language.
  }
  root.dataset.theme = settings.theme;
  root.classList.toggle("has-played", settings.has_played === true);
  const wanted = [settings.language, ...navigator.languages.map((tag) => tag.split("-")[0]), "en"];
  root.lang = wanted.find((language) => language in site.languages);

  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  window.knockWords = new Map();
  async function translate() {
    if (root.lang === "en") return;
    const catalogue = await fetch(site.assets[`words-${root.lang}.json`]);
    window.knockWords = new Map(Object.entries(await catalogue.json()));
    await parsed;
    for (const element of document.querySelectorAll("[data-t]")) {
      element.textContent = knockWords.get(element.textContent) ?? element.textContent;
    }
  }

  // A tap that comes before Python is kept in the address, where the router will find it.
  const showWaiting = () => {
    root.classList.toggle("waiting", location.hash.length > 2);
    parsed.then(() => knockShowStill(key));
  };
  const earlyTap = (event) => {
    const button = event.target.closest("[data-go]");
    if (!button) return;
    history[root.classList.contains("waiting") ? "replaceState" : "pushState"]("in-app", "", "#/" + button.dataset.go);
    showWaiting();
  };
  const early = new AbortController();
  document.addEventListener("click", earlyTap, early);
  addEventListener("popstate", showWaiting, early);
  showWaiting();

  // A tap on a notice, while the app is open.
  navigator.serviceWorker?.addEventListener("message", ({ data }) => data.go && (location.hash = data.go));

  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    window.knockInstallPrompt = event;
  });

  // Brython starts a coroutine on top of whatever frames the last one left, and so reaches its
  // recursion limit in a long match. Each starts here on an empty stack instead.
  window.knockSpawn = (coroutine) => {
    const brython = window.__BRYTHON__;
    const outer = brython.frame_obj;
    brython.frame_obj = null;
    brython.promise(coroutine).catch(brython.show_error);
    brython.frame_obj = outer;
  };

  const painted = new Promise((resolve) => {
    parsed.then(() => {
      requestAnimationFrame(() => setTimeout(resolve));
      if (document.hidden) resolve();
      setTimeout(resolve, 500);
    });
  });
  const load = (src) =>
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });

  async function runStored(part) {
    if (!window.caches) return run(await compiler.withStore("readonly", (store) => store.get(key + part)));
    return navigator.serviceWorker?.controller && load(compiler.address(key, part)).catch(() => false);
  }

  async function run(code) {
    if (!code) return false;
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript;charset=utf-8" }));
    const loaded = await load(address).catch(() => false);
    URL.revokeObjectURL(address);
    return loaded;
  }

  // The page and the worker share the first modules, starting from opposite ends of the list.
  function compileInBackground(fetching, compiled) {
    const worker = new Worker(site.assets["compiler.js"]);
    const brython = new URL(site.assets["brython.js"], location.href).href;
    worker.postMessage({ step: "start", brython, base: compiler.base });
    const sent = fetching.then((bytes) => worker.postMessage({ step: "first", bytes }));
    const rest = new Promise((resolve) => {
      worker.onmessage = ({ data }) => (!data || data instanceof Blob ? resolve(data) : Object.assign(compiled, data));
      worker.onerror = () => resolve();
    }).finally(() => worker.terminate());
    const finishTheRest = async () => {
      worker.postMessage({ step: "rest", key });
      await run(await rest);
    };
    return new Promise((resolve) => {
      for (const event of ["message", "error"]) {
        worker.addEventListener(event, () => resolve(sent.then(() => finishTheRest)));
      }
    });
  }

  async function start() {
    const compiled = {};
    // The bundle is read only if something has to be compiled.
    let bytes, read;
    const bundle = () => (read ??= JSON.parse(new TextDecoder().decode(bytes)));
    // An installed app has it at hand, and reading it would only hold up the first paint.
    const fetching = Promise.resolve(navigator.serviceWorker?.controller && painted)
      .then(() => fetch(site.assets["python.json"]))
      .then((response) => response.blob()) // which is then read in one piece, for a fifth of the work
      .then(async (blob) => (bytes = await blob.arrayBuffer()));
    const storedCore = runStored("core");
    window.indexedDB?.databases?.().catch(() => {}); // has the browser open its storage meanwhile
    // A worker needs the page's thread to get going, so it does that before Brython takes it.
    const starting = storedCore.then((isThere) => (isThere ? null : compileInBackground(fetching, compiled)));
    const loadBrython = () => compiler.startBrython(() => load(site.assets["brython.js"]));
    const [core, finishTheRest] = await Promise.all([
      storedCore,
      starting,
      fetching,
      Promise.all([painted, navigator.serviceWorker?.controller || starting]).then(loadBrython),
      translate(),
    ]);
    performance.mark("brython-loaded");
    const brython = window.__BRYTHON__;
    const codeOf = (name) => (compiled[name] ??= compiler.compile(name, bundle()));
    if (!core) {
      for (const name of bundle().core) {
        if (name in compiled) continue;
        codeOf(name);
        await new Promise((resolve) => setTimeout(resolve)); // lets the worker's share arrive
      }
      performance.mark("core-compiled");
      await run(compiler.script("first", bundle(), compiled));
    }
    // A link or a notice may open any screen, which must not be compiled a second time.
    const loadingRest = core && !/^(#\/(play(\/.*)?)?)?$/.test(location.hash) && runStored("rest");
    await loadingRest;
    window.knockShortcuts(brython);
    const importModule = window.knockImports(brython, bundle, codeOf);
    brython.brython({ indexeddb: false, debug: 0 });
    early.abort();
    brython.module_getattr(importModule("client.app"), "start")();
    await new Promise((resolve) => setTimeout(resolve, core ? 200 : 900)); // the first screen comes first
    // Registered here and not in Python, so that a release whose Python fails can be replaced.
    navigator.serviceWorker?.register("sw.js").catch(() => {});
    navigator.serviceWorker?.controller?.postMessage("refill");
    if (!core || !(await (loadingRest || runStored("rest")))) {
      await (finishTheRest ?? (await compileInBackground(fetching, compiled)))();
    }
    root.dataset.compiled = "";
  }

  start().catch((error) => {
    root.classList.remove("waiting");
    document.getElementById("still")?.remove();
    parsed.then(() => (document.getElementById("failed").hidden = false));
    throw error;
  });
})();
