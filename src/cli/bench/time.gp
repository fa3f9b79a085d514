set title "Time to count all solutions (" . $subtitle[1] . ")"
set xlabel "board size n"
set ylabel "seconds"
set xtics 1
set logscale y
set format y "%g"
set offsets 0.3, 0.3, 0, 0
set autoscale xfix
plot for [i = 1:series_count] $data index i - 1 using 1:2 with linespoints linestyle i \
    title columnhead(2)
