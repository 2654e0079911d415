"""A laptop and a phone, each in a network namespace, with one cable between them and no way out.

Run as a module in one of them, it fetches an address, or looks up a name by multicast DNS.
"""

import os
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from tests.running import ROOT, needs


def ip(*words):
    subprocess.run(["ip", *" ".join(words).split()], check=True)


class Machine:
    def __init__(self, name):
        self.name = f"knock-{name}-{os.getpid()}"
        self.inside = ["ip", "netns", "exec", self.name]

    def ip(self, words):
        ip("-n", self.name, words)

    def take_address(self, address):
        self.ip("addr flush dev wlan0")
        self.ip(f"addr add {address}/24 dev wlan0")

    def ask(self, question):
        """The page at an address, or the address that a name has. Empty if nobody answers to it."""
        command = [*self.inside, sys.executable, "-m", __name__, question]
        return subprocess.check_output(command, cwd=ROOT, text=True).strip()


class Wifi:
    def __enter__(self):
        needs("root, and iproute2", shutil.which("ip") and os.geteuid() == 0)
        self.laptop, self.phone = Machine("laptop"), Machine("phone")
        for machine in (self.laptop, self.phone):
            ip("netns add", machine.name)
        self.laptop.ip(f"link add wlan0 type veth peer name wlan0 netns {self.phone.name}")
        for machine in (self.laptop, self.phone):
            machine.ip("link set lo up")
            machine.ip("link set wlan0 up")
        return self

    def __exit__(self, *_):
        for machine in (self.laptop, self.phone):
            ip("netns delete", machine.name)


def _look_up(name):
    from zeroconf import AddressResolverIPv4, Zeroconf

    resolver = AddressResolverIPv4(name + ".")
    with Zeroconf() as zeroconf:
        resolver.request(zeroconf, 3000)
    return " ".join(resolver.parsed_addresses())


if __name__ == "__main__":
    if sys.argv[1].endswith(".local"):
        print(_look_up(sys.argv[1]))
    else:
        print(build_opener(ProxyHandler({})).open(sys.argv[1]).read().decode())
