#include "cli/output/duration.h"

#include <math.h>
#include <stdio.h>

constexpr double MINUTE = 60;
constexpr double HOUR = 60 * MINUTE;
constexpr double DAY = 24 * HOUR;
constexpr double YEAR = 365 * DAY;

static const struct {
    const char *name;
    double seconds;
} time_units[] = {{"y", YEAR}, {"d", DAY}, {"h", HOUR}, {"min", MINUTE}, {"s", 1}};

char *format_duration(double seconds, char text[DURATION_SIZE]) {
    const double rounded = ceil(seconds);
    for (size_t i = 0; i + 1 < sizeof time_units / sizeof *time_units; i++) {
        if (rounded < time_units[i].seconds)
            continue;
        snprintf(text, DURATION_SIZE, "%.0f %s %.0f %s", floor(rounded / time_units[i].seconds),
                 time_units[i].name,
                 floor(fmod(rounded, time_units[i].seconds) / time_units[i + 1].seconds),
                 time_units[i + 1].name);
        return text;
    }
    snprintf(text, DURATION_SIZE, "%.0f s", rounded);
    return text;
}
