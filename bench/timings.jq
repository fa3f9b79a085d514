# Statistics, Markdown and plot data for an array of the objects that bench/measure prints.

def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def median_seconds: .times | median;
def standard_deviation:
    (add / length) as $mean | map(pow(. - $mean; 2)) | add / (length - 1) | sqrt;

# The two-sided 95% quantile of Student's t, for the input's degrees of freedom.
def student_quantile: [12.71, 4.30, 3.18, 2.78][. - 1] // (1.96 + 2.4 / . + 3 / (. * .));

# These are half-widths of 95% intervals of log(seconds), and so about relative errors: that of one
# run, and that of the median, whose variance is pi / 2 times the mean's. Each is null for one run.
def run_error:
    .times | if length > 1 then (length - 1 | student_quantile) * (map(log) | standard_deviation)
             else null end;
def median_error:
    run_error as $error | if $error then $error * (1.571 / (.times | length) | sqrt) else null end;

# The ratio of two medians, with the ends of its 95% interval. A single run is assumed to vary as much
# as a run of the other timing; two single runs give no interval.
def divide_timings($dividend; $divisor):
    [(($dividend | median_error) // ($divisor | run_error)),
     (($divisor | median_error) // ($dividend | run_error))] as [$first_error, $second_error]
    | {value: (($dividend | median_seconds) / ($divisor | median_seconds))}
    | if $first_error then
          (hypot($first_error; $second_error) | exp) as $factor
          | .low = .value / $factor | .high = .value * $factor
      else . end;

# Three significant digits, or all digits of the integer part if it has more.
def format_number:
    if . <= 0 then "0" else
        ([2 - (log10 | floor), 0] | max) as $precision
        | (. * pow(10; $precision) | round | tostring) as $digits
        | (([range($precision + 1 - ($digits | length)) | "0"] | join("")) + $digits)
        | if $precision > 0 then .[:-$precision] + "." + .[-$precision:] else . end
    end;

def format_percent: "\(100 * . | round)%";
def format_duration: if . < 1 then "\(1000 * . | format_number) ms" else "\(format_number) s" end;

def format_timing:
    (median_seconds | format_duration)
    + (median_error | if . then " ± \(format_percent)" else " (once)" end);

def format_ratio:
    (.value | format_number)
    + if .low then " (\(.low | format_number) to \(.high | format_number))" else " (once)" end;

def format_table(header; rows):
    (header, ["---"] + (header[1:] | map("---:")), rows)
    | "| " + (map(tostring | gsub("\\|"; "\\|")) | join(" | ")) + " |";

# Prints nothing for an empty array, so that a report omits the parts that were not run.
def format_section($title; $note; body): select(length > 0) | "", "## \($title)", "", $note, "", body;

# One array of timings per case, in order of first occurrence.
def group_by_name:
    to_entries | group_by(.value | [.group, .name]) | sort_by(.[0].key) | map(map(.value));

def select_new: map(select(.build != "old"));
def select_serial($group): select_new | map(select(.group == $group and .threads == 1));

# Every timing of a size that ran on several thread counts, with its speed-up over one thread.
def compute_speedups:
    [select_new | group_by_name[] | group_by(.n)[] | select(length > 1) | min_by(.threads) as $serial
     | .[] | . + {$serial, speedup: divide_timings($serial; .)}];

# Every timing that the old build has too, with that one and its time divided by the new time.
def compute_gains:
    [group_by_name[] | group_by([.n, .threads])[] | (.[] | select(.build == "old")) as $old
     | select_new[] | . + {$old, gain: divide_timings($old; .)}];

def tabulate_gains(suffix):
    format_table(["case", "n", "threads", "old", "new", "old / new"];
        .[] | [.name, .n, .threads, (.old | format_timing), format_timing,
               (.gain | format_ratio) + suffix]);

def make_time_series($group):
    select_serial($group) | group_by_name
    | map({name: .[0].name, points: (map([.n, median_seconds]) | sort)});

def make_speedup_series:
    compute_speedups | group_by_name | map(max_by(.n).n as $n
        | {name: "\(.[0].name), n = \($n)", points: map(select(.n == $n) | [.threads, .speedup.value])});

# Names are passed in data blocks, which gnuplot does not evaluate.
def format_gnuplot_data($subtitle):
    def quote_string: "\"" + gsub("\""; "'") + "\"";
    select(length > 0)
    | "image_format = \"svg\"",
      "series_count = \(length)",
      "$subtitle << END\n\($subtitle)\nEND",
      "$data << END",
      (.[] | "x " + (.name | quote_string), (.points[] | "\(.[0]) \(.[1])"), "", ""),
      "END";
