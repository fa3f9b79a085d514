#include "api/device.h"

#include "engines/registry.h"

#include <stdio.h>

const char *nq_device_name(nq_device device) {
    static const char *const names[] = {[NQ_DEVICE_CPU] = "cpu", [NQ_DEVICE_CUDA] = "cuda"};
    return (uint32_t)device <= NQ_DEVICE_CUDA ? names[device] : nullptr;
}

bool resolve_device(Call *call) {
    nq_options *options = &call->options;
    if (!nq_device_name(options->device))
        return set_error(&call->error, NQ_BAD_INPUT, "device is %d, which is not an nq_device",
                         (int)options->device);
    call->uses_gpu = options->device == NQ_DEVICE_CUDA;
    if (call->uses_gpu && options->engine == NQ_ENGINE_AUTO)
        options->engine = NQ_ENGINE_SPLIT;
    /* An invalid engine is reported with the other options. */
    if (!call->uses_gpu || options->engine == NQ_ENGINE_SPLIT || !nq_engine_name(options->engine))
        return true;
    return set_error(&call->error, NQ_BAD_INPUT,
                     "this count uses the %s engine, but only split runs on a GPU; select the "
                     "split engine or the cpu device",
                     nq_engine_name(options->engine));
}

void report_gpus(Call *call, const Job *job) {
    call->result->gpus = job->gpu_count;
    if (job->gpu_count)
        snprintf(call->result->gpu_name, NQ_GPU_NAME_SIZE, "%s", job->gpu_name);
}

nq_status nq_list_gpus(nq_gpu gpus[NQ_MAX_GPUS], nq_result *result) {
    Call call;
    if (begin_call(&call, nullptr, result) && REQUIRE_ARGUMENT(&call, gpus))
        get_engine(NQ_ENGINE_SPLIT)->list_gpus(gpus, &call.result->gpus, &call.error);
    return end_call(&call);
}
