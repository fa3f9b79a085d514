/* The read-only state that all threads of a job share, and the lists that they build from it. */
#ifndef NQ_SPLIT_CPU_CONTEXT_H
#define NQ_SPLIT_CPU_CONTEXT_H

#include "engines/split/cpu/kernel.h"
#include "engines/split/cpu/tuning.h"
#include "engines/split/plan/steps.h"

typedef struct {
    const SplitPlan *plan;
    const SplitKernel *kernel;
    PartitionConfig configs[MAX_PARTITIONS];
} SplitContext;

/* A fixed queen in one column of D. The probe list then omits that column, and both lists omit the
 * placements that the queen attacks, which are most of the build list. */
typedef struct {
    uint64_t diagonals;   /* 0 for no pivot */
    uint32_t row_mask;    /* its bit in a row set of the probe list */
    uint32_t column_mask; /* its bit in D */
} Pivot;

/* Everything that a list depends on. It has no padding, so memcmp compares two. */
typedef struct {
    uint32_t partition_index;
    ColorRole role;
    Side side;
    uint32_t set_index; /* of its column set */
    Range buckets;
    Pivot pivot;
} ListKey;

/* Unless `may_cache`, no list is cached. Fails with NQ_NO_MEMORY if a partition cannot be fitted
 * into options->memory_bytes. */
bool init_split_context(SplitContext *context, const SplitPlan *plan, const JobOptions *options,
                        bool may_cache, Error *error);

/* Returns false if cancelled, or if an allocation fails. */
bool build_join_input(JoinInput *input, const SplitContext *context, const ListKey *key,
                      KernelScratch *scratch, CancelToken *token);

#endif
