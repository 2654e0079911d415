"""Prometheus metrics. No label holds a name, code or tile."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("knock_sockets", "Connected sockets")
TABLES = Gauge("knock_tables", "Tables in memory")
ACTIONS = Counter("knock_actions", "Actions stored")
REFUSALS = Counter("knock_refusals", "Messages and requests refused", ["code"])
PUSHES = Counter("knock_pushes", "Notices, by what became of them", ["outcome"])
COMMITS = Histogram("knock_commit_seconds", "Time to make one batch of writes durable")
