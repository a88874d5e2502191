"""Our own tables: their schema, migrations and queries."""
