// Keeps the whole app on the device. SITE, its version and files, is put above this line.
const PREFIX = "knock:" + registration.scope + ":";
const CACHE = PREFIX + SITE.version;

async function precache() {
  const cache = await caches.open(CACHE);
  // Hashed files may come from the HTTP cache, where the page has just put them.
  const fresh = (path) => new Request(path, path.startsWith("assets/") ? {} : { cache: "no-cache" });
  await cache.addAll(["./", ...SITE.files].map(fresh));
  const page = await (await cache.match("./")).text();
  if (!page.includes(SITE.version)) throw new Error("the site changed while it was being cached");
}

async function dropOldCaches() {
  // The last version stays, for a tab that is still in the middle of a hand on it.
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

// A phone that is short of room may empty the cache and leave this worker in place.
async function refill() {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  if (!["./", ...SITE.files].every((path) => kept.has(new URL(path, registration.scope).href))) await precache();
}

async function respond(request) {
  const path = request.url.split(/[?#]/)[0].slice(registration.scope.length);
  const options = { ignoreVary: true };
  const wanted = path === "" || path === "index.html" ? "./" : path;
  const current = await caches.match(wanted, { ...options, cacheName: CACHE });
  const kept = current ?? (await caches.match(wanted, options));
  // Compiled code is made on the device, so the network never has it.
  return kept ?? (path.startsWith("assets/compiled-") ? Response.error() : fetch(request));
}

addEventListener("install", (event) => event.waitUntil(precache()));
addEventListener("activate", (event) => event.waitUntil(dropOldCaches()));
addEventListener("message", (event) => {
  if (event.data === "activate") skipWaiting();
  if (event.data === "refill") event.waitUntil(refill().catch(() => {})); // the next start asks again
});
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(registration.scope)) return;
  const path = url.split(/[?#]/)[0].slice(registration.scope.length);
  if (path === "manifest.json" && url.includes("?")) return; // made to order, for one install
  if (["", "index.html", ...SITE.files].includes(path) || path.startsWith("assets/")) {
    event.respondWith(respond(event.request));
  }
});

// A notice from the server, already in the player's language. iOS requires that each be shown.
addEventListener("push", (event) => {
  const { title, body, url, tag, badge } = event.data.json();
  const options = { body, tag, renotify: !!tag, icon: "icons/icon-192.png", data: { url } };
  const badged = badge === undefined ? null : navigator.setAppBadge?.(badge);
  event.waitUntil(Promise.allSettled([registration.showNotification(title, options), badged]));
});

// The browser may end a subscription while the app is closed. The app has left what renewing takes.
async function subscribeAgain() {
  const note = await caches.match("api/push", { cacheName: "knock-push" });
  if (!note) return;
  const { secret, key, language } = await note.json();
  const subscription = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const headers = { Authorization: "Bearer " + secret, "Content-Type": "application/json" };
  await fetch("api/push", { method: "PUT", headers, body: JSON.stringify({ subscription, language }) });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

async function openInTheApp(address) {
  const windows = await clients.matchAll({ type: "window" });
  const open = windows.find((each) => each.url === address) ?? windows[0];
  if (!open) return clients.openWindow(address);
  open.postMessage({ go: new URL(address).hash });
  return open.focus();
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const { hash } = new URL(event.notification.data.url, registration.scope);
  event.waitUntil(openInTheApp(registration.scope + hash));
});
