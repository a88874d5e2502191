"""A desk is a mailbox, an intent contract, its matters and its records."""
