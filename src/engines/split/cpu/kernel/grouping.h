/* Divides the placements of a build list into groups that share diagonals. */
#ifndef NQ_SPLIT_CPU_KERNEL_GROUPING_H
#define NQ_SPLIT_CPU_KERNEL_GROUPING_H

#include "engines/split/cpu/kernel/internal.h"

/* A set of placements is a bit mask of `word_count` words, in which each bucket starts a word. */
typedef struct {
    const JoinConfig *config;
    const uint64_t *diagonals; /* of the placements */
    const uint32_t *bucket_starts;
    uint32_t bucket_count;
    size_t word_count;
    uint64_t *bit_planes; /* for each diagonal of config->filter_mask, the placements on it */
    uint64_t *unassigned; /* the placements that are in no slice yet */
    uint64_t *candidates; /* those of them that are on every diagonal of the current group */
    uint32_t *bucket_first_words; /* [bucket_count + 1] */
    uint32_t *word_buckets;       /* [word_count] */

    /* Only a dense list keeps these two current. */
    uint32_t *unassigned_counts;     /* [bucket_count] */
    uint32_t *candidate_prefix_sums; /* [word_count + 1]: the candidates before each word */

    uint32_t unassigned_item_count; /* see get_item_size */
    uint32_t previous_item_count;   /* of the previous group */
} GroupBuilder;

#define init_group_builder VEC_NAME(init_group_builder)
#define select_group VEC_NAME(select_group)

/* Starts with all of scratch->placements unassigned. */
bool init_group_builder(GroupBuilder *builder, uint32_t bucket_count, const JoinConfig *config,
                        KernelScratch *scratch);

/* Sets the candidates for group `group_index`, and the number of items to take from them. Returns
 * the diagonals that they share: none if no group of the unassigned placements saves more than it
 * costs. */
uint64_t select_group(GroupBuilder *builder, uint32_t group_index, uint32_t *item_count);

static inline uint32_t count_candidates(const GroupBuilder *builder, uint32_t bucket) {
    return builder->candidate_prefix_sums[builder->bucket_first_words[bucket + 1]] -
           builder->candidate_prefix_sums[builder->bucket_first_words[bucket]];
}

/* The largest part of `candidate_count` that can be split from `total_count` without increasing the
 * number of containers of `capacity`. So grouping adds no padding to byte groups or slices. */
static inline uint32_t limit_to_whole_containers(uint32_t candidate_count, uint32_t total_count,
                                                 uint32_t capacity) {
    const uint32_t remainder = candidate_count % capacity;
    return remainder > (total_count - 1) % capacity ? candidate_count : candidate_count - remainder;
}

static inline uint32_t count_usable_candidates(const GroupBuilder *builder, uint32_t bucket) {
    return limit_to_whole_containers(count_candidates(builder, bucket),
                                     builder->unassigned_counts[bucket], BYTE_GROUP_SIZE);
}

#endif
