#!/usr/bin/env bash
# tests/make/bench.sh BUILD_DIRECTORY: runs the benchmark suite on small boards, and tests its
# error handling.
source tests/make/common.sh
build_directory=$1 results=$temp_directory/results
export BUDGET=0 MAX_N=14 COUNTERS=$temp_directory/counters

# A byte order mark, CRLF and no final newline, as a Windows editor might write.
printf '\xef\xbb\xbf# Others\r\n\r\nother | 8, 10 | %q {n} -t {threads} | cat' "$build_directory/nqueens" \
    >"$COUNTERS"
OMP_NUM_THREADS=1 OMP_THREAD_LIMIT=1 bench/run "$build_directory" "$results" \
    2>"$temp_directory/log" || { cat "$temp_directory/log" && false; }
grep -qx '| n | nqueens | bitmask | other |' "$results/README.md"
grep -qx '## Ratios' "$results/README.md"
grep -q '>other<' "$results/counters.svg"
grep -q '>split<' "$results/engines.svg"

# The OpenMP variables above did not reduce the thread counts.
cpu_count=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)
[[ $(jq .threads "$results/machine.json") == "$cpu_count" ]]
[[ $(jq -s 'map(select(.name == "split").threads) | max' "$results/timings.jsonl") == "$cpu_count" ]]

if ((cpu_count > 1)); then
    grep -qE '^\| other \| 10 \|.* \| 2 \|.* \([0-9.]+ to [0-9.]+\) \| [0-9]+% \|$' "$results/README.md"
    grep -q '>other, n = 10<' "$results/speedup.svg"
fi

# A report has only the parts that were run, all from one commit.
BALANCE_SIZES='' ESTIMATE_SIZES=12 bench/large "$build_directory/nqueens" "$results"
[[ $(grep '^## ' "$results/large.md") == '## Projected' ]]
sed -i 's/"commit": "/&0/' "$results/machine.json"
expect_failure 1 'run make bench first' bench/large "$build_directory/nqueens" "$results"

# Shell and gnuplot syntax in a counter's name or in a path stays text.
name="\`echo 1\` \$(echo 2) @x"
echo "$name | 8 | echo 92" >"$COUNTERS"
ONLY='echo' bench/run "$build_directory" "$temp_directory/$name" 2>/dev/null
grep -qF ">$name<" "$temp_directory/$name/counters.svg"

draw_plot() { "$build_directory/nqueens" bench 8..9 --repeat 1 --plot "$@" &>/dev/null; }
draw_plot "$temp_directory/$name.svg" --threads 2,1
grep -q '>bitmask, n = 9<' "$temp_directory/$name.svg"
draw_plot "$temp_directory/plot.svg" --threads 2,1 --engine split
grep -q '>split, n = 8<' "$temp_directory/plot.svg"
draw_plot "$temp_directory/plot.svg" --threads 1
grep -q '>board size n<' "$temp_directory/plot.svg"
draw_plot "$temp_directory/plot.PNG"
[[ $(head -c 4 "$temp_directory/plot.PNG") == $'\x89PNG' ]]

# The logarithms of 1, 2 and 4 have a standard deviation of log 2, and t is 4.30 for three runs.
format_ratio() {
    jq -nr -L bench "include \"timings\"; divide_timings({times: $1}; {times: $2}) | format_ratio"
}
[[ $(format_ratio '[1, 2, 4]' '[1, 1, 1]') == '2.00 (0.231 to 17.3)' ]]
[[ $(format_ratio '[2]' '[1]') == '2.00 (once)' ]]

export ONLY=other
# measure_counter COMMAND: times COMMAND as a counter for n = 8, whose answer is 92.
measure_counter() {
    echo "other | 8 | $1" >"$COUNTERS"
    bench/measure "$build_directory/nqueens" 2>&1
}
expect_accepted() { [[ $(measure_counter "$1") == *'"answer":"92"'* ]]; }
expect_rejected() { expect_failure 1 'expected 92' measure_counter "$1"; }

expect_accepted 'echo solutions: 92, time: 91 ms'
expect_accepted 'echo threads: 1 solutions: 92 nodes: 2057'
expect_accepted 'echo Found 92 solutions with 1 thread on avx2'
expect_accepted 'echo "Q(8) = 92. It took 3 ms, or 0.003 s"'
expect_accepted 'echo total: 5 ms, 92'
expect_accepted 'echo 8 12 92 3 # output: 12 {answer}'
expect_accepted 'echo 92 on 2 threads'
expect_rejected 'echo solutions: 91, time: 92 ms'
expect_rejected 'echo solutions: 91, nodes: 92'
expect_rejected 'echo unique solutions: 92, all solutions: 91'
expect_rejected 'echo 91 92'
expect_rejected 'echo 92 ms'
expect_rejected 'echo time: 92'
expect_rejected 'echo 0.92 92.5'
expect_rejected 'echo a=91 b=92 # output: a={answer}'
expect_failure 1 '{answer}' measure_counter 'echo 92 # output: 92'

# Each run is checked separately: the second prints the answer twice, and the third not at all.
write_script "$temp_directory/flaky" <<'END'
echo >>"$0.runs"
(($(wc -l <"$0.runs") < 3)) && echo 92 92
true
END
expect_rejected "$temp_directory/flaky"

expect_failure 1 'failed: false' measure_counter false
expect_failure 1 'failed: false' bench/run "$build_directory" "$temp_directory/failed"
[[ ! -e $temp_directory/failed ]]
printf 'other | 0..7 | %q {n}\nother | 29 | echo 28898919943828158328\n' \
    "$build_directory/nqueens" >"$COUNTERS"
[[ $(MAX_N=29 bench/measure "$build_directory/nqueens" 2>/dev/null | wc -l) == 9 ]]
echo 'other | 30 | true' >"$COUNTERS"
MAX_N=30 expect_failure 1 'n = 30' bench/measure "$build_directory/nqueens"

# Counters take turns, and run until the precision or the maximum of 50 runs is reached.
write_script "$temp_directory/log-run" <<'END'
printf %s "$1" >>"$0.log"
echo 92
END
printf 'other %s | 8 | %q %s\n' a "$temp_directory/log-run" a b "$temp_directory/log-run" b >"$COUNTERS"
BUDGET=1000 PRECISION=100000 bench/measure "$build_directory/nqueens" &>/dev/null
[[ $(<"$temp_directory/log-run.log") == abbaab ]]
[[ $(BUDGET=1000 PRECISION=0 bench/measure "$build_directory/nqueens" 2>/dev/null |
    jq -sc 'map(.times | length)') == '[50,50]' ]]

echo 'other | eight | true' >"$COUNTERS"
expect_failure 1 "'eight'" bench/measure "$build_directory/nqueens"

export ONLY='^nqueens$' MAX_N=8
write_script "$temp_directory/slow" <<<'sleep 0.3; echo 92'
bench/compare "$temp_directory/slow" "$build_directory/nqueens" &>/dev/null
expect_failure 1 SLOWER bench/compare "$build_directory/nqueens" "$temp_directory/slow"
expect_failure 1 'OLD ran none' bench/compare "$(type -P false)" "$build_directory/nqueens"
expect_failure 2 'OLD must be' bench/compare '' "$build_directory/nqueens"

# The 6 units of n = 8 sum to 92, and those of a sample must agree between the builds.
[[ $(bench/time-units "$build_directory/nqueens" 8 6 2 3) == 'total: 92'$'\n'* ]]
export ONLY='' COUNTERS='' CASES=$temp_directory/cases
echo 'units | sample | same | 1 | 8 | | bench/time-units {nqueens} {n} 6 1 4' >"$CASES"
OLD=$build_directory/nqueens bench/run "$build_directory" "$results" 2>/dev/null
[[ $(grep '^## ' "$results/README.md") == '## Against '* ]]
[[ $(jq -sc 'map([.build, .answer])' "$results/timings.jsonl") == '[["new","24"],["old","24"]]' ]]
echo 'commands | sample | same | 1 | 7 | | {nqueens} {n}' >"$CASES"
expect_failure 1 "expected 40, but got '92'" \
    bench/compare "$temp_directory/slow" "$build_directory/nqueens"
