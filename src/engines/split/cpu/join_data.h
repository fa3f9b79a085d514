/* The inputs of a join, and the memory in which the kernel builds them.
 *
 * A join counts the disjoint pairs of two lists of placements, bucket against bucket. The build
 * list is bit-sliced, so that one vector operation tests many placements. Lookup tables are built
 * from each slice, and the placements of the probe list look up their matches there one by one. */
#ifndef NQ_SPLIT_CPU_JOIN_DATA_H
#define NQ_SPLIT_CPU_JOIN_DATA_H

#include "core/array.h"
#include "engines/split/plan/geometry.h"

constexpr uint32_t MAX_TABLE_COLUMNS = 3;
/* By the moment bound, a color has at most 24 queens, and a quadrant at most 12. */
constexpr uint32_t MAX_TABLES = 4;

/* Bucket i of a list has the placements that fill row_sets[i] without pivot_row_mask, and none if
 * that set lacks the pivot row. */
typedef struct {
    const uint16_t *row_sets;
    uint32_t count;
    uint32_t pivot_row_mask;
} BucketKeys;

/* How the two lists of one color are prepared for each other. */
typedef struct {
    uint32_t table_count; /* lookups for each probe placement; at least 2 if is_sparse */
    bool is_sparse;       /* whether to use join_sparse instead of join_dense */
    bool uses_pivot;      /* whether to run one join for each square of a column of D */

    /* For grouping.c. */
    uint32_t max_sample_count;   /* a sample has at least 1 / this of the buckets */
    uint32_t slice_multiple;     /* a group has a multiple of this many slices; at least 1 */
    uint32_t min_group_slices;   /* at least 1; this and group_cost count such multiples */
    float group_cost;            /* in units of joining one slice with the whole probe list */
    uint64_t filter_mask;        /* the diagonals that the placements of a group may share */
    float gains[DIAGONAL_COUNT]; /* -log of the fraction of the probe list that avoids each */
} JoinConfig;

/* Two parallel arrays, with one item for each placement. */
typedef struct {
    U64Array diagonals;
    U64Array entry_indexes; /* in each lookup table, ENTRY_INDEX_BITS each; only for a probe list */
} PlacementList;

typedef struct {
    uint32_t first;
    uint32_t end;
} IndexRange;

/* The placements on some of a quadrant's columns. */
typedef struct {
    PlacementList placements;
    ARRAY(IndexRange) ranges; /* by row set */
} PartialList;

/* The entries of a probe list's lookup tables: all placements on each table's columns. */
typedef struct {
    size_t count;
    uint32_t first_indexes[MAX_TABLES];
    U64Array diagonals;
    U64Array descriptors; /* see DESCRIPTOR_ENTRY_SHIFT */
} TableEntries;

/* The placements of one color on the odd columns, in segments. A segment of a dense list is a
 * bucket. A segment of a sparse list has the placements that share an entry of the last table, by
 * ascending bucket. */
typedef struct {
    Quadrant quadrant;
    uint32_t table_count;
    bool is_sparse;
    uint32_t segment_count;
    uint64_t filter_mask; /* the diagonals that have a bit plane */
    size_t stride;        /* the number of placements, padded */
    TableEntries entries;
    /* [table / 2][stride]: the offset of a placement's entry in each table, in words, with the
     * even table in the low half. A sparse list has its bucket in place of the last table. */
    U32Array offset_pairs;
    U64Array bit_planes;     /* [diagonal of filter_mask][stride / 64]: the placements on it */
    U32Array segment_starts; /* [segment_count + 1] */
} ProbeList;

/* Consecutive slices whose placements all occupy `shared_diagonals`. */
typedef struct {
    uint64_t shared_diagonals;
    uint32_t end_slice;
} SliceGroup;

/* The placements of one color on the even columns. */
typedef struct {
    ARRAY(SliceGroup) groups;
    ARRAY(struct Slice) slices; /* each instruction set defines its own, as wide as its vectors */
} BuildList;

/* A list of either side. The member of the other side is empty. */
typedef struct {
    BuildList build;
    ProbeList probe;
    double construction_seconds;
} JoinInput;

/* The working memory of one thread. */
typedef struct {
    /* The result of generate_placements. */
    PlacementList placements;
    U32Array bucket_starts; /* [bucket count + 1] */

    PartialList
        partial_lists[2 * MAX_TABLES]; /* a binary tree: list i has the halves 2i and 2i + 1 */
    U16Array row_subsets;

    U64Array grouping_masks;
    U32Array grouping_counters;
    U32Array candidate_indexes;

    U64Array filter_ranges;
    U64Array pass_mask;
    U32Array filtered_offset_pairs;
    U16Array filtered_chunk_offsets;
    U32Array filtered_bucket_starts;

    U64Array active_descriptors;
    U64Array table_words;
} KernelScratch;

size_t get_join_input_bytes(const JoinInput *input);

void destroy_join_input(JoinInput *input);
void destroy_kernel_scratch(KernelScratch *scratch);

#endif
