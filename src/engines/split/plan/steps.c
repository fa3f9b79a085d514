#include "engines/split/plan/steps.h"

/* Has bit c + 1 for each column c that `role` fills. */
static uint64_t get_column_mask(const ColorPartition *partition, ColumnSelection selection,
                                ColorRole role) {
    uint64_t masks[SIDE_COUNT];
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
        masks[side] =
            spread_bits(get_line_set(&partition->columns[side], role, selection.set_indexes[side]));
    return masks[SIDE_BUILD] << 1 | masks[SIDE_PROBE] << (selection.is_shifted ? 0 : 2);
}

/* Equal keys mean equal matrices. Columns are translated by an even distance, which keeps the color
 * of their squares. */
static uint64_t get_matrix_key(const SplitPlan *plan, uint64_t column_mask) {
    const bool can_translate = column_mask && plan->symmetry != SYMMETRY_NONE;
    return can_translate ? column_mask >> (count_trailing_zeros(column_mask) & ~1U) : column_mask;
}

static int32_t find_max_moment(const LineSetTable *rows, Range range) {
    int32_t max_moment = 0;
    for (const int32_t *moment = rows->moments + range.first, *end = moment + range.count;
         moment < end; moment++)
        max_moment = *moment > max_moment ? *moment : max_moment;
    return max_moment;
}

/* A selection, with the keys of its matrices. */
typedef struct {
    ColumnSelection selection;
    uint64_t matrix_keys[ROLE_COUNT];
} KeyedSelection;

/* The steps are cyclic, so a matrix that the last one shares with the first is computed twice. The
 * start is chosen so that this is never the major matrix, which is the more expensive. */
static uint32_t choose_first_step(const KeyedSelection *selections, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (selections[i].matrix_keys[ROLE_MAJOR] !=
            selections[(i + count - 1) % count].matrix_keys[ROLE_MAJOR])
            return i;
    return 0;
}

UnitSteps list_unit_steps(const SplitPlan *plan, const SplitUnit *unit, const Tile *tile) {
    const ColorPartition *partition = unit->partition;
    UnitSteps steps = {};
    int32_t max_row_moment = 0;
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++) {
        if (!tile->ranges[parity].count)
            return steps;
        max_row_moment += find_max_moment(&partition->rows[parity], tile->ranges[parity]);
    }
    KeyedSelection selections[MAX_SELECTIONS];
    for (uint32_t index = 0; index < unit->selection_count; index++) {
        const ColumnSelection selection = get_column_selection(plan, unit, index);
        const uint64_t major_columns = get_column_mask(partition, selection, ROLE_MAJOR);
        const uint64_t minor_columns = get_column_mask(partition, selection, ROLE_MINOR);
        if (selection.weight && max_row_moment >= compute_required_row_moment(major_columns))
            selections[steps.count++] = (KeyedSelection){
                selection,
                {get_matrix_key(plan, major_columns), get_matrix_key(plan, minor_columns)}};
    }
    const KeyedSelection *previous = nullptr;
    for (uint32_t i = 0, first = choose_first_step(selections, steps.count); i < steps.count; i++) {
        const KeyedSelection *current = &selections[(first + i) % steps.count];
        steps.items[i].selection = current->selection;
        for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
            steps.items[i].needs_matrix[role] =
                !previous || current->matrix_keys[role] != previous->matrix_keys[role];
        previous = current;
    }
    return steps;
}

uint32_t count_needed_matrices(const UnitSteps *steps, ColorRole role) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < steps->count; i++)
        count += steps->items[i].needs_matrix[role];
    return count;
}

StepSample draw_step(const SplitPlan *plan, const SplitUnit *unit,
                     const uint32_t max_range_sizes[PARITY_COUNT], uint64_t random_bits) {
    const Tiling tiling = make_tiling(unit, max_range_sizes);
    StepSample sample = {.tile_count = count_tiles(tiling)};
    if (!sample.tile_count)
        return sample;
    sample.tile = get_tile(plan, unit, tiling, (uint32_t)(random_bits % sample.tile_count));
    sample.steps = list_unit_steps(plan, unit, &sample.tile);
    if (sample.steps.count)
        sample.selection =
            sample.steps.items[random_bits / sample.tile_count % sample.steps.count].selection;
    return sample;
}
