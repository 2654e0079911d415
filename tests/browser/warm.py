"""`knock`, serving the app already compiled, as a phone holds it after its first visit.

Compiling costs each new browser profile ten times as much as starting. So most tests use this, and
those about installing use `cold_server`. It compiles with the Node that Playwright ships. Its
service worker, which costs as much as a start, is installed only when a test waits for that.
"""

import hashlib
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

from tests.running import ROOT, Server

CACHE = ROOT / ".venv" / "compiled"
ASKS_THE_DEVICE = b"async function runStored(part) {"
ASKS_THE_SERVER = b"""async function runStored(part) {
  if (part === "rest") return true;
  window.knockCodes = await (await fetch(`assets/compiled-all.${key}.txt`)).arrayBuffer();
  return load(compiler.address(key, "all"));"""
INSTALLS = b'navigator.serviceWorker?.register("sw.js")'
INSTALLS_WHEN_ASKED = b"window.installWorker = () => " + INSTALLS


def warm_server(folder, *flags, guise="warm", **details):
    """In the guise `cold`, it serves the app as it is built."""
    return Server(folder, *flags, command=[sys.executable, "-m", __name__, guise], **details)


def compiled_scripts(brython, compiler, bundle):
    from server.site.bundle import package_folder

    node = package_folder("playwright") / "driver" / ("node.exe" if os.name == "nt" else "node")
    given = json.dumps([file.body.decode() for file in (brython, compiler, bundle)])
    command = [node, "--no-warnings", Path(__file__).with_name("compile.js")]
    return json.loads(subprocess.check_output(command, input=given.encode()))


def with_compiled_code(site):
    from server.site.build import SiteFile

    def asset(stem):
        return next(file for path, file in site.items() if path.startswith(f"assets/{stem}."))

    boot, worker = asset("boot"), site["sw.js"]
    for real, warm in ((ASKS_THE_DEVICE, ASKS_THE_SERVER), (INSTALLS, INSTALLS_WHEN_ASKED)):
        assert real in boot.body
        boot.body = boot.body.replace(real, warm)
    listing, _, rest = worker.body.partition(b";\n")
    precache = json.loads(listing.removeprefix(b"const SITE = "))
    for kind, text in compiled_scripts(*map(asset, ("brython", "compiler", "python"))).items():
        path = f"assets/compiled-all.{precache['version']}.{kind}"
        site[path] = SiteFile(path, text.removeprefix("//# allFunctionsCalledOnLoad").encode())
        precache["files"].append(path)
    worker.body = f"const SITE = {json.dumps(precache)};\n".encode() + rest
    for file in site.values():
        file.gzipped = file.in_brotli = file.body  # sent as it is, which is quicker on one machine
        assert file.digest
    return site


def built_site(is_compiled=False):
    """Building takes most of a server's start, so the site is kept while its sources stand."""
    files = [str(ROOT / "manifest.json"), __file__]
    for name in ("client", "engine", "server/site", "server/kernel"):
        for folder, _, names in os.walk(ROOT / name):
            files += [f"{folder}/{each}" for each in names if "__pycache__" not in folder]
    stamps = {path: os.stat(path).st_mtime_ns for path in files}
    kept = CACHE / f"site-{is_compiled}-{hashlib.sha256(str(ROOT).encode()).hexdigest()}"
    if kept.exists():
        built_from, site = pickle.loads(kept.read_bytes())
        if built_from == stamps:
            return site
    site = with_compiled_code(built_site()) if is_compiled else zipped_site()
    keep(kept, pickle.dumps((stamps, site)))
    return site


def zipped_site():
    from server.site.build import build_site

    site = build_site(relay=True)
    assert all(file.in_brotli for file in site.values())  # which each file then remembers
    return site


def keep(path, data):
    CACHE.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")  # another test's server may be reading
    draft.write_bytes(data)
    draft.replace(path)


if __name__ == "__main__":
    from gevent import monkey

    monkey.patch_all()
    from server import app
    from server.cli import main

    is_compiled = sys.argv.pop(1) == "warm"
    app.build_site = lambda relay: built_site(is_compiled)
    main()
