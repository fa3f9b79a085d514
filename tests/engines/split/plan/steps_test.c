#include "engines/random_board.h"
#include "engines/split/cpu/tile_sum.h"
#include "engines/split/fixtures.h"
#include "simd/isa.h"

#include <criterion/criterion.h>

/* Replaces `saved` by the counts of `matrix`, and returns whether they were the same already. */
static bool save_matrix(U64Array *saved, const CountMatrix *matrix) {
    const size_t size = (size_t)matrix->build_size * matrix->probe_size;
    bool is_equal = saved->count == size;
    if (!grow_array(saved, size) || !saved->items)
        abort();
    saved->count = size;
    for (size_t i = 0; i < size; i++) {
        const uint64_t count =
            get_matrix_count(matrix, i / matrix->probe_size, i % matrix->probe_size);
        is_equal = is_equal && saved->items[i] == count;
        saved->items[i] = count;
    }
    return is_equal;
}

/* Computes both matrices in every step. Returns the number of them that a count would keep. */
static uint32_t check_unit_steps(CpuJob *job, Workspace *workspace, uint64_t unit_index) {
    const SplitUnit unit = get_split_unit(&job->split.plan, unit_index);
    cr_assert(acquire_cache_entries(&job->cache, &workspace->cache_handle, &unit));
    const Tiling tiling = {{1, 1}};
    const TileTask task = {&job->context, &unit,
                           .tile = get_tile(&job->split.plan, &unit, tiling, 0)};
    const UnitSteps steps = list_unit_steps(&job->split.plan, &unit, &task.tile);
    U64Array saved[ROLE_COUNT] = {};
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < steps.count; i++) {
        const UnitStep full_step = {steps.items[i].selection, .needs_matrix = {true, true}};
        if (!sum_tile_steps(workspace, &task, &(UnitSteps){1, {full_step}}, &(Uint128){}))
            cr_assert_fail("%s", workspace->base.error.message);
        for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
            const bool is_kept = !steps.items[i].needs_matrix[role];
            if (!save_matrix(&saved[role], &workspace->matrices[role]) && is_kept)
                cr_assert_fail("n = %u, unit %ju, step %u, role %u", job->split.plan.board.n,
                               (uintmax_t)unit_index, i, role);
            kept_count += is_kept;
        }
    }
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        free_array(&saved[role]);
    return kept_count;
}

static uint32_t check_board_steps(nq_board board) {
    CpuJob *job = create_test_job(board, detect_best_isa(), 1);
    Worker *worker = create_test_worker(job);
    uint32_t kept_count = 0;
    for (uint64_t unit = 0; unit < job->split.plan.unit_count; unit++)
        kept_count += check_unit_steps(job, (Workspace *)worker, unit);
    destroy_test_worker(job, worker);
    destroy_test_job(job);
    return kept_count;
}

Test(split_steps, a_kept_matrix_equals_the_recomputed_one) {
    srandom(1);
    for (uint32_t n = 8; n <= 14; n++) {
        cr_expect_gt(check_board_steps((nq_board){.n = n}), 0, "n = %u keeps no matrix", n);
        check_board_steps(randomly_blocked(n, 10));
    }
}
