#!/usr/bin/env bash
# tests/make/slurm.sh BUILD_DIRECTORY: tests scripts/slurm-count on a private cluster, with
# injected failures.
source tests/make/common.sh
source tests/make/cluster.sh

NQUEENS=$(realpath "$1/nqueens")
export NQUEENS
repository=$PWD script=$PWD/scripts/slurm-count
cp tests/data/boards/queens-16-2.txt "$temp_directory/a board; \$(false) '*"
cd "$temp_directory"

# expect_submission SUMMARY ARGUMENT...: the script reports a job that counts SUMMARY. Sets array_job.
expect_submission() {
    local output
    output=$("$script" "${@:2}" 2>&1) || true
    [[ $output =~ job\ ([0-9]+)\ counts\ "$1" ]] || { echo "$output" >&2; false; }
    array_job=${BASH_REMATCH[1]}
}

has_records() { grep -qs '^[0-9]' "$1"; }

# Scalar code, so that a shard takes several seconds on any CPU.
slow_count=(q17 4 17 --engine bitboard --isa portable)

echo "One task is cancelled midway, and one pre-empted"
expect_submission '4 of 4 shards, in tasks 0-3' "${slow_count[@]}"
expect_failure 2 'still has jobs' "$script" "${slow_count[@]}"
wait_until has_records q17/1.log
scancel "${array_job}_1"
wait_until has_records q17/2.log
sbatch --quiet --partition=urgent --cpus-per-task=2 --output=/dev/null --wrap=true
wait_until is_queue_empty
[[ $(scontrol show job "${array_job}_2") == *JobState=COMPLETED*Restarts=1* ]]
grep -q PREEMPTION q17/task-2.out
grep -q ' 1$' q17/merge.out
[[ ! -e q17/total ]]

echo "Submitting again completes the missing shard, and counts no unit twice"
expect_submission '1 of 4 shards, in tasks 0-0' "${slow_count[@]}"
wait_until is_queue_empty
[[ $(<q17/total) == 95815104 ]]
[[ -z $(grep -oh '^[0-9]\+' q17/*.log | sort | uniq -d) ]]
[[ $("$script" "${slow_count[@]}") == 95815104 ]]
is_queue_empty

echo "More shards than an array has tasks; special characters in paths are not interpreted"
directory="my %j \$(false) 'x\" *"
expect_submission '49 of 50 shards, in tasks 0-3' "$directory" 50 14 --engine bitboard \
    -- --cpus-per-task=2 --comment='a b'
[[ $(scontrol show job "${array_job}_3") == *CPUs/Task=2*Comment=a\ b* ]]
wait_until is_queue_empty
[[ $(<"$directory/total") == 365596 && -s $directory/task-3.out ]]
rm -- "$directory"/{7,8,31}.log
MAX_TASKS=2 expect_submission '3 of 50 shards, in tasks 0-1' "$directory" 50 14 --engine bitboard
expect_submission '2 of 3' board 3 --engine bitboard --board a\ board*
wait_until is_queue_empty
[[ $(<"$directory/total") == 365596 && $(<board/total) == 76979 ]]

echo "--cpus-per-task sets the thread count, and an inherited value does not"
expect_submission '1 of 2' requested 2 14 --json -- --exclusive --cpus-per-task=1
SLURM_CPUS_PER_TASK=7 expect_submission '1 of 2' inherited 2 14 --json -- --exclusive
wait_until is_queue_empty
grep -q '"threads": 1[,}]' requested/task-0.out
grep -q '"threads": 2[,}]' inherited/task-0.out

echo "Locked journals block neither the submission nor the task's other shards"
rm -- "$directory"/{7,8,31}.log
exec {first_lock}<"$directory/0.log" {second_lock}>"$directory/7.log"
flock "$first_lock" && flock "$second_lock"
MAX_TASKS=1 expect_submission '3 of 50' "$directory" 50 14 --engine bitboard
wait_until is_queue_empty
[[ $(scontrol show job "${array_job}_0") == *JobState=FAILED* && ! -e $directory/total ]]
grep -q ' 7$' "$directory/merge.out"
expect_failure 2 0.log "$script" "$directory" 50 13
exec {first_lock}<&- {second_lock}>&-

echo "A shard that fails is retried"
write_script fail_once <<END
[[ -v SLURM_ARRAY_TASK_ID ]] && mkdir "\$0.failed" && exit 2
exec ${NQUEENS@Q} "\$@"
END
NQUEENS=./fail_once expect_submission '1 of 50' "$directory" 50 14 --engine bitboard
wait_until is_queue_empty
[[ -d fail_once.failed && $(<"$directory/total") == 365596 ]]

echo "bench/large reads the output directory"
# Replaces the large sizes that bench/large counts and estimates by n = 12.
write_script small_nqueens <<END
[[ \$1 == merge || \$1 == audit ]] || set -- "\${@/#[23][0-9]/12}"
exec ${NQUEENS@Q} "\$@"
END
# bench/large requires the results of the current commit, which is "unknown" outside a checkout.
mkdir results && jq '.commit = "unknown"' "$repository/results/machine.json" >results/machine.json
"$repository/bench/large" ./small_nqueens results "$directory"
grep -q '^| 14 | 365596 |' results/large.md
expect_failure 1 'no journal' "$repository/bench/large" ./small_nqueens results results

echo "Invalid arguments are rejected before anything is submitted"
expect_failure 2 usage "$script" q8 4
expect_failure 2 'SHARDS must be' "$script" q8 4x 8
expect_failure 2 65536 "$script" q8 65537 8
expect_failure 2 backslash "$script" 'q\8' 4 8
expect_failure 2 33 "$script" q8 4 33
expect_failure 2 q17/0.log "$script" q17 4 16
expect_failure 2 q17/0.log "$script" q17 5 17 --engine bitboard
expect_failure 1 partition "$script" q14 4 14 -- --partition=none
[[ ! -e q8 ]]
is_queue_empty
