"""Sending notices without making anything wait for them."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterable
from functools import partial

import gevent
from gevent.pool import Group
from gevent.threadpool import ThreadPool

from engine.online.types import PushNotice
from server import metrics
from server.limits import yield_to_tables
from server.push import services
from server.push.messages import Words
from server.refusal import Refusal
from server.settings import Settings
from server.site.catalogues import nearest_language
from server.store import push
from server.store.connection import Database
from server.store.database import Store
from server.store.push import Subscription

_log = logging.getLogger(__name__)
_THREADS = 4
_MOST_PENDING = 5000
_PAUSES = (2, 60, 600)
"""Seconds before each further try."""


class Pusher:
    def __init__(
        self, settings: Settings, store: Store, badge: Callable[[Database, str], int]
    ) -> None:
        """Sends notices from its own threads. `badge` counts the tables that wait for a device."""
        self._settings, self._store, self._badge = settings, store, badge
        self._threads = ThreadPool(_THREADS)
        self._pending = Group()
        self._latest: dict[tuple[str, str], PushNotice] = {}

    def public_key(self) -> str:
        return self._threads.apply(services.public_key, (self._private_key(),))

    def trusts(self, endpoint: str) -> bool:
        return services.is_trusted(endpoint, self._settings.push_service)

    def send(self, devices: Iterable[str], *, kind: str, url: str, words: Words) -> None:
        """Queues a notice for these devices and those linked to them, and returns at once."""
        self._pending.spawn(self._send, list(devices), kind, url, words)

    def finish(self) -> None:
        self._pending.join(timeout=2)
        self._pending.kill()

    def _private_key(self) -> str:
        if key := push.signing_key(self._store.reader):
            return key
        new_key = self._threads.apply(services.new_private_key)
        return self._store.write(partial(push.keep_signing_key, new_key=new_key))

    def _send(self, devices: list[str], kind: str, url: str, words: Words) -> None:
        db = self._store.reader
        for subscription in push.subscriptions_of(db, devices):
            yield_to_tables()
            if len(self._pending) >= _MOST_PENDING or not self.trusts(subscription.endpoint):
                metrics.PUSHES.labels("dropped").inc()
                continue
            title, body = words[nearest_language(subscription.language)]
            notice: PushNotice = {
                "kind": kind,
                "title": title,
                "body": body,
                "url": url,
                "tag": url,
                "badge": self._badge(db, subscription.device),
            }
            self._pending.spawn(self._deliver, subscription, notice)

    def _deliver(self, subscription: Subscription, notice: PushNotice) -> None:
        subject = (subscription.device, notice["tag"])
        self._latest[subject] = notice
        try:
            for pause in (*_PAUSES, None):
                if self._attempt(subscription, notice) != "try_again" or pause is None:
                    break
                gevent.sleep(pause)
                if self._latest.get(subject) is not notice:  # it is old news by now
                    break
        except (Refusal, sqlite3.Error) as error:
            _log.warning("a notice was not sent: %s", error)
        finally:
            if self._latest.get(subject) is notice:
                del self._latest[subject]

    def _attempt(self, subscription: Subscription, notice: PushNotice) -> services.Delivery:
        payload, contact = json.dumps(notice, ensure_ascii=False), self._settings.push_contact
        delivery: services.Delivery = self._threads.apply(
            services.deliver, (subscription, payload, notice["tag"], self._private_key(), contact)
        )
        metrics.PUSHES.labels(delivery).inc()
        if delivery == "dead":
            self._store.write(partial(push.drop_endpoint, endpoint=subscription.endpoint))
        elif delivery == "refused":
            _log.warning("a push service refused a notice; it may want --push-contact")
        return delivery
