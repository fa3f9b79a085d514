/* Folding, against the definition of a product over all pairs of row sets. */
#include "engines/split/cpu/fold.h"

#include "engines/random_board.h"
#include "engines/split/plan/row_symmetry.h"

#include <criterion/criterion.h>

static void fill_matrix(CountMatrix *matrix, const ColorPartition *partition, const Tile *tile,
                        ColorRole role, uint32_t count_limit) {
    const uint32_t build_count = get_tile_buckets(partition, tile, role, SIDE_BUILD).count;
    const uint32_t probe_count = get_tile_buckets(partition, tile, role, SIDE_PROBE).count;
    cr_assert(resize_matrix(matrix, build_count, probe_count));
    clear_matrix(matrix);
    for (size_t build = 0; build < build_count; build++)
        for (size_t probe = 0; probe < probe_count; probe++)
            matrix->low_counts.items[get_matrix_index(matrix, build, probe)] =
                (uint16_t)random_below(count_limit);
}

static uint64_t look_up_count(const CountMatrix *matrix, const ColorPartition *partition,
                              const Tile *tile, ColorRole role, uint32_t a, uint32_t b) {
    const LineSetTable *rows = partition->rows;
    const RowSetPair pair =
        canonicalize_row_sets((RowSetPair){get_line_set(&rows[PARITY_EVEN], role, a),
                                           get_line_set(&rows[PARITY_ODD], role, b)},
                              rows->line_count);
    size_t buckets[SIDE_COUNT];
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
        const bool is_even = get_quadrant_parity(partition, role, side) == PARITY_EVEN;
        const Range range = get_tile_buckets(partition, tile, role, side);
        buckets[side] = get_quadrant_buckets(partition, role, side)
                            ->row_set_buckets[is_even ? pair.even_rows : pair.odd_rows] -
                        range.first;
        if (buckets[side] >= range.count)
            cr_assert_fail("the canonical pair of sets %u and %u is outside the tile", a, b);
    }
    return get_matrix_count(matrix, buckets[SIDE_BUILD], buckets[SIDE_PROBE]);
}

/* Returns whether the folded matrix has high counts. */
static bool expect_folded_product(const ColorPartition *partition, const Tile *tile, FoldMap *map) {
    CountMatrix matrices[ROLE_COUNT] = {};
    CountMatrix folded = {};
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        fill_matrix(&matrices[role], partition, tile, role, 1U << LOW_COUNT_BITS);
    const CountMatrix *major = &matrices[ROLE_MAJOR];
    cr_assert(resize_matrix(&folded, major->build_size, major->probe_size));
    cr_assert(update_fold_map(map, partition, tile) &&
              fold_matrix(&folded, &matrices[ROLE_MINOR], map));
    uint64_t sum = 0;
    for (size_t build = 0; build < major->build_size; build++)
        for (size_t probe = 0; probe < major->probe_size; probe++)
            sum += get_matrix_count(major, build, probe) * get_matrix_count(&folded, build, probe);
    uint64_t expected = 0;
    const Range *ranges = tile->ranges;
    for (uint32_t a = 0; a < ranges[PARITY_EVEN].count; a++)
        for (uint32_t b = 0; b < ranges[PARITY_ODD].count; b++) {
            uint64_t product = 1;
            for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
                product *=
                    look_up_count(&matrices[role], partition, tile, role,
                                  ranges[PARITY_EVEN].first + a, ranges[PARITY_ODD].first + b);
            expected += product;
        }
    cr_expect_eq(sum, expected);
    const bool has_high_counts = folded.has_high_counts;
    destroy_matrix(&folded);
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        destroy_matrix(&matrices[role]);
    return has_high_counts;
}

Test(split_fold, keeps_the_product_of_any_tile_past_the_low_counts) {
    srandom(1);
    uint32_t carried_count = 0;
    for (uint32_t n = 12; n <= 22; n += 2) {
        const Board board = make_empty_board(n);
        SplitPlan plan;
        cr_assert(init_plan(&plan, &board, true));
        FoldMap map = {};
        for (uint32_t trial = 0; trial < 12; trial++) {
            const SplitUnit unit = get_split_unit(&plan, random_below((uint32_t)plan.unit_count));
            const Tiling tiling = {{1 + random_below(3), 1 + random_below(3)}};
            const Tile tile = get_tile(&plan, &unit, tiling, random_below(count_tiles(tiling)));
            carried_count += expect_folded_product(unit.partition, &tile, &map);
        }
        destroy_fold_map(&map);
        destroy_plan(&plan);
    }
    cr_expect_gt(carried_count, 20);
}
