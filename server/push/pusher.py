"""Sending notices without making anything wait for them."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterable
from functools import partial
from math import inf

import gevent
from gevent.pool import Group
from gevent.threadpool import ThreadPool

from engine.online.types import PushNotice
from server import metrics
from server.limits import yield_to_tables
from server.push import services
from server.push.contact import checked_contact
from server.push.messages import Wording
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
_PAUSES = (0, 2, 60, 600)
"""Seconds before each try."""
_LIFE_SECONDS = 3 * 86_400


class Pusher:
    def __init__(
        self, settings: Settings, store: Store, badge: Callable[[Database, str], int]
    ) -> None:
        """Sends notices from its own threads. `badge` counts the tables that wait for a device."""
        self._settings, self._store, self._badge = settings, store, badge
        self._contact = settings.push_contact and checked_contact(settings.push_contact)
        self._threads = ThreadPool(_THREADS)
        self._pending = Group()
        self._latest: dict[tuple[str, str], PushNotice] = {}
        self._throttled: dict[str, float] = {}
        """Until when each endpoint is to be left alone."""

    def public_key(self) -> str:
        return self._threads.apply(services.public_key, (self._private_key(),))

    def trusts(self, endpoint: str) -> bool:
        return services.is_trusted(endpoint, self._settings.push_service)

    def send(
        self, devices: Iterable[str], *, kind: str, url: str, words: Wording, until: float = inf
    ) -> None:
        """Queues a notice for these devices and those linked to them, and returns at once.

        A phone that has not had it by the time `until` never does.
        """
        until = min(until, time.time() + _LIFE_SECONDS)
        self._pending.spawn(self._send, list(devices), kind, url, words, until)

    def finish(self) -> None:
        self._pending.join(timeout=2)
        self._pending.kill()

    def _private_key(self) -> str:
        if key := push.signing_key(self._store.reader):
            return key
        new_key = self._threads.apply(services.new_private_key)
        return self._store.write(partial(push.keep_signing_key, new_key=new_key))

    def _send(self, devices: list[str], kind: str, url: str, words: Wording, until: float) -> None:
        db = self._store.reader
        for subscription in push.subscriptions_of(db, devices):
            yield_to_tables()
            if len(self._pending) >= _MOST_PENDING or not self.trusts(subscription.endpoint):
                metrics.PUSHES.labels("dropped").inc()
                continue
            worded = words(subscription.zone) if callable(words) else words
            title, body = worded[nearest_language(subscription.language)]
            notice: PushNotice = {
                "kind": kind,
                "title": title,
                "body": body,
                "url": url,
                "tag": url,
                "badge": self._badge(db, subscription.device),
            }
            self._pending.spawn(self._deliver, subscription, notice, until)

    def _deliver(self, subscription: Subscription, notice: PushNotice, until: float) -> None:
        subject = (subscription.device, notice["tag"])
        self._latest[subject] = notice
        try:
            for pause in _PAUSES:
                if not self._await_turn(subscription.endpoint, pause, until):
                    metrics.PUSHES.labels("expired").inc()
                    break
                is_old_news = self._latest.get(subject) is not notice
                if is_old_news or self._attempt(subscription, notice, until) != "try_again":
                    break
        except (Refusal, sqlite3.Error) as error:
            _log.warning("a notice was not sent: %s", error)
        finally:
            if self._latest.get(subject) is notice:
                del self._latest[subject]

    def _await_turn(self, endpoint: str, pause: float, until: float) -> bool:
        """Waits out a pause and any throttling, unless the notice would expire first."""
        start = time.time() + pause
        while (start := max(start, self._throttled.get(endpoint, 0))) < until:
            if start <= time.time():
                return True
            gevent.sleep(start - time.time())
        return False

    def _attempt(self, subscription: Subscription, notice: PushNotice, until: float) -> str:
        contact = self._contact or self._settings.public_url or f"https://{subscription.site}"
        answer: services.Answer = self._threads.apply(
            services.deliver, (subscription, notice, until, self._private_key(), contact)
        )
        metrics.PUSHES.labels(answer.outcome).inc()
        if answer.wait:
            now = time.time()
            self._throttled = {each: end for each, end in self._throttled.items() if end > now}
            self._throttled[subscription.endpoint] = now + min(answer.wait, _LIFE_SECONDS)
        elif answer.outcome == "dead":
            self._store.write(partial(push.drop_endpoint, endpoint=subscription.endpoint))
        elif answer.outcome == "refused":
            _log.warning("a push service refused a notice; it may want --push-contact")
        return answer.outcome
