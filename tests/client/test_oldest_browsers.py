"""The oldest browsers that the app names, against the features that it uses and MDN's tables."""

import json
import re
from collections import defaultdict

import pytest

from run import BROWSER_DATA, ROOT
from server.site.build import stylesheets
from tests.running import needs

pytestmark = pytest.mark.slow
NEVER = (999,)
UNITS = {
    r"[dsl]v[hw]": "viewport_percentage_units_dynamic",
    "cq[whib]|cqm..": "container_query_length_units",
    "lh": "lh",
}
OPTIONAL = {
    # Looks, which an older browser passes over.
    *"container container-type cursor forced-color-adjust print-color-adjust sibling-index".split(),
    *"hyphens text-wrap user-select zoom -moz-progress-bar -webkit-progress-bar".split(),
    *("-webkit-progress-value", "align-content: safe"),
    *("align-content: start", "align-content: end", "place-content: end"),  # late only in flex
    # Asked for before use.
    *"hasBeenActive vibrate wakeLock".split(),
    # Notices and workbooks, whose own limits the manual gives.
    *"Notification getSubscription pushManager setAppBadge showNotification".split(),
    "DecompressionStream",
}
"""What the app can be played without. A property stands for all its values too."""


@pytest.fixture(scope="module")
def data():
    needs("@mdn/browser-compat-data", BROWSER_DATA.exists())
    return json.loads(BROWSER_DATA.read_bytes())


def version(text):
    return tuple(map(int, re.findall(r"\d+", str(text)))) or NEVER


def first_version(feature, browser):
    """Since when a browser has had a feature with no prefix, flag or other name."""
    support = feature["__compat"]["support"][browser]
    spans = support if isinstance(support, list) else [support]
    plain = [s for s in spans if not {"prefix", "flags", "alternative_name"} & set(s)]
    return min((version(span["version_added"]) for span in plain), default=NEVER)


def by_name(*trees, depth):
    found = defaultdict(list)
    for tree in trees:
        for name, branch in tree.items():
            if name != "__compat":
                if "__compat" in branch:
                    found[name.removesuffix("_static")].append(branch)
                for inner, features in by_name(branch, depth=depth - 1).items() if depth else ():
                    found[inner] += features
    return found


def style_features(css):
    """Each name in the stylesheets, with the features that it might mean."""
    text = "".join(path.read_text("utf-8") for path in stylesheets())
    text = re.sub(r'/\*.*?\*/|"[^"]*"', "", text, flags=re.S)
    for name, value in re.findall(r"(?<=[{;])\s*([a-z][a-z-]*):([^;{}]*)(?=[;}])", text):
        if known := css["properties"].get(name):
            yield name, [known]
            for word in {*re.findall(r"[a-z-]+", value)} & {*known}:
                yield f"{name}: {word}", [known[word]]
    for pattern, tree in (
        (r":([a-z-]+)", by_name(css["selectors"], depth=0)),
        (r"(?<![:\w-])([a-z-]+)\(", by_name(css["types"], depth=2)),
        (r"@([a-z-]+)", by_name(css["at-rules"], depth=0)),
        (r"\(([a-z-]+):", by_name(css["at-rules"]["media"], depth=0)),
    ):
        yield from ((name, tree[name]) for name in re.findall(pattern, text) if name in tree)
    for unit, feature in UNITS.items():
        if re.search(rf"\d({unit})\b", text):
            yield feature, [css["types"]["length"][feature]]
    if "&" in text:
        yield "nesting", [css["selectors"]["nesting"]]
    if re.search(r"@media[^{]*[<>]", text):
        yield "range_syntax", [css["at-rules"]["media"]["range_syntax"]]


def script_features(data):
    """Likewise for scripts. Of Python's names, only those with a capital can be the browser's."""
    language = by_name(data["javascript"]["builtins"], depth=1)
    everything = by_name(data["api"], data["javascript"]["builtins"], depth=1)
    for pattern, files, known in (
        (r"\.(\w*[a-z]\w*[A-Z]\w*|[A-Z]\w+)|navigator\.(\w+)", "client/**/*.py", everything),
        (r"\b(\w*[A-Z]\w*[a-z]\w*)[.(?]", "client/static/*.js", everything),
        (r"\.([a-z]+)\(", "client/static/*.js", language),
    ):
        for path in ROOT.glob(files):
            for name in map("".join, re.findall(pattern, path.read_text("utf-8"))):
                if name in known:
                    yield name, everything[name]


def test_the_oldest_browsers_are_those_that_our_features_need(data):
    stated = re.search(
        r"iOS ([\d.]+), Chrome (\d+) or Firefox (\d+)",
        (ROOT / "client/static/index.html").read_text("utf-8"),
    )
    used = [*dict(style_features(data["css"])).items(), *dict(script_features(data)).items()]
    for browser, oldest in zip(
        ("safari_ios", "chrome_android", "firefox_android"), stated.groups()
    ):
        since = [
            (min(first_version(each, browser) for each in features), name)
            for name, features in used
            if not {name, name.partition(":")[0]} & OPTIONAL
        ]
        assert max(since)[0] == version(oldest), (browser, max(since))
