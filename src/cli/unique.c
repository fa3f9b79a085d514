#include "cli/unique.h"

#include "cli/output/message.h"
#include "cli/progress.h"

#include <inttypes.h>

nq_classes count_symmetry_classes(const Arguments *arguments, uint32_t n, nq_options options,
                                  nq_result *total) {
    nq_classes classes;
    nq_result result;
    begin_progress(&options, arguments, "symmetric solutions, n = %" PRIu32, n);
    const nq_status status =
        end_progress(nq_count_classes(n, total->count, &options, &classes, &result));
    require_success(status, &result);
    total->seconds += result.seconds;
    return classes;
}
