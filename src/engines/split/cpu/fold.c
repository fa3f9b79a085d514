#include "engines/split/cpu/fold.h"

#include "engines/split/plan/row_symmetry.h"

/* Where the pairs of row sets of one color are in its matrix. */
typedef struct {
    CountMatrix shape; /* has only its sizes */
    uint32_t line_count;
    uint32_t complement_mask;
    bool builds_on_even_rows;
    const uint16_t *row_set_buckets[SIDE_COUNT];
    uint32_t first_buckets[SIDE_COUNT];
} MatrixLayout;

static MatrixLayout describe_layout(const ColorPartition *partition, const Tile *tile,
                                    ColorRole role) {
    const LineSetTable *rows = &partition->rows[PARITY_EVEN];
    MatrixLayout layout = {.line_count = rows->line_count,
                           .complement_mask = get_complement_mask(rows, role),
                           .builds_on_even_rows =
                               get_quadrant_parity(partition, role, SIDE_BUILD) == PARITY_EVEN};
    Range buckets[SIDE_COUNT];
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
        buckets[side] = get_tile_buckets(partition, tile, role, side);
        layout.row_set_buckets[side] = get_quadrant_buckets(partition, role, side)->row_set_buckets;
        layout.first_buckets[side] = buckets[side].first;
    }
    layout.shape.build_size = (uint32_t)round_up(buckets[SIDE_BUILD].count, BLOCK_SIZE);
    layout.shape.probe_size = (uint32_t)round_up(buckets[SIDE_PROBE].count, BLOCK_SIZE);
    return layout;
}

/* `major_rows` are the rows of the major color, whichever color `layout` describes. */
static inline uint32_t locate_entry(const MatrixLayout *layout, RowSetPair major_rows) {
    const RowSetPair rows =
        canonicalize_row_sets((RowSetPair){major_rows.even_rows ^ layout->complement_mask,
                                           major_rows.odd_rows ^ layout->complement_mask},
                              layout->line_count);
    const uint32_t build_rows = layout->builds_on_even_rows ? rows.even_rows : rows.odd_rows;
    const uint32_t probe_rows = layout->builds_on_even_rows ? rows.odd_rows : rows.even_rows;
    return (uint32_t)get_matrix_index(
        &layout->shape,
        layout->row_set_buckets[SIDE_BUILD][build_rows] - layout->first_buckets[SIDE_BUILD],
        layout->row_set_buckets[SIDE_PROBE][probe_rows] - layout->first_buckets[SIDE_PROBE]);
}

static bool add_term(FoldMap *map, const MatrixLayout layouts[ROLE_COUNT], RowSetPair rows) {
    const FoldTerm term = {locate_entry(&layouts[ROLE_MAJOR], rows),
                           locate_entry(&layouts[ROLE_MINOR], rows)};
    const uint32_t line_count = layouts[ROLE_MAJOR].line_count;
    if (!is_canonical_row_set(rows.even_rows, line_count) ||
        !is_canonical_row_set(rows.odd_rows, line_count))
        return append_item(&map->other_terms, term);
    map->first_terms.items[term.major_index] = term.minor_index;
    return true;
}

bool update_fold_map(FoldMap *map, const ColorPartition *partition, const Tile *tile) {
    if (map->partition == partition && memcmp(&map->tile, tile, sizeof *tile) == 0)
        return true;
    map->partition = nullptr;
    const MatrixLayout layouts[ROLE_COUNT] = {describe_layout(partition, tile, ROLE_MAJOR),
                                              describe_layout(partition, tile, ROLE_MINOR)};
    const size_t entry_count = get_entry_count(&layouts[ROLE_MAJOR].shape);
    if (!reserve_array(&map->first_terms, entry_count))
        return false;
    map->other_terms.count = 0;
    const Range a_range = tile->ranges[PARITY_EVEN];
    const Range b_range = tile->ranges[PARITY_ODD];
    const uint16_t *a_sets = partition->rows[PARITY_EVEN].sets + a_range.first;
    const uint16_t *b_sets = partition->rows[PARITY_ODD].sets + b_range.first;
    /* Blocks of B keep the accesses to both matrices within few cache lines. */
    for (size_t first_b = 0; first_b < b_range.count; first_b += BLOCK_SIZE)
        for (size_t a = 0; a < a_range.count; a++)
            for (size_t b = first_b; b < min_size(first_b + BLOCK_SIZE, b_range.count); b++)
                if (!add_term(map, layouts, (RowSetPair){a_sets[a], b_sets[b]}))
                    return false;
    map->partition = partition;
    map->tile = *tile;
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
        map->bucket_counts[side] = get_tile_buckets(partition, tile, ROLE_MAJOR, side).count;
    return true;
}

static bool fold_high_counts(CountMatrix *target, const CountMatrix *minor, const FoldMap *map) {
    if (!enable_high_counts(target))
        return false;
    uint64_t *folded = target->high_counts.items;
    for (size_t build = 0; build < map->bucket_counts[SIDE_BUILD]; build++)
        for (size_t probe = 0; probe < map->bucket_counts[SIDE_PROBE]; probe++) {
            const size_t index = get_matrix_index(target, build, probe);
            folded[index] += minor->high_counts.items[map->first_terms.items[index]];
        }
    for (size_t i = 0; i < map->other_terms.count; i++) {
        const FoldTerm term = map->other_terms.items[i];
        folded[term.major_index] += minor->high_counts.items[term.minor_index];
    }
    return true;
}

/* Gathers the first `width` probe buckets of one block, for each build bucket. */
static inline void gather_block(uint16_t *folded, const uint16_t *counts, const uint32_t *terms,
                                size_t build_count, size_t width) {
    for (size_t build = 0; build < build_count; build++, folded += BLOCK_SIZE, terms += BLOCK_SIZE)
#pragma GCC unroll 8
        for (size_t i = 0; i < width; i++)
            folded[i] = counts[terms[i]];
}

bool fold_matrix(CountMatrix *target, const CountMatrix *minor, const FoldMap *map) {
    uint16_t *folded = target->low_counts.items;
    const uint16_t *counts = minor->low_counts.items;
    const size_t build_count = map->bucket_counts[SIDE_BUILD];
    const size_t probe_count = map->bucket_counts[SIDE_PROBE];
    clear_matrix(target);
    for (size_t probe = 0; probe < probe_count; probe += BLOCK_SIZE) {
        const size_t first = get_matrix_index(target, 0, probe);
        const uint32_t *terms = map->first_terms.items + first;
        if (probe + BLOCK_SIZE <= probe_count)
            gather_block(folded + first, counts, terms, build_count, BLOCK_SIZE);
        else
            gather_block(folded + first, counts, terms, build_count, probe_count - probe);
    }
#pragma GCC unroll 4
    for (const FoldTerm *term = map->other_terms.items, *end = term + map->other_terms.count;
         term < end; term++) {
        folded[term->major_index] += counts[term->minor_index];
        if (folded[term->major_index] >> LOW_COUNT_BITS &&
            !carry_low_count(target, term->major_index))
            return false;
    }
    return !minor->has_high_counts || fold_high_counts(target, minor, map);
}

void destroy_fold_map(FoldMap *map) {
    map->partition = nullptr;
    free_array(&map->first_terms);
    free_array(&map->other_terms);
}
