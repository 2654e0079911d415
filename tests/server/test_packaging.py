import json
import os
import re
import subprocess
import sys
import tomllib
from importlib import metadata
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run
from tests.browser.warm import built_site
from tests.running import ROOT, Server, knock
from tests.sockets import Client, query

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = PROJECT["version"]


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
        for path, file in built_site().items():
            assert urlopen(server.url + path).read() == file.body, path
        assert json.load(urlopen(server.url + "manifest.json"))["short_name"] == "Knock"


def test_the_lock_holds_what_the_package_declares():
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    locked = [Requirement(line) for line in lines if not line.startswith("#")]
    old_mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    old_mac |= {"python_version": "3.11", "python_full_version": "3.11.9"}
    for system in (old_mac, {}):

        def needed(requirements, system=system):
            return [
                each for each in requirements if not each.marker or each.marker.evaluate(system)
            ]

        pins = {each.name: str(each.specifier).removeprefix("==") for each in needed(locked)}
        for declared in needed(map(Requirement, PROJECT["dependencies"])):
            assert pins[declared.name] in declared.specifier, declared


def test_the_package_declares_what_it_imports_and_no_more():
    sources = [path for path in ROOT.glob("server/**/*.py") if path.name != "freeze.py"]
    text = "".join(path.read_text("utf-8") for path in sources)
    modules = {*re.findall(r"(?m)^ *(?:from|import) (\w+)", text), "brython"}
    modules |= {"tzdata"} if "zoneinfo" in modules else set()  # which zoneinfo imports by name
    owners = metadata.packages_distributions()
    imported = {canonicalize_name(name) for each in modules for name in owners.get(each, [])}
    declared = {Requirement(each).name for each in PROJECT["dependencies"]}
    assert imported - {"numba", "llvmlite", "numpy"} == declared  # those are for training


@pytest.mark.slow
def test_the_script_runs_any_command_in_the_callers_folder(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(run, "_install", lambda requirements: None)
    monkeypatch.setattr(run, "PYTHON", sys.executable)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "server.py").write_text("raise SystemExit('not this one')")
    (tmp_path / "list.txt").write_text("Ana\nBo\n")
    run.main(["players", "list.txt"])
    assert "Ana" in capfd.readouterr().out


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_program_is_built_and_runs_at_a_double_click(tmp_path):
    unpacked = {**os.environ, "PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "0"}  # it only takes time
    build = [sys.executable, "-m", "server.host.freeze", tmp_path]
    subprocess.run(build, cwd=ROOT, env=unpacked, check=True)
    settings = {"KNOCK_HOST": "127.0.0.1", "KNOCK_PORT": "0", "BROWSER": "true"}
    environment = {"PATH": os.defpath, "HOME": str(tmp_path), "LANG": "C.UTF-8", **settings}
    with subprocess.Popen(
        tmp_path / "Knock", cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as program:
        try:
            said = next(line for line in program.stdout if "/host/" in line)
            page = re.search(r"http://\S+", said)[0]
            assert "<svg" in urlopen(page).read().decode()
            server = SimpleNamespace(url=page.partition("host/")[0])
            for path, file in built_site().items():
                assert urlopen(server.url + path).read() == file.body, path
            player = Client(server)
            assert player.http("GET", "push")["key"]
            code = player.do("create", name="Ana", rules="cafe")["state"]["code"]
        finally:
            program.terminate()
        assert program.wait(30) == 0
    [server.database] = tmp_path.rglob("Knock/knock.db")
    assert query(server, "SELECT code FROM tables") == [(code,)]
