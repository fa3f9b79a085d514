"""The ctypes declarations match nqueens.h: the compiler checks assertions generated from them."""

import ctypes
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from nqueens import _library

HEADER = Path(__file__).parents[2] / "src/nqueens.h"
STRUCTS = [
    struct for struct in ctypes.Structure.__subclasses__() if struct.__module__ == _library.__name__
]


def compile_with_header(lines):
    command = [*shlex.split(os.environ.get("CC", "cc")), "-std=c23", "-fsyntax-only"]
    command += ["-Werror=missing-field-initializers", "-include", HEADER, "-x", "c", "-"]
    return subprocess.run(command, input="\n".join(lines), text=True, capture_output=True)


def generate_layout_checks(struct, c_type):
    yield f"static_assert(sizeof({c_type}) == {ctypes.sizeof(struct)});"
    for name, _ in struct._fields_:
        field = getattr(struct, name)
        yield f"static_assert(offsetof({c_type}, {name}) == {field.offset});"
        yield f"static_assert(sizeof(({c_type}){{}}.{name}) == {field.size});"
    # A member that was appended within the tail padding changes no size, but lacks an initializer.
    yield f"{c_type} value = {{{'{},' * len(struct._fields_)}}};"


@pytest.mark.parametrize("struct", STRUCTS)
def test_struct_matches_the_header(struct):
    compiler = compile_with_header(generate_layout_checks(struct, f"nq_{struct.__name__.lower()}"))
    assert compiler.returncode == 0, compiler.stderr


def test_a_missing_last_member_is_detected():
    class Truncated(ctypes.Structure):
        _fields_ = _library.Result._fields_[:-1]

    compiler = compile_with_header(generate_layout_checks(Truncated, "nq_result"))
    assert "missing" in compiler.stderr
    assert compiler.returncode != 0


def test_constants_match_the_header():
    constants = {name: value for name, value in vars(_library).items() if type(value) is int}
    constants |= {status.name: status.value for status in _library.Status}
    constants |= {f"COVERAGE_{coverage.name}": coverage.value for coverage in _library.Coverage}
    assert "MAX_N" in constants
    compiler = compile_with_header(
        f"static_assert(NQ_{name} == {value});" for name, value in constants.items()
    )
    assert compiler.returncode == 0, compiler.stderr


def test_a_number_has_128_bits():
    assert int(_library.Number(high=3, low=2**64 - 1)) == 2**66 - 1
