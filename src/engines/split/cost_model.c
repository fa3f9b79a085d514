/* The constants are fitted to one core of a Zen 5, with AVX-512. */
#include "engines/split/cost_model.h"

#include "engines/split/constrained_cost.h"

#include <math.h>

constexpr double SECONDS_PER_JOB = 1e-4;
constexpr double SECONDS_PER_SELECTION = 1.5e-6;
constexpr double SECONDS_PER_LIST = 6e-6;
constexpr double SECONDS_PER_PLACEMENT = 3e-9;
constexpr double SECONDS_PER_PAIR = 1.05e-12;
constexpr double SECONDS_PER_ENTRY = 5e-11;

/* A unit whose cycles are their own reflections gives half of its selections the weight 0, and the
 * others reuse fewer matrices. */
constexpr double REFLECTED_UNIT_COST_FACTOR = 0.6;

double get_allowed_fraction(const Board *board) {
    return board->n ? (double)count_allowed_squares(board) / (board->n * board->n) : 1;
}

/* Treats the attacks between the pairs of queens in a random placement as independent. */
ListSizeEstimate model_list_size(uint32_t line_count, uint32_t queen_count, double bucket_count,
                                 double allowed_fraction) {
    const double pair_safe_probability =
        line_count < 3 ? 1 : 1 - 2.0 * (2 * line_count - 1) / (3 * line_count * (line_count - 1));
    double bucket_size = 1;
    double safe_probability = allowed_fraction;
    for (uint32_t placed_count = 0; placed_count < queen_count; placed_count++) {
        bucket_size *= (placed_count + 1) * safe_probability;
        safe_probability *= pair_safe_probability;
    }
    return (ListSizeEstimate){line_count, queen_count, bucket_count, bucket_size};
}

ListSizeEstimate estimate_list_size(const ColorPartition *partition, ColorRole role, Side side,
                                    double allowed_fraction) {
    const LineSetTable *rows = &partition->rows[get_quadrant_parity(partition, role, side)];
    return model_list_size(rows->line_count, get_queen_count(rows, role),
                           get_quadrant_buckets(partition, role, side)->count, allowed_fraction);
}

/* A placement occupies a central diagonal with a probability of about 0.85 * queens / lines. */
double estimate_pivot_fraction(ListSizeEstimate list, Side side) {
    const double one_diagonal = 1 - 0.85 * list.queen_count / list.line_count;
    return side == SIDE_BUILD ? one_diagonal * one_diagonal : 1.0 / list.line_count;
}

/* Seconds for one matrix entry of a color that has `queen_surplus` more queens than the other. */
static double model_entry_seconds(ListSizeEstimate build, ListSizeEstimate probe,
                                  uint32_t queen_surplus) {
    /* Buckets are padded to multiples of 8 and of 4 placements. */
    const double padded_pair_count = (build.bucket_size + 4) * (probe.bucket_size + 3);
    /* A fit to measurements: the filter passes less as the buckets grow beyond 35 placements, and
     * as more diagonals are occupied. */
    const double pass_fraction =
        fmin(1, pow(35 / (build.bucket_size + 1), 0.55)) * pow(0.88, queen_surplus);
    return SECONDS_PER_PAIR * padded_pair_count * pass_fraction + SECONDS_PER_ENTRY;
}

double estimate_entry_seconds(const SplitPlan *plan, const ColorPartition *partition) {
    const double allowed_fraction = get_allowed_fraction(&plan->board);
    double seconds = 0;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        seconds += model_entry_seconds(
            estimate_list_size(partition, role, SIDE_BUILD, allowed_fraction),
            estimate_list_size(partition, role, SIDE_PROBE, allowed_fraction),
            role == ROLE_MAJOR ? 2 * partition->queen_count - plan->board.n : 0);
    return seconds;
}

double estimate_unit_seconds(const SplitUnit *unit, double entry_seconds) {
    const double step_count =
        unit->selection_count * (unit->weight ? 1 : REFLECTED_UNIT_COST_FACTOR);
    return entry_seconds * step_count * unit->row_set_counts[PARITY_EVEN] *
           unit->row_set_counts[PARITY_ODD];
}

/* For the solutions of an empty board with `even_even_count` queens in even rows of even columns,
 * without symmetry. */
static double estimate_partition_seconds(uint32_t n, uint32_t even_even_count) {
    const uint32_t mixed_count = (n + 1) / 2 - even_even_count;
    const uint32_t queen_counts[COLOR_COUNT][SIDE_COUNT] = {
        {even_even_count, even_even_count - n % 2}, {mixed_count, mixed_count}};
    double column_set_counts[SIDE_COUNT];
    double selection_seconds = SECONDS_PER_SELECTION;
    double list_seconds = 0;
    for (Color color = COLOR_EVEN; color < COLOR_COUNT; color++) {
        ListSizeEstimate lists[SIDE_COUNT];
        for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
            const uint32_t row_count = count_lines(n, get_row_parity(color, side));
            const uint32_t queen_count = queen_counts[color][side];
            lists[side] = model_list_size((n + 1) / 2, queen_count,
                                          (double)compute_binomial(row_count, queen_count), 1);
            column_set_counts[side] = (double)compute_binomial(count_lines(n, side), queen_count);
            list_seconds +=
                column_set_counts[side] *
                (SECONDS_PER_LIST + get_placement_count(lists[side]) * SECONDS_PER_PLACEMENT);
        }
        const uint32_t doubled_count =
            2 * (queen_counts[color][SIDE_BUILD] + queen_counts[color][SIDE_PROBE]);
        selection_seconds += lists[SIDE_BUILD].bucket_count * lists[SIDE_PROBE].bucket_count *
                             model_entry_seconds(lists[SIDE_BUILD], lists[SIDE_PROBE],
                                                 doubled_count > n ? doubled_count - n : 0);
    }
    return column_set_counts[SIDE_BUILD] * column_set_counts[SIDE_PROBE] * selection_seconds +
           list_seconds;
}

static double estimate_empty_board_seconds(uint32_t n) {
    double seconds = 0;
    for (uint32_t even_even_count = n % 2; even_even_count <= (n + 1) / 2; even_even_count++) {
        const uint32_t even_count = 2 * even_even_count - n % 2;
        if (meets_moment_bound(n, (uint32_t)max_size(even_count, n - even_count)))
            seconds += estimate_partition_seconds(n, even_even_count);
    }
    /* An empty board has 8 symmetries, and for even n it reuses many matrices. */
    return SECONDS_PER_JOB + seconds / (n % 2 ? 8 : 12);
}

Cost estimate_split_cost(const Board *board, const JobOptions *options) {
    return is_board_empty(board) ? (Cost)(estimate_empty_board_seconds(board->n) * SECOND)
                                 : estimate_constrained_cost(board, options->thread_count);
}
