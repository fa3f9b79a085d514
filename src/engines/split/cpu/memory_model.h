/* Predicts the memory of a partition from the estimated sizes of its lists, before any is built. */
#ifndef NQ_SPLIT_CPU_MEMORY_MODEL_H
#define NQ_SPLIT_CPU_MEMORY_MODEL_H

#include "engines/split/cpu/partition_config.h"

/* Widely spaced columns have more placements than the model's mean, and an array keeps the largest
 * size that it has had. So estimate_partition_bytes multiplies the size of each list by this. */
constexpr double LIST_SIZE_MARGIN = 1.4;

/* For each placement of the longest list: two arrays of words with their growth, the masks and
 * indexes of the grouping, and the output of the filter. */
constexpr double SCRATCH_BYTES_PER_PLACEMENT = 36;

/* The lists of one cycle of column sets, with all buckets and no pivot. */
double estimate_cycle_bytes(const ColorPartition *partition, ColorRole role, Side side,
                            const JoinConfig *config);

/* The number of one color's lists on `side` that the cache holds while `thread_count` threads
 * compute the partition. */
uint32_t count_resident_lists(const ColorPartition *partition, const PartitionConfig *config,
                              Side side, uint32_t thread_count);

/* An upper estimate of the cache and all workspaces. */
double estimate_partition_bytes(const SplitPlan *plan, const ColorPartition *partition,
                                const PartitionConfig *config, uint32_t thread_count);

#endif
