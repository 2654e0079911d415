"""Proof that a device took another's place, which it brings back after a restore from a backup."""

import hmac

from server.store.connection import Database, one

MOST_PROOFS = 12
"""A monthly regular whose browser is wiped between visits is known to a backup a year old."""


def note_heir(db: Database, device: str, heir: str) -> None:
    """Gives the heir the place of a device, and of all whose place that one had taken."""
    db.execute("UPDATE devices SET is_replaced = 1 WHERE id = ?", [device])
    db.execute("UPDATE devices SET heir = ?2 WHERE id = ?1 OR heir = ?1", [device, heir])


def disinherit(db: Database, device: str) -> list[tuple[str, int]]:
    """Forgets whose place a device took. Returns each of them, with the link epoch that it had."""
    sql = "UPDATE devices SET heir = NULL WHERE heir = ? RETURNING id, stint - 1"
    return db.execute(sql, [device]).fetchall()


def proofs_for(db: Database, heir: str) -> list[str]:
    # Being replaced raised each one's link epoch.
    sql = "SELECT id, stint - 1 FROM devices WHERE heir = ? ORDER BY rowid DESC LIMIT ?"
    rows = db.execute(sql, [heir, MOST_PROOFS]).fetchall()
    return [_proof(db, device, link_epoch, heir) for device, link_epoch in rows]


def forgotten_device(db: Database, heir: str, proof: str) -> str | None:
    """The device that a proof names, if it stands here as it did before the heir replaced it."""
    device = proof.partition(".")[0]
    row = one(db, "SELECT stint FROM devices WHERE id = ? AND NOT is_replaced", device)
    is_true = row and hmac.compare_digest(proof.encode(), _proof(db, device, row[0], heir).encode())
    return device if is_true else None


def _proof(db: Database, device: str, link_epoch: int, heir: str) -> str:
    key = one(db, "SELECT secret FROM receipt_key")[0]
    seal = hmac.new(key.encode(), f"heir {device} {link_epoch} {heir}".encode(), "sha256")
    return f"{device}.{seal.hexdigest()[:24]}"
