#include "engines/bitboard/cost.h"
#include "engines/bitboard/search.h"
#include "engines/engine.h"
#include "engines/random_board.h"

#include <criterion/criterion.h>
#include <inttypes.h>

static uint64_t count_with_engine(const nq_board *board, nq_engine engine, nq_isa isa) {
    nq_result result;
    const nq_options options = {.engine = engine, .isa = isa, .threads = 1};
    cr_assert_eq(nq_count(board, &options, &result), NQ_OK, "%s", result.message);
    return result.count.low;
}

static void expect_on_every_isa(const nq_board *board, uint64_t expected, uint32_t trial) {
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
        if (nq_isa_available(isa))
            cr_expect_eq(count_with_engine(board, NQ_ENGINE_BITBOARD, isa), expected,
                         "trial %u, n = %u, %s", trial, board->n, nq_isa_name(isa));
}

/* Returns the reference engine's count. */
static uint64_t compare_with_reference(const nq_board *board, uint32_t trial) {
    const uint64_t count = count_with_engine(board, NQ_ENGINE_REFERENCE, NQ_ISA_AUTO);
    expect_on_every_isa(board, count, trial);
    cr_expect_eq(count_with_engine(board, NQ_ENGINE_SCALAR, NQ_ISA_AUTO), count, "trial %u", trial);
    return count;
}

Test(bitboard, empty_boards) {
    for (uint32_t n = 0; n <= 9; n++)
        compare_with_reference(&(nq_board){.n = n}, 0);
    /* Large enough to fill a frontier several times over. */
    expect_on_every_isa(&(nq_board){.n = 13}, 73712, 0);
}

Test(bitboard, random_boards) {
    srandom(1);
    uint32_t solvable_count = 0;
    for (uint32_t trial = 0; trial < 600; trial++) {
        const nq_board board = small_random_board();
        solvable_count += compare_with_reference(&board, trial) > 0;
    }
    cr_expect_gt(solvable_count, 200);
}

Test(bitboard, the_widest_boards) {
    srandom(2);
    for (uint32_t trial = 0; trial < 20; trial++) {
        const nq_board board = widest_random_board();
        cr_expect_gt(compare_with_reference(&board, trial), 0);
    }
}

static Job *create_portable_job(nq_board input) {
    const Board board = make_board(input);
    Job *job = bitboard_engine.create_job(&board, &SCALAR_JOB_OPTIONS, &(Error){});
    cr_assert_not_null(job);
    return job;
}

/* Also expects the scalar recount of `unit` to give the same value. */
static Uint128 compute_checked_unit(Job *job, Worker *worker, uint64_t unit) {
    UnitResult result = {.unit = unit};
    cr_assert(job->operations->compute_batch(job, worker, &result, 1));
    Uint128 recounted = 0;
    for (uint32_t task_index = 0; task_index < AUDIT_TASKS_PER_UNIT; task_index++)
        cr_assert(job->operations->recount_unit(job, worker, unit, task_index, &recounted));
    cr_expect(recounted == result.value);
    return result.value;
}

/* `checksum` is the sum of value * (unit + 1) over all units; 0 skips computing them. */
static void expect_units(nq_board input, uint64_t unit_count, uint64_t checksum) {
    Job *job = create_portable_job(input);
    cr_expect_eq(job->unit_count, unit_count, "n = %u", input.n);
    Worker *worker = calloc(1, job->worker_size);
    cr_assert_not_null(worker);
    Uint128 sum = 0;
    for (uint64_t unit = 0; checksum && unit < job->unit_count; unit++)
        sum += compute_checked_unit(job, worker, unit) * (unit + 1);
    cr_expect(sum == checksum, "n = %u", input.n);
    job->operations->destroy_worker(job, worker);
    free(worker);
    destroy_job(job);
}

/* The expected values come from a separate program, written from the rule in docs/bitboard.md. A
 * change to them invalidates every journal of this engine: fix the code, not the values. */
Test(bitboard, units_never_change) {
    expect_units((nq_board){.n = 5}, 1, 10);
    expect_units((nq_board){.n = 8}, 4, 204);
    expect_units((nq_board){.n = 9}, 5, 872);
    expect_units((nq_board){.n = 10}, 36, 12132);
    expect_units((nq_board){.n = 11}, 45, 56006);
    expect_units((nq_board){.n = 10, .blocked = {[0] = 0x1, [7] = 0xc}}, 8, 2392);
    expect_units((nq_board){.n = 16}, 1093, 0);
    expect_units((nq_board){.n = 17}, 1365, 0);
}

static uint64_t count_search_nodes(const Board *board) {
    const SearchBoard search_board = make_search_board(board);
    const SearchNode root = make_root_node(board);
    FrontierArray frontiers = {};
    SearchContext search = {
        .board = &search_board, .frontiers = &frontiers, .token = &(CancelToken){}};
    cr_assert(get_search_kernel(NQ_ISA_PORTABLE)->search_subtree(&search, &root));
    free_array(&frontiers);
    return search.node_count;
}

Test(bitboard, tight_columns_take_as_few_nodes_as_tight_rows) {
    srandom(6);
    for (uint32_t trial = 0; trial < 10; trial++) {
        const Board board = make_board(make_tight_columns_board(20));
        const Board transposed = transpose_board(&board);
        const uint64_t node_count = count_search_nodes(&board);
        const uint64_t transposed_count = count_search_nodes(&transposed);
        cr_expect(node_count > 0 && node_count <= 2 * transposed_count &&
                      transposed_count <= 2 * node_count,
                  "trial %u: %" PRIu64 " and %" PRIu64, trial, node_count, transposed_count);
    }
}

/* Large enough for the kernel to select columns, with both of its plane counts. */
Test(bitboard, agrees_with_the_scalar_engine_on_sparse_boards) {
    srandom(7);
    uint32_t solvable_count = 0;
    for (uint32_t n = 12; n <= NQ_MAX_N; n++) {
        const nq_board board = n < 22 && n % 2 ? make_tight_columns_board(n)
                                               : randomly_blocked(n, 100 - (500 + 9 * n) / n);
        const uint64_t count = count_with_engine(&board, NQ_ENGINE_SCALAR, NQ_ISA_AUTO);
        expect_on_every_isa(&board, count, n);
        solvable_count += count > 0;
    }
    cr_expect_gt(solvable_count, 10);
}

Test(bitboard, most_estimates_are_within_a_factor_of_4) {
    srandom(5);
    uint32_t accurate_count = 0;
    for (uint32_t trial = 0; trial < 40; trial++) {
        const nq_board input = randomly_blocked(12, 5);
        const Board board = make_board(input);
        const SearchBoard search_board = make_search_board(&board);
        const double ratio =
            (double)estimate_tree(&search_board, make_root_node(&board)).solution_count /
            (double)count_with_engine(&input, NQ_ENGINE_BITBOARD, NQ_ISA_AUTO);
        accurate_count += ratio > 0.25 && ratio < 4;
    }
    cr_expect_geq(accurate_count, 30, "%u", accurate_count);
}

static Cost estimate_cost(nq_board input) {
    const Board board = make_board(input);
    return bitboard_engine.estimate_cost(&board, &MODEL_JOB_OPTIONS);
}

Test(bitboard, the_cost_follows_size_and_constraints) {
    for (uint32_t n = 12; n <= NQ_MAX_N; n += 2) {
        cr_expect(estimate_cost((nq_board){.n = n}) > 10 * estimate_cost((nq_board){.n = n - 2}),
                  "n = %u", n);
        cr_expect(estimate_cost((nq_board){.n = n, .blocked = {1}}) >
                      10 * estimate_cost((nq_board){.n = n, .queens = {1U << 3, 1U << 6}}),
                  "n = %u", n);
    }
}
