"""A mail records when its server got it. For mail that is stored already, that is not known."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("mails", sa.Column("arrived_at", sa.DateTime(), nullable=True))
