"""Reads and judges mail on every core, ahead of the steps, and hands it over in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from steward.golden.archives import ArchiveLocation
from steward.golden.desk_labels import DeskLabels, labels_of
from steward.golden.prefetched_mail import PrefetchedMail, prove_offline
from steward.golden.reading_cache import ReadingCache
from steward.golden.roles import STRANGER
from steward.language.result_cache import remembering_in
from steward.mail import Receiver
from steward.runtime.home import Home

_MOST_WORKERS = 8
"""The steps run in one process, which more than these would only wait for."""
_BATCH_MAILS, _BATCH_BYTES = 50, 2_000_000
_BYTES_AHEAD = 40_000_000
_ALWAYS_NEEDED = (
    *("sender", "sender_name", "message_id", "subject", "references", "to", "cc"),
    *("machine", "text", "words", "unquoted", "history", "forward"),
)


@dataclass(frozen=True, slots=True)
class Judging:
    """What a worker needs to ask the model as the desk will. A wrong guess only wastes time."""

    home: Path
    desk: str
    cache: Path
    fingerprint: str


@dataclass(frozen=True, slots=True)
class WorkerSetup:
    receiver: Receiver | None
    judging: Judging | None
    roles: Mapping[str, str]


class Prefetcher:
    def __init__(self, brief: WorkerSetup) -> None:
        self.model_seconds = 0.0
        self._brief = brief

    def prepared(self, places: Iterable[ArchiveLocation]) -> Generator[PrefetchedMail, None, None]:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        workers = min(cores or 1, _MOST_WORKERS)
        pool = ProcessPoolExecutor(
            workers,
            # A forked child would inherit open databases and the model's threads.
            multiprocessing.get_context("spawn"),
            initializer=_serve_the_parent,
        )
        waiting: deque[tuple[Future[tuple[list[PrefetchedMail], float]], int]] = deque()
        try:
            for batch, size in _batches(places):
                while waiting and (
                    len(waiting) > 3 * workers
                    or size + sum(held for _, held in waiting) > _BYTES_AHEAD
                ):
                    yield from self._taken(waiting.popleft()[0])
                waiting.append((pool.submit(_prepare, batch, self._brief), size))
            while waiting:
                yield from self._taken(waiting.popleft()[0])
        finally:
            pool.shutdown(cancel_futures=True)

    def _taken(self, future: Future[tuple[list[PrefetchedMail], float]]) -> list[PrefetchedMail]:
        prepared, seconds = future.result()
        self.model_seconds += seconds
        return prepared


def _serve_the_parent() -> None:
    """Ctrl-C is the parent's to handle. If that is killed, a pool's workers would wait for ever."""

    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_it, daemon=True).start()


def _batches(places: Iterable[ArchiveLocation]) -> Iterator[tuple[list[ArchiveLocation], int]]:
    batch: list[ArchiveLocation] = []
    size = 0
    for place in places:
        batch.append(place)
        size += place.size
        if len(batch) >= _BATCH_MAILS or size >= _BATCH_BYTES:
            yield batch, size
            batch, size = [], 0
    if batch:
        yield batch, size


def _prepare(
    places: list[ArchiveLocation], brief: WorkerSetup
) -> tuple[list[PrefetchedMail], float]:
    labels, readings = _opened(brief.judging) if brief.judging else (None, None)
    before = readings.seconds if readings else 0.0
    batch = []
    for place in places:
        prepared = PrefetchedMail.at(place)
        # Whatever raises here raises again in its turn, and is set aside as it would be live.
        with suppress(Exception), remembering_in(readings):
            if (mail := prepared.mail) is not None:
                prepared = replace(prepared, proof=prove_offline(mail, brief.receiver))
                for name in _ALWAYS_NEEDED:
                    getattr(mail, name)
                if labels and readings:
                    labels.read_ahead(mail, brief.roles.get(mail.sender or "", STRANGER), readings)
        batch.append(prepared)
    return batch, (readings.seconds if readings else 0.0) - before


@cache
def _opened(judging: Judging) -> tuple[DeskLabels, ReadingCache]:
    hosted = Home(judging.home).hosted(judging.desk)
    return labels_of(hosted), ReadingCache(hosted.records.model, judging.cache, judging.fingerprint)
