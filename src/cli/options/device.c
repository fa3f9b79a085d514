#include "cli/options/device.h"

#include "cli/options/values.h"
#include "cli/output/message.h"

#include <string.h>
#include <strings.h>

static uint64_t parse_gpu_indexes(const char *text) {
    uint64_t mask = 0;
    for (;; text++) {
        uint64_t index;
        text = scan_integer(text, NQ_MAX_GPUS - 1, &index);
        if (!text || (*text && *text != ','))
            die_usage("--device cuda: takes GPU indexes from 0 to %d, as in cuda:0,2",
                      NQ_MAX_GPUS - 1);
        mask |= (uint64_t)1 << index;
        if (!*text)
            return mask;
    }
}

void parse_device_option(const Arguments *arguments, nq_options *options) {
    static const char prefix[] = "cuda:";
    const char *text = get_option_value(arguments, OPTION_DEVICE);
    if (text && strncasecmp(text, prefix, strlen(prefix)) == 0) {
        options->device = NQ_DEVICE_CUDA;
        options->gpu_mask = parse_gpu_indexes(text + strlen(prefix));
        return;
    }
    const char *names[] = {nq_device_name(NQ_DEVICE_CPU), nq_device_name(NQ_DEVICE_CUDA), nullptr};
    options->device = (nq_device)parse_choice_option(arguments, OPTION_DEVICE, names);
}
