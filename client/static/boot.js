// Gets Python running. The home screen is plain HTML, painted and tappable before this loads it.
"use strict";

(() => {
  const site = (window.knockSite = JSON.parse(document.getElementById("site").textContent));
  const root = document.documentElement;
  const compiler = window.knockCompiler;
  const key = site.version;
  compiler.base = new URL(".", location.href).pathname;

  try {
    root.dataset.theme = JSON.parse(localStorage.getItem("knock.settings")).theme;
  } catch {
    // No settings yet, or no storage: follow the system's theme.
  }

  // A tap that comes before Python is kept in the address, where the router will find it.
  const showWaiting = () => root.classList.toggle("waiting", location.hash.length > 2);
  const earlyTap = (event) => {
    const button = event.target.closest("[data-go]");
    if (!button) return;
    history.pushState("in-app", "", "#/" + button.dataset.go);
    showWaiting();
  };
  document.addEventListener("click", earlyTap);
  showWaiting();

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
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 200); // a hidden tab never paints
  });
  const loadBrython = () =>
    new Promise((onload, onerror) => {
      const src = site.assets["brython.js"];
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
  const stored = (part) => compiler.withStore("readonly", (store) => store.get(key + part));

  function compileInBackground(bundle, compiled) {
    return new Promise((resolve) => {
      const worker = new Worker(site.assets["compiler.js"]);
      const finish = () => resolve(worker.terminate());
      worker.onmessage = ({ data }) => (data ? Object.assign(compiled, data) : finish());
      worker.onerror = finish;
      const brython = new URL(site.assets["brython.js"], location.href).href;
      worker.postMessage({ brython, bundle, key, base: compiler.base });
    });
  }

  async function start() {
    const [bundle, core] = await Promise.all([
      fetch(site.assets["python.json"]).then((response) => response.json()),
      stored("core"),
      painted.then(loadBrython),
    ]);
    const brython = window.__BRYTHON__;
    performance.mark("brython-loaded");
    const compiled = core ?? {};
    // Brython mishandles a package that is only partly precompiled, so every module claims to be.
    for (const [name, module] of Object.entries(bundle.modules)) {
      const get = () => (compiled[name] ??= compiler.compile(name, module));
      Object.defineProperty(brython.precompiled, name, { get, enumerable: true });
    }
    brython.loadBrythonPackage(bundle.modules);
    brython.brython({ indexeddb: false, debug: 0 });
    document.removeEventListener("click", earlyTap);
    const rest = core && stored("rest").then((found) => found && Object.assign(compiled, found));
    brython.runPythonSource("from client.app import start\nstart()");
    // Registered here and not in Python, so that a release whose Python fails can be replaced.
    navigator.serviceWorker?.register("sw.js").catch(() => {});
    if (!(await rest)) await compileInBackground(bundle, compiled);
    root.dataset.compiled = "";
  }

  start().catch((error) => {
    root.classList.remove("waiting");
    document.getElementById("toast").textContent =
      "Knock could not load. Check the connection and reload.";
    throw error;
  });
})();
