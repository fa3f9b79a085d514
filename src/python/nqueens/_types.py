"""The types of the public functions' arguments and results."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypedDict

Square: TypeAlias = str | tuple[int, int]
"""A chess name such as "b4", where a1 is the bottom left; or (row, column) from the top left."""

Solution: TypeAlias = tuple[int, ...]
"""The column of each row's queen, from the top row and from column 0."""

JournalPath: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Progress:
    """How far a call is."""

    fraction: float  # from 0 to 1
    seconds: float  # since the call began
    seconds_left: float | None  # projected; None while unknown


class Options(TypedDict, total=False):
    """The keyword arguments that select how a call runs. None is the default of each."""

    threads: int | None
    engine: str | None
    isa: str | None
    device: str | None
    memory_bytes: int | None
    progress: Callable[[Progress], object] | None


class Interval(NamedTuple):
    """A 95% confidence interval: value plus or minus error."""

    value: float
    error: float


@dataclass(frozen=True)
class Estimate:
    """The projection of a count on this machine."""

    count: Interval
    seconds: Interval  # on `cores` cores
    core_seconds: Interval
    cores: int
    shards: int  # that take `cores` about an hour each
    memory_bytes: int
    samples: int
    rough: bool  # too few samples to trust the errors
    exact_count: int | None  # if the whole count fitted in the time allowed
