"""Answering for a `.local` name, by multicast DNS."""

import asyncio
import logging
from collections.abc import Callable

import gevent
from zeroconf import IPVersion, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

_log = logging.getLogger(__name__)
_SERVICE = "_http._tcp.local."
_LOOK_EVERY = 2


class Announcer:
    """Announces a name on the one network that `ip` gives, and follows it as it changes."""

    def __init__(self, name: str, port: int, ip: Callable[[], str | None]) -> None:
        self._name, self._port, self._ip = name, port, ip
        self._is_stopped = False
        # It warns, with a traceback, when it cannot say goodbye at an address that has gone.
        logging.getLogger("zeroconf").setLevel(logging.ERROR)
        # Windows' usual loop would block gevent's.
        gevent.spawn(lambda: asyncio.SelectorEventLoop().run_until_complete(self._run()))

    def stop(self) -> None:
        self._is_stopped = True

    async def _run(self) -> None:
        failed = None
        while not self._is_stopped:
            ip = None
            try:
                if ip := self._ip():
                    await self._announce_while_at(ip)
            except Exception as error:  # the numeric address still works, so this is no outage
                if ip != failed:
                    _log.warning("cannot announce %s at %s: %s", self._name, ip, error)
                failed = ip
            await asyncio.sleep(_LOOK_EVERY)

    async def _announce_while_at(self, ip: str) -> None:
        service = ServiceInfo(
            _SERVICE,
            f"{self._name.removesuffix('.local')}.{_SERVICE}",
            port=self._port,
            server=self._name + ".",
            parsed_addresses=[ip],
        )
        async with AsyncZeroconf(interfaces=[ip], ip_version=IPVersion.V4Only) as zeroconf:
            # Several processes may serve one database, so none checks that the name is free.
            await (await zeroconf.async_register_service(service, cooperating_responders=True))
            while not self._is_stopped and self._ip() == ip:
                await asyncio.sleep(_LOOK_EVERY)
