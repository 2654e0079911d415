"""The app as a set of files. `knock serve` sends them and `knock build` writes them."""

import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from string import Template

import brotli
from babel import Locale

from server.kernel.javascript import kernel_script
from server.site.brython import brython_script
from server.site.bundle import home_card_modules, package_folder, python_bundle, screens
from server.site.catalogues import app_words, translated_languages

POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval' blob:; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
"""The Content-Security-Policy. Compiled modules are run with eval, or loaded as a blob."""

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff": "font/woff",
}


@dataclass
class SiteFile:
    path: str
    body: bytes

    @property
    def content_type(self) -> str:
        return _TYPES[PurePosixPath(self.path).suffix]

    @property
    def is_hashed(self) -> bool:
        return self.path.startswith("assets/")

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.body).hexdigest()[:12]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    @cached_property
    def in_brotli(self) -> bytes:
        """Smaller than gzip for the same work, but browsers ask for it only over HTTPS."""
        return bytes(brotli.compress(self.body, quality=7))


Site = dict[str, SiteFile]


def build_site(*, relay: bool) -> Site:
    """Builds every file of the app. With `relay` false, the app hides what needs a server."""
    static = package_folder("client") / "static"
    site: Site = {}
    assets: dict[str, str] = {}

    def add(path: str, body: bytes) -> None:
        site[path] = SiteFile(path, body)

    def add_hashed(name: str, body: bytes) -> None:
        stem, _, suffix = name.rpartition(".")
        assets[name] = f"assets/{stem}.{SiteFile(name, body).digest}.{suffix}"
        add(assets[name], body)

    add_hashed("brython.js", brython_script())
    add_hashed("python.json", _compact(python_bundle()))
    add_hashed("kernel.js", kernel_script().encode())
    for path in sorted(static.glob("vendor/*")):
        add_hashed(path.name, path.read_bytes())
    compiler = _joined(static, "trees.js", "compiler.js")
    add_hashed("compiler.js", compiler)
    # As one file, since nothing is painted until the last of them has arrived.
    boot = _joined(static, "shortcuts.js", "modules.js", "still.js", "boot.js")
    add_hashed("boot.js", compiler + boot)
    languages = {"en": "English"}
    for language in translated_languages():
        languages[language] = str(Locale.parse(language).display_name).capitalize()
        add_hashed(f"words-{language}.json", _compact(app_words(language)))
    styles = "".join(path.read_text("utf-8") for path in stylesheets())
    for name, hashed in assets.items():
        styles = styles.replace(f"url({name})", f"url(../{hashed})")
    # Easy to see raises --least-text, so no stylesheet has to remember that mode.
    styles = re.sub(r"font-size: ([^;}!]+)", r"font-size: max(var(--least-text), \1)", styles)
    add_hashed("app.css", _without_comments_or_indents(styles).encode())
    for path in sorted([*static.glob("icons/*"), *static.glob("screenshots/*")]):
        add(path.relative_to(static).as_posix(), path.read_bytes())
    add("manifest.json", _manifest(static, relay))
    add("licences.txt", _licences(static))

    page, worker = [(static / name).read_text("utf-8") for name in ("index.html", "sw.js")]
    everything = [page, worker, POLICY, str(relay), *(file.digest for file in site.values())]
    version = hashlib.sha256("".join(everything).encode()).hexdigest()[:12]
    settings = json.dumps(
        {
            "version": version,
            "relay": relay,
            "assets": assets,
            "languages": languages,
            "screens": screens(),
            "home_cards": home_card_modules(),
        }
    )
    names = {name.replace(".", "_").replace("-", "_"): path for name, path in assets.items()}
    kind = "relay" if relay else "static"
    # The server sends the policy as a header, which can name its own WebSocket address.
    policy = "" if relay else f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    html = Template(page).substitute(names, site=settings, policy=policy, kind=kind)
    precache = json.dumps({"version": version, "files": _precached(site)})
    add("index.html", html.encode())
    add("sw.js", f"const SITE = {precache};\n{worker}".encode())
    return site


def stylesheets() -> list[Path]:
    """The files that `client/style.css` imports, in cascade order."""
    client = package_folder("client")
    imports = re.findall(r'@import "(.+)";', (client / "style.css").read_text("utf-8"))
    return [client / name for name in imports]


def write_site(site: Site, folder: Path) -> None:
    """Writes the files, with the page and service worker last, since they name the others."""
    for file in site.values():
        target = folder / file.path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.body)


def _precached(site: Site) -> list[str]:
    """Lists the files kept for offline use: all but the pictures that only installing needs."""
    return [path for path in site if not path.startswith(("screenshots/", "icons/icon-512"))]


def precached_size(site: Site) -> int:
    """The size of the files kept for offline use, in bytes as transferred."""
    files = [site[path] for path in _precached(site)]
    return sum(min(len(file.body), len(file.in_brotli)) for file in files)


def _compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _joined(folder: Path, *names: str) -> bytes:
    return b"".join((folder / name).read_bytes() for name in names)


def _without_comments_or_indents(styles: str) -> str:
    return re.sub(r"/\*.*?\*/|(?<=\n) +", "", styles, flags=re.S)


def _manifest(static: Path, relay: bool) -> bytes:
    packaged = static / "manifest.json"
    path = packaged if packaged.exists() else static.parent.parent / "manifest.json"
    manifest = json.loads(path.read_bytes())
    if not relay:
        # An id is relative to the host, and a static copy may stand in any folder of one.
        del manifest["id"]
        shortcuts = manifest["shortcuts"]
        manifest["shortcuts"] = [each for each in shortcuts if not each["url"].endswith("online")]
    return json.dumps(manifest, ensure_ascii=False).encode()


def _licences(static: Path) -> bytes:
    paths = sorted(static.glob("licences/*.txt"))
    return b"\n\n".join(f"== {path.stem} ==\n\n".encode() + path.read_bytes() for path in paths)
