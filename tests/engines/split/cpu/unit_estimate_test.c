#include "engines/split/fixtures.h"
#include "simd/isa.h"

#include <criterion/criterion.h>
#include <string.h>

/* The number of consecutive values of `random_bits` that select each step of each tile equally
 * often: a common multiple of the tiles' step counts, times the number of tiles. */
static uint64_t get_sampling_period(const CpuJob *job, uint64_t unit_index) {
    const SplitUnit unit = get_split_unit(&job->split.plan, unit_index);
    const Tiling tiling =
        make_tiling(&unit, job->context.configs[unit.partition_index].max_range_sizes);
    uint64_t period = 1;
    for (uint32_t index = 0; index < count_tiles(tiling); index++) {
        const Tile tile = get_tile(&job->split.plan, &unit, tiling, index);
        const uint32_t step_count = list_unit_steps(&job->split.plan, &unit, &tile).count;
        for (const uint64_t previous = period; step_count && period % step_count;)
            period += previous;
    }
    return period * count_tiles(tiling);
}

static void expect_unbiased_estimates(uint32_t n, uint32_t max_range_size) {
    CpuJob *exact_job = create_test_job((nq_board){.n = n}, detect_best_isa(), 1);
    Uint128 *values = compute_unit_values(exact_job);
    destroy_test_job(exact_job);
    CpuJob *job = create_test_job((nq_board){.n = n}, detect_best_isa(), 1);
    for (size_t i = 0; i < MAX_PARTITIONS; i++) {
        PartitionConfig *config = &job->context.configs[i];
        config->max_range_sizes[PARITY_EVEN] = config->max_range_sizes[PARITY_ODD] = max_range_size;
        if (max_range_size < UINT16_MAX)
            memset(config->is_cached, 0, sizeof config->is_cached);
    }
    Job *base = &job->split.base;
    Worker *worker = create_test_worker(job);
    for (uint64_t unit = 0; unit < base->unit_count; unit++) {
        const uint64_t period = get_sampling_period(job, unit);
        double sum = 0;
        for (uint64_t random_bits = 0; random_bits < period; random_bits++) {
            UnitEstimate estimate;
            if (!base->operations->estimate_unit(base, worker, unit, random_bits, &estimate))
                cr_assert_fail("%s", worker->error.message);
            sum += estimate.value;
        }
        cr_expect(sum == (double)(values[unit] * period), "n = %u, unit %ju", n, (uintmax_t)unit);
    }
    destroy_test_worker(job, worker);
    destroy_test_job(job);
    free(values);
}

Test(split_unit_estimate, the_mean_is_the_value_of_the_unit) {
    for (uint32_t n = 8; n <= 14; n++) {
        expect_unbiased_estimates(n, UINT16_MAX);
        expect_unbiased_estimates(n, n);
    }
}
