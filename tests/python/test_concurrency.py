"""Progress, cancellation, threads and processes. Without cancellation, n = 27 would take weeks."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import nqueens

TIMEOUT_SECONDS = 60


def get_other_threads():
    return [thread for thread in threading.enumerate() if thread is not threading.current_thread()]


def test_progress_runs_on_the_calling_thread_and_its_exception_cancels(tmp_path):
    reports = []

    def record_progress(progress):
        reports.append((threading.current_thread(), progress))
        if len(reports) == 3:
            raise TimeoutError

    # The second count finds the journal unlocked only if the first has returned.
    for _ in range(2):
        reports.clear()
        with pytest.raises(TimeoutError):
            nqueens.count(27, journal=tmp_path / "q27.log", progress=record_progress)
        assert not get_other_threads()
    assert all(thread is threading.current_thread() for thread, _ in reports)
    assert all(0 <= progress.fraction < 1 for _, progress in reports)
    assert 0 < reports[0][1].seconds < reports[2][1].seconds


@pytest.mark.parametrize(
    "statement",
    [
        "nqueens.count(27, progress=report)",
        "nqueens.estimate(27, 1000, progress=report)",
        "for _ in nqueens.solutions(27, progress=report): pass",
    ],
)
def test_sigint_raises_keyboard_interrupt(statement):
    script = f"""import nqueens, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
report = lambda progress: print(flush=True)
try:
    {statement}
except KeyboardInterrupt:
    print(nqueens.count(8))"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=TIMEOUT_SECONDS)
        finally:
            process.kill()
    assert (process.returncode, output.split()) == (0, [b"92"])


def test_dropping_an_iterator_ends_its_search():
    iterator = nqueens.solutions(20)
    nqueens.check(next(iterator))
    (thread,) = get_other_threads()
    del iterator
    thread.join(TIMEOUT_SECONDS)
    assert not thread.is_alive()


def test_the_interpreter_exits_with_an_unfinished_iterator():
    script = "import nqueens; iterator = nqueens.solutions(24); print(len(next(iterator)))"
    process = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=TIMEOUT_SECONDS
    )
    assert (process.returncode, process.stdout, process.stderr) == (0, b"24\n", b"")


def test_threads_count_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(nqueens.count, [12, 13, 14, 15])) == [14200, 73712, 365596, 2279184]


# Python warns if any other thread exists, such as an OpenMP worker that is still exiting.
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_processes_count_after_their_parent(method):
    assert nqueens.count(16, threads=2) == 14772512
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        futures = [pool.submit(nqueens.count, 16, shard=(i, 3), threads=2) for i in range(3)]
        assert sum(future.result(TIMEOUT_SECONDS) for future in futures) == 14772512
        error = pool.submit(nqueens.count, 33).exception(TIMEOUT_SECONDS)
    assert isinstance(error, nqueens.BadInputError)
