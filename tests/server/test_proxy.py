"""Behind a real Caddy, on loopback as a tunnel would be. Visitors come from 127.0.0.x."""

import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from types import SimpleNamespace
from urllib.parse import quote
from urllib.request import urlopen

import click
import pytest

from server.proxy import Proxies, public_address
from tests.hosting import hosting
from tests.running import needs
from tests.server.push_service import write_certificate
from tests.sockets import Client, relay_server

CADDYFILE = """{{
    admin off
    auto_https off
}}
https://:{port} {{
    bind 127.0.0.1
    tls {pem} {pem}
    reverse_proxy 127.0.0.1:{behind}
}}"""


@contextmanager
def caddy(server):
    needs("caddy", shutil.which("caddy") and sys.platform == "linux")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    write_certificate(pem := server.folder / "caddy.pem")
    (server.folder / "Caddyfile").write_text(
        CADDYFILE.format(port=port, pem=pem, behind=server.port)
    )
    environment = {"PATH": os.environ["PATH"], "HOME": str(server.folder)}
    with subprocess.Popen(
        ["caddy", "run"], cwd=server.folder, env=environment, stderr=subprocess.PIPE
    ) as process:
        try:
            next(line for line in process.stderr if b"serving initial configuration" in line)
            yield SimpleNamespace(url=f"https://127.0.0.1:{port}/", port=port, pem=pem)
        finally:
            process.kill()


def visitor(proxy, address):
    trust = ssl.create_default_context(cafile=proxy.pem)
    return closing(
        HTTPSConnection("127.0.0.1", proxy.port, source_address=(address, 0), context=trust)
    )


def get(connection, path, **headers):
    connection.request("GET", path, headers=headers)
    return json.load(connection.getresponse())


@pytest.mark.parametrize("flags, error", [((), "no_such_code"), (("--proxies", 0), "too_fast")])
def test_each_visitor_has_their_own_limits_with_no_flag(server_folder, flags, error):
    with (
        relay_server(server_folder, *flags, forked=True) as server,
        caddy(server) as proxy,
        visitor(proxy, "127.0.0.2") as ana,
        visitor(proxy, "127.0.0.3") as bo,
    ):
        errors = [get(ana, f"/api/events/A{number}")["error"] for number in range(230)]
        assert (errors[0], errors[-1]) == ("no_such_code", "too_fast")
        assert get(ana, "/api/events/B", **{"X-Forwarded-For": "127.0.0.4"})["error"] == "too_fast"
        assert get(bo, "/api/events/B")["error"] == error
        assert get(bo, "/metrics")["error"] == "not_found"
        assert b"knock_tables" in urlopen(server.url + "metrics").read()


def test_links_carry_the_public_address_and_tables_play_through_it(server_folder, monkeypatch):
    public = "https://knock.example.com/"
    with (
        relay_server(server_folder, "--public-url", public[:-1], forked=True) as server,
        caddy(server) as proxy,
        visitor(proxy, "127.0.0.2") as ana,
    ):
        assert public in server.process.stdout.readline().decode()
        at_home = urlopen(server.url + "api/site")
        assert quote(public, safe="") in at_home.headers["Set-Cookie"]
        away = get(ana, "/api/site")
        assert json.load(at_home)["address"] == away["address"] == public
        assert "certificate" not in away
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.pem))
        code = Client(server).do("create", name="Bo", rules="cafe")["state"]["code"]
        assert Client(proxy, origin=proxy.url[:-1]).do("join", code=code)["state"]["code"] == code


def test_the_host_may_choose_an_address_that_a_visitor_came_by(server_folder):
    with (
        hosting(server_folder) as (server, opened),
        caddy(server) as proxy,
        visitor(proxy, "127.0.0.2") as ana,
    ):
        [page] = opened()
        assert "address" not in get(ana, "/api/site")
        assert json.load(urlopen(server.url + "api/site"))["address"] == server.url
        assert f'value="{proxy.url}"' in urlopen(page).read().decode()
        shown = urlopen(page + "address", f"address={proxy.url}".encode()).read().decode()
        assert f"<b>{proxy.url}</b>" in shown and "same Wi-Fi" not in shown
        assert json.load(urlopen(server.url + "api/site"))["address"] == proxy.url


@pytest.mark.parametrize(
    "hops, peer, is_believed",
    [(None, "::1", True), (None, "::ffff:127.0.0.1", True), (None, "192.168.1.9", False)]
    + [(1, "172.18.0.2", True)],
)
def test_whose_headers_are_believed(hops, peer, is_believed):
    proxies = Proxies(hops)
    environ = {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http", "HTTP_HOST": "Knock.example.com"}
    environ |= {"HTTP_X_FORWARDED_FOR": "10.0.0.1, 203.0.113.5", "HTTP_X_FORWARDED_PROTO": "https"}
    app = proxies.behind(lambda seen, _: (seen["REMOTE_ADDR"], seen["wsgi.url_scheme"]))
    assert app(environ, None) == (("203.0.113.5", "https") if is_believed else (peer, "http"))
    assert proxies.seen == ["https://knock.example.com/"] * is_believed


@pytest.mark.parametrize("given", ["knock.example.com", "https://", "https://a.example/b", ""])
def test_a_public_address_is_an_origin(given):
    with pytest.raises(click.BadParameter):
        public_address(given)
