"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "earlier_mails",
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("desk", "mark", name="pk_earlier_mails"),
    )
    op.create_table(
        "envelopes",
        sa.Column("id", _ID, nullable=False),
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("balance", sa.BigInteger(), nullable=False),
        sa.Column("needs", sa.BigInteger(), nullable=False),
        sa.Column("share", sa.BigInteger(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=True),
        sa.Column("protection", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_envelopes"),
        sa.UniqueConstraint("desk", "name", name="uq_envelopes_desk_name"),
    )
    op.create_table(
        "journal",
        sa.Column("id", _ID, nullable=False),
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("entry", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_journal"),
        sa.UniqueConstraint("desk", "key", name="uq_journal_desk_key"),
    )
    op.create_table(
        "ledgers",
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("pool", sa.BigInteger(), nullable=False),
        sa.Column("last_paid", sa.Date(), nullable=True),
        sa.PrimaryKeyConstraint("desk", name="pk_ledgers"),
    )
    op.create_table(
        "matters",
        sa.Column("id", _ID, nullable=False),
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=True),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_matters"),
        sa.UniqueConstraint("token", name="uq_matters_token"),
    )
    op.create_index(
        "ix_matters_desk_mode_kind_is_open", "matters", ["desk", "mode", "kind", "is_open"]
    )
    op.create_index("ix_matters_desk_mode_kind_topic", "matters", ["desk", "mode", "kind", "topic"])
    op.create_index("ix_matters_due_at", "matters", ["due_at"])
    op.create_table(
        "memory",
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("desk", "key", name="pk_memory"),
    )
    op.create_table(
        "records",
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("group", sa.Text(), nullable=True),
        sa.Column("status", sa.Text(), nullable=True),
        sa.Column("day", sa.Date(), nullable=True),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("desk", "mode", "kind", "key", name="pk_records"),
    )
    op.create_index("ix_records_desk_mode_kind_day", "records", ["desk", "mode", "kind", "day"])
    op.create_index("ix_records_desk_mode_kind_group", "records", ["desk", "mode", "kind", "group"])
    op.create_index(
        "ix_records_desk_mode_kind_status", "records", ["desk", "mode", "kind", "status"]
    )
    op.create_table(
        "transactions",
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("desk", "number", name="pk_transactions"),
    )
    op.create_index("ix_transactions_desk_date", "transactions", ["desk", "date"])
    op.create_index("ix_transactions_desk_version", "transactions", ["desk", "version"])
    op.create_table(
        "mails",
        sa.Column("id", _ID, nullable=False),
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("message_id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("not_before", sa.DateTime(), nullable=True),
        sa.Column("matter_id", _ID, nullable=True),
        sa.ForeignKeyConstraint(["matter_id"], ["matters.id"], name="fk_mails_matter_id"),
        sa.PrimaryKeyConstraint("id", name="pk_mails"),
        sa.UniqueConstraint("message_id", "desk", "digest", name="uq_mails_message_id_desk_digest"),
    )
    op.create_index("ix_mails_matter_id", "mails", ["matter_id"])
    op.create_index("ix_mails_status_desk", "mails", ["status", "desk"])
    op.create_table(
        "reroutes",
        sa.Column("id", _ID, nullable=False),
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("source_id", _ID, nullable=True),
        sa.Column("target_id", _ID, nullable=True),
        sa.Column("each", sa.BigInteger(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["source_id"], ["envelopes.id"], name="fk_reroutes_source_id"),
        sa.ForeignKeyConstraint(["target_id"], ["envelopes.id"], name="fk_reroutes_target_id"),
        sa.PrimaryKeyConstraint("id", name="pk_reroutes"),
    )
    op.create_index("ix_reroutes_source_id", "reroutes", ["source_id"])
    op.create_index("ix_reroutes_target_id", "reroutes", ["target_id"])
    op.create_table(
        "decisions",
        sa.Column("id", _ID, nullable=False),
        sa.Column("mail_id", _ID, nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("intent", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Float(), nullable=False),
        sa.Column("scope", sa.JSON(), nullable=False),
        sa.Column("primary_envelope", sa.Text(), nullable=True),
        sa.Column("urgency", sa.Text(), nullable=True),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.Column("silence", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["mail_id"], ["mails.id"], name="fk_decisions_mail_id"),
        sa.PrimaryKeyConstraint("id", name="pk_decisions"),
    )
    op.create_index("ix_decisions_mail_id", "decisions", ["mail_id"])
    op.create_table(
        "outbox",
        sa.Column("id", _ID, nullable=False),
        sa.Column("desk", sa.Text(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("payload", sa.JSON(), nullable=False),
        sa.Column("matter_id", _ID, nullable=True),
        sa.Column("mail_id", _ID, nullable=True),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("not_before", sa.DateTime(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("sendings", sa.Integer(), nullable=False),
        sa.Column("lease_holder", sa.Text(), nullable=True),
        sa.Column("lease_until", sa.DateTime(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["mail_id"], ["mails.id"], name="fk_outbox_mail_id"),
        sa.ForeignKeyConstraint(["matter_id"], ["matters.id"], name="fk_outbox_matter_id"),
        sa.PrimaryKeyConstraint("id", name="pk_outbox"),
        sa.UniqueConstraint("key", name="uq_outbox_key"),
    )
    op.create_index("ix_outbox_mail_id", "outbox", ["mail_id"])
    op.create_index("ix_outbox_matter_id", "outbox", ["matter_id"])
    op.create_index("ix_outbox_status_not_before", "outbox", ["status", "not_before"])
    op.create_table(
        "raw_mails",
        sa.Column("mail_id", _ID, nullable=False),
        sa.Column("raw", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["mail_id"], ["mails.id"], name="fk_raw_mails_mail_id"),
        sa.PrimaryKeyConstraint("mail_id", name="pk_raw_mails"),
    )
    op.create_table(
        "turns",
        sa.Column("id", _ID, nullable=False),
        sa.Column("matter_id", _ID, nullable=True),
        sa.Column("mail_id", _ID, nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["mail_id"], ["mails.id"], name="fk_turns_mail_id"),
        sa.ForeignKeyConstraint(["matter_id"], ["matters.id"], name="fk_turns_matter_id"),
        sa.PrimaryKeyConstraint("id", name="pk_turns"),
    )
    op.create_index("ix_turns_mail_id", "turns", ["mail_id"])
    op.create_index("ix_turns_matter_id", "turns", ["matter_id"])
    op.create_table(
        "letters",
        sa.Column("effect_id", _ID, nullable=False),
        sa.Column("message_id", sa.Text(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=True),
        sa.Column("recipients", sa.JSON(), nullable=False),
        sa.Column("base_subject", sa.Text(), nullable=False),
        sa.Column("grounds", sa.Text(), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.Column("tag", sa.Text(), nullable=True),
        sa.Column("yields", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["effect_id"], ["outbox.id"], name="fk_letters_effect_id"),
        sa.PrimaryKeyConstraint("effect_id", name="pk_letters"),
        sa.UniqueConstraint("message_id", name="uq_letters_message_id"),
    )
    op.create_index("ix_letters_answers_written_at", "letters", ["answers", "written_at"])
    op.create_index("ix_letters_base_subject", "letters", ["base_subject"])
