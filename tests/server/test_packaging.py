import json
import os
import subprocess
import sys
import tomllib
from urllib.request import urlopen

import pytest

from server.site.build import build_site
from tests.running import ROOT, Server, knock

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def test_a_clone_knows_its_version():
    assert knock("--version") == (0, f"knock {VERSION}\n", "")


@pytest.mark.slow
def test_a_wheel_serves_the_whole_app_from_any_directory(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
    installed = tmp_path / "installed"
    wheel = next(tmp_path.glob("*.whl"))
    subprocess.run([*pip, "install", "--no-deps", "--target", installed, wheel], check=True)
    command, environment = [installed / "bin/knock"], {"PYTHONPATH": str(installed)}
    said = subprocess.check_output([*command, "--version"], env={**os.environ, **environment})
    assert said.decode() == f"knock {VERSION}\n"
    with Server(tmp_path, command=command, cwd=tmp_path, env=environment) as server:
        for path, file in build_site(relay=True).items():
            assert urlopen(server.url + path).read() == file.body, path
        assert json.load(urlopen(server.url + "manifest.json"))["short_name"] == "Knock"
