"""The only module that uses DBOS. A workflow holds just the id of a row in the outbox."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer

from steward.runtime.presence import Presence
from steward.store.database import Connection, Database

# These four names are stored with unfinished work, so none of them may ever change.
_APPLICATION = "steward"
_VERSION = "1"
_QUEUE = "effects"
_WORKFLOW = "carry_out_effect"

_WORKERS = 4
_POLL_SECONDS = 1
"""How often to poll for work that another worker queued. Our own work wakes the queue at once."""
_ENDING_SECONDS = 0.05
_STARTING_SECONDS = 10
"""A running workflow that has not leased its effect after this long counts as stuck."""
_PRUNED_AT_ONCE = 500


class Engine:
    def __init__(
        self, database: Database, presence: Presence, carry_out: Callable[[int], None]
    ) -> None:
        self._presence = presence
        self._is_running = False
        self._stopping = threading.Lock()
        serializer = DBOSPortableJSONSerializer()
        DBOS(
            config={
                "name": _APPLICATION,
                "application_version": _VERSION,
                "executor_id": presence.name,
                "system_database_url": database.engine.url.set(query={}).render_as_string(),
                "system_database_engine": database.engine,
                "serializer": serializer,
                "log_level": "WARNING",
                # No workflow of ours waits for a message.
                "use_listen_notify": False,
                "notification_listener_polling_interval_sec": 5,
            }
        )

        @DBOS.step(name=f"{_WORKFLOW}.step")
        def step(effect_id: int) -> None:
            carry_out(effect_id)

        @DBOS.workflow(name=_WORKFLOW)
        def workflow(effect_id: int) -> None:
            step(effect_id)
            # Its place is free only once it has ended, and DBOS does not look again by itself.
            nudge = threading.Timer(_ENDING_SECONDS, self.wake)
            nudge.daemon = True
            nudge.start()

        self._client = DBOSClient(system_database_engine=database.engine, serializer=serializer)

    def start(self) -> None:
        DBOS.launch()
        DBOS.register_queue(_QUEUE, worker_concurrency=_WORKERS, polling_interval_sec=_POLL_SECONDS)
        self._is_running = True

    def enqueue(self, connection: Connection, effect_id: int) -> None:
        """Enqueues an effect in the caller's transaction. Doing so twice is harmless."""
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

    def on_their_way(self) -> set[int]:
        """Returns the effects that a workflow is about to run, including dead workers' ones."""
        unfinished = DBOS.list_workflows(
            status=["ENQUEUED", "PENDING"], load_input=False, load_output=False
        )
        running = {one.executor_id or "" for one in unfinished if one.status == "PENDING"}
        if dead := [name for name in running if not self._presence.is_alive(name)]:
            DBOS.recover_workflows(dead)
            self.wake()
        lately = (time.time() - _STARTING_SECONDS) * 1000
        return {
            int(one.workflow_id.split("-")[1])
            for one in unfinished
            if one.status == "ENQUEUED" or one.executor_id in dead or (one.updated_at or 0) > lately
        }

    def prune(self) -> bool:
        """Deletes a batch of finished workflows. Returns True if there are more."""
        finished = DBOS.list_workflows(
            completed_before=datetime.now(UTC).isoformat(),
            limit=_PRUNED_AT_ONCE,
            load_input=False,
            load_output=False,
        )
        if finished:
            DBOS.delete_workflows([one.workflow_id for one in finished])
        return len(finished) == _PRUNED_AT_ONCE

    def wake(self) -> None:
        with self._stopping:
            if self._is_running:
                DBOS.wake_queue(_QUEUE)

    def stop(self) -> None:
        with self._stopping:
            self._is_running = False
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=10)
