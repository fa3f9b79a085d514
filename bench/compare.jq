# Formats the timings of two builds as a table, and fails if the new one is slower anywhere.
include "timings";

# Two builds of the same source can differ by less than these thresholds. The absolute one is larger
# with several threads, because a new thread may wait a whole time slice for a CPU.
def is_slower:
    .gain.value < 1 / 1.1 and (.gain.high // 0) < 1
    and median_seconds > (.old | median_seconds) + (if .threads > 1 then 0.02 else 0.001 end);

compute_gains
| (select(length == 0) | "bench: OLD ran none of the cases\n" | halt_error(1)),
  tabulate_gains(if is_slower then " SLOWER" else "" end),
  (map(select(is_slower)) | select(length > 0)
   | "bench: NEW is slower than OLD in \(length) of the timings\n" | halt_error(1))
