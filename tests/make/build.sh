#!/usr/bin/env bash
# A parallel build with a user's flags is correct, and each change recompiles only the affected files.
source tests/make/common.sh

cp -r Makefile make scripts src "$temp_directory"
cd "$temp_directory"
run_make() { make --no-silent BUILD=build CFLAGS=-O0 "$@" >log; }
count_compilations() { grep -c -- "-c $1" log || true; }

expect_failure 2 'GCC 16' run_make CC='cc -U__GNUC__ -D__GNUC__=12'

run_make
[[ $(build/nqueens 12 --threads 3 --json) == *'"14200"'*'"threads": 3'* ]]
object_count=$(count_compilations src)

run_make
(($(count_compilations src) == 0))

touch src/simd/portable.h
run_make
(($(count_compilations 'src.*\.portable\.o') > 0 && $(count_compilations src/cli) == 0))

run_make CPPFLAGS=-DNDEBUG
(($(count_compilations src) == object_count))
