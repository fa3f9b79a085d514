"""The ctypes declarations of nqueens.h. A test compares the structs and constants with it."""

import ctypes
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from enum import IntEnum
from pathlib import Path

MAX_N = 32
MAX_SOLUTION_N = 10_000_000
SQUARE_SIZE = 5
MESSAGE_SIZE = 512
GPU_NAME_SIZE = 64


class Status(IntEnum):
    OK = 0
    BAD_INPUT = 1
    NO_MEMORY = 2
    CHECK_FAILED = 3
    IO_ERROR = 5


class Coverage(IntEnum):
    ANY = 0
    ALL = 1
    CLASSES = 2


class Number(Structure):
    _fields_ = (("high", c_uint64), ("low", c_uint64))

    def __int__(self) -> int:
        return int(self.high << 64 | self.low)


class Board(Structure):
    _fields_ = (("n", c_uint32), ("queens", c_uint32 * MAX_N), ("blocked", c_uint32 * MAX_N))


class Progress(Structure):
    _fields_ = (("fraction", c_double), ("seconds", c_double), ("seconds_left", c_double))


class Candidate(Structure):
    _fields_ = (("columns", c_void_p), ("n", c_uint32), ("line", c_uint64))


ProgressFunction = CFUNCTYPE(c_bool, POINTER(Progress), c_void_p)
NoteFunction = CFUNCTYPE(None, c_char_p, c_void_p)
SolutionFunction = CFUNCTYPE(c_bool, POINTER(c_uint8), c_uint32, c_void_p)
CandidateFunction = CFUNCTYPE(c_bool, POINTER(Candidate), c_void_p)


class Options(Structure):
    _fields_ = (
        ("engine", c_int),
        ("isa", c_int),
        ("threads", c_uint32),
        ("progress", ProgressFunction),
        ("context", c_void_p),
        ("note", NoteFunction),
        ("journal", c_char_p),
        ("shard", c_uint32),
        ("shards", c_uint32),
        ("memory_bytes", c_uint64),
        ("device", c_int),
        ("gpu_mask", c_uint64),
    )


class Result(Structure):
    _fields_ = (
        ("count", Number),
        ("published", c_bool),
        ("engine", c_int),
        ("isa", c_int),
        ("threads", c_uint32),
        ("seconds", c_double),
        ("message", c_char * MESSAGE_SIZE),
        ("checked_modulo_8", c_bool),
        ("gpus", c_uint32),
        ("gpu_name", c_char * GPU_NAME_SIZE),
    )


class Interval(Structure):
    _fields_ = (("value", c_double), ("error", c_double))


class Projection(Structure):
    _fields_ = (
        ("count", Interval),
        ("seconds", Interval),
        ("bytes", c_uint64),
        ("samples", c_uint64),
        ("exact", c_bool),
        ("rough", c_bool),
        ("cores", c_uint32),
        ("core_seconds", Interval),
        ("shards", c_uint32),
    )


class Classes(Structure):
    _fields_ = (("unique", Number), ("half_turn", Number), ("quarter_turn", Number))


library = ctypes.CDLL(str(Path(__file__).with_name("libnqueens.so")))


def declare_function(name: str, return_type: type, *parameter_types: type) -> None:
    function = getattr(library, name)
    function.restype = return_type
    function.argtypes = parameter_types


BOARD, OPTIONS, RESULT = POINTER(Board), POINTER(Options), POINTER(Result)
declare_function("nq_count", c_int, BOARD, OPTIONS, RESULT)
declare_function("nq_count_by_column", c_int, BOARD, OPTIONS, POINTER(Number), RESULT)
declare_function("nq_count_classes", c_int, c_uint32, Number, OPTIONS, POINTER(Classes), RESULT)
declare_function("nq_estimate", c_int, c_uint32, c_double, OPTIONS, POINTER(Projection), RESULT)
declare_function("nq_list", c_int, BOARD, c_bool, SolutionFunction, OPTIONS, RESULT)
declare_function("nq_solve", c_int, BOARD, OPTIONS, c_void_p, RESULT)
declare_function("nq_check_solution", c_int, c_void_p, c_uint32, RESULT)
declare_function("nq_check_solutions", c_int, CandidateFunction, c_int, OPTIONS, RESULT)
declare_function("nq_square_name", c_char_p, c_uint32, c_uint32, c_uint32, c_char_p)
declare_function("nq_engine_name", c_char_p, c_int)
declare_function("nq_isa_name", c_char_p, c_int)
declare_function("nq_device_name", c_char_p, c_int)
declare_function("nq_version", c_char_p)
