"""Converts Python values to C values.

ctypes truncates an integer that does not fit, so that is checked here. The library checks the rest.
"""

import ctypes
import itertools
import operator
import os
from array import array
from collections.abc import Callable, Iterable

from ._errors import BadInputError
from ._library import MAX_N, SQUARE_SIZE, Board, Options, library
from ._types import JournalPath, Square


def convert_unsigned(name: str, value: int, limit: int = 1 << 32) -> int:
    integer = operator.index(value)
    if not 0 <= integer < limit:
        cause = "negative" if integer < 0 else f"above {limit - 1}"
        raise BadInputError(f"{name} is {integer}, which is {cause}")
    return integer


def convert_columns(columns: Iterable[int]) -> "array[int]":
    """Return the columns and one extra element, since an empty array has no address."""
    try:
        return array("I", itertools.chain(columns, [0]))
    except OverflowError:
        raise BadInputError("a column is negative, or does not fit in 32 bits") from None


def convert_name(parameter: str, name: str | None, get_name: Callable[[int], bytes | None]) -> int:
    """Return the enum value that get_name maps to name, or 0 for None."""
    names: list[str] = []
    while text := get_name(len(names)):
        names.append(text.decode())
    if name is not None and name not in names:
        raise BadInputError(f"{parameter} is {name!r}; expected one of {', '.join(names)}")
    return 0 if name is None else names.index(name)


def convert_square(n: int, square: Square) -> tuple[int, int]:
    if not isinstance(square, str):
        row, column = square
        return convert_unsigned("row", row, MAX_N), convert_unsigned("column", column, MAX_N)
    buffer = ctypes.create_string_buffer(SQUARE_SIZE)
    for row, column in itertools.product(range(min(n, MAX_N)), repeat=2):
        if library.nq_square_name(n, row, column, buffer) == square.lower().encode():
            return row, column
    raise BadInputError(f"{square!r} is not a square of a board with n = {n} <= {MAX_N}")


def make_board(n: int, queens: Iterable[Square] = (), blocked: Iterable[Square] = ()) -> Board:
    board = Board(n=convert_unsigned("n", n))
    for name, squares in (("queens", queens), ("blocked", blocked)):
        if isinstance(squares, str):
            raise TypeError(f"{name} is a str; expected squares, as in [{squares!r}]")
        for square in squares:
            row, column = convert_square(board.n, square)
            getattr(board, name)[row] |= 1 << column
    return board


def make_options(
    *,
    threads: int | None = None,
    engine: str | None = None,
    isa: str | None = None,
    device: str | None = None,
    memory_bytes: int | None = None,
) -> Options:
    return Options(
        threads=convert_unsigned("threads", threads or 0),
        engine=convert_name("engine", engine, library.nq_engine_name),
        isa=convert_name("isa", isa, library.nq_isa_name),
        device=convert_name("device", device, library.nq_device_name),
        memory_bytes=convert_unsigned("memory_bytes", memory_bytes or 0, 1 << 64),
    )


def set_journal_options(
    options: Options, journal: JournalPath | None, shard: tuple[int, int] | None
) -> None:
    if journal is not None:
        if b"\0" in (path := os.fsencode(journal)):
            raise BadInputError(f"journal is {journal!r}, which contains a null character")
        options.journal = path
    if shard is not None:
        options.shard, options.shards = (convert_unsigned("shard", value) for value in shard)
        if not options.shards:
            raise BadInputError(f"shard is {shard!r}; expected (index, count) with index < count")
