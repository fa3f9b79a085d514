/* Chooses how to compute a partition, from the estimated sizes of its lists. */
#ifndef NQ_SPLIT_CPU_TUNING_H
#define NQ_SPLIT_CPU_TUNING_H

#include "engines/engine.h"
#include "engines/split/cost_model.h"
#include "engines/split/cpu/partition_config.h"

/* Placements from which a cached list chooses a group's diagonals; more gain nothing. */
constexpr double GROUPING_SAMPLE_SIZE = 100000;

/* Sets config->filter_mask and config->gains for a probe list of `color`. */
void select_filter_diagonals(JoinConfig *config, uint32_t n, Color color, ListSizeEstimate probe);

/* Selects the fastest configuration whose estimate_partition_bytes fits options->memory_bytes, or
 * the smallest if none does. Unless `may_cache`, no list is cached. */
PartitionConfig tune_partition(const SplitPlan *plan, const ColorPartition *partition,
                               const JobOptions *options, bool may_cache);

#endif
