/* Compares each count of each instruction set's join with a scalar loop over pairs. */
#include "engines/random_board.h"
#include "engines/split/fixtures.h"

#include <criterion/criterion.h>
#include <string.h>

constexpr size_t MAX_BUCKETS = 1000;
constexpr uint32_t TYPICAL_BUCKET_COUNT = 80;

typedef struct {
    Quadrant quadrant;
    uint16_t sets[MAX_BUCKETS];
    BucketKeys keys;
} ListSource;

/* One thread's memory, which each trial inherits from the last, as in a count. */
typedef struct {
    nq_isa isa;
    KernelScratch scratch;
    JoinInput list;
    CountMatrix matrix;
    uint64_t max_count; /* in any matrix */
    uint32_t nonzero_matrix_count;
    uint32_t grouped_list_count;
} KernelFixture;

static uint64_t make_diagonal_mask(uint32_t main_diagonal, uint32_t anti_diagonal) {
    return UINT64_C(1) << main_diagonal | UINT64_C(1) << (FIRST_ANTI_DIAGONAL + anti_diagonal);
}

/* Up to `requested_count` distinct row sets. */
static void choose_buckets(ListSource *source, uint32_t requested_count) {
    const Quadrant *quadrant = &source->quadrant;

    uint32_t count = 0;
    for (uint32_t draw = 0; draw < 4 * requested_count && count < requested_count; draw++) {
        uint32_t set = 0;
        while (popcount(set) < quadrant->queen_count)
            set |= 1U << random_below(quadrant->row_count);
        source->sets[count] = (uint16_t)set;
        uint32_t first = 0;
        while (source->sets[first] != source->sets[count])
            first++;
        count += first == count;
    }
    source->keys = (BucketKeys){source->sets, count, 0};
}

/* Random columns of a square board, with some squares blocked. */
static void make_board_quadrant(ListSource *source, uint32_t row_count, uint32_t queen_count,
                                uint32_t bucket_count) {
    source->quadrant = (Quadrant){.row_count = row_count, .queen_count = queen_count};
    const uint32_t blocked_percent = random_below(3) * 10;
    for (uint32_t column = 0, chosen_count = 0; chosen_count < queen_count; column++) {
        if (random_below(row_count - column) >= queen_count - chosen_count)
            continue;
        for (uint32_t row = 0; row < row_count; row++)
            if (random_below(100) >= blocked_percent)
                source->quadrant.diagonals[chosen_count][row] =
                    make_diagonal_mask(row + row_count - 1 - column, row + column + 1);
        chosen_count++;
    }
    choose_buckets(source, bucket_count);
}

/* Each column has separate diagonals, from `first_diagonal` on, except for a few random squares. */
static void make_low_conflict_quadrant(ListSource *source, uint32_t queen_count,
                                       uint32_t first_diagonal, uint32_t bucket_count) {
    source->quadrant = (Quadrant){.row_count = queen_count + 2, .queen_count = queen_count};
    for (uint32_t column = 0; column < queen_count; column++)
        for (uint32_t row = 0; row < source->quadrant.row_count; row++) {
            const uint32_t diagonal = first_diagonal + 2 * column;
            source->quadrant.diagonals[column][row] =
                make_diagonal_mask(random_below(12) ? diagonal + random_below(2)
                                                    : 1 + random_below(FIRST_ANTI_DIAGONAL - 2),
                                   diagonal);
        }
    choose_buckets(source, bucket_count);
}

typedef struct {
    U64Array diagonals;
    size_t starts[MAX_BUCKETS + 1];
} ScalarList;

static void add_placements(ScalarList *list, const Quadrant *quadrant, uint32_t column,
                           uint32_t row_set, uint64_t occupied) {
    if (!row_set && !append_item(&list->diagonals, occupied))
        abort();
    for (uint32_t candidates = row_set; candidates; candidates &= candidates - 1) {
        const uint64_t square = quadrant->diagonals[column][count_trailing_zeros(candidates)];
        if (square && !(square & occupied))
            add_placements(list, quadrant, column + 1,
                           row_set ^ 1U << count_trailing_zeros(candidates), occupied | square);
    }
}

static ScalarList make_scalar_list(const ListSource *source, bool is_shifted) {
    Quadrant quadrant = source->quadrant;
    for (uint32_t column = 0; is_shifted && column < quadrant.queen_count; column++)
        for (uint32_t row = 0; row < quadrant.row_count; row++) {
            uint64_t *square = &quadrant.diagonals[column][row];
            if (*square)
                *square = make_diagonal_mask(count_trailing_zeros(*square) + 1,
                                             find_highest_bit(*square) - FIRST_ANTI_DIAGONAL - 1);
        }
    ScalarList list = {};
    for (uint32_t bucket = 0; bucket < source->keys.count; bucket++) {
        add_placements(&list, &quadrant, 0, source->sets[bucket], 0);
        list.starts[bucket + 1] = list.diagonals.count;
    }
    return list;
}

static uint64_t count_pairs(const ScalarList *a, size_t a_bucket, const ScalarList *b,
                            size_t b_bucket) {
    const uint64_t *xs = a->diagonals.items;
    const uint64_t *ys = b->diagonals.items;
    uint64_t pair_count = 0;
    for (size_t x = a->starts[a_bucket]; x < a->starts[a_bucket + 1]; x++)
        for (size_t y = b->starts[b_bucket]; y < b->starts[b_bucket + 1]; y++)
            pair_count += !(xs[x] & ys[y]);
    return pair_count;
}

/* The padding of the matrix must be 0. */
static void expect_matrix(KernelFixture *fixture, const ListSource *build, const ListSource *probe,
                          const JoinArguments *join, uint32_t trial) {
    const CountMatrix *matrix = &fixture->matrix;
    ScalarList build_list = make_scalar_list(build, false);
    ScalarList probe_list = make_scalar_list(probe, join->is_shifted);
    uint64_t max_count = 0;
    for (size_t i = 0; i < matrix->build_size; i++)
        for (size_t j = 0; j < matrix->probe_size; j++) {
            const bool is_joined = i < build->keys.count && j < join->probe_bucket_count;
            const uint64_t pair_count = is_joined ? count_pairs(&build_list, i, &probe_list, j) : 0;
            const size_t index = get_matrix_index(matrix, i, j);
            const uint64_t low_count = matrix->low_counts.items[index];
            const uint64_t high_count =
                matrix->has_high_counts ? matrix->high_counts.items[index] : 0;
            if (low_count != (pair_count & make_low_mask(LOW_COUNT_BITS)) ||
                high_count != pair_count >> LOW_COUNT_BITS)
                cr_assert_fail("trial %u, %s: buckets %zu and %zu", trial,
                               nq_isa_name(fixture->isa), i, j);
            max_count = max_size(max_count, pair_count);
        }
    fixture->max_count = max_size(fixture->max_count, max_count);
    fixture->nonzero_matrix_count += max_count > 0;
    free_array(&build_list.diagonals);
    free_array(&probe_list.diagonals);
}

static void expect_join(KernelFixture *fixture, const ListSource *build, const ListSource *probe,
                        uint32_t trial) {
    const SplitKernel *kernel = get_split_kernel(fixture->isa);
    const JoinConfig config =
        make_random_join_config(probe->quadrant.queen_count, trial % 2, trial / 2 % 2);
    CancelToken token = {};
    cr_assert(kernel->make_build_list(&fixture->list.build, &build->quadrant, build->keys, &config,
                                      &fixture->scratch, &token));
    cr_assert(kernel->make_probe_list(&fixture->list.probe, &probe->quadrant, probe->keys, &config,
                                      &fixture->scratch, &token));
    fixture->grouped_list_count += fixture->list.build.groups.count > 1;
    for (uint32_t shift = 0; shift < 2; shift++) {
        const JoinArguments join = {.probe = &fixture->list.probe,
                                    .build = &fixture->list.build,
                                    .probe_bucket_count =
                                        probe->keys.count - random_below(probe->keys.count) / 2,
                                    .is_shifted = shift};
        cr_assert(resize_matrix(&fixture->matrix, build->keys.count, join.probe_bucket_count));
        clear_matrix(&fixture->matrix);
        cr_assert(kernel->join_lists(&fixture->matrix, &join, &fixture->scratch, &token));
        expect_matrix(fixture, build, probe, &join, trial);
    }
}

static void run_on_every_isa(void (*run_trials)(KernelFixture *fixture)) {
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++) {
        if (!nq_isa_available(isa))
            continue;
        KernelFixture fixture = {.isa = isa};
        srandom(isa);
        run_trials(&fixture);
        destroy_kernel_scratch(&fixture.scratch);
        destroy_join_input(&fixture.list);
        destroy_matrix(&fixture.matrix);
    }
}

static void join_board_quadrants(KernelFixture *fixture) {
    for (uint32_t trial = 0; trial < 120; trial++) {
        const uint32_t row_count = 1 + random_below(MAX_LINES);
        ListSource sources[SIDE_COUNT];
        for (size_t i = 0; i < SIDE_COUNT; i++)
            make_board_quadrant(&sources[i], row_count,
                                random_below((uint32_t)min_size(row_count, 5) + 1),
                                1 + random_below(TYPICAL_BUCKET_COUNT));
        expect_join(fixture, &sources[SIDE_BUILD], &sources[SIDE_PROBE], trial);
    }
    cr_expect_gt(fixture->nonzero_matrix_count, 120);
}

Test(split_kernel, joins_small_buckets) { run_on_every_isa(join_board_quadrants); }

static void join_large_buckets(KernelFixture *fixture) {
    for (uint32_t trial = 0; trial < 32; trial++) {
        ListSource sources[SIDE_COUNT];
        const uint32_t row_count = MAX_LINES - random_below(4);
        const uint32_t probe_queen_count = 4 + random_below(4);
        make_board_quadrant(&sources[SIDE_BUILD], row_count, 6 + random_below(2),
                            20 + random_below(20));
        make_board_quadrant(&sources[SIDE_PROBE], row_count, probe_queen_count,
                            probe_queen_count > 5 ? 1 : 5);
        expect_join(fixture, &sources[SIDE_BUILD], &sources[SIDE_PROBE], trial);
    }
    cr_expect_gt(fixture->nonzero_matrix_count, 32);
    cr_expect_gt(fixture->grouped_list_count, 3);
}

Test(split_kernel, joins_large_buckets_through_the_filter) { run_on_every_isa(join_large_buckets); }

/* Memory left by a larger join would hide an overrun, so each trial starts with none. */
static void join_empty_buckets(KernelFixture *fixture) {
    for (uint32_t trial = 1; trial < 16; trial += 2) {
        ListSource sources[SIDE_COUNT];
        make_board_quadrant(&sources[SIDE_BUILD], MAX_LINES, 7, 30);
        make_board_quadrant(&sources[SIDE_PROBE], MAX_LINES, 5, MAX_BUCKETS);
        memset(sources[SIDE_PROBE].quadrant.diagonals[0], 0, sizeof(uint64_t[MAX_LINES]));
        destroy_kernel_scratch(&fixture->scratch);
        expect_join(fixture, &sources[SIDE_BUILD], &sources[SIDE_PROBE], trial);
    }
    cr_expect_gt(fixture->grouped_list_count, 3);
}

Test(split_kernel, filters_a_probe_list_of_more_buckets_than_placements) {
    run_on_every_isa(join_empty_buckets);
}

static void join_many_queens(KernelFixture *fixture) {
    for (uint32_t trial = 0; trial < 6; trial++) {
        ListSource sources[SIDE_COUNT];
        make_board_quadrant(&sources[SIDE_BUILD], MAX_LINES, 2, 10);
        make_board_quadrant(&sources[SIDE_PROBE], MAX_LINES, 9 + trial / 4, 1);
        expect_join(fixture, &sources[SIDE_BUILD], &sources[SIDE_PROBE], trial);
    }
    cr_expect_gt(fixture->nonzero_matrix_count, 6);
}

Test(split_kernel, joins_probe_lists_of_many_queens) { run_on_every_isa(join_many_queens); }

static void join_low_conflict_quadrants(KernelFixture *fixture, uint32_t build_queen_count,
                                        uint32_t probe_queen_count, uint32_t bucket_count) {
    for (uint32_t trial = 0; trial < 6; trial++) {
        ListSource sources[SIDE_COUNT];
        make_low_conflict_quadrant(&sources[SIDE_BUILD], build_queen_count, 1, bucket_count);
        make_low_conflict_quadrant(&sources[SIDE_PROBE], probe_queen_count, FIRST_ANTI_DIAGONAL / 2,
                                   bucket_count);
        expect_join(fixture, &sources[SIDE_BUILD], &sources[SIDE_PROBE], trial);
    }
}

/* Each build bucket is one byte group, so a count above 255 would overflow its byte. */
static void exceed_a_byte(KernelFixture *fixture) {
    join_low_conflict_quadrants(fixture, 3, 5, BLOCK_SIZE + 5);
    cr_expect(fixture->max_count > 2 * (uint64_t)UINT8_MAX && !fixture->matrix.has_high_counts);
}

Test(split_kernel, widens_a_count_past_8_bits) { run_on_every_isa(exceed_a_byte); }

static void exceed_a_low_count(KernelFixture *fixture) {
    join_low_conflict_quadrants(fixture, 5, 5, BLOCK_SIZE + 5);
    cr_expect_gt(fixture->max_count, 1U << LOW_COUNT_BITS);
    join_low_conflict_quadrants(fixture, 6, 6, 3);
    cr_expect_gt(fixture->max_count, 4 * (uint64_t)UINT16_MAX);
    /* The next matrix must start without high counts. */
    join_low_conflict_quadrants(fixture, 2, 2, 3);
}

Test(split_kernel, carries_into_the_high_count) { run_on_every_isa(exceed_a_low_count); }
