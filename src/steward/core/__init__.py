"""What every desk shares. Nothing here knows a desk, an adapter, a database or a clock."""
