# Formats the records of bench/large as results/large.md.
include "timings";

# The seconds that the two fastest GPU programs report for each n.
def gpu_programs: [
    {name: "pnqueens, RTX 5090",
     seconds: {"22": 8.6, "23": 72.5, "24": 281.5, "25": 2635, "26": (3.1 * 3600), "27": (27.5 * 3600),
               "28": (124.7 * 3600), "29": (1636.6 * 3600)}},
    {name: "ColorSplit, RTX PRO 6000",
     seconds: {"22": 20, "23": 80, "24": (21 * 60), "25": (1.75 * 3600), "26": (13.4 * 3600),
               "27": (62.2 * 3600), "28": (436.4 * 3600)}}];

def format_long_duration:
    if . < 3600 then "\(format_number) s"
    elif . < 3600 * 2400 then "\(. / 3600 | format_number) h"
    else "\(. / 3600 / 24 / 365.25 | format_number) years" end;

def format_efficiency($serial_seconds):
    (.units + $serial_seconds) / 64 / (.span + $serial_seconds) | format_percent;

def select_kind($kind): map(select(.kind == $kind));

"# Large boards",
"",
"Written by `bench/large` from commit \($commit), on \($machine[0].cpu) with \($machine[0].isa);",
"[the method](../docs/benchmarks.md#large-boards). [large.jsonl](large.jsonl) has the records.",

(INDEX(select_kind("audit")[]; .n) as $audits | select_kind("merge")
 | format_section("Counted";
       "In shards, merged, and audited by a scalar search. The core time is the sum of the units' elapsed\n"
       + "times in the journals: it is that of the build and machine that wrote them, other load included.";
       format_table(["n", "count", "core time", "units", "audited"];
           .[] | [.n, .count, (.core_seconds | format_long_duration), .units,
                  $audits["\(.n)"].checked]))),

(select_kind("estimate")
 | format_section("Projected";
       "**Projections** by `nqueens estimate`, not runs. The GPU times are those that\n"
       + "[pnqueens](https://github.com/peterallenwebb/pnqueens) (kernel time up to n = 25) and\n"
       + "[ColorSplit](https://github.com/SergeyChere/colorsplit-nqueens) report. The last column divides\n"
       + "the core time by the shorter one, so it assumes perfect scaling.";
       format_table(["n", "projected core time", "memory of one thread", gpu_programs[].name,
                     "cores to match the faster"];
           .[] | [gpu_programs[].seconds["\(.n)"]] as $gpu_seconds
           | ($gpu_seconds | map(values) | min) as $min_seconds
           | [.n,
              (.projected_seconds | format_long_duration)
                  + " ± \(.projected_seconds_error / .projected_seconds | format_percent)"
                  + (if .rough then " (rough)" else "" end),
              "\(.bytes / 1048576 | round) MiB",
              ($gpu_seconds[] | if . then format_long_duration else "" end),
              (if $min_seconds then .projected_seconds / $min_seconds | format_number else "" end)]))),

(select_kind("division")
 | format_section("Load balance";
       "A **projection** for 64 threads, from each unit's time on one. It excludes waiting for a list that\n"
       + "another thread is building, and for memory. The serial time lies between the set-up time and all\n"
       + "time spent outside the units, which includes freeing the lists and writing the journal.";
       format_table(["n", "all units", "serial time", "projected efficiency on 64 threads"];
           .[] | [.n, (.units | format_long_duration),
                  "\(.setup * 1000 | format_number) to \(.outside * 1000 | format_number) ms",
                  "\(format_efficiency(.setup)) to \(format_efficiency(.outside))"])))
