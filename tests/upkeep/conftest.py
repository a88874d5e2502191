from tests.ledgers.conftest import sequence_bench, ynab_bench, ynab_server, ynab_spec  # noqa: F401
