"""The queue and the timelines find their rows by index, however long the history is.

Stored steps that speak of "the owner" get today's wording, since the console shows them.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_REWORDED = {
    "The owner is asked.": "The team is asked.",
    "The owner has the question.": "The team has the question.",
    "The owner is reminded.": "The team is reminded.",
    "The owner is told what was added.": "The team is told what was added.",
    "The owner has an open question about such reports already.": (
        "The team has an open question about such reports already."
    ),
}


def upgrade() -> None:
    op.create_index("ix_decisions_silence_at", "decisions", ["silence", "at"])
    op.drop_index("ix_mails_sender", "mails")
    op.create_index("ix_mails_sender_desk_id", "mails", ["sender", "desk", "id"])
    turns = sa.table("turns", sa.column("reason", sa.Text))
    reworded = sa.case(_REWORDED, value=turns.c.reason)
    op.execute(sa.update(turns).where(turns.c.reason.in_(_REWORDED)).values(reason=reworded))
