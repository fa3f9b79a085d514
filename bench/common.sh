#!/usr/bin/env bash
# Sourced by the benchmark scripts.
# shellcheck disable=SC2034 # they use these variables
set -euo pipefail

# The benchmarks set each thread count themselves. These variables would override it, and nproc
# prints the first two in place of the CPU count.
unset OMP_NUM_THREADS OMP_THREAD_LIMIT OMP_DYNAMIC

bench_directory=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
temp_directory=$(mktemp -d)
trap 'rm -rf "$temp_directory"' EXIT

readonly PATTERN_MARKER=' # output: '

print_message() { echo "bench: $*" >&2; }

die() {
    print_message "$@"
    exit 1
}

# describe_commit DIRECTORY: prints the name of its repository's HEAD, with a suffix if the program's
# sources differ from it.
describe_commit() {
    local commit
    commit=$(git -C "$1" describe --always 2>/dev/null) || { echo unknown && return; }
    git -C "$1" diff --quiet HEAD -- :/src :/Makefile || commit+=-modified
    echo "$commit"
}

# resolve_program NAME PATH: prints the absolute path of an executable, or exits with status 2.
resolve_program() {
    [[ -f $2 && -x $2 ]] && realpath -- "$2" && return
    print_message "$1 must be an executable, as in $1=../old/build/nqueens, not '$2'"
    exit 2
}
