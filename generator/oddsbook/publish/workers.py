"""Runs jobs, on every core when there are enough of them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NamedTuple, TypeAlias, cast

from oddsbook.errors import OddsbookError
from oddsbook.pages.job import Frame, Job
from oddsbook.pages.naming import Naming
from oddsbook.pages.render import run_job
from oddsbook.pages.templating import TemplateError, Templates
from oddsbook.publish.stamps import stamped


class Output(NamedTuple):
    files: dict[str, bytes]
    stamps: dict[str, str]
    naming: Naming
    misses: list[str]


Result: TypeAlias = tuple[str, Output | OddsbookError]  # By the job's path.

# Starting a worker costs about as much as this many jobs. One that is not forked must import everything again.
COST_OF_FORKING, COST_OF_SPAWNING = 24, 100
BATCH = 8


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(jobs: Sequence[Job], frame: Frame, folders: Sequence[Path], workers: int) -> Generator[Result, None, None]:
    """Results come in any order. Only a few are held at once, so memory does not grow with the site."""
    workers = min(workers, len(jobs) // (COST_OF_FORKING if _can_fork() else COST_OF_SPAWNING) + 1)
    if workers == 1:
        templates = Templates(folders)
        yield from (_run(job, frame, templates) for job in jobs)
        return
    # Dealt like cards, because neighbouring jobs cost about the same.
    count = -(-len(jobs) // BATCH)
    batches = deque(jobs[first::count] for first in range(count))
    with _started(workers, frame, folders) as pipes:
        yield from _exchange(pipes, batches)


def _can_fork() -> bool:
    """It is safe only on Linux, and with no other thread such as the preview's."""
    return sys.platform == "linux" and threading.active_count() == 1


def _exchange(busy: list[Connection], batches: deque[Sequence[Job]]) -> Iterator[Result]:
    """Gives each worker a new batch as soon as it has answered the last."""
    try:
        for pipe in busy:
            pipe.send(batches.popleft())
        while busy:
            for pipe in cast(list[Connection], wait(busy)):
                results = pipe.recv()
                if batches:
                    pipe.send(batches.popleft())
                else:
                    busy.remove(pipe)
                yield from results
    except (EOFError, OSError) as error:
        raise OSError("a worker process died, perhaps for lack of memory; --jobs 1 needs less") from error


@contextmanager
def _started(workers: int, frame: Frame, folders: Sequence[Path]) -> Iterator[list[Connection]]:
    """A pipe to each worker. ProcessPoolExecutor shares one, and hangs if a worker dies while writing to it."""
    can_fork = _can_fork()
    context = multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
    if not can_fork and sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it later would let Ctrl-C through.
    with ExitStack() as cleanup:
        pipes = []
        for _ in range(workers):
            ours, theirs = context.Pipe()
            pipes.append(cleanup.enter_context(ours))
            process = context.Process(target=_serve, args=(theirs, frame, folders), daemon=True)
            with theirs, _ctrl_c_held():
                process.start()
                cleanup.callback(process.join)
                cleanup.callback(process.kill)
        yield pipes


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker started meanwhile inherits this, so Ctrl-C cannot catch it in its imports and print a traceback."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _run(job: Job, frame: Frame, templates: Templates) -> Result:
    try:
        made = run_job(job, frame, templates)
        return job.path, Output(*stamped(job, made.files), made.naming, made.misses)
    except TemplateError as error:
        return job.path, error
    except (OddsbookError, OSError) as error:
        return job.path, OddsbookError(f"{job.place or job.path}: {error}")


def _serve(pipe: Connection, frame: Frame, folders: Sequence[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    templates = Templates(folders)
    with suppress(EOFError, ConnectionError, MemoryError):  # The parent is gone, or will report this death.
        while True:
            pipe.send([_run(job, frame, templates) for job in pipe.recv()])


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
