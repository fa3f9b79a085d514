/* Decides whether a call counts on GPUs, and reports which. */
#ifndef NQ_API_DEVICE_H
#define NQ_API_DEVICE_H

#include "api/call.h"

/* Applies options.device, which a call ignores without this. For a GPU it replaces NQ_ENGINE_AUTO
 * with the split engine, and rejects any other. */
bool resolve_device(Call *call);

void report_gpus(Call *call, const Job *job);

#endif
