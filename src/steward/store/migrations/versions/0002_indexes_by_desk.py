"""Timers and mail are found by desk, so that one desk's many rows do not slow another."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.drop_index("ix_matters_due_at", "matters")
    op.create_index("ix_matters_desk_mode_due_at", "matters", ["desk", "mode", "due_at"])
    op.create_index("ix_mails_desk_id", "mails", ["desk", "id"])
    op.create_index("ix_mails_sender", "mails", ["sender"], if_not_exists=True)
