"""This computer's addresses, in the order in which a phone is likely to reach them."""

import re
import socket
from ipaddress import IPv4Interface, IPv4Network
from typing import NamedTuple

import ifaddr

_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|gpd)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx"
    r"|anyconnect|warp|pangp|fortinet",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|lx[cd]br|podman|cni)|vmnet|vmware|vbox|virtualbox|hyper-v", re.IGNORECASE
)
_WIRELESS = re.compile(r"^(wl|ap\d|en0$|bridge100$)|wi-?fi|wireless", re.IGNORECASE)
_CARRIER_RANGE = IPv4Network("100.64.0.0/10")


class Interface(NamedTuple):
    name: str
    address: IPv4Interface

    @property
    def ip(self) -> str:
        return str(self.address.ip)


def real_interfaces() -> list[Interface]:
    """Every IPv4 address but loopback, the likeliest first."""
    found = [
        Interface(adapter.nice_name, IPv4Interface((each.ip, each.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    found = [each for each in found if not each.address.is_loopback]
    return ranked(found, _outgoing_ip() if len(found) > 1 else None)


def ranked(found: list[Interface], outgoing_ip: str | None) -> list[Interface]:
    """Sorts interfaces. A VPN's and a virtual machine's come last, even if traffic leaves there."""

    def faults(interface: Interface) -> tuple[bool, ...]:
        name, address = interface
        return (
            bool(_TUNNEL.search(name)) or address.network.prefixlen == 32,
            address.is_link_local,
            bool(_VIRTUAL.search(name)),
            not address.is_private or address.ip in _CARRIER_RANGE,
            interface.ip != outgoing_ip,
            not _WIRELESS.search(name),
        )

    return sorted(found, key=faults)


def _outgoing_ip() -> str | None:
    """The address by which traffic leaves for the internet. Connecting by UDP sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))
            return probe.getsockname()[0]
    except OSError:
        return None
