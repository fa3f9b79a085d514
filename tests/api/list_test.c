#include "api/list.h"
#include "engines/random_board.h"
#include "simd/isa.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>

/* A list is correct if its solutions are valid, strictly increasing, and as many as the count. */
typedef struct {
    const nq_board *board;
    pthread_t calling_thread;
    uint64_t limit; /* on `solution_count`; 0 for none */
    uint64_t solution_count;
    uint64_t error_count;
    uint8_t previous[NQ_MAX_N];
} SolutionChecker;

static bool is_valid_solution(const nq_board *board, const uint8_t *columns) {
    for (uint32_t row = 0; row < board->n; row++) {
        const uint32_t queen = 1U << columns[row];
        if (columns[row] >= board->n || board->blocked[row] & queen || board->queens[row] & ~queen)
            return false;
        for (uint32_t other_row = 0; other_row < row; other_row++) {
            const uint32_t distance = (uint32_t)abs(columns[other_row] - columns[row]);
            if (distance == 0 || distance == row - other_row)
                return false;
        }
    }
    return true;
}

static bool check_solution(const uint8_t *columns, uint32_t n, void *context) {
    SolutionChecker *checker = context;
    checker->error_count +=
        n != checker->board->n || !is_valid_solution(checker->board, columns) ||
        (checker->solution_count && memcmp(checker->previous, columns, n) >= 0) ||
        !pthread_equal(checker->calling_thread, pthread_self());
    memcpy(checker->previous, columns, n);
    return ++checker->solution_count != checker->limit;
}

static SolutionChecker list_and_check(const nq_board *board, bool unique, nq_options options,
                                      uint64_t limit) {
    SolutionChecker checker = {.board = board, .calling_thread = pthread_self(), .limit = limit};
    options.context = &checker;
    nq_result result;
    cr_assert_eq(nq_list(board, unique, check_solution, &options, &result), NQ_OK);
    cr_expect(checker.error_count == 0 && result.count.low == checker.solution_count, "n = %u",
              board->n);
    return checker;
}

static void expect_complete_list(const nq_board *board) {
    nq_result count;
    cr_assert_eq(nq_count(board, &(nq_options){.engine = NQ_ENGINE_REFERENCE}, &count), NQ_OK);
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
        if (nq_isa_available(isa))
            cr_expect_eq(list_and_check(board, false, (nq_options){.isa = isa, .threads = 1}, 0)
                             .solution_count,
                         count.count.low, "n = %u, %s", board->n, nq_isa_name(isa));
    cr_expect_eq(
        list_and_check(board, false, (nq_options){.engine = NQ_ENGINE_REFERENCE}, 0).solution_count,
        count.count.low);
}

Test(api_list, the_reference_engine_takes_a_limit_and_unique) {
    const nq_options options = {.engine = NQ_ENGINE_REFERENCE};
    cr_expect_eq(list_and_check(&(nq_board){.n = 8}, false, options, 5).solution_count, 5);
    cr_expect_eq(list_and_check(&(nq_board){.n = 8}, true, options, 0).solution_count, 12);
}

Test(api_list, empty_and_random_boards) {
    for (uint32_t n = 0; n <= 9; n++)
        expect_complete_list(&(nq_board){.n = n});
    srandom(3);
    for (uint32_t trial = 0; trial < 300; trial++) {
        const nq_board board = trial % 50 ? small_random_board() : widest_random_board();
        expect_complete_list(&board);
    }
}

Test(api_list, many_rounds_on_any_thread_count) {
    const uint32_t thread_counts[] = {1, 2, 3, 7, 40};
    for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++)
        cr_expect_eq(list_and_check(&(nq_board){.n = 13}, false,
                                    (nq_options){.threads = thread_counts[i]}, 0)
                         .solution_count,
                     73712);
}

/* Returns the number of solutions, after checking them and their order. */
static uint64_t list_with_capacity(const nq_board *board, size_t capacity, uint32_t thread_count) {
    SolutionChecker checker = {.board = board, .calling_thread = pthread_self()};
    const nq_options options = {.engine = NQ_ENGINE_BITBOARD,
                                .isa = detect_best_isa(),
                                .threads = thread_count,
                                .memory_bytes = SIZE_MAX};
    const EnumerationOptions enumeration = {.board = make_board(*board),
                                            .max_buffered_solutions = capacity,
                                            .callback = check_solution,
                                            .context = &checker};
    nq_result result;
    Call call;
    begin_call(&call, &options, &result);
    cr_assert(run_enumeration(&call, &enumeration));
    cr_expect_eq(checker.error_count, 0, "n = %u, capacity %zu", board->n, capacity);
    return checker.solution_count;
}

Test(api_list, a_subtree_that_overflows_its_buffer_is_split) {
    const size_t capacities[] = {1, 5, 351, 352};
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++)
        cr_expect_eq(list_with_capacity(&(nq_board){.n = 9}, capacities[i], 1), 352);
}

/* These are listed as large subtrees, in ranges of columns, and after overflows. */
Test(api_list, constrained_boards_with_any_buffer_size) {
    srandom(5);
    const nq_board boards[] = {randomly_blocked(17, 38), make_tight_columns_board(24),
                               randomly_blocked(24, 60)};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        nq_result expected;
        cr_assert_eq(nq_count(&boards[i], nullptr, &expected), NQ_OK);
        cr_expect_gt(expected.count.low, 8192, "board %zu: %" PRIu64, i, expected.count.low);
        for (size_t capacity = 256; capacity <= 65536; capacity *= 256)
            for (uint32_t thread_count = 1; thread_count <= 3; thread_count += 2)
                cr_expect_eq(list_with_capacity(&boards[i], capacity, thread_count),
                             expected.count.low, "board %zu, capacity %zu", i, capacity);
    }
}

/* OEIS A002562 */
Test(api_list, unique) {
    const uint64_t class_counts[] = {1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233};
    for (uint32_t n = 0; n < sizeof class_counts / sizeof *class_counts; n++)
        cr_expect_eq(list_and_check(&(nq_board){.n = n}, true, (nq_options){}, 0).solution_count,
                     class_counts[n]);
}

Test(api_list, stops_when_the_callback_returns_false, .timeout = 60) {
    const SolutionChecker checker = list_and_check(&(nq_board){.n = 24}, false, (nq_options){}, 3);
    cr_expect_eq(checker.solution_count, 3);
    cr_expect_arr_eq(checker.previous, ((uint8_t[]){0, 2, 4, 1, 3}), 5);
}

static bool request_cancellation(const nq_progress *progress, void *context) {
    ((SolutionChecker *)context)->error_count += progress->fraction < 0 || progress->fraction > 1;
    return false;
}

Test(api_list, the_progress_callback_cancels, .timeout = 60) {
    srandom(4);
    /* Solutions are frequent on the first board, and rare on the second. */
    const nq_board boards[] = {{.n = 20}, randomly_blocked(NQ_MAX_N, 65)};
    for (size_t i = 0; i < 2; i++) {
        SolutionChecker checker = {.board = &boards[i], .calling_thread = pthread_self()};
        const nq_options options = {
            .threads = 2, .progress = request_cancellation, .context = &checker};
        nq_result result;
        cr_expect_eq(nq_list(&boards[i], false, check_solution, &options, &result), NQ_CANCELLED);
        cr_expect(checker.error_count == 0 && result.count.low == 0);
    }
}

Test(api_list, bad_input) {
    const nq_board empty = {.n = 8};
    const nq_options split = {.engine = NQ_ENGINE_SPLIT};
    nq_result result;
    cr_expect_eq(nq_list(&(nq_board){.n = 33}, false, check_solution, nullptr, &result),
                 NQ_BAD_INPUT);
    cr_expect_eq(
        nq_list(&(nq_board){.n = 8, .blocked = {1}}, true, check_solution, nullptr, &result),
        NQ_BAD_INPUT);
    cr_expect_eq(nq_list(&empty, false, check_solution, &split, &result), NQ_BAD_INPUT);
    cr_expect_eq(nq_list(&empty, false, check_solution, &(nq_options){.shards = 2}, &result),
                 NQ_BAD_INPUT);
    cr_expect_eq(nq_list(&empty, false, nullptr, nullptr, &result), NQ_BAD_INPUT);
}
