"""The lasting name, its certificates, the choice of address, and a desk joined over plain HTTP."""

import json
import socket
import sqlite3
import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Interface
from urllib.parse import quote
from urllib.request import Request, urlopen

import pytest
from cryptography import x509
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from server.app import create_app
from server.lan.certificates import RenewingTls, issue, new_authority
from server.lan.interfaces import Interface, ranked
from server.refusal import Refusal
from server.settings import Settings
from tests.desk_phones import DeskPhone
from tests.running import knock
from tests.sockets import Device, eventually, query, relay_server

NAME, NOW = "knock-abcdef.local", datetime.now(UTC)


def verify(authority, chain, name, when):
    leaf, issuer = x509.load_pem_x509_certificates(chain.encode())
    roots = Store(x509.load_pem_x509_certificates(authority.root.encode()))
    verifier = PolicyBuilder().store(roots).time(when).build_server_verifier(x509.DNSName(name))
    return verifier.verify(leaf, [issuer])


def test_the_root_vouches_for_its_one_name_even_to_a_thief_with_the_database():
    authority = new_authority(NAME)
    leaf, *signers = verify(authority, issue(authority, NOW), NAME, NOW)
    assert (leaf.not_valid_after_utc - leaf.not_valid_before_utc).days < 398
    for signer in signers:
        limit = signer.extensions.get_extension_for_class(x509.NameConstraints)
        assert limit.critical and limit.value.permitted_subtrees == [x509.DNSName(NAME)]
        assert [str(each.value) for each in limit.value.excluded_subtrees] == ["0.0.0.0/0", "::/0"]
    forged = issue(authority._replace(name="bank.example"), NOW)
    with pytest.raises(VerificationError, match="constraint"):
        verify(authority, forged, "bank.example", NOW)


def test_the_certificate_renews_under_the_same_root():
    authority, later = new_authority(NAME), NOW + timedelta(days=20 * 365)
    tls = RenewingTls(authority)
    first = tls(NOW)
    assert tls(NOW + timedelta(days=29)) is first
    assert tls(NOW + timedelta(days=31)) is not first
    assert verify(authority, issue(authority, later), NAME, later)


def test_https_shares_the_port_and_survives_a_restore(server_folder):
    def banner(server):
        lines = iter(server.process.stdout.readline, b"")
        return next(line for line in lines if b"database" in line).decode()

    with relay_server(server_folder, forked=True) as server:
        assert banner(server).startswith(f"Made a new, empty database: {server.database}")
        site = Device(server).http("GET", "site")
        assert site["secure"] == f"https://{site['name']}:{server.port}/"
        root = urlopen(server.url + site["certificate"][1:]).read().decode()
        proxied = Request(server.url + "api/site", headers={"X-Forwarded-For": "203.0.113.5"})
        assert list(json.load(urlopen(proxied))) == ["protocol"]
        (other := server_folder / "other").mkdir()
        assert knock("backup", other / "knock.db", "--db", server.database)[0] == 0
    with relay_server(other, forked=True) as server:
        assert banner(server).startswith(f"The database is {server.database}")
        trusting = ssl.create_default_context(cadata=root)
        trusting.verify_flags |= ssl.VERIFY_X509_STRICT

        def connect(name):
            plain = socket.create_connection(("127.0.0.1", server.port))
            return trusting.wrap_socket(plain, server_hostname=name)

        with pytest.raises(ssl.SSLCertVerificationError):
            connect("bank.example")
        with connect(site["name"]) as secure:
            secure.sendall(b"GET /api/site HTTP/1.0\r\n\r\n")
            assert site["name"].encode() in secure.makefile("rb").read()
        assert query(server, "SELECT was_reached FROM lan") == [(0,)]
        assert "Traceback" not in server.log()


def interfaces(*written):
    pairs = [each.rsplit(" ", 1) for each in written]
    return [Interface(name, IPv4Interface(address)) for name, address in pairs]


@pytest.mark.parametrize(
    "outgoing, others, best",
    [
        ("10.8.0.2", ["tun0 10.8.0.2/24"], "wlan0 192.168.1.9/24"),
        ("10.2.0.2", ["proton0 10.2.0.2/32", "utun3 10.9.0.2/24"], "en0 192.168.1.9/24"),
        (None, ["docker0 172.17.0.1/16", "eth0 169.254.3.3/16"], "wlp2s0 10.42.0.1/24"),
        (None, ["Hyper-V Virtual Ethernet Adapter 172.20.0.1/20"], "Wi-Fi Direct 192.168.137.1/24"),
        ("192.168.0.4", ["wlan0 192.168.7.1/24"], "eth0 192.168.0.4/24"),
        ("100.70.1.2", ["wwan0 100.70.1.2/29"], "wlan0 10.42.0.1/24"),
    ],
)
def test_the_address_is_the_one_that_phones_can_reach(outgoing, others, best):
    found = interfaces(*others, best)
    assert ranked(found, outgoing)[0] == found[-1]


def test_the_hosts_choice_lasts_follows_its_network_and_goes_into_links(tmp_path, monkeypatch):
    def start(*found):
        """The app alone, with no socket."""
        monkeypatch.setattr("server.lan.presence.real_interfaces", lambda: interfaces(*found))
        app, relay = create_app(settings)
        relay._upkeep.stop()
        return app.test_client(), app.extensions["presence"]

    monkeypatch.setattr("server.app.build_site", lambda relay: {})
    settings = Settings("0.0.0.0", 8000, tmp_path / "k.db", None, None, None, None, 0, 0, 1, False)
    _, presence = start("eth0 10.0.0.5/24", "wlan0 192.168.1.9/24")
    assert presence.address() == "http://10.0.0.5:8000/"
    with pytest.raises(Refusal):
        presence.choose("https://elsewhere.example/")
    presence.choose("http://192.168.1.9:8000/")

    browser, presence = start("eth0 10.0.0.5/24", "wlan0 192.168.1.44/24")
    assert browser.get("/api/site").json["address"] == "http://192.168.1.44:8000/"
    assert browser.get_cookie("knock-room").value == quote("http://192.168.1.44:8000/", safe="")
    assert start("eth0 10.0.0.5/24")[1].address() == "http://10.0.0.5:8000/"
    assert start()[1].address() is None


class Visitor(Device):
    """A phone on the Wi-Fi, as a proxy on this computer would describe it."""

    def __init__(self, server, scheme):
        super().__init__(server)
        self.headers = {"X-Forwarded-For": "192.168.1.77", "X-Forwarded-Proto": scheme}


def test_a_desk_joined_over_plain_http_is_held_for_that_night_only(server_folder):
    with relay_server(server_folder, forked=True) as server:
        day = datetime.now().date() + timedelta(days=3)
        owner = DeskPhone(server, device=Visitor(server, "http"))
        owner.begin("Ana", "Bo", date=day.isoformat()).sync()
        plain = owner.add_official(Visitor(server, "http"))
        secure = owner.add_official(Visitor(server, "https"))
        listed = owner.http("GET", owner.path + "/officials")["officials"]
        assert [each["tonight"] for each in listed] == [False, True, False]
        [(until,)] = query(server, "SELECT until FROM grants WHERE kind = 'night_pass'")
        assert datetime.fromtimestamp(until).isoformat() == f"{day + timedelta(days=1)}T06:00:00"

        moved = Visitor(server, "https")  # the pass follows its holder to another address
        code = plain.http("POST", "link", {"move": True})["code"]
        assert "error" not in moved.http("POST", "claim", {"code": code})
        assert "officials" in moved.http("GET", owner.path + "/officials")

        server.kill()
        with closing(sqlite3.connect(server.database)) as db, db:
            db.execute("UPDATE grants SET until = 1 WHERE kind = 'night_pass'")
        server.start()
        eventually(lambda: "error" in moved.http("GET", owner.path + "/officials"))
        assert len(secure.http("GET", owner.path + "/officials")["officials"]) == 2
        assert moved.http("POST", owner.path + "/desk", {"key": plain.key})["error"] == "old_code"
