"""`knock`, serving the app already compiled, as a phone holds it after its first visit.

Compiling costs each new browser profile ten times as much as starting. So most tests use this, and
those about installing use `cold_server`. It compiles with the Node that Playwright ships. Its
service worker, which costs as much as a start, is installed only when a test waits for that.
"""

import gzip
import hashlib
import json
import os
import pickle
import subprocess
import sys
from functools import partial
from pathlib import Path

from tests.running import ROOT, Server

CACHE = ROOT / ".venv" / "compiled"
ASKS_THE_DEVICE = b"async function runStored(part) {"
ASKS_THE_SERVER = ASKS_THE_DEVICE + b" return load(compiler.address(key, part));"
INSTALLS = b'navigator.serviceWorker?.register("sw.js")'
INSTALLS_WHEN_ASKED = b"window.installWorker = () => " + INSTALLS


def warm_server(folder, *flags, **details):
    return Server(folder, *flags, command=[sys.executable, "-m", __name__], **details)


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
    for part, script in compiled_scripts(*map(asset, ("brython", "compiler", "python"))).items():
        path = f"assets/compiled-{part}.{precache['version']}.js"
        site[path] = SiteFile(path, script.removeprefix("//# allFunctionsCalledOnLoad").encode())
        site[path].gzipped = gzip.compress(site[path].body, 1)
        precache["files"].append(path)
    worker.body = f"const SITE = {json.dumps(precache)};\n".encode() + rest
    return site


def built_once(build_site, *, relay):
    """Building takes most of a server's start, so the site is kept while its sources stand."""
    folders = [ROOT / name for name in ("client", "engine", "server/site")]
    files = [path for folder in folders for path in sorted(folder.rglob("*.*"))]
    files += [ROOT / "manifest.json", Path(__file__)]
    stamps = [(str(path), path.stat().st_mtime_ns) for path in files if path.suffix != ".pyc"]
    kept = CACHE / f"site-{hashlib.sha256(str(ROOT).encode()).hexdigest()}"
    if kept.exists():
        built_from, site = pickle.loads(kept.read_bytes())
        if built_from == stamps:
            return site
    site = with_compiled_code(build_site(relay=relay))
    keep(kept, pickle.dumps((stamps, site)))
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

    app.build_site = partial(built_once, app.build_site)
    main()
