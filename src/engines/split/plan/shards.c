/* Consecutive units share their lists, so round-robin assignment would make every shard build every
 * list. Instead a shard gets a few ranges of units from each partition. The cost of a unit falls
 * about linearly through a partition, and assigning the ranges in alternating directions evens that
 * out. */
#include "engines/split/plan/shards.h"

/* Part of the journal format. */
constexpr uint32_t RANGES_PER_SHARD = 6;

void assign_plan_shards(const SplitPlan *plan, uint32_t shard_count, ShardVisitor visit,
                        void *context) {
    uint64_t first_unit = 0;
    uint32_t partition_rank = 0; /* among the partitions that have units */
    for (uint32_t index = 0; index < plan->partition_count; index++) {
        const uint64_t unit_count = plan->partitions[index].unit_count;
        for (uint64_t i = 0; i < unit_count; i++) {
            const uint32_t range =
                (uint32_t)((2 * i + 1) * RANGES_PER_SHARD * shard_count / (2 * unit_count));
            const uint32_t offset = range % shard_count;
            const bool is_descending = (range / shard_count + partition_rank) % 2;
            visit(first_unit + i, is_descending ? shard_count - 1 - offset : offset, context);
        }
        first_unit += unit_count;
        partition_rank += unit_count > 0;
    }
}
