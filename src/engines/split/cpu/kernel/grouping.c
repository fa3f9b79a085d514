/* In arbitrary order, every slice would be probed by every placement of the probe list. But if all
 * placements of a group occupy some diagonal, no probe placement on that diagonal can match them.
 * So groups are chosen greedily: intersect the unassigned placements with the diagonal that rejects
 * the most probe placements for the fewest candidates lost, while enough candidates remain.
 * Scoring every diagonal on the whole list would cost more than it saves, so each group's diagonals
 * are chosen from a sample of the buckets. */
#include "engines/split/cpu/kernel/grouping.h"

#include <math.h>

/* With fewer candidate items than this in a sample, the scores are mostly noise. */
constexpr uint32_t MIN_SAMPLE_ITEMS = 32;

/* A group that exceeds its target size by this factor could have shared another diagonal. */
constexpr float MAX_OVERSIZE_RATIO = 3;

/* A group is expected to be as large as the previous one, and the first to have 1 / this of the
 * list. */
constexpr uint32_t FIRST_GROUP_DIVISOR = 64;

/* Consecutive buckets, and the whole vectors of words that contain them. */
typedef struct {
    uint32_t first_bucket;
    uint32_t end_bucket;
    size_t first_word;
    size_t end_word;
} BucketRange;

/* The diagonals of a group, in the order in which they were chosen. */
typedef struct {
    uint8_t items[DIAGONAL_COUNT];
    size_t count;
} DiagonalList;

static uint64_t *get_bit_plane(const GroupBuilder *builder, uint32_t diagonal) {
    const uint64_t lower_diagonals = (UINT64_C(1) << diagonal) - 1;
    return builder->bit_planes +
           popcount(builder->config->filter_mask & lower_diagonals) * builder->word_count;
}

static void init_masks(GroupBuilder *builder) {
    const uint32_t *starts = builder->bucket_starts;
    for (size_t first_word = 0; first_word < builder->word_count; first_word += VEC_U64S) {
        uint64_t placements[VEC_BITS];
        for (size_t word = first_word; word < first_word + VEC_U64S; word++) {
            const uint32_t bucket = builder->word_buckets[word];
            const size_t first =
                min_size(starts[bucket] + (word - builder->bucket_first_words[bucket]) * 64,
                         starts[bucket + 1]);
            const size_t count = starts[bucket + 1] - first;
            builder->unassigned[word] = count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
            memcpy(placements + (word - first_word) * 64, builder->diagonals + first,
                   64 * sizeof *placements);
        }
        Vec transposed[DIAGONAL_COUNT];
        vec_transpose_bits(transposed, placements);
        for (uint64_t rest = builder->config->filter_mask; rest; rest &= rest - 1)
            vec_store(get_bit_plane(builder, count_trailing_zeros(rest)) + first_word,
                      transposed[count_trailing_zeros(rest)]);
    }
}

bool init_group_builder(GroupBuilder *builder, uint32_t bucket_count, const JoinConfig *config,
                        KernelScratch *scratch) {
    const uint32_t *starts = scratch->bucket_starts.items;
    size_t word_count = 0;
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++)
        word_count += divide_ceil(starts[bucket + 1] - starts[bucket], 64);
    word_count = round_up(word_count, VEC_U64S);
    if (!reserve_array(&scratch->grouping_masks,
                       (popcount(config->filter_mask) + 2) * word_count) ||
        !reserve_array(&scratch->grouping_counters, 2 * (bucket_count + word_count + 1)))
        return false;
    *builder = (GroupBuilder){.config = config,
                              .diagonals = scratch->placements.diagonals.items,
                              .bucket_starts = starts,
                              .bucket_count = bucket_count,
                              .word_count = word_count,
                              .unassigned = scratch->grouping_masks.items,
                              .candidates = scratch->grouping_masks.items + word_count,
                              .bit_planes = scratch->grouping_masks.items + 2 * word_count,
                              .bucket_first_words = scratch->grouping_counters.items};
    builder->word_buckets = builder->bucket_first_words + bucket_count + 1;
    builder->unassigned_counts = builder->word_buckets + word_count;
    builder->candidate_prefix_sums = builder->unassigned_counts + bucket_count;
    uint32_t word = 0;
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++) {
        const uint32_t count = starts[bucket + 1] - starts[bucket];
        builder->bucket_first_words[bucket] = word;
        builder->unassigned_counts[bucket] = count;
        builder->unassigned_item_count +=
            (uint32_t)divide_ceil(count, get_item_size(config->is_sparse));
        for (size_t i = divide_ceil(count, 64); i > 0; i--)
            builder->word_buckets[word++] = bucket;
    }
    builder->bucket_first_words[bucket_count] = word;
    builder->previous_item_count = builder->unassigned_item_count / FIRST_GROUP_DIVISOR;
    while (word < word_count)
        builder->word_buckets[word++] = bucket_count - 1;
    init_masks(builder);
    return true;
}

static BucketRange make_bucket_range(const GroupBuilder *builder, uint32_t first_bucket,
                                     uint32_t end_bucket) {
    const size_t first_word = builder->bucket_first_words[first_bucket];
    return (BucketRange){first_bucket, end_bucket, first_word - first_word % VEC_U64S,
                         round_up(builder->bucket_first_words[end_bucket], VEC_U64S)};
}

static uint32_t count_intersection(const uint64_t *a, const uint64_t *b, BucketRange range) {
    VecU32 counts = {};
    for (size_t word = range.first_word; word < range.end_word; word += VEC_U64S)
        counts += vec_popcount_u32((VecU32)(vec_load(a + word) & vec_load(b + word)));
    return (uint32_t)vec_sum_u64(vec_widen_u32(counts));
}

/* Sets the candidates in `range` to the placements of `source` that are on all of `diagonals`. */
static void intersect_planes(GroupBuilder *builder, const uint64_t *source,
                             const uint8_t *diagonals, size_t diagonal_count, BucketRange range) {
    const uint64_t *planes[DIAGONAL_COUNT];
    for (size_t i = 0; i < diagonal_count; i++)
        planes[i] = get_bit_plane(builder, diagonals[i]);
    uint64_t *candidates = builder->candidates;
    for (size_t word = range.first_word; word < range.end_word; word += VEC_U64S) {
        Vec intersection = vec_load(source + word);
        for (size_t i = 0; i < diagonal_count; i++)
            intersection &= vec_load(planes[i] + word);
        vec_store(candidates + word, intersection);
    }
}

static uint32_t count_candidate_items(GroupBuilder *builder, BucketRange range) {
    if (builder->config->is_sparse)
        return count_intersection(builder->candidates, builder->candidates, range);
    uint32_t prefix_sum = 0;
    for (size_t word = range.first_word; word < range.end_word; word++) {
        builder->candidate_prefix_sums[word] = prefix_sum;
        prefix_sum += popcount(builder->candidates[word]);
    }
    builder->candidate_prefix_sums[range.end_word] = prefix_sum;
    uint32_t item_count = 0;
    for (uint32_t bucket = range.first_bucket; bucket < range.end_bucket; bucket++)
        item_count +=
            (count_usable_candidates(builder, bucket) + BYTE_GROUP_SIZE - 1) / BYTE_GROUP_SIZE;
    return item_count;
}

static uint64_t make_diagonal_mask(const DiagonalList *diagonals) {
    uint64_t mask = 0;
    for (size_t i = 0; i < diagonals->count; i++)
        mask |= UINT64_C(1) << diagonals->items[i];
    return mask;
}

/* Returns the diagonal outside `used_mask` with the best score for the candidates, or -1. */
static int32_t find_best_diagonal(const GroupBuilder *builder, uint64_t used_mask,
                                  BucketRange range) {
    const float total = (float)count_intersection(builder->candidates, builder->candidates, range);
    int32_t best_diagonal = -1;
    float best_score = 0;
    for (uint64_t rest = builder->config->filter_mask & ~used_mask; rest; rest &= rest - 1) {
        const uint32_t diagonal = count_trailing_zeros(rest);
        const float kept =
            (float)count_intersection(builder->candidates, get_bit_plane(builder, diagonal), range);
        const float score = builder->config->gains[diagonal] * kept / (total - kept + 1);
        if (score > best_score) {
            best_score = score;
            best_diagonal = (int32_t)diagonal;
        }
    }
    return best_diagonal;
}

/* In items. */
static uint32_t get_group_granularity(const JoinConfig *config) {
    return get_items_per_slice(config->is_sparse) * config->slice_multiple;
}

/* The number of items from which a group on `diagonals` saves more than it costs. The fewer probe
 * placements pass its filter, the less another diagonal can save. So the first groups are large,
 * and the last have the minimum size. */
static float compute_target_size(const GroupBuilder *builder, const DiagonalList *diagonals) {
    const JoinConfig *config = builder->config;
    float gain = 0;
    for (size_t i = 0; i < diagonals->count; i++)
        gain += config->gains[diagonals->items[i]];
    const uint32_t granularity = get_group_granularity(config);
    const float slice_count =
        fmaxf((float)config->min_group_slices, config->group_cost * expf(gain));
    const uint32_t padding_count = -builder->unassigned_item_count % granularity;
    return slice_count * (float)granularity - (float)padding_count;
}

/* Appends the best diagonals while `sample`, one of `sample_count`, keeps its part of the target.
 */
static void append_diagonals(GroupBuilder *builder, DiagonalList *diagonals, BucketRange sample,
                             uint32_t sample_count) {
    intersect_planes(builder, builder->unassigned, diagonals->items, diagonals->count, sample);
    for (int32_t best;
         (best = find_best_diagonal(builder, make_diagonal_mask(diagonals), sample)) >= 0;) {
        uint8_t *added = &diagonals->items[diagonals->count++];
        *added = (uint8_t)best;
        intersect_planes(builder, builder->candidates, added, 1, sample);
        if ((float)(count_candidate_items(builder, sample) * sample_count) <
            compute_target_size(builder, diagonals)) {
            diagonals->count--;
            break;
        }
    }
}

/* Sets the candidates in all buckets, and returns the number of items that the group can take. */
static uint32_t select_all_candidates(GroupBuilder *builder, const DiagonalList *diagonals) {
    const BucketRange all = make_bucket_range(builder, 0, builder->bucket_count);
    intersect_planes(builder, builder->unassigned, diagonals->items, diagonals->count, all);
    return limit_to_whole_containers(count_candidate_items(builder, all),
                                     builder->unassigned_item_count,
                                     get_group_granularity(builder->config));
}

uint64_t select_group(GroupBuilder *builder, uint32_t group_index, uint32_t *item_count) {
    const uint32_t bucket_count = builder->bucket_count;
    DiagonalList diagonals = {};
    uint32_t sample_count = (uint32_t)min_size(
        min_size(builder->previous_item_count / MIN_SAMPLE_ITEMS + 1, bucket_count),
        builder->config->max_sample_count);
    /* If the other buckets have far more candidates than the sample, a larger one is tried. */
    do {
        const uint32_t index = group_index % sample_count;
        const BucketRange sample = make_bucket_range(builder, bucket_count * index / sample_count,
                                                     bucket_count * (index + 1) / sample_count);
        append_diagonals(builder, &diagonals, sample, sample_count);
        *item_count = select_all_candidates(builder, &diagonals);
        sample_count /= 2;
    } while (sample_count &&
             (float)*item_count > MAX_OVERSIZE_RATIO * compute_target_size(builder, &diagonals));
    /* If they have so few that the group is under half its target, diagonals are removed. */
    while (diagonals.count && (float)(2 * *item_count) < compute_target_size(builder, &diagonals)) {
        diagonals.count--;
        *item_count = select_all_candidates(builder, &diagonals);
    }
    builder->unassigned_item_count -= *item_count;
    builder->previous_item_count = *item_count;
    return make_diagonal_mask(&diagonals);
}
