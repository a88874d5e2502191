"""Run by Alembic, inside the caller's transaction."""

from alembic import context

from steward.store.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
context.run_migrations()
