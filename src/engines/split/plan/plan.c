#include "engines/split/plan/plan.h"

/* For each color, the rows and the columns in which it has an allowed square. */
typedef struct {
    uint32_t rows[COLOR_COUNT];
    uint32_t columns[COLOR_COUNT];
} AllowedLines;

static AllowedLines find_allowed_lines(const Board *board) {
    AllowedLines lines = {};
    for (uint32_t row = 0; row < board->n; row++)
        for (Color color = COLOR_EVEN; color < COLOR_COUNT; color++) {
            const uint32_t allowed = board->allowed[row] & 0x55555555U << (row + color) % 2;
            lines.rows[color] |= (uint32_t)(allowed != 0) << row;
            lines.columns[color] |= allowed;
        }
    return lines;
}

/* Lists the row sets of `parity`, and the column sets of the same parity. The major color must fill
 * the lines that the minor one cannot. */
static bool list_allowed_sets(ColorPartition *partition, uint32_t n, Parity parity,
                              uint32_t set_size, const AllowedLines *lines) {
    const Side side = (Side)parity;
    const uint32_t line_count = count_lines(n, parity);
    uint32_t rows[ROLE_COUNT] = {};
    uint32_t columns[ROLE_COUNT] = {};
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        for (uint32_t i = 0; i < line_count; i++) {
            const Color color = get_color(partition, role);
            rows[role] |= (lines->rows[color] >> get_board_row(n, parity, i) & 1) << i;
            columns[role] |= (lines->columns[color] >> get_board_column(side, i) & 1) << i;
        }
    const uint32_t all_lines = make_low_mask(line_count);
    return enumerate_allowed_sets(&partition->rows[parity], line_count, set_size,
                                  rows[ROLE_MINOR] ^ all_lines, rows[ROLE_MAJOR]) &&
           enumerate_allowed_sets(&partition->columns[side], line_count, set_size,
                                  columns[ROLE_MINOR] ^ all_lines, columns[ROLE_MAJOR]);
}

/* The same for an empty board, where rows and columns have the same sets. */
static bool list_symmetric_sets(const SplitPlan *plan, ColorPartition *partition, Parity parity,
                                uint32_t set_size) {
    const uint32_t line_count = count_lines(plan->board.n, parity);
    const bool has_complements = is_middle_partition(plan, partition);
    if (!enumerate_orbits(&partition->rows[parity], line_count, set_size, has_complements) ||
        !enumerate_orbits(&partition->columns[(Side)parity], line_count, set_size, has_complements))
        return false;
    /* For odd n, reflecting the board vertically reverses A. */
    if (plan->symmetry == SYMMETRY_ODD && parity == PARITY_EVEN)
        remove_reversed_sets(&partition->rows[parity]);
    return true;
}

/* Orders the images of a pair. With SYMMETRY_EVEN, swapping C and D gives the same pair. */
static uint32_t get_image_key(const SplitPlan *plan, const SetCycle *c, const SetCycle *d,
                              Image image) {
    const uint32_t first = c->image_representatives[image];
    const uint32_t second = d->image_representatives[image];
    return plan->symmetry == SYMMETRY_EVEN && first > second ? second << 16 | first
                                                             : first << 16 | second;
}

uint32_t count_pair_images(const SplitPlan *plan, const SetCycle *c, const SetCycle *d) {
    if (plan->symmetry == SYMMETRY_EVEN && d->first_index > c->first_index)
        return 0;
    const uint32_t own_key = get_image_key(plan, c, d, IMAGE_IDENTITY);
    uint32_t stabilizer_size = 1;
    for (Image image = IMAGE_REVERSE; image < IMAGE_COUNT; image++) {
        if (get_image_key(plan, c, d, image) < own_key)
            return 0;
        stabilizer_size += get_image_key(plan, c, d, image) == own_key;
    }
    return IMAGE_COUNT / stabilizer_size;
}

SetCycle make_column_cycle(const SplitPlan *plan, const ColorPartition *partition, uint32_t c_index,
                           uint32_t d_index) {
    const uint32_t columns = spread_bits(partition->columns[SIDE_BUILD].sets[c_index]) |
                             spread_bits(partition->columns[SIDE_PROBE].sets[d_index]) << 1;
    return make_cycle(columns, plan->board.n, is_middle_partition(plan, partition));
}

/* See CyclePair.start_mask. With SYMMETRY_EVEN a unit represents an orbit of K, so only the first D
 * that gives each orbit starts one. */
static uint32_t find_unit_starts(const SplitPlan *plan, const ColorPartition *partition,
                                 const SetCycle *c, const SetCycle *d) {
    const uint32_t image_count = count_pair_images(plan, c, d);
    if (!image_count)
        return 0;
    /* The common case, which needs no search. */
    const bool has_distinct_orbits =
        image_count == (is_middle_partition(plan, partition) ? 4 : 2) &&
        c->first_index != d->first_index && 2 * c->length == plan->board.n;
    if (plan->symmetry != SYMMETRY_EVEN || has_distinct_orbits)
        return make_low_mask(d->length);
    uint32_t representatives[MAX_CYCLE_LENGTH];
    uint32_t start_mask = 0;
    for (uint32_t i = 0; i < d->length; i++) {
        const SetCycle cycle =
            make_column_cycle(plan, partition, c->first_index, d->first_index + i);
        representatives[i] = get_orbit_representative(&cycle);
        uint32_t first = 0;
        while (representatives[first] != representatives[i])
            first++;
        start_mask |= 1U << first;
    }
    return start_mask;
}

/* Cycles are taken in descending order, so that the cheapest units come last. */
static bool add_cycle_pairs(SplitPlan *plan, uint32_t partition_index) {
    ColorPartition *partition = &plan->partitions[partition_index];
    const LineSetTable *c_sets = &partition->columns[SIDE_BUILD];
    const LineSetTable *d_sets = &partition->columns[SIDE_PROBE];
    if (!partition->rows[PARITY_EVEN].set_count || !partition->rows[PARITY_ODD].set_count)
        return true;
    for (uint32_t c = c_sets->cycle_count; c-- > 0;)
        for (uint32_t d = d_sets->cycle_count; d-- > 0;) {
            const uint32_t start_mask =
                find_unit_starts(plan, partition, &c_sets->cycles[c], &d_sets->cycles[d]);
            const CyclePair pair = {plan->unit_count,
                                    {(uint16_t)c, (uint16_t)d},
                                    (uint16_t)start_mask,
                                    (uint16_t)partition_index};
            if (start_mask && !append_item(&plan->cycle_pairs, pair))
                return false;
            partition->unit_count += popcount(start_mask);
            plan->unit_count += popcount(start_mask);
        }
    return true;
}

static bool add_partition(SplitPlan *plan, Color major_color, uint32_t queen_count,
                          const AllowedLines *lines) {
    const uint32_t n = plan->board.n;
    ColorPartition *partition = &plan->partitions[plan->partition_count++];
    *partition = (ColorPartition){.major_color = major_color, .queen_count = queen_count};
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++) {
        const uint32_t set_size = (queen_count + 1 - parity) / 2;
        if (!(plan->symmetry == SYMMETRY_NONE
                  ? list_allowed_sets(partition, n, parity, set_size, lines)
                  : list_symmetric_sets(plan, partition, parity, set_size)))
            return false;
        LineSetTable *rows = &partition->rows[parity];
        for (uint32_t i = 0; i < rows->set_count; i++)
            rows->moments[i] = compute_row_moment(n, parity, rows->sets[i]);
        for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
            if (!init_bucket_table(&partition->buckets[role][parity], rows, role,
                                   plan->uses_row_symmetry))
                return false;
    }
    return add_cycle_pairs(plan, plan->partition_count - 1);
}

/* The even color has n % 2 more queens in even rows than in odd rows, and the odd color has equally
 * many in both. With SYMMETRY_EVEN, a reflection swaps the colors. */
static bool add_partitions(SplitPlan *plan, const AllowedLines *lines) {
    const uint32_t n = plan->board.n;
    for (uint32_t queen_count = (n + 1) / 2; queen_count <= n && meets_moment_bound(n, queen_count);
         queen_count++) {
        const bool has_even_major = queen_count % 2 == n % 2;
        const bool has_odd_major =
            queen_count % 2 == 0 && 2 * queen_count > n && plan->symmetry != SYMMETRY_EVEN;
        if ((has_even_major && !add_partition(plan, COLOR_EVEN, queen_count, lines)) ||
            (has_odd_major && !add_partition(plan, COLOR_ODD, queen_count, lines)))
            return false;
    }
    return true;
}

bool init_plan(SplitPlan *plan, const Board *board, bool allows_row_symmetry) {
    *plan = (SplitPlan){.board = *board};
    /* For n < 2 every symmetry of the board is the identity. */
    if (board->n >= 2 && is_board_empty(board))
        plan->symmetry = board->n % 2 ? SYMMETRY_ODD : SYMMETRY_EVEN;
    plan->uses_row_symmetry = allows_row_symmetry && plan->symmetry == SYMMETRY_EVEN;
    const AllowedLines lines = find_allowed_lines(board);
    return add_partitions(plan, &lines);
}

bool init_even_columns_plan(SplitPlan *plan, const Board *board, uint32_t column_mask) {
    *plan = (SplitPlan){.board = *board};
    AllowedLines lines = find_allowed_lines(board);
    lines.columns[COLOR_EVEN] &= column_mask;
    lines.columns[COLOR_ODD] &= ~column_mask;
    return add_partitions(plan, &lines);
}

void destroy_plan(SplitPlan *plan) {
    for (uint32_t i = 0; i < plan->partition_count; i++) {
        for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++) {
            destroy_line_set_table(&plan->partitions[i].rows[parity]);
            for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
                destroy_bucket_table(&plan->partitions[i].buckets[role][parity]);
        }
        for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
            destroy_line_set_table(&plan->partitions[i].columns[side]);
    }
    free_array(&plan->cycle_pairs);
}
