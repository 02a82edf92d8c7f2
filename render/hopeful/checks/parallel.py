"""Spreading jobs over the cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import active_children
from typing import TypeVar

from hopeful.core.types import Progress

Job = TypeVar("Job")
Result = TypeVar("Result")


def results(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    executor: Executor | None,
    progress: Progress,
) -> list[Result]:
    """`work(job)` for each job, in order. By default several jobs get one process a core."""
    if executor is None and len(jobs) > 1:
        others = set(active_children())
        with ProcessPoolExecutor(initializer=_leave_interrupts_to_the_parent) as pool:
            try:
                return results(work, jobs, pool, progress)
            except BaseException:
                # Otherwise leaving the pool would wait for every job that has begun.
                for worker in set(active_children()) - others:
                    worker.kill()
                raise
    found = []
    for result in map(work, jobs) if executor is None else _few_at_a_time(work, jobs, executor):
        found.append(result)
        progress(len(found), len(jobs))
    return found


def _few_at_a_time(
    work: Callable[[Job], Result], jobs: Sequence[Job], executor: Executor
) -> Iterator[Result]:
    """Like `executor.map`, but an interrupt leaves only a few jobs behind."""
    ahead = 4 * (os.cpu_count() or 1)
    waiting = deque(executor.submit(work, job) for job in jobs[:ahead])
    for job in jobs[ahead:]:
        yield waiting.popleft().result()
        waiting.append(executor.submit(work, job))
    yield from (future.result() for future in waiting)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
