"""Runs a library function on a background thread, and handles its callbacks on the calling thread.

Called directly, the function would block the main thread, which alone handles Ctrl-C; and ctypes
discards any exception that a callback raises. So the C callbacks only queue events. The calling
thread waits for those, and any exception there cancels the function.
"""

import atexit
import logging
import os
import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import Any

from ._arguments import make_options
from ._errors import require_success
from ._library import NoteFunction, ProgressFunction, Result, SolutionFunction
from ._types import Options, Progress, Solution

# Solutions are queued in batches, which amortizes the switch between threads. The function blocks
# while MAX_QUEUED_EVENTS are unread, so an idle iterator holds little memory and uses no CPU.
BATCH_SIZE = 1024
MAX_QUEUED_EVENTS = 4

logger = logging.getLogger(__package__)
running_calls: set["Call"] = set()


class Call:
    """One call of a function whose last parameter is an nq_result."""

    def __init__(self, options: Options) -> None:
        keywords: dict[str, Any] = dict(options)
        self._progress_callback: Callable[[Progress], object] | None = keywords.pop(
            "progress", None
        )
        self.options = make_options(**keywords)
        self.options.progress = ProgressFunction(self._send_progress)
        self.options.note = NoteFunction(lambda text, _: logger.warning(os.fsdecode(text)))
        self.solution_function = SolutionFunction(self._add_solution)
        self.result = Result()
        self._thread: threading.Thread | None = None
        self._is_cancelled = False
        self._batch: list[Solution] = []
        # The last event is the status. Unlike a bounded Queue, these may be used in a finalizer.
        self._events: SimpleQueue[list[Solution] | Progress | int | Exception] = SimpleQueue()
        self._free_slots: SimpleQueue[None] = SimpleQueue()
        self._add_slots(MAX_QUEUED_EVENTS)

    def iterate(self, function: Callable[..., int], *arguments: object) -> Iterator[Solution]:
        """Yield what function(*arguments, result) passes to solution_function."""
        self._thread = threading.Thread(
            target=self._run_function, args=(function, arguments), daemon=True
        )
        try:
            running_calls.add(self)
            self._thread.start()
            while not isinstance(event := self._events.get(), int):
                self._add_slots(1)
                if isinstance(event, list):
                    yield from event
                elif isinstance(event, Exception):
                    raise event
                elif self._progress_callback:
                    self._progress_callback(event)
        finally:
            self.cancel()
        self.wait()
        require_success(event, self.result)
        if self.result.message:
            logger.info(os.fsdecode(self.result.message))

    def run(self, function: Callable[..., int], *arguments: object) -> int:
        """Return result.count. After an exception too, the function has returned."""
        try:
            next(self.iterate(function, *arguments), None)
        finally:
            self.wait()
        return int(self.result.count)

    def cancel(self) -> None:
        self._is_cancelled = True
        self._add_slots(MAX_QUEUED_EVENTS)

    def wait(self) -> None:
        if self._thread and self._thread.is_alive():
            self._thread.join()

    def _add_slots(self, slot_count: int) -> None:
        for _ in range(slot_count):
            self._free_slots.put(None)

    # The remaining methods run on the background thread or on its OpenMP team.

    def _run_function(self, function: Callable[..., int], arguments: tuple[object, ...]) -> None:
        try:
            status = function(*arguments, self.result)
            self._send_batch()
            self._events.put(status)
        except Exception as error:
            self._events.put(error)
        finally:
            running_calls.discard(self)

    def _send_event(self, event: list[Solution] | Progress) -> None:
        if not self._is_cancelled:
            self._free_slots.get()
            self._events.put(event)

    def _send_batch(self) -> None:
        if self._batch:
            batch, self._batch = self._batch, []
            self._send_event(batch)

    def _send_progress(self, pointer: Any, _context: int | None) -> bool:
        progress = pointer.contents
        seconds_left = progress.seconds_left if progress.seconds_left >= 0 else None
        self._send_batch()  # so that rare solutions do not wait for a full batch
        self._send_event(Progress(progress.fraction, progress.seconds, seconds_left))
        return not self._is_cancelled

    def _add_solution(self, columns: Any, n: int, _context: int | None) -> bool:
        self._batch.append(tuple(columns[:n]))
        if len(self._batch) == BATCH_SIZE:
            self._send_batch()
        return not self._is_cancelled


@atexit.register
def stop_running_calls() -> None:
    """Prevent callbacks into an interpreter that is being finalized."""
    for call in list(running_calls):
        call.cancel()
        call.wait()
