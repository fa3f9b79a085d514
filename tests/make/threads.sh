#!/usr/bin/env bash
# tests/make/threads.sh BUILD_DIRECTORY THREAD_COUNT: every parallel command is correct when
# THREAD_COUNT threads oversubscribe two CPUs.
source tests/make/common.sh

program=$(realpath "$1/nqueens") thread_count=$2
cd "$temp_directory"

affinity=$(taskset -cp $$)
IFS=, read -ra ranges <<<"${affinity##* }"
cpus=$(for range in "${ranges[@]}"; do seq "${range%-*}" "${range#*-}"; done | sed -n 1,2p)
run_nqueens() { taskset -c "${cpus/$'\n'/,}" "$program" "$@" --threads "$thread_count"; }

# expect_count EXPECTED ARGUMENT...: the count is EXPECTED, and thread_count threads computed it.
expect_count() {
    run_nqueens "${@:2}" --json >output
    grep -q "\"count\": \"$1\".*\"threads\": ${thread_count}[,}]" output || { cat output && false; }
}

expect_count 95815104 17 --engine split
expect_count 666090624 18 --engine split
expect_count 2279184 15 --engine bitboard
expect_count 365596 14 --engine bitmask
expect_count 1846955 16 --unique
expect_count 488813 20 --even-rows 0x2d43b
for engine in split bitboard; do
    expect_count 1165 12 --queen c12 --engine $engine
    expect_count 2279184 15 --engine $engine --journal $engine.log
    truncate -s -200 $engine.log
    expect_count 2279184 15 --engine $engine --journal $engine.log
    run_nqueens audit $engine.log --sample 40 --seed 1 >/dev/null
done

run_nqueens list 12 >parallel_list
"$program" list 12 --threads 1 | cmp - parallel_list
run_nqueens estimate 21 --seconds 2 >/dev/null
