#include "engines/split/cpu/kernel/lookup_tables.h"

/* Descriptors that are loaded together, so that the addresses of their stores are known early. */
constexpr size_t UNROLL_COUNT = 8;

/* The entry after all tables, which the padding of active_descriptors writes to. */
static uint64_t get_unused_entry_index(const ProbeList *probe) {
    return probe->entries.count + probe->table_count;
}

static SquareDiagonals locate_square(uint64_t diagonals, bool is_shifted) {
    if (!diagonals)
        return (SquareDiagonals){};
    return (SquareDiagonals){(uint8_t)(count_trailing_zeros(diagonals) + is_shifted),
                             (uint8_t)(find_highest_bit(diagonals) - is_shifted)};
}

bool init_lookup_tables(LookupTables *tables, const JoinArguments *join, KernelScratch *scratch) {
    const ProbeList *probe = join->probe;
    if (!reserve_array(&scratch->table_words, (get_unused_entry_index(probe) + 1) * VEC_U64S) ||
        !reserve_array(&scratch->active_descriptors, probe->entries.count + 2 * UNROLL_COUNT))
        return false;
    tables->probe = probe;
    tables->entries = (Vec *)scratch->table_words.items;
    tables->active_descriptors = scratch->active_descriptors.items;
    for (size_t table = 0; table < probe->table_count; table++) {
        Vec *empty_entry = tables->entries + probe->entries.first_indexes[table] + table;
        *empty_entry = (Vec){};
        tables->words[table] = (const uint64_t *)empty_entry;
    }
    const Quadrant *quadrant = &probe->quadrant;
    size_t count = 0;
    for (uint32_t column = 0; column < quadrant->queen_count; column++)
        for (uint32_t row = 0; row < quadrant->row_count; row++)
            tables->squares[count++] =
                locate_square(quadrant->diagonals[column][row], join->is_shifted);
    tables->square_count = count;
    return true;
}

void select_active_entries(LookupTables *tables, uint64_t occupied_diagonals) {
    const TableEntries *entries = &tables->probe->entries;
    tables->active_count =
        copy_disjoint(tables->active_descriptors, entries->descriptors.items,
                      entries->diagonals.items, entries->count, occupied_diagonals);
    for (size_t i = 0; i < UNROLL_COUNT; i++)
        tables->active_descriptors[tables->active_count + i] = get_unused_entry_index(tables->probe)
                                                               << DESCRIPTOR_ENTRY_SHIFT;
}

void build_lookup_tables(const LookupTables *tables, const Slice *slice) {
    /* For each square, the placements that do not attack it. */
    Vec square_masks[1 + MAX_LINES * MAX_LINES];
    square_masks[0] = slice->valid_mask;
    for (size_t i = 0, count = tables->square_count; i < count; i++)
        square_masks[1 + i] = ~(slice->bit_planes[tables->squares[i].main_diagonal] |
                                slice->bit_planes[tables->squares[i].anti_diagonal]);
    const uint64_t *words = (const uint64_t *)square_masks;
    const uint64_t *active_descriptors = tables->active_descriptors;
    Vec *entries = tables->entries;
    for (size_t first = 0, count = tables->active_count; first < count; first += UNROLL_COUNT) {
        uint64_t descriptors[UNROLL_COUNT];
        VEC_UNROLL
        for (size_t i = 0; i < UNROLL_COUNT; i++)
            descriptors[i] = active_descriptors[first + i];
        VEC_UNROLL
        for (size_t i = 0; i < UNROLL_COUNT; i++)
            entries[descriptors[i] >> DESCRIPTOR_ENTRY_SHIFT] =
                *(const Vec *)(words + extract_u16(descriptors[i], 0)) &
                *(const Vec *)(words + extract_u16(descriptors[i], 1)) &
                *(const Vec *)(words + extract_u16(descriptors[i], 2));
    }
}
