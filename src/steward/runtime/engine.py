"""All that Steward knows of DBOS. A workflow only names an outbox row, which stays the truth."""

import threading
import time
from collections.abc import Callable

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer

from steward.store.database import Connection, Database

# These four names are stored with unfinished work, so none of them may ever change.
_APPLICATION = "steward"
_VERSION = "1"
_QUEUE = "effects"
_WORKFLOW = "carry_out_effect"

_WORKERS = 4
_FORGET_SECONDS = 60


class Engine:
    """Only one process on a home may start it, since they would share an executor id."""

    def __init__(self, database: Database, carry_out: Callable[[int], None]) -> None:
        self._enqueued: dict[int, float] = {}
        self._lock = threading.Lock()
        serializer = DBOSPortableJSONSerializer()
        DBOS(
            config={
                "name": _APPLICATION,
                "application_version": _VERSION,
                "system_database_url": database.engine.url.render_as_string(),
                "system_database_engine": database.engine,
                "serializer": serializer,
                "log_level": "WARNING",
            }
        )

        @DBOS.step(name=f"{_WORKFLOW}.step")
        def step(effect_id: int) -> None:
            try:
                carry_out(effect_id)
            finally:
                with self._lock:
                    self._enqueued.pop(effect_id, None)

        @DBOS.workflow(name=_WORKFLOW)
        def workflow(effect_id: int) -> None:
            step(effect_id)

        self._client = DBOSClient(system_database_engine=database.engine, serializer=serializer)

    def start(self) -> None:
        DBOS.launch()
        DBOS.register_queue(_QUEUE, worker_concurrency=_WORKERS, polling_interval_sec=0.25)

    def enqueue(self, connection: Connection, effect_id: int) -> None:
        """Inside the caller's transaction. Enqueueing twice is harmless, only wasteful."""
        with self._lock:
            self._enqueued[effect_id] = time.monotonic()
        self._client.enqueue_in_transaction(
            connection,
            {
                "workflow_name": _WORKFLOW,
                "queue_name": _QUEUE,
                # DBOS breaks ties by id, so it must sort in the outbox's order.
                "workflow_id": f"effect-{effect_id:012d}-{time.time_ns()}",
            },
            effect_id,
        )

    def has(self, effect_id: int) -> bool:
        """Whether it was enqueued lately. That is forgotten, in case the commit was rolled back."""
        with self._lock:
            since = self._enqueued.get(effect_id)
        return since is not None and time.monotonic() - since < _FORGET_SECONDS

    def wake(self) -> None:
        DBOS.wake_queue(_QUEUE)

    def stop(self) -> None:
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=10)
