#include "nqueens.h"

#include <criterion/criterion.h>
#include <omp.h>
#include <pthread.h>

/* OEIS A000170 */
static const uint64_t totals[] = {1,  1,   0,   0,    2,     10,    4,      40,
                                  92, 352, 724, 2680, 14200, 73712, 365596, 2279184};

static bool is_count_correct(uint32_t n, nq_engine engine, uint32_t thread_count) {
    nq_result result;
    const nq_options options = {.engine = engine, .threads = thread_count};
    return nq_count(&(nq_board){.n = n}, &options, &result) == NQ_OK && result.published &&
           result.checked_modulo_8 && result.count.high == 0 && result.count.low == totals[n] &&
           result.engine == engine;
}

static void expect_totals(nq_engine engine, uint32_t max_n) {
    const uint32_t thread_counts[] = {1, 2, 3, 7};
    for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++)
        for (uint32_t n = 0; n <= max_n; n++)
            cr_expect(is_count_correct(n, engine, thread_counts[i]), "n = %u, %u threads", n,
                      thread_counts[i]);
}

Test(api_count, scalar) { expect_totals(NQ_ENGINE_SCALAR, 11); }
Test(api_count, reference) { expect_totals(NQ_ENGINE_REFERENCE, 10); }
Test(api_count, bitmask) { expect_totals(NQ_ENGINE_BITMASK, 12); }
Test(api_count, bitboard) { expect_totals(NQ_ENGINE_BITBOARD, 13); }
Test(api_count, split) { expect_totals(NQ_ENGINE_SPLIT, 15); }

Test(api_count, the_result_has_the_resolved_defaults) {
    nq_result result;
    cr_assert_eq(nq_count(&(nq_board){.n = 8}, nullptr, &result), NQ_OK);
    cr_expect_eq(result.count.low, 92);
    cr_expect(result.engine != NQ_ENGINE_AUTO && result.isa != NQ_ISA_AUTO && result.threads > 0);
    cr_expect(result.seconds > 0 && !*result.message);
}

Test(api_count, a_constrained_board_has_no_published_count) {
    nq_result result;
    cr_assert_eq(nq_count(&(nq_board){.n = 8, .queens = {1}}, nullptr, &result), NQ_OK);
    cr_expect(result.count.low == 4 && !result.published && !result.checked_modulo_8);
}

Test(api_count, bad_input) {
    const nq_options invalid_options[] = {
        /* NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): deliberately invalid */
        {.engine = NQ_ENGINE_BITMASK + 1},
        {.engine = (nq_engine)-1},
        {.isa = NQ_ISA_PORTABLE + 1},
        /* NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange) */
        {.isa = nq_isa_available(NQ_ISA_NEON) ? NQ_ISA_AVX2 : NQ_ISA_NEON},
        {.threads = NQ_MAX_THREADS + 1},
    };
    nq_result result;
    for (size_t i = 0; i < sizeof invalid_options / sizeof *invalid_options; i++) {
        cr_expect_eq(nq_count(&(nq_board){.n = 8}, &invalid_options[i], &result), NQ_BAD_INPUT,
                     "case %zu", i);
        cr_expect(*result.message && result.count.low == 0);
    }
    cr_expect_eq(nq_count(&(nq_board){.n = NQ_MAX_N + 1}, nullptr, &result), NQ_BAD_INPUT);
}

static bool request_cancellation(const nq_progress * /*progress*/, void *call_count) {
    ++*(int *)call_count;
    return false;
}

Test(api_count, the_callback_cancels_every_engine, .timeout = 60) {
    for (nq_engine engine = NQ_ENGINE_SPLIT; nq_engine_name(engine); engine++) {
        int call_count = 0;
        const nq_options options = {.engine = engine,
                                    .threads = 3,
                                    .progress = request_cancellation,
                                    .context = &call_count};
        nq_result result;
        cr_expect_eq(nq_count(&(nq_board){.n = 24}, &options, &result), NQ_CANCELLED);
        cr_expect(call_count == 1 && result.count.low == 0 && result.count.high == 0);
    }
}

constexpr uint32_t CALLER_COUNT = 4;

/* Adjacent caller_indexes count different boards at any moment. */
static bool are_caller_counts_correct(uint32_t caller_index) {
    bool is_correct = true;
    for (uint32_t step = 0; step < CALLER_COUNT; step++) {
        const uint32_t n = 10 + (caller_index + step) % CALLER_COUNT;
        is_correct &=
            is_count_correct(n, NQ_ENGINE_SPLIT, 2) && is_count_correct(n, NQ_ENGINE_BITBOARD, 2);
    }
    return is_correct;
}

static void *run_caller_thread(void *caller_index) {
    return are_caller_counts_correct(*(uint32_t *)caller_index) ? caller_index : nullptr;
}

Test(api_count, from_several_threads_at_once) {
    pthread_t threads[CALLER_COUNT];
    uint32_t caller_indexes[CALLER_COUNT];
    for (uint32_t i = 0; i < CALLER_COUNT; i++) {
        caller_indexes[i] = i;
        cr_assert_eq(pthread_create(&threads[i], nullptr, run_caller_thread, &caller_indexes[i]),
                     0);
    }
    for (uint32_t i = 0; i < CALLER_COUNT; i++) {
        void *thread_result = nullptr;
        cr_expect(pthread_join(threads[i], &thread_result) == 0 && thread_result);
    }
}

Test(api_count, from_inside_a_parallel_region_with_and_without_nesting) {
    for (int levels = 1; levels <= 2; levels++) {
        omp_set_max_active_levels(levels);
        int correct_count = 0;
#pragma omp parallel for num_threads(CALLER_COUNT) reduction(+ : correct_count)
        for (uint32_t caller_index = 0; caller_index < CALLER_COUNT; caller_index++)
            correct_count += are_caller_counts_correct(caller_index);
        cr_expect_eq(correct_count, CALLER_COUNT);
    }
}
