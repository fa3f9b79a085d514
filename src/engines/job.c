#include "engines/job.h"

#include "core/clock.h"

Batch get_single_unit_batch(const Job * /*job*/, uint64_t index) {
    return (Batch){.first_unit = index, .unit_count = 1, .cost = 1};
}

bool compute_units_serially(Job *job, Worker *worker, UnitResult *results, uint32_t result_count) {
    for (UnitResult *result = results; result < results + result_count; result++) {
        const double start_time = get_time();
        result->value = 0;
        if (!job->operations->compute_unit(job, worker, result->unit, &result->value))
            return false;
        result->seconds = get_time() - start_time;
    }
    return true;
}

bool set_kernel_error(Worker *worker) {
    return worker->token.was_cancelled ? set_cancelled_error(&worker->error)
                                       : set_memory_error(&worker->error);
}

void destroy_job(Job *job) {
    if (job)
        job->operations->destroy(job);
}
