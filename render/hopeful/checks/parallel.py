"""Spreading jobs over the cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import TypeVar

from hopeful.core.types import Progress

Job = TypeVar("Job")
Result = TypeVar("Result")


def results(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    executor: Executor | None,
    progress: Progress,
) -> Iterator[Result]:
    """`work(job)` for each job, in order. By default several jobs get one process a core."""
    if executor is None and len(jobs) > 1:
        with ProcessPoolExecutor(initializer=_die_quietly_on_interrupt) as pool:
            yield from results(work, jobs, pool, progress)
        return
    if executor is None:
        yield from map(work, jobs)
        progress(1, 1)
        return
    # Few jobs wait at a time, so that an interrupt need not sit through the rest.
    ahead = 4 * (os.cpu_count() or 1)
    waiting: deque[Future[Result]] = deque(executor.submit(work, job) for job in jobs[:ahead])
    try:
        for done in range(len(jobs)):
            yield waiting.popleft().result()
            progress(done + 1, len(jobs))
            if done + ahead < len(jobs):
                waiting.append(executor.submit(work, jobs[done + ahead]))
    except BaseException:
        for future in waiting:
            future.cancel()
        raise


def _die_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
