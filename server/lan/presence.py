"""Where the server is on its network: the address for links, and the name that it answers to."""

import re
import secrets
import time
from contextlib import suppress
from functools import cached_property
from ipaddress import ip_address
from typing import TYPE_CHECKING

import gevent

from server.lan.certificates import Authority, new_authority
from server.lan.interfaces import Interface, real_interfaces
from server.proxy import Proxies
from server.refusal import Refusal
from server.settings import Settings
from server.store.connection import one
from server.store.database import Store

if TYPE_CHECKING:
    from server.lan.announcer import Announcer

_EVERY_ADDRESS = ("0.0.0.0", "::")
_LOOPBACK = re.compile(r"127\.|localhost$|::1$")
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_LIST_LASTS = 2


def origin(settings: Settings, host: str) -> str:
    scheme = "https" if settings.cert else "http"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{settings.port}/"


def own_address(settings: Settings) -> str:
    """The address for this computer's own browser, which never changes with the Wi-Fi."""
    return origin(settings, "localhost" if settings.host in _EVERY_ADDRESS else settings.host)


class Presence:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self._store = settings, store
        self.proxies = Proxies(settings.proxies)
        self._interfaces: list[Interface] = []
        self._list_until = 0.0
        self._announcer: Announcer | None = None
        self._choice = settings.interface or self._stored("choice") or ""

    def _stored(self, column: str) -> str | None:
        row = one(self._store.reader, f"SELECT {column} FROM lan")
        return row and row[0]

    @cached_property
    def authority(self) -> Authority | None:
        """The name and its certificates, made on first use. None with --cert or --proxies."""
        if self.settings.cert or self.settings.proxies:
            return None
        return self._stored_authority()

    def _stored_authority(self) -> Authority:
        columns = ", ".join(Authority._fields)
        if self._stored("name") is None:
            label = "".join(secrets.choice(_LETTERS) for _ in range(6))
            made = new_authority(f"knock-{label}.local")
            sql = f"INSERT OR IGNORE INTO lan (id, {columns}) VALUES (1, ?, ?, ?, ?)"
            self._store.write(lambda db: db.execute(sql, made))
        return Authority(*one(self._store.reader, f"SELECT {columns} FROM lan"))

    def interfaces(self) -> list[Interface]:
        """Those that the server listens on, the likeliest first. On loopback there are none."""
        host = self.settings.host
        if time.monotonic() > self._list_until and not _LOOPBACK.match(host):
            self._list_until = time.monotonic() + _LIST_LASTS
            # On a thread, since Windows takes long enough over this to hold up the tables.
            found = gevent.get_hub().threadpool.apply(real_interfaces)
            self._interfaces = [each for each in found if host in (*_EVERY_ADDRESS, each.ip)]
        return self._interfaces

    def interface(self) -> Interface | None:
        """The chosen interface while it is there, even at a new address. Else the likeliest."""
        found, (name, _, ip) = self.interfaces(), self._choice.partition("\n")
        named = [each for each in found if name in (each.name, each.ip)]
        return next(iter([each for each in named if each.ip == ip] + named + found), None)

    def public_address(self) -> str | None:
        is_chosen = self._choice.startswith("https://")
        return self.settings.public_url or (self._choice if is_chosen else None)

    def local_address(self) -> str | None:
        if self.settings.host not in _EVERY_ADDRESS:
            return origin(self.settings, self.settings.host)
        interface = self.interface()
        return interface and origin(self.settings, interface.ip)

    def address(self) -> str | None:
        """What goes into QR codes and links. None if this computer is on no network."""
        return self.public_address() or self.local_address()

    def options(self) -> dict[str, Interface | None]:
        """The addresses that the host may choose between. One that is a proxy's has None."""
        if self.settings.public_url:
            return {}
        local = {origin(self.settings, each.ip): each for each in self.interfaces()}
        public = filter(None, [self.public_address(), *self.proxies.seen])
        return {**local, **dict.fromkeys(public)}

    def choose(self, address: str) -> None:
        """Makes one of the `options` the address, now and at later starts. Raises Refusal."""
        options = self.options()
        if address not in options:
            raise Refusal("not_found")
        interface = options[address]
        choice = f"{interface.name}\n{interface.ip}" if interface else address
        self._stored_authority()
        self._store.write(lambda db: db.execute("UPDATE lan SET choice = ?", [choice]))
        self._choice = choice

    def is_this_computer(self, peer: str) -> bool:
        return peer.removeprefix("::ffff:") in [each.ip for each in self.interfaces()]

    def start(self) -> None:
        """Answers to the name, if a phone has ever reached this database over the network."""
        if self.authority and self._stored("was_reached"):
            self._announce(self.authority.name)

    def note_visit(self, peer: str) -> None:
        """Starts answering to the name, if this is the first neighbour on the network to come."""
        if self._announcer or not self.authority or self.is_this_computer(peer):
            return
        visitor = ip_address(peer.removeprefix("::ffff:"))
        if visitor.is_global or all(visitor not in e.address.network for e in self.interfaces()):
            return
        self._announce(self.authority.name)
        with suppress(Refusal):  # the disk is full, and a later start will note another visit
            self._store.write(lambda db: db.execute("UPDATE lan SET was_reached = 1"))

    def _announce(self, name: str) -> None:
        from server.lan.announcer import Announcer  # slow to import, and most starts never need it

        def ip() -> str | None:
            interface = self.interface()
            return interface and interface.ip

        if self._announcer is None:
            self._announcer = Announcer(name, self.settings.port, ip)

    def stop(self) -> None:
        if self._announcer:
            self._announcer.stop()
