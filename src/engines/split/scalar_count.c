/* Each placement of the minor color increments a matrix at the rows that it leaves free. Each
 * placement of the major color then adds the entry at the rows that it fills. The queens in even
 * rows are placed first, which fixes A and so one row of the matrix. */
#include "engines/split/scalar_count.h"

#include "engines/split/cost_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr uint16_t NO_INDEX = UINT16_MAX;

/* The squares of one color in a column. Here bit i of a row mask is always row 2i or 2i + 1. */
typedef struct {
    uint32_t allowed_rows;
    uint32_t anti_diagonal; /* of the square at bit 0 */
    uint32_t main_diagonal;
} ColumnMasks;

typedef struct {
    uint32_t rows; /* of the parity that is being filled */
    uint64_t anti_diagonals;
    uint64_t main_diagonals;
} Occupancy;

/* Arrays of PARITY_COUNT are indexed by the parity of the rows. */
typedef struct {
    ColorRole role;
    ColumnMasks columns[PARITY_COUNT][MAX_LINES];
    uint32_t column_counts[PARITY_COUNT];
    uint32_t complement_masks[PARITY_COUNT];

    uint16_t set_indexes[PARITY_COUNT][1 << MAX_LINES]; /* by the major color's row mask */
    uint16_t weights[PARITY_COUNT][1 << MAX_LINES];     /* by set index */

    size_t matrix_width;
    uint32_t *matrix_row; /* of the current A */
    uint16_t matrix_row_weight;
    Uint128 sum;
    Worker *worker;

    /* The minor color has at most 8 queens in a quadrant, and 8! * 8! < 2^32. */
    uint32_t matrix[];
} ScalarCounter;

static uint16_t get_set_index(const ScalarCounter *counter, Parity parity, uint32_t rows) {
    return counter->set_indexes[parity][rows ^ counter->complement_masks[parity]];
}

static void record_placement(ScalarCounter *counter, uint32_t odd_rows) {
    const uint16_t b = get_set_index(counter, PARITY_ODD, odd_rows);
    if (b == NO_INDEX)
        return;
    if (counter->role == ROLE_MINOR)
        counter->matrix_row[b]++;
    else
        counter->sum += (Uint128)counter->matrix_row[b] *
                        min_size(counter->matrix_row_weight, counter->weights[PARITY_ODD][b]);
}

static uint32_t find_free_rows(const ColumnMasks *column, Occupancy occupied) {
    return column->allowed_rows &
           ~(occupied.rows | (uint32_t)(occupied.anti_diagonals >> column->anti_diagonal) |
             (uint32_t)(occupied.main_diagonals >> column->main_diagonal));
}

static Occupancy occupy_square(Occupancy occupied, const ColumnMasks *column, uint32_t row_bit) {
    return (Occupancy){occupied.rows | row_bit,
                       occupied.anti_diagonals | (uint64_t)row_bit << column->anti_diagonal,
                       occupied.main_diagonals | (uint64_t)row_bit << column->main_diagonal};
}

/* The masks are separate parameters so that the recursion passes them in registers. */
static void fill_odd_rows(ScalarCounter *counter, uint32_t column_count, uint32_t rows,
                          uint64_t anti_diagonals, uint64_t main_diagonals) {
    const Occupancy occupied = {rows, anti_diagonals, main_diagonals};
    const ColumnMasks *column = &counter->columns[PARITY_ODD][column_count - 1];
    for (uint32_t free_rows = find_free_rows(column, occupied); free_rows;
         free_rows &= free_rows - 1) {
        const Occupancy next = occupy_square(occupied, column, free_rows & -free_rows);
        if (column_count == 1)
            record_placement(counter, next.rows);
        else
            fill_odd_rows(counter, column_count - 1, next.rows, next.anti_diagonals,
                          next.main_diagonals);
    }
}

/* `fraction` is this node's part of the batch. It is divided equally among the children. */
static bool fill_even_rows(ScalarCounter *counter, uint32_t column_count, Occupancy occupied,
                           double fraction) {
    if (column_count) {
        const ColumnMasks *column = &counter->columns[PARITY_EVEN][column_count - 1];
        const uint32_t free_rows = find_free_rows(column, occupied);
        if (!free_rows)
            counter->worker->batch_fraction += fraction;
        for (uint32_t rows = free_rows; rows; rows &= rows - 1)
            if (!fill_even_rows(counter, column_count - 1,
                                occupy_square(occupied, column, rows & -rows),
                                fraction / popcount(free_rows)))
                return false;
        return true;
    }
    const uint16_t a = get_set_index(counter, PARITY_EVEN, occupied.rows);
    if (a != NO_INDEX) {
        counter->matrix_row = counter->matrix + a * counter->matrix_width;
        counter->matrix_row_weight = counter->weights[PARITY_EVEN][a];
        if (counter->column_counts[PARITY_ODD])
            fill_odd_rows(counter, counter->column_counts[PARITY_ODD], 0, occupied.anti_diagonals,
                          occupied.main_diagonals);
        else
            record_placement(counter, 0);
    }
    counter->worker->batch_fraction += fraction;
    return !is_cancelled(&counter->worker->token);
}

/* A shifted column may be column -1, but only on an empty board. */
static ColumnMasks make_column_masks(const Board *board, Parity parity, uint32_t column,
                                     bool is_shifted) {
    const uint32_t column_plus_2 = is_shifted ? column : column + 2;
    ColumnMasks masks = {.anti_diagonal = (parity + column_plus_2) / 2,
                         .main_diagonal = (parity + NQ_MAX_N + 1 - column_plus_2) / 2};
    for (uint32_t row = parity; row < board->n; row += 2)
        masks.allowed_rows |= (board->allowed[row] >> column & 1) << row / 2;
    return masks;
}

static bool search_color(ScalarCounter *counter, const Board *board,
                         const ColorPartition *partition, ColumnSelection selection, ColorRole role,
                         double fraction) {
    counter->role = role;
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
        const Parity parity = get_row_parity(get_color(partition, role), side);
        uint32_t lines = get_line_set(&partition->columns[side], role, selection.set_indexes[side]);
        counter->complement_masks[parity] = get_complement_mask(&partition->rows[parity], role);
        for (counter->column_counts[parity] = 0; lines; lines &= lines - 1)
            counter->columns[parity][counter->column_counts[parity]++] = make_column_masks(
                board, parity, get_board_column(side, count_trailing_zeros(lines)),
                side == SIDE_PROBE && selection.is_shifted);
    }
    return fill_even_rows(counter, counter->column_counts[PARITY_EVEN], (Occupancy){}, fraction);
}

static void index_row_sets(ScalarCounter *counter, const SplitPlan *plan, const SplitUnit *unit,
                           Parity parity) {
    const LineSetTable *table = &unit->partition->rows[parity];
    memset(counter->set_indexes[parity], UINT8_MAX, sizeof(uint16_t) << table->line_count);
    for (uint32_t i = 0; i < unit->row_set_counts[parity]; i++) {
        uint32_t rows = 0;
        for (uint32_t lines = table->sets[i]; lines; lines &= lines - 1)
            rows |= 1U << get_board_row(plan->board.n, parity, count_trailing_zeros(lines)) / 2;
        counter->set_indexes[parity][rows] = (uint16_t)i;
        counter->weights[parity][i] = get_row_set_weight(plan, unit, parity, i);
    }
}

/* The nodes of fill_odd_rows, below all placements in the even rows that have one of the unit's row
 * sets. The queens of such a placement are modelled as blocking random squares. */
static double estimate_color_cost(const SplitPlan *plan, const SplitUnit *unit, ColorRole role) {
    const LineSetTable *rows = unit->partition->rows;
    const uint32_t even_queen_count = get_queen_count(&rows[PARITY_EVEN], role);
    const uint32_t line_count = rows[PARITY_ODD].line_count;
    const double allowed_fraction = get_allowed_fraction(&plan->board);
    const double pair_safe_probability = model_list_size(line_count, 2, 1, 1).bucket_size / 2;
    const double free_fraction = allowed_fraction * pow(pair_safe_probability, even_queen_count);
    double node_count = 0;
    for (uint32_t depth = 0; depth <= get_queen_count(&rows[PARITY_ODD], role); depth++)
        node_count += get_placement_count(model_list_size(
            line_count, depth, (double)compute_binomial(line_count, depth), free_fraction));
    return node_count * get_placement_count(
                            model_list_size(rows[PARITY_EVEN].line_count, even_queen_count,
                                            unit->row_set_counts[PARITY_EVEN], allowed_fraction));
}

double estimate_recount_cost(const SplitPlan *plan, const SplitUnit *unit) {
    return estimate_color_cost(plan, unit, ROLE_MINOR) +
           estimate_color_cost(plan, unit, ROLE_MAJOR);
}

size_t get_scalar_counter_bytes(const SplitUnit *unit) {
    return sizeof(ScalarCounter) +
           sizeof(uint32_t) * unit->row_set_counts[PARITY_EVEN] * unit->row_set_counts[PARITY_ODD];
}

bool recount_selection(const SplitPlan *plan, const SplitUnit *unit, ColumnSelection selection,
                       Uint128 *value, Worker *worker) {
    if (!selection.weight)
        return true;
    ScalarCounter *counter = calloc(1, get_scalar_counter_bytes(unit));
    if (!counter)
        return false;
    counter->matrix_width = unit->row_set_counts[PARITY_ODD];
    counter->worker = worker;
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++)
        index_row_sets(counter, plan, unit, parity);
    const double minor_fraction =
        estimate_color_cost(plan, unit, ROLE_MINOR) / fmax(estimate_recount_cost(plan, unit), 1);
    const bool succeeded = search_color(counter, &plan->board, unit->partition, selection,
                                        ROLE_MINOR, minor_fraction) &&
                           search_color(counter, &plan->board, unit->partition, selection,
                                        ROLE_MAJOR, 1 - minor_fraction);
    *value += counter->sum * selection.weight;
    free(counter);
    return succeeded;
}
