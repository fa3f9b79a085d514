# Settings common to the plots of `nqueens bench` and `make bench`. The caller defines image_format,
# series_count, $data and $subtitle; gnuplot does not evaluate the text in such data blocks.
if (image_format eq "png") {
    set terminal pngcairo size 1640,920 font "sans-serif,22" linewidth 2 pointscale 2 noenhanced
} else {
    set terminal svg size 820,460 font "sans-serif,14" noenhanced background "white"
}
set border 3 linecolor "#555555"
set tics nomirror out
set grid ytics linetype 1 linecolor "#e4e4e4"
set key outside right top Left reverse samplen 2 spacing 1.3

# The Okabe-Ito palette, which color-blind readers can distinguish.
colors = "#0072b2 #d55e00 #009e73 #cc79a7 #e69f00 #56b4e9 #000000"
do for [i = 1:series_count] {
    set style line i linewidth 2 pointsize 0.7 pointtype 5 + 2 * (i % 5) \
        linecolor rgb word(colors, (i - 1) % words(colors) + 1)
}
