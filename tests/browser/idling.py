"""Leaving a page alone for minutes, on a clock that skips the waits, and counting what it does."""

# A request is a fetch, a new socket, or a message on one. The server's pings are played in, since
# its own clock does not skip.
SKIPPING_CLOCK = """(() => {
  const {setTimeout: set, clearTimeout: clear, fetch: get, WebSocket: Socket} = window;
  const now = Date.now, timers = new Map(), sockets = [];
  let ahead = 0, stirred = 0, fetching = 0, counts = {requests: [], timers: 0};
  Date.now = () => now() + ahead;
  window.setTimeout = (work, delay = 0, ...given) => {
    const fire = () => { clearTimeout(id); counts.timers += delay >= 100; work(...given) };
    const id = set(fire, delay);
    timers.set(id, {due: Date.now() + delay, fire});
    return id;
  };
  window.clearTimeout = (id) => { clear(id); timers.delete(id); stirred = now() };
  window.fetch = (address, options) => {
    counts.requests.push(address), fetching++;
    return get(address, options).finally(() => { fetching--; stirred = now() });
  };
  window.WebSocket = class extends Socket {
    constructor(...given) { super(...given); counts.requests.push('socket'); sockets.push(this) }
    send(text) { if (text.startsWith('42')) counts.requests.push(text); super.send(text) }
  };
  const open = () => sockets.filter((socket) => socket.readyState === 1);
  const settled = async () => {
    do await new Promise((done) => set(done, 20));
    while (fetching || now() < stirred + 200 || sockets.some((socket) => !socket.readyState));
  };
  window.idle = async (seconds) => {
    await settled();
    counts = {requests: [], timers: 0};
    for (const end = Date.now() + 1000 * seconds; Date.now() < end; ) {
      const before = stirred;
      for (const socket of open()) socket.dispatchEvent(new MessageEvent('message', {data: '2'}));
      await null;
      stirred = before;
      const [next] = [...timers.values()].sort((a, b) => a.due - b.due);
      ahead += Math.max(0, Math.min(next?.due ?? end, end, Date.now() + 15000) - Date.now());
      if (next?.due <= Date.now()) next.fire();
      await settled();
    }
    return {...counts, sockets: open().length};
  };
  window.setHidden = (hidden) => {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
  };
})()"""


def idle(page, seconds):
    """The `requests` made, the `timers` of 0.1 s or more that went off, and the open `sockets`."""
    return page.evaluate("seconds => idle(seconds)", seconds)


def set_hidden(page, is_hidden):
    page.evaluate("hidden => setHidden(hidden)", is_hidden)
