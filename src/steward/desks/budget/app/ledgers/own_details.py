"""The needs, due days and protection that owners set by mail, for an outside ledger."""

from dataclasses import replace
from typing import Any

from steward.core import stored
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.edits import Edits, EnvelopeDetails
from steward.desks.budget.envelopes import Budget, Envelope, Protection
from steward.desks.budget.ledger import RENAMED
from steward.store import key_values

_DETAILS = "envelope-details"


def with_own_details(budget: Budget, notebook: Notebook) -> Budget:
    """A target in the ledger stands over our need and due day."""
    kept = _kept(notebook)

    def completed(envelope: Envelope) -> Envelope:
        if (own := kept.get(envelope.name)) is None:
            return envelope
        if not envelope.is_a_target:
            envelope = replace(envelope, needs=own.needs, due_day=own.due_day)
        return replace(envelope, protection=own.protection)

    return replace(budget, envelopes=tuple(map(completed, budget.envelopes)))


def keep_own_details(edits: Edits, notebook: Notebook) -> None:
    kept: dict[str, EnvelopeDetails] = _kept(notebook)
    for edit in edits.envelopes:
        name, zero = edit.after.name, edit.after.needs.zero
        blank = EnvelopeDetails(name, zero, zero, None, Protection.NONE)
        kept[name] = replace(kept.get(name, blank), **edit.changed)
    notebook.remember(_DETAILS, {name: stored.dump(own) for name, own in kept.items()})


def _kept(notebook: Notebook) -> dict[str, EnvelopeDetails]:
    """By today's names, since a category may have been renamed in the ledger."""
    with notebook.database.reading() as connection:
        renames = key_values.recall(connection, notebook.desk, RENAMED) or {}
    noted: dict[str, Any] = notebook.recall(_DETAILS) or {}
    return {renames.get(n, n): stored.load(own, [EnvelopeDetails]) for n, own in noted.items()}
