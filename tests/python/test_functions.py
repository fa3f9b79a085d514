"""The results and the errors of the public functions."""

import doctest
import importlib.metadata
import importlib.resources
import itertools
import logging
import pickle
from pathlib import Path

import pytest

import nqueens


def list_by_brute_force(n):
    return [
        columns
        for columns in itertools.permutations(range(n))
        if len({c + r for r, c in enumerate(columns)}) == n
        and len({c - r for r, c in enumerate(columns)}) == n
    ]


def test_package_metadata():
    assert importlib.metadata.version("nqueens") == nqueens.__version__
    assert importlib.metadata.requires("nqueens") is None
    assert importlib.resources.files("nqueens").joinpath("py.typed").is_file()


def test_documented_examples():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed_count, attempted_count = doctest.DocTestRunner().run(examples)
    assert failed_count == 0 < attempted_count


@pytest.mark.parametrize("n", range(9))
def test_small_boards_match_brute_force(n):
    expected = list_by_brute_force(n)
    assert list(nqueens.solutions(n)) == expected
    assert nqueens.count(n) == len(expected)
    assert nqueens.solve(n) in (expected or [None])
    assert nqueens.count_by_column(n) == [sum(s[0] == c for s in expected) for c in range(n)]


def test_count_is_an_int():
    total = nqueens.count(18)
    assert type(total) is int
    assert total == 666090624


@pytest.mark.parametrize("engine", ["auto", "split", "bitboard", "reference"])
def test_count_accepts_options(engine):
    assert nqueens.count(10, engine=engine, isa="portable", threads=2, memory_bytes=1 << 33) == 724


def test_constraints_apply_to_each_function():
    board = {"queens": ["B4"], "blocked": [(0, 0), (0, 2)]}
    expected = [s for s in list_by_brute_force(8) if s[4] == 1 and s[0] not in (0, 2)]
    assert list(nqueens.solutions(8, **board)) == expected
    assert nqueens.count(8, **board) == sum(nqueens.count_by_column(8, **board)) == len(expected)
    assert nqueens.solve(8, **board) in expected
    assert nqueens.solve(8, queens=["a1", "b2"]) is None


def test_unique_solutions():
    assert nqueens.count(12, unique=True) == 1787
    assert nqueens.check_all(nqueens.solutions(12, unique=True), complete=True, unique=True) == 1787


def test_many_solutions_arrive_in_order():
    solutions = list(nqueens.solutions(12))
    assert solutions == sorted(solutions)
    assert nqueens.check_all(solutions, complete=True) == 14200


def test_a_journal_resumes(tmp_path, caplog):
    journal = tmp_path / "q13.log"
    assert nqueens.count(13, journal=journal) == 73712
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:11]))
    assert nqueens.count(13, journal=journal, unique=True) == 9233
    assert "has 10 of" in caplog.text


def test_the_reason_for_no_solution_is_logged(caplog):
    caplog.set_level(logging.INFO)
    assert nqueens.count(8, queens=["a1", "a2"]) == 0
    assert "attack" in caplog.text


def test_a_large_solution_is_checked():
    solution = nqueens.solve(100_000)
    assert sorted(solution) == list(range(100_000))
    nqueens.check(solution)
    with pytest.raises(nqueens.CheckFailedError, match="column"):
        nqueens.check((*solution[:-1], solution[0]))


@pytest.mark.parametrize(
    ("candidates", "message"),
    [
        ([(1, 3, 0, 2), (0, 1, 2, 3)], "solution 2: .*diagonal"),
        ([(1, 3, 0, 2), (1, 3, 0, 2)], "duplicate"),
        ([(1, 3, 0, 2)], "missing .* 2 0 3 1"),
    ],
)
def test_check_all_names_the_fault(candidates, message):
    with pytest.raises(nqueens.CheckFailedError, match=message):
        nqueens.check_all(candidates, complete=True)


def test_estimate():
    assert nqueens.estimate(12).exact_count == 14200
    projection = nqueens.estimate(22, seconds=0.5, threads=1)
    assert projection.exact_count is None
    assert projection.count.value > 0
    assert projection.core_seconds == projection.seconds
    assert (projection.cores, projection.shards) == (1, 1)
    assert pickle.loads(pickle.dumps(projection)) == projection


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nqueens.count(33), "n is 33"),
        (lambda: nqueens.count(-1), "n is -1"),
        (lambda: nqueens.count(2**32 + 8), "n is 4294967304"),
        (lambda: nqueens.count(8, threads=5000), "threads is 5000"),
        (lambda: nqueens.count(8, engine="fast"), "expected one of auto, split"),
        (lambda: nqueens.count(8, queens=["i1"]), "'i1' is not a square"),
        (lambda: nqueens.count(8, queens=[(0, 8)]), "outside the board"),
        (lambda: nqueens.count(8, blocked=[(-1, 0)]), "row is -1"),
        (lambda: nqueens.count(8, blocked=[(0, 32)]), "column is 32"),
        (lambda: nqueens.count(8, blocked=["a1"], unique=True), "unique"),
        (lambda: nqueens.count(8, shard=(0, 2), unique=True), "unique"),
        (lambda: nqueens.count(8, shard=(2, 2)), "invalid shard"),
        (lambda: nqueens.count(8, shard=(0, 0)), "index < count"),
        (lambda: nqueens.count(8, journal="a\0b"), "null character"),
        (lambda: next(nqueens.solutions(8, engine="split")), "cannot list"),
        (lambda: nqueens.solve(2**32 - 1), "4294967295"),
        (lambda: nqueens.check([-1, 0]), "negative"),
        (lambda: nqueens.check_all([]), "no solution"),
        (lambda: nqueens.check_all([[0]], unique=True), "requires complete"),
        (lambda: nqueens.estimate(20, seconds=0), "seconds is 0"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message) as raised:
        call()
    assert raised.type is nqueens.BadInputError


@pytest.mark.parametrize("arguments", [{"n": 8.0}, {"n": 8, "queens": "b4"}, {"n": 8, "thread": 1}])
def test_a_wrong_type_or_keyword_is_a_type_error(arguments):
    with pytest.raises(TypeError):
        nqueens.count(**arguments)


def test_resource_failures(tmp_path):
    with pytest.raises(nqueens.OutOfMemoryError, match="needs"):
        nqueens.count(20, memory_bytes=1)
    with pytest.raises(nqueens.JournalError, match="cannot open"):
        nqueens.count(8, journal=tmp_path / "absent/q8.log")
