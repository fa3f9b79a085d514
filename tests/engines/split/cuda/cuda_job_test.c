/* The job around the kernels: several GPUs, cross-checks, and failures of the emulated driver. */
#include "engines/split/cuda/fixtures.h"
#include "scheduler/scheduler.h"
#include "simd/isa.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <math.h>

static void set_emulator_setting(const char *name, uint64_t value) {
    char text[NQ_NUMBER_SIZE];
    cr_assert_eq(setenv(name, format_uint128(value, text), 1), 0);
}

static void load_emulator_function(const char *name, void *function_pointer) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NODELETE);
    void *address = library ? dlsym(library, name) : nullptr;
    cr_assert_not_null(address, "%s", dlerror());
    memcpy(function_pointer, (const void *)&address, sizeof address);
    dlclose(library);
}

static uint64_t get_call_count() {
    uint64_t (*function)();
    load_emulator_function("get_emulator_call_count", (void *)&function);
    return function();
}

static bool has_leaks() {
    bool (*function)();
    load_emulator_function("has_emulator_leaks", (void *)&function);
    return function();
}

static bool run_gpu_job(Job *job, uint32_t thread_count, Uint128 *sum, Error *error) {
    ProgressReporter reporter;
    const nq_options options = {};
    init_progress_reporter(&reporter, &options);
    JobTotals totals;
    const bool succeeded = run_job(job, thread_count, &reporter, &totals, error);
    *sum = totals.sum;
    return succeeded;
}

/* Returns the error of counting the empty board of size 6. */
static Error count_small_board(JobOptions options) {
    const Board board = make_empty_board(6);
    Error error = {};
    Uint128 sum = 0;
    Job *job = create_cuda_job(&board, nullptr, &options, &error);
    if (job && run_gpu_job(job, options.thread_count, &sum, &error))
        cr_expect(sum == 4);
    destroy_job(job);
    cr_expect_not(has_leaks(), "%s", error.message);
    return error;
}

static void expect_failure(JobOptions options, nq_status status, const char *cause) {
    const Error error = count_small_board(options);
    cr_expect(error.status == status && strstr(error.message, cause), "%d: %s", error.status,
              error.message);
}

Test(cuda_job, shares_the_batches_among_gpus_and_threads) {
    set_emulator_setting("EMULATOR_GPUS", 3);
    JobOptions options = make_gpu_options(detect_best_isa(), 7);
    options.gpu_mask = 0x5;
    const Board board = make_empty_board(11);
    Error error;
    Job *job = create_cuda_job(&board, nullptr, &options, &error);
    cr_assert_not_null(job, "%s", error.message);
    const GpuPool *pool = &((CudaJob *)job)->pool;
    cr_expect(job->gpu_count == 2 && pool->gpus[1].ordinal == 2);
    Uint128 sum;
    cr_expect(run_gpu_job(job, options.thread_count, &sum, &error) && sum == 2680);
    cr_expect(pool->entries[0].pipeline.partition && pool->entries[1].pipeline.partition);
    destroy_job(job);
    cr_expect_not(has_leaks());
}

Test(cuda_job, names_the_cause_if_no_gpu_is_usable) {
    JobOptions options = make_gpu_options(detect_best_isa(), 1);
    options.gpu_mask = 0x3;
    expect_failure(options, NQ_DEVICE_ERROR, "there is no cuda:1");
    options.gpu_mask = 0;
    set_emulator_setting("EMULATOR_MEMORY", 100);
    expect_failure(options, NQ_DEVICE_ERROR, "out of memory");
    set_emulator_setting("EMULATOR_CAPABILITY", 7);
    expect_failure(options, NQ_DEVICE_ERROR, "has compute capability 7");
    set_emulator_setting("EMULATOR_GPUS", 0);
    expect_failure(options, NQ_DEVICE_ERROR, "no CUDA-capable device");
}

/* Every call of the set-up and of the count itself, and a sample of the self-test's. */
Test(slow_cuda_job, a_failure_of_any_call_is_reported_and_leaks_nothing) {
    const JobOptions options = make_gpu_options(detect_best_isa(), 1);
    cr_assert_eq(count_small_board(options).status, NQ_OK);
    const uint64_t call_count = get_call_count();
    for (uint64_t call = 1; call < call_count; call += call < 110 ? 1 : 53) {
        set_emulator_setting("EMULATOR_FAIL_AT", get_call_count() + call);
        expect_failure(options, NQ_DEVICE_ERROR, "unspecified launch failure");
    }
}

Test(cuda_job, a_gpu_that_miscounts_fails_the_self_test) {
    set_emulator_setting("EMULATOR_CORRUPT_AT", 1);
    expect_failure(make_gpu_options(detect_best_isa(), 1), NQ_CHECK_FAILED,
                   "cuda:0 (Emulated GPU) is faulty");
}

Test(cuda_job, idle_threads_recount_units_and_find_a_later_fault) {
    constexpr uint32_t THREAD_COUNT = 6;
    CudaJob *job = create_gpu_test_job((nq_board){.n = 10}, detect_best_isa(), THREAD_COUNT);
    job->recounts.start_time = 0;
    job->recounts.max_idle_seconds = INFINITY;
    Uint128 sum;
    Error error;
    cr_expect(run_gpu_job(&job->split.base, THREAD_COUNT, &sum, &error) && sum == 724);
    cr_expect_gt(job->recounts.unit_count, 0);
    set_emulator_setting("EMULATOR_CORRUPT_AT", 1);
    cr_expect_not(run_gpu_job(&job->split.base, THREAD_COUNT, &sum, &error));
    cr_expect(error.status == NQ_CHECK_FAILED && strstr(error.message, "of n = 10"), "%s",
              error.message);
    destroy_job(&job->split.base);
}

Test(cuda_job, the_mean_of_the_estimates_is_the_value_of_a_unit) {
    CudaJob *job = create_gpu_test_job((nq_board){.n = 8}, detect_best_isa(), 1);
    Job *base = &job->split.base;
    Workspace *workspace = calloc(1, base->worker_size);
    cr_assert_not_null(workspace);
    constexpr uint32_t STEP_COUNT = 8;
    double sum = 0;
    for (uint32_t step = 0; step < STEP_COUNT; step++) {
        UnitEstimate estimate;
        cr_assert(base->operations->estimate_unit(base, &workspace->base, 1, step, &estimate));
        cr_expect(estimate.seconds > 0 && estimate.bytes > 0);
        sum += estimate.value;
    }
    cr_expect(sum == 24 * STEP_COUNT, "%g", sum);
    base->operations->destroy_worker(base, &workspace->base);
    free(workspace);
    destroy_job(base);
}

/* Only the configuration is made: the model decides whether a count would start. */
Test(cuda_job, every_partition_up_to_n_30_fits_a_consumer_gpu_and_its_host) {
    for (uint32_t n = 27; n <= 30; n++) {
        const Board board = make_empty_board(n);
        JobOptions options = make_gpu_options(detect_best_isa(), 16);
        options.memory_bytes = (size_t)14 << 30;
        Error error;
        Job *job = create_cuda_job(&board, nullptr, &options, &error);
        cr_expect_not_null(job, "n = %u: %s", n, error.message);
        destroy_job(job);
    }
}
