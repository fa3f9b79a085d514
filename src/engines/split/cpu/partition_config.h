/* How the CPU back end computes one partition. No setting changes the value of a unit. */
#ifndef NQ_SPLIT_CPU_PARTITION_CONFIG_H
#define NQ_SPLIT_CPU_PARTITION_CONFIG_H

#include "engines/split/cpu/join_data.h"
#include "engines/split/plan/plan.h"

typedef struct {
    JoinConfig joins[ROLE_COUNT];
    uint32_t max_range_sizes[PARITY_COUNT]; /* of the row sets in one tile */
    bool is_cached[SIDE_COUNT][ROLE_COUNT]; /* whether such lists go into the ListCache */
    uint32_t pinned_set_count; /* the cached lists of this many leading D are never evicted */
    double entry_seconds;      /* modelled, for one pair of row sets in one step */
} PartitionConfig;

#endif
