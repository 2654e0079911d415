import json
import ssl
import subprocess
from urllib.request import Request, urlopen

import brotli
import pytest
from click.testing import CliRunner

from server.cli.group import knock as commands
from tests.playing import CASES, case_record, position_in
from tests.running import KNOCK, ROOT, knock
from tests.sockets import relay_server

CAPICU = case_record("cafe/capicu")
SERVE = ["serve", "--host", "127.0.0.1", "--port", "0"]


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values).encode()


def test_replay_in_words():
    assert knock("replay", "-", stdin=lines(CAPICU)) == (
        0,
        "hand 0: out, side 0 wins, capicu; score 281-251\nmatch: side 0 wins; score 281-251\n",
        "",
    )


def test_replay_prints_a_line_for_each_record_and_fails_if_one_does():
    status, out, error = knock("replay", "-", "--json", stdin=lines(*(c["record"] for c in CASES)))
    results = [json.loads(line) for line in out.splitlines()]
    assert [r.get("score") for r in results] == [case["expect"].get("score") for case in CASES]
    assert status == 1
    assert error.count("\n") == 1
    assert "hand 0, action 0: the holder of 6-6 opens" in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("value", [CAPICU, [CAPICU]])
def test_replay_reads_files_as_editors_save_them(tmp_path, encoding, value):
    text = json.dumps(value, indent=2).replace('"format"', '"café": 1, "format"')
    (tmp_path / "m.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    done = CliRunner().invoke(commands, ["replay", str(tmp_path / "m.json"), "--json"])
    assert json.loads(done.stdout)["score"] == [281, 251]


@pytest.mark.parametrize(
    "arguments, stdin, words",
    [
        (["replay", "missing.json"], b"", "No such file"),
        (["replay", "-"], b"", "holds no record"),
        (["replay", "-"], b'\n{"rules": cafe}', "line 2, column 11: not JSON"),
        (["replay", "-"], b"[" * 100_000, "nested too deeply"),
        (["replay", "-"], b"9" * 100_000, "too long a number"),
        (["suggest"], b"\n{}\n", "line 2: seat is missing"),
        (["suggest", "--bot", "oracle"], b"", "unknown bot 'oracle': choose from easy"),
        (["serve", "--port", "70000"], b"", "not in the range"),
        ([*SERVE, "--cert", "README.md"], b"", "not a PEM certificate"),
        ([*SERVE, "--redis", "localhost"], b"", "cannot use --redis"),
        (["standings", "-"], b"{}", "teams is missing"),
        (["duel", "club", "oracle"], b"", "unknown bot 'oracle'"),
        (["backup", "copy.db", "--db", "none.db"], b"", "no database at none.db"),
        (["build", "README.md/site"], b"", "Not a directory"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_bad_input_is_one_line_on_stderr(arguments, stdin, words):
    status, _, error = knock(*arguments, stdin=stdin)
    assert status != 0
    assert error.count("\n") == 1
    assert words in error


def test_suggest_answers_each_line_before_reading_the_next():
    with subprocess.Popen(
        [*KNOCK, "suggest"], cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for played, answer in ((15, b"1 pass\n"), (26, b"0 2-5 L\n0 5-2 R\n")):
            process.stdin.write(lines(position_in(CAPICU, played)))
            process.stdin.flush()
            assert process.stdout.readline() in answer.splitlines(keepends=True)


def test_a_taken_port_is_named(relay):
    status, _, error = knock("serve", "--host", "127.0.0.1", "--port", relay.port)
    assert status == 1
    assert f"port {relay.port} is already in use" in error


@pytest.mark.slow
def test_pages_are_compressed_cached_and_guarded(cold_server):
    server = cold_server
    assert urlopen(server.url + "healthz").status == 200
    page = urlopen(server.url)
    assert page.headers["Cache-Control"] == "no-cache"
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    script = page.read().decode().split('"brython.js": "')[1].split('"')[0]
    asset = urlopen(Request(server.url + script, headers={"Accept-Encoding": "gzip"}))
    assert asset.headers["Content-Encoding"] == "gzip"
    with urlopen(Request(server.url + script, headers={"Accept-Encoding": "gzip, br"})) as smaller:
        assert smaller.headers["Content-Encoding"] == "br"
        assert brotli.decompress(smaller.read()) == urlopen(server.url + script).read()
    assert "immutable" in asset.headers["Cache-Control"]


@pytest.mark.slow
def test_serve_takes_a_certificate(tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=knock -addext"
    subprocess.run(
        [*request.split(), "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key],
        check=True,
        capture_output=True,
    )
    with relay_server(tmp_path, "--cert", cert, "--key", key) as server:
        assert server.url.startswith("https://")
        trusting = ssl.create_default_context(cafile=cert)
        assert urlopen(server.url + "healthz", context=trusting).status == 200


def test_every_command_and_flag_is_documented():
    manual = "".join(path.read_text() for path in (ROOT / "docs").rglob("*.md"))
    for name, command in commands.commands.items():
        assert f"knock {name}" in manual
        for flag in (flag for param in command.params for flag in param.opts if flag[0] == "-"):
            assert flag in manual
