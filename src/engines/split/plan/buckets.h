/* The rows or columns of one color's matrices. Each is a bucket: the placements of a quadrant that
 * fill one row set. */
#ifndef NQ_SPLIT_PLAN_BUCKETS_H
#define NQ_SPLIT_PLAN_BUCKETS_H

#include "engines/split/plan/line_sets.h"

constexpr uint16_t NO_BUCKET = UINT16_MAX;

typedef struct {
    uint32_t first;
    uint32_t count;
} Range;

/* The buckets of one color for a LineSetTable of rows, in the order of that table. */
typedef struct {
    uint32_t count;
    uint16_t *row_sets;        /* by bucket: the rows that this color fills */
    uint16_t *set_indexes;     /* by bucket: its index in the LineSetTable */
    uint16_t *first_buckets;   /* by set index, and one more: the number of buckets before it */
    uint16_t *row_set_buckets; /* by any row set: its bucket, or NO_BUCKET */
} BucketTable;

/* With `is_canonical_only`, only the canonical sets of row_symmetry.h get a bucket. Returns false
 * if an allocation fails. */
bool init_bucket_table(BucketTable *table, const LineSetTable *rows, ColorRole role,
                       bool is_canonical_only);

void destroy_bucket_table(BucketTable *table);

/* The buckets of a range of the LineSetTable. */
static inline Range get_bucket_range(const BucketTable *table, Range sets) {
    const uint32_t first = table->first_buckets[sets.first];
    return (Range){first, table->first_buckets[sets.first + sets.count] - first};
}

#endif
