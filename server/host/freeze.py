"""Builds the program with PyInstaller, for the system that this runs on: python3 run.py program"""

import sys
import tempfile
from importlib import metadata
from pathlib import Path

from PyInstaller.__main__ import run

from server.site.bundle import package_folder

# Loaded by name, so PyInstaller cannot see them.
_HIDDEN = ("client", "brython", "engineio.async_drivers.gevent", "simple_websocket")
_WITH_SUBMODULES = ("engine", "server.cli", "server.store", "openskill", "zeroconf")
# Training and the tests need these, and they would make the program five times the size.
_LEFT_OUT = """numba llvmlite numpy server.training tkinter mypy pytest setuptools pip rich pygments
    psutil aiohttp trio websocket gevent.testing gevent.tests""".split()


def _compiled_cores() -> list[str]:
    """Names the modules that packages built with mypyc import from C, unseen by PyInstaller."""
    files = [
        file for name in ("openskill", "charset-normalizer") for file in metadata.files(name) or []
    ]
    return [file.name.partition(".")[0] for file in files if "__mypyc." in file.parts[0]]


def freeze(folder: Path) -> None:
    root = package_folder("server").parent
    # The site is built from source at each start, so the source goes in as data.
    files = [path for name in ("client", "engine") for path in (root / name).rglob("*.*")]
    files += (root / "server").glob("*/templates/*")
    data = {path: path.parent.relative_to(root) for path in files if path.suffix != ".pyc"}
    data[root / "manifest.json"] = Path("client/static")
    data[root / "pyproject.toml"] = Path(".")
    data[package_folder("brython") / "data/brython.js"] = Path("brython/data")
    arguments = [f"--add-data={source}:{target}" for source, target in data.items()]
    arguments += [f"--hidden-import={name}" for name in (*_HIDDEN, *_compiled_cores())]
    arguments += [f"--collect-submodules={name}" for name in _WITH_SUBMODULES]
    arguments += [f"--exclude-module={name}" for name in _LEFT_OUT]
    with tempfile.TemporaryDirectory() as scratch:
        places = [f"--distpath={folder}", f"--workpath={scratch}", f"--specpath={scratch}"]
        program = ["--onefile", "--name=Knock", f"--paths={root}", "--log-level=WARN"]
        run([*program, *places, *arguments, str(root / "server/cli/program.py")])
    print(f"The program is in {folder}")


if __name__ == "__main__":
    freeze(Path(sys.argv[1] if len(sys.argv) > 1 else "dist").resolve())
