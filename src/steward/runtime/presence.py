"""Which of the processes on a home are alive. A dead process's locks are freed at once."""

import secrets
import threading

from steward.store.database import Database

SERVICE = "service"
"""Every `steward run` holds this name."""


class Presence:
    def __init__(self, database: Database) -> None:
        self.locks = database.locks()
        self._name = f"worker-{secrets.token_hex(8)}"
        self._naming = threading.Lock()

    @property
    def name(self) -> str:
        """What this process signs its leases with. Asking shows it to be alive."""
        with self._naming:
            if not self.locks.holds(self._name):
                self.locks.hold(self._name)
        return self._name

    def is_alive(self, name: str) -> bool:
        return self.locks.holders(name) > 0

    def close(self) -> None:
        self.locks.close()
