"""Set up a private environment in .venv, then run Knock or its tests.

python3 run.py [knock serve options]
python3 run.py COMMAND [options]       any knock command
python3 run.py test [--quick] [pytest options]
python3 run.py lint
python3 run.py ci                      the lint and every test
python3 run.py program [folder]
"""

import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
GECKO = ENVIRONMENT / "gecko"
SAFE_SQLITE = ENVIRONMENT / "sqlite/lib/libsqlite3.so.0"
"""For tests of several processes, which refuse the SQLite that most systems have."""
BROWSER_DATA = ENVIRONMENT / "compat/node_modules/@mdn/browser-compat-data/data.json"
"""Which version of each browser has each feature."""
DEBIAN_PACKAGES = {
    "chromium-headless-shell": "chromium-headless-shell",
    "redis-server": "redis-server",
    "caddy": "caddy",
    "ip": "iproute2",
    "certutil": "libnss3-tools",
    "firefox-esr": "firefox-esr",
    "Xvfb": "xvfb",
    "WebKitWebDriver": "webkit2gtk-driver dbus-x11 gstreamer1.0-plugins-good",
}
"""The packages that bring each program. Without one, its tests skip, or fail where CI=true."""


def system_chromium(whole: bool = False) -> str | None:
    """The path of a Chromium on this machine, by choice the headless shell unless `whole`.

    The shell costs half the CPU, but cannot install an app or show a notice.
    """
    names = CHROMIUM_NAMES if whole else ("chromium-headless-shell", *CHROMIUM_NAMES)
    found = [shutil.which(name) for name in names]
    return os.environ.get("KNOCK_CHROMIUM") or next(filter(None, found), None)


def geckodriver() -> str | None:
    """The path of Firefox's driver. With none, Selenium downloads its own."""
    return shutil.which("geckodriver") or shutil.which(GECKO / "bin/geckodriver")


def _python(*arguments: str) -> None:
    subprocess.run([PYTHON, *arguments], cwd=ROOT, check=True)


def _install(requirements: str) -> None:
    """Installs requirements into .venv, unless nothing changed: later runs need no network."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"installed-{requirements}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing {requirements} into {ENVIRONMENT} ...", file=sys.stderr, flush=True)
    os.environ["SKIP_CYTHON"] = "1"  # where zeroconf has no wheel, it then needs no compiler
    venv.create(ENVIRONMENT, with_pip=True)
    _python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements)
    stamp.write_bytes(wanted)


def _install_from_debian(packages: str) -> bool:
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    commands = (
        ["apt-get", "update", "-qq"],
        ["apt-get", "install", "-y", "-qq", *packages.split()],
    )
    return all(subprocess.run(command).returncode == 0 for command in commands)


def _install_from_conda(folder: Path, package: str) -> None:
    if shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-yq", "-p", folder, "-c", "conda-forge", package])


def _install_browser() -> None:
    if not system_chromium(True) and not (
        _install_from_debian("chromium") and system_chromium(True)
    ):
        _python("-m", "playwright", "install", "--with-deps", "chromium")


def _install_programs() -> None:
    _install_browser()
    if missing := [
        packages for name, packages in DEBIAN_PACKAGES.items() if not shutil.which(name)
    ]:
        _install_from_debian(" ".join(missing))
    if not geckodriver():
        _install_from_conda(GECKO, "geckodriver")
    if not SAFE_SQLITE.exists():
        _install_from_conda(SAFE_SQLITE.parents[1], "libsqlite>=3.51.3")
    if not BROWSER_DATA.exists() and (npm := shutil.which("npm")):
        place = f"--prefix={BROWSER_DATA.parents[3]}"
        subprocess.run([npm, "install", "--silent", place, "@mdn/browser-compat-data@8.1.9"])


def _knock(arguments: list[str]) -> None:
    """Runs a command in the caller's folder, on the clone's database unless told otherwise."""
    variables = {"KNOCK_DB": str(ROOT / "knock.db"), **os.environ, "PYTHONPATH": str(ROOT)}
    subprocess.run([PYTHON, "-P", "-m", "server", *arguments], env=variables, check=True)


def _lint() -> None:
    _python("-m", "ruff", "check", ".")
    _python("-m", "ruff", "format", "--check", ".")
    _python("-m", "mypy")
    subprocess.run([Path(PYTHON).with_name("lint-imports")], cwd=ROOT, check=True)


def _test(arguments: list[str]) -> None:
    workers = "2" if "--quick" in arguments else "3"  # the slow tests often wait
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start Knock hundreds of times
    _python("-m", "pytest", "-n", workers, "--dist", "worksteal", *arguments)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        _install("requirements-dev.txt")
        if "--quick" not in arguments:
            _install_programs()
        _test(arguments[1:])
    elif arguments[:1] == ["lint"]:
        _install("requirements-dev.txt")
        _lint()
    elif arguments[:1] == ["ci"]:
        _install("requirements-dev.txt")
        with ThreadPoolExecutor() as aside:  # the lint keeps only one core busy
            linting = aside.submit(_lint)
            _install_programs()
            _test(arguments[1:])
            linting.result()
    elif arguments[:1] == ["program"]:
        _install("requirements-program.txt")
        _python("-m", "server.host.freeze", *arguments[1:])
    else:
        _install("requirements.txt")
        first = arguments[0] if arguments else "-"
        if first in ("-h", "--help"):
            print(__doc__, flush=True)
        if first in ("-h", "--help", "--version") or not first.startswith("-"):
            _knock(arguments)
        else:
            _python("-m", "server", "serve", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Knock needs Python 3.11 or later.")
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
