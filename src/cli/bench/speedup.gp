set title "Speed-up over one thread (" . $subtitle[1] . ")"
set xlabel "threads"
set ylabel "speed-up"
set yrange [0:*]
set offsets graph 0.03, graph 0.03, graph 0.03, 0
set autoscale xfix
plot for [i = 1:series_count] $data index i - 1 using 1:2:xtic(1) with linespoints linestyle i \
        title columnhead(2), \
    x with lines dashtype 2 linecolor "#888888" title "ideal"
