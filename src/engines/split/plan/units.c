#include "engines/split/plan/units.h"

size_t find_cycle_pair(const SplitPlan *plan, uint64_t unit_index) {
    size_t index = 0;
    for (size_t count = plan->cycle_pairs.count; count > 1; count -= count / 2)
        if (plan->cycle_pairs.items[index + count / 2].first_unit <= unit_index)
            index += count / 2;
    return index;
}

static void set_selection_count_and_weight(const SplitPlan *plan, SplitUnit *unit) {
    const SetCycle *c = unit->cycles[SIDE_BUILD];
    const SetCycle *d = unit->cycles[SIDE_PROBE];
    if (plan->symmetry == SYMMETRY_EVEN) {
        const SetCycle cycle = make_column_cycle(plan, unit->partition, c->first_index,
                                                 d->first_index + unit->start_offset);
        unit->selection_count = cycle.length;
        /* A reflection swaps the colors, so each partition but the middle one represents two. */
        unit->weight =
            count_orbit_cycles(&cycle) * (is_middle_partition(plan, unit->partition) ? 1 : 2);
    } else {
        const uint32_t image_count = count_pair_images(plan, c, d);
        unit->selection_count = c->length;
        unit->weight = plan->symmetry == SYMMETRY_ODD && image_count == 1 ? 0 : image_count;
    }
}

SplitUnit get_split_unit(const SplitPlan *plan, uint64_t unit_index) {
    const CyclePair *pair = &plan->cycle_pairs.items[find_cycle_pair(plan, unit_index)];
    const ColorPartition *partition = &plan->partitions[pair->partition_index];
    uint32_t start_mask = pair->start_mask;
    for (uint64_t earlier = pair->first_unit; earlier < unit_index; earlier++)
        start_mask &= start_mask - 1;
    SplitUnit unit = {.partition_index = pair->partition_index,
                      .partition = partition,
                      .start_offset = count_trailing_zeros(start_mask)};
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
        unit.cycles[side] = &partition->columns[side].cycles[pair->cycle_indexes[side]];
    /* Transposing the board swaps rows and columns, so row sets after C's orbit are left out. */
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++) {
        const LineSetTable *rows = &partition->rows[parity];
        unit.orbit_starts[parity] = unit.row_set_counts[parity] = rows->set_count;
        if (plan->symmetry == SYMMETRY_EVEN ||
            (plan->symmetry == SYMMETRY_ODD && parity == PARITY_EVEN)) {
            const SetCycle *bound = &rows->cycles[pair->cycle_indexes[SIDE_BUILD]];
            unit.orbit_starts[parity] = bound->orbit_first_index;
            unit.row_set_counts[parity] = bound->orbit_end_index;
        }
    }
    set_selection_count_and_weight(plan, &unit);
    return unit;
}

/* Of a selection and its reflection, the smaller represents both. */
static uint32_t compute_reflection_weight(const ColorPartition *partition,
                                          const ColumnSelection *selection) {
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
        const uint32_t set = partition->columns[side].sets[selection->set_indexes[side]];
        const uint32_t reversed = reverse_bits(set, partition->columns[side].line_count);
        if (set != reversed)
            return set < reversed ? 2 : 0;
    }
    return 1;
}

ColumnSelection get_column_selection(const SplitPlan *plan, const SplitUnit *unit, uint32_t index) {
    /* With SYMMETRY_EVEN, C and D rotate alternately. Otherwise they rotate together. */
    const bool is_shifted = plan->symmetry == SYMMETRY_EVEN && index % 2;
    const uint32_t rotation = plan->symmetry == SYMMETRY_EVEN ? index / 2 : index;
    const SetCycle *c = unit->cycles[SIDE_BUILD];
    const SetCycle *d = unit->cycles[SIDE_PROBE];
    ColumnSelection selection = {
        .set_indexes = {c->first_index + (rotation + is_shifted) % c->length,
                        d->first_index + (unit->start_offset + rotation) % d->length},
        .is_shifted = is_shifted,
        .weight = unit->weight};
    if (!unit->weight)
        selection.weight = compute_reflection_weight(unit->partition, &selection);
    return selection;
}

uint16_t get_row_set_weight(const SplitPlan *plan, const SplitUnit *unit, Parity parity,
                            uint32_t index) {
    if (plan->symmetry == SYMMETRY_NONE)
        return 1;
    const uint16_t transposition_weight = index < unit->orbit_starts[parity] ? 2 : 1;
    if (plan->symmetry == SYMMETRY_EVEN)
        return transposition_weight;
    const LineSetTable *rows = &unit->partition->rows[parity];
    const bool is_palindrome =
        rows->sets[index] == reverse_bits(rows->sets[index], rows->line_count);
    return parity == PARITY_EVEN && is_palindrome ? transposition_weight : 2 * transposition_weight;
}
