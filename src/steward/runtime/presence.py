"""Which of the processes on a home are alive. The system frees a dead process's locks at once."""

import fcntl
import secrets
import threading
from pathlib import Path
from typing import IO


class Presence:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, IO[str]] = {}
        self._name: str | None = None
        self._naming = threading.Lock()

    @property
    def name(self) -> str:
        """What this process signs its leases with."""
        with self._naming:
            while self._name is None:
                name = f"worker-{secrets.token_hex(8)}"
                self._name = name if self.hold(name) else None
            return self._name

    def hold(self, name: str) -> bool:
        """Take a name until `close`, unless a living process has it."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        file = (self._folder / name).open("a")
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            return False
        self._held[name] = file
        return True

    def is_alive(self, name: str) -> bool:
        lock = self._folder / name
        try:
            with lock.open() as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        except FileNotFoundError:
            return False
        lock.unlink(missing_ok=True)
        return False

    def close(self) -> None:
        if self._name is not None:
            (self._folder / self._name).unlink(missing_ok=True)
        for file in self._held.values():
            file.close()
        self._held, self._name = {}, None
