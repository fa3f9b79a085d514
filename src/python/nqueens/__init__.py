"""Exact, fast counts of N-Queens solutions, from the C library libnqueens.

>>> import nqueens
>>> nqueens.count(8)
92

A failure raises a subclass of Error. Ctrl-C, or an exception in the progress callback, cancels a
call. See Options for the keyword arguments that most functions share.
"""

from array import array
from collections.abc import Iterable, Iterator
from typing import Any, Unpack

from . import _library
from ._arguments import convert_columns, convert_unsigned, make_board, set_journal_options
from ._call import Call
from ._errors import (
    BadInputError,
    CheckFailedError,
    Error,
    JournalError,
    OutOfMemoryError,
    require_success,
)
from ._library import Coverage, library
from ._types import Estimate, Interval, JournalPath, Options, Progress, Solution, Square

__all__ = [
    "BadInputError",
    "CheckFailedError",
    "Error",
    "Estimate",
    "Interval",
    "JournalError",
    "Options",
    "OutOfMemoryError",
    "Progress",
    "Solution",
    "Square",
    "check",
    "check_all",
    "count",
    "count_by_column",
    "estimate",
    "solutions",
    "solve",
]
__version__: str = library.nq_version().decode()


def count(
    n: int,
    *,
    queens: Iterable[Square] = (),
    blocked: Iterable[Square] = (),
    unique: bool = False,
    journal: JournalPath | None = None,
    shard: tuple[int, int] | None = None,
    **options: Unpack[Options],
) -> int:
    """Return the number of solutions for n <= 32 that contain queens and avoid blocked.

    unique counts the classes under rotation and reflection, of a whole, empty board. journal is a
    file to resume from and to save each work unit in. shard=(i, m) counts only part i of m.
    """
    board = make_board(n, queens, blocked)
    if unique and (shard or any(board.queens) or any(board.blocked)):
        raise BadInputError("unique cannot be combined with queens, blocked or shard")
    call = Call(options)
    set_journal_options(call.options, journal, shard)
    total = call.run(library.nq_count, board, call.options)
    if not unique:
        return total
    class_call = Call(options)
    return class_call.run(
        library.nq_count_classes, board.n, call.result.count, class_call.options, _library.Classes()
    )


def count_by_column(
    n: int,
    *,
    queens: Iterable[Square] = (),
    blocked: Iterable[Square] = (),
    **options: Unpack[Options],
) -> list[int]:
    """Return the number of solutions for each column of the top row's queen."""
    board = make_board(n, queens, blocked)
    counts = (_library.Number * _library.MAX_N)()
    call = Call(options)
    call.run(library.nq_count_by_column, board, call.options, counts)
    return [int(number) for number in counts[: board.n]]


def solutions(
    n: int,
    *,
    queens: Iterable[Square] = (),
    blocked: Iterable[Square] = (),
    unique: bool = False,
    **options: Unpack[Options],
) -> Iterator[Solution]:
    """Return a lazy iterator of the solutions for n <= 32, in lexicographic order.

    unique selects the first solution of each class under rotation and reflection. The search starts
    with the first next(), which raises any error of the library.
    """
    board = make_board(n, queens, blocked)
    call = Call(options)
    return call.iterate(library.nq_list, board, bool(unique), call.solution_function, call.options)


def solve(
    n: int,
    *,
    queens: Iterable[Square] = (),
    blocked: Iterable[Square] = (),
    **options: Unpack[Options],
) -> Solution | None:
    """Return any one solution, or None. n <= 10,000,000 for an empty board, and otherwise 32."""
    board = make_board(n, queens, blocked)
    columns = array("I", [0]) * (min(board.n, _library.MAX_SOLUTION_N) + 1)
    call = Call(options)
    # The closure keeps the array alive for as long as the library may write to it.
    is_found = call.run(
        lambda result: int(library.nq_solve(board, call.options, columns.buffer_info()[0], result))
    )
    return tuple(columns[:-1]) if is_found else None


def check(solution: Iterable[int]) -> None:
    """Raise CheckFailedError, which names the queens or the row, unless solution is valid."""
    columns = convert_columns(solution)
    result = _library.Result()
    status = library.nq_check_solution(columns.buffer_info()[0], len(columns) - 1, result)
    require_success(status, result)


def check_all(
    candidates: Iterable[Iterable[int]],
    *,
    complete: bool = False,
    unique: bool = False,
    **options: Unpack[Options],
) -> int:
    """Check each candidate as check does, and return their number.

    complete also requires every solution of one n exactly once, or with unique, one of each class.
    """
    if unique and not complete:
        raise BadInputError("unique requires complete")
    arrays = [convert_columns(candidate) for candidate in candidates]
    indexes = iter(range(len(arrays)))

    def set_next_candidate(pointer: Any, _context: int | None) -> bool:
        if (index := next(indexes, None)) is None:
            return False
        pointer[0] = _library.Candidate(arrays[index].buffer_info()[0], len(arrays[index]) - 1)
        return True

    coverage = Coverage.CLASSES if unique else Coverage.ALL if complete else Coverage.ANY
    call = Call(options)
    callback = _library.CandidateFunction(set_next_candidate)
    return call.run(library.nq_check_solutions, callback, coverage, call.options)


def estimate(n: int, seconds: float = 30, **options: Unpack[Options]) -> Estimate:
    """Project the count of the empty board, its time and its memory, by sampling for seconds."""
    projection = _library.Projection()
    call = Call(options)
    total = call.run(
        library.nq_estimate, convert_unsigned("n", n), float(seconds), call.options, projection
    )
    return Estimate(
        count=Interval(projection.count.value, projection.count.error),
        seconds=Interval(projection.seconds.value, projection.seconds.error),
        core_seconds=Interval(projection.core_seconds.value, projection.core_seconds.error),
        cores=projection.cores,
        shards=projection.shards,
        memory_bytes=projection.bytes,
        samples=projection.samples,
        rough=projection.rough,
        exact_count=total if projection.exact else None,
    )
