"""What the owners change by mail: envelopes, bills, protection, cash and quiet times."""
