"""The `steward` command."""

import atexit
import gc
import os
import sys

from steward.core.errors import BadInput, Refused, TryLater


def main() -> None:
    # Loading makes many objects and no garbage. Looking for some takes a fifth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

    from steward.cli.app import app
    from steward.cli.output import complain

    try:
        app()
    except BadInput as error:
        complain(str(error))
        sys.exit(2)
    except (TryLater, Refused) as error:
        complain(str(error))
        sys.exit(1)
    except BrokenPipeError:  # As after `| head`. Python would complain again as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        from sqlalchemy.exc import OperationalError

        if not isinstance(error, OperationalError):
            raise
        complain(f"the database is not available ({error.orig}). Mend that, then run this again.")
        sys.exit(1)
