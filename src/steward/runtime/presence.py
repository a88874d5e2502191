"""Tells which processes on a home are alive, by locks that are freed when a process dies."""

import secrets
import threading

from steward.store.database import Database

SERVICE = "service"
"""The name of the lock that every `steward run` holds."""


class Presence:
    def __init__(self, database: Database) -> None:
        self.locks = database.locks()
        self._name = f"worker-{secrets.token_hex(8)}"
        self._naming = threading.Lock()

    @property
    def name(self) -> str:
        """The name that this process puts on its leases. The first use takes the lock for it."""
        with self._naming:
            if not self.locks.holds(self._name):
                self.locks.hold(self._name)
        return self._name

    def is_alive(self, name: str) -> bool:
        return self.locks.holders(name) > 0

    def close(self) -> None:
        self.locks.close()
