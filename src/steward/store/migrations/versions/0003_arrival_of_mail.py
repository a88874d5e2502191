"""A mail records when its server got it, and whether it was filed as junk.

For mail that is stored already, neither is known.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("mails", sa.Column("arrived_at", sa.DateTime(), nullable=True))
    op.add_column("mails", sa.Column("in_junk", sa.Boolean(), nullable=True))
