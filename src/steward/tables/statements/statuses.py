"""Whether a transaction has been booked, in the words of banks and payment services."""

from collections import Counter
from collections.abc import Collection, Sequence

from steward.tables.columns import squeezed
from steward.tables.statements.sample import Sample, most
from steward.tables.table import Table

# fmt: off
STATUSES = {
    "pending": {"pending", "p", "authorized", "authorised", "processing", "hold", "onhold",
                "inprogress", "scheduled", "reserved", "unclaimed", "vorgemerkt",
                "umsatzvorgemerkt", "ausstehend", "enattente", "encours", "pendiente",
                "inbehandeling", "reserverat", "reservert", "venter", "autorizzato", "offen"},
    "posted": {"", "posted", "cleared", "uncleared", "notcleared", "complete", "completed",
               "settled", "booked", "c", "u", "x", "yes", "no", "y", "n", "true", "false",
               "issued", "paid", "sent", "received", "executed", "processed", "approved", "done",
               "ok", "success", "successful", "succeeded", "confirmed", "billed", "refunded",
               "partiallyrefunded", "gebucht", "umsatzgebucht", "abgeschlossen", "termine",
               "effectue", "completado", "eseguito", "contabilizzato", "voltooid", "bokfort",
               "udført", "utført", "charged", "deposited"},
    "reconciled": {"reconciled", "r"},
    "deleted": {"deleted", "void", "voided", "cancelled", "canceled", "declined", "failed",
                "reverted", "denied", "rejected", "expired", "removed", "storniert", "abgelehnt",
                "annule", "refuse", "cancelado", "rechazado", "geannuleerd"},
}
# fmt: on
_KNOWN = set().union(*STATUSES.values())


def find_status(sample: Sample, among: Sequence[int]) -> int | None:
    """A column under any title that holds only statuses, and tells of a row that is not booked."""
    for at in among:
        words = set(map(squeezed, sample.filled(at)))
        if words <= _KNOWN and any(len(word) > 1 for word in words - STATUSES["posted"]):
            return at
    return None


def read_statuses(table: Table, pending: Collection[int]) -> None:
    """`pending` holds the numbers of the rows that say so elsewhere."""
    _read_column(table)
    for row in table.rows if pending else ():
        if row.line.number in pending and row.values.get("status") != "deleted":
            row.values["status"] = "pending"


def _read_column(table: Table) -> None:
    """Whatever its word, the status that most rows of a statement have is that of being booked."""
    if not (table.has("status") and table.rows):
        return
    counts = Counter(row.values["status"] for row in table.rows)
    meanings = {text: _in_a_phrase(text) for text in counts}
    usual, count = counts.most_common(1)[0]
    is_plain = squeezed(usual) not in _KNOWN and "not" not in usual.lower().split()
    if is_plain and count > 1 and most(count, len(table.rows)):
        meanings[usual] = meanings[usual] or "posted"
    for row in table.rows:
        meaning = meanings[row.values["status"]]
        row.values["status"] = meaning or table.choice(row, "status", STATUSES)


def _in_a_phrase(text: str) -> str | None:
    """As in "Payment declined"."""
    words = {squeezed(word) for word in text.replace("_", " ").split() if len(word) > 2}
    if squeezed(text) in _KNOWN or "not" in words:
        return None
    return next(
        (name for name in ("deleted", "pending", "posted") if words & STATUSES[name] - {""}), None
    )
