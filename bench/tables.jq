# Formats the timings and $machine as results/README.md.
include "timings";

# One row per n, and one column per case.
def tabulate_by_size(cell):
    group_by_name as $cases
    | format_table(["n"] + ($cases | map(.[0].name));
          (map(.n) | unique[]) as $n
          | [$n] + ($cases | map(first((.[] | select(.n == $n) | cell), ""))));

def compute_ratios:
    INDEX(.[] | select(.name == "nqueens"); .n) as $baselines
    | map(select(.name != "nqueens") | ($baselines["\(.n)"] // empty) as $baseline
          | .ratio = divide_timings(.; $baseline));

($machine[0]
 | "# Results",
   "",
   "Written by `make bench` on \(.date) from commit \(.commit);",
   "[the method](\($root)/docs/benchmarks.md).",
   "Each time is the median of whole runs ± its 95% error, and each ratio has its 95% interval. Every",
   "run's answer was checked. [timings.jsonl](timings.jsonl) has each run and count.",
   "",
   "- CPU: \(.cpu), \(.threads) threads, \(.isa)",
   "- Compiler: \(.compiler)",
   "- Flags: `\(.flags)`",
   (.settings // "" | select(. != "") | "- Settings: `\(.)`")),

(select_serial("counters")
 | format_section("Counters"; "One thread.";
       tabulate_by_size(format_timing), "", "![Time against n](counters.svg)"),
   (compute_ratios
    | format_section("Ratios"; "Each counter's time divided by that of nqueens.";
          tabulate_by_size(.ratio | format_ratio)))),

(select_serial("engines")
 | format_section("Engines and instruction sets"; "One thread, and \($machine[0].isa) unless named.";
       tabulate_by_size(format_timing), "", "![Time against n for each engine](engines.svg)")),

(compute_speedups | map(select(.threads > 1))
 | format_section("Serial against parallel"; "Efficiency is the speed-up divided by the thread count.";
       format_table(["case", "n", "serial", "threads", "parallel", "speed-up", "efficiency"];
           .[] | [.name, .n, (.serial | format_timing), .threads, format_timing,
                  (.speedup | format_ratio), (.speedup.value / .threads | format_percent)]),
       "", "![Speed-up against threads](speedup.svg)")),

(compute_gains
 | format_section("Against \($machine[0].old)";
       "Both builds ran in turns. Sampled units are the same few work units of a large count in each.";
       tabulate_gains(""))),

(select_new | map(select(.group == "commands"))
 | format_section("Other commands"; "[bench/cases.txt](\($root)/bench/cases.txt) has the commands.";
       format_table(["case", "n", "threads", "answer", "time"];
           .[] | [.name, .n, .threads, .answer, format_timing])))
