/* The data that the host passes to the GPU kernels. It is valid C and C++, and every pointer in it
 * is a device address. docs/gpu.md defines the terms. */
#ifndef NQ_SPLIT_CUDA_KERNEL_ARGUMENTS_H
#define NQ_SPLIT_CUDA_KERNEL_ARGUMENTS_H

#include "engines/split/cpu/slice_layout.h"

#include <stdint.h>

constexpr uint32_t WARP_SIZE = 32;
constexpr uint32_t JOIN_WARP_COUNT = 16;     /* in a block of a join */
constexpr uint32_t GENERATOR_WARP_COUNT = 8; /* in a block of generate_probe_lists */
constexpr uint32_t PRODUCT_TILE_SIZE = 16;   /* a block of multiply_matrices is this squared */
constexpr uint32_t SUM_THREAD_COUNT = 256;   /* in a block of sum_matrices */

constexpr uint32_t MAX_PROBE_ROWS = 16;
constexpr uint32_t MAX_PROBE_QUEENS = 12;

/* A record has one byte for each of its tables. The first two tables, of two columns each, are the
 * suffix; the remaining columns are the prefix. */
constexpr uint32_t MAX_RECORD_TABLES = 4;
constexpr uint32_t SUFFIX_TABLE_COUNT = 2;
constexpr uint32_t SUFFIX_COLUMN_COUNT = 2 * SUFFIX_TABLE_COUNT;
constexpr uint32_t MAX_PROBE_TABLES = SUFFIX_TABLE_COUNT + MAX_PROBE_QUEENS - SUFFIX_COLUMN_COUNT;

/* The records that a warp filters at once, and that it then joins at once. */
constexpr uint32_t SCAN_SIZE = 4 * WARP_SIZE;
constexpr uint32_t RECORD_ALIGNMENT = 4;

/* A wide slice is some consecutive slices of one SliceGroup: 32 placements for each lane. */
constexpr uint32_t WIDE_SLICE_SIZE = 32 * WARP_SIZE;

typedef struct {
    uint64_t filter_masks[2]; /* by is_shifted: the diagonals that no probe placement may occupy */
    uint32_t first_slice;
    uint32_t slice_count;
} WideSlice;

/* A lookup table covers up to two columns. The placement with the rows r0 and r1 on them has the
 * index 1 + r0 + r1 * row_count. Index 0 of table 0 is padding, and matches nothing. */
typedef struct {
    uint32_t first_column;
    uint32_t column_count;
    uint32_t entry_count; /* row_count ^ column_count */
    uint32_t first_entry; /* added to an index, it gives the entry in JoinMemory */
} ProbeTable;

/* The records of a sparse list that share a prefix. */
typedef struct {
    uint32_t first_record;
    uint32_t record_count; /* a multiple of RECORD_ALIGNMENT */
    uint32_t prefix_rows;  /* 4 bits for each column */
    uint32_t padding;
} ProbeSegment;

/* The amounts that a list needs. It is incomplete if one exceeds its capacity. */
typedef struct {
    uint32_t record_count; /* of a dense list: in its largest bucket */
    uint32_t segment_count;
} ProbeSizes;

/* The placements of a quadrant whose buckets are in one range. A dense record has an index in every
 * table. A sparse record has those of the suffix, and its bucket minus first_bucket in the upper
 * half; each column of its prefix has a table of its own. */
typedef struct {
    uint64_t diagonals[MAX_PROBE_QUEENS][MAX_PROBE_ROWS]; /* as in Quadrant */
    uint32_t row_count;
    uint32_t queen_count;
    uint32_t table_count;
    ProbeTable tables[MAX_PROBE_TABLES];
    bool is_sparse;
    bool needs_generation;

    uint32_t first_bucket;
    uint32_t bucket_count;
    const uint16_t *row_set_buckets; /* see BucketTable */

    ProbeSizes capacities;
    ProbeSizes sizes;
    uint32_t *records;           /* if dense, [bucket][capacities.record_count] */
    uint32_t *bucket_sizes;      /* if dense */
    ProbeSegment *segments;      /* if sparse */
    uint64_t *segment_diagonals; /* if sparse: those of each prefix */
} DeviceProbeList;

/* blockIdx.y selects the list. A prefix is a number with one digit in base row_count per column. */
typedef struct {
    DeviceProbeList *lists;
    uint64_t prefix_count;
    uint32_t prefixes_per_warp; /* up to WARP_SIZE */
} GeneratorArguments;

/* A matrix is [probe bucket][build bucket], with 1 << count_shift counts packed into each word. */
typedef struct {
    uint32_t words_per_row;
    uint32_t count_shift;
} MatrixFormat;

/* A count that overflows loses more than it carries into its neighbor, so the two totals are equal
 * only if none did. */
typedef struct {
    uint64_t match_count; /* that the join found */
    uint64_t count_sum;   /* of the matrix afterwards */
} MatrixTotals;

typedef struct {
    const DeviceProbeList *probe;
    const uint8_t *slices;
    const WideSlice *wide_slices;
    uint32_t wide_slice_count;
    uint32_t is_shifted;
    uint32_t *words; /* the matrix row of probe->first_bucket */
    MatrixTotals *totals;
} JoinTask;

/* blockIdx.y selects the task, and blockIdx.x its wide slice. */
typedef struct {
    const JoinTask *tasks;
    SliceLayout layout;
    MatrixFormat format;
} JoinKernelArguments;

/* The shared memory of a join. The entries of the lookup tables follow it. Each has one word for
 * each lane, so that a lookup has no bank conflict. */
typedef struct {
    uint32_t queues[JOIN_WARP_COUNT][SCAN_SIZE + RECORD_ALIGNMENT]; /* of filtered records */
    uint8_t passes_filter[MAX_RECORD_TABLES][256];                  /* by table and index */
    uint16_t build_buckets[32][WARP_SIZE];                          /* if sparse: by bit and lane */
    uint32_t next_segment;
    uint32_t padding[3];
} JoinMemory;

constexpr uint32_t TABLE_ENTRY_BYTES = WARP_SIZE * sizeof(uint32_t);

/* blockIdx.y selects one of consecutive matrices. */
typedef struct {
    const uint32_t *words;
    uint32_t word_count; /* of one matrix */
    uint32_t count_shift;
    MatrixTotals *totals;
} SumArguments;

/* One step of a unit. */
typedef struct {
    const uint32_t *major_words;
    const uint32_t *minor_words;
    uint32_t weight;
} ProductTerm;

/* Consecutive terms of one unit, and their sum. */
typedef struct {
    uint64_t low_word;
    uint64_t high_word;
    uint32_t first_term;
    uint32_t term_count;
} ProductSum;

/* The sets A or the sets B of a tile. */
typedef struct {
    const uint16_t *sets;
    const uint16_t *weights;
    uint32_t count;
} ProductRows;

/* How one color's matrix is indexed by the rows of one parity. */
typedef struct {
    const uint16_t *row_set_buckets;
    uint32_t first_bucket;
    uint32_t complement_mask;
} MatrixAxis;

typedef struct {
    MatrixAxis even_rows;
    MatrixAxis odd_rows;
    bool builds_on_even_rows;
    MatrixFormat format;
} MatrixIndexing;

/* blockIdx.z selects the sum. */
typedef struct {
    ProductRows even_rows;
    ProductRows odd_rows;
    MatrixIndexing major;
    MatrixIndexing minor;
    uint32_t symmetric_line_count; /* of a row set if the plan uses row symmetry; otherwise 0 */
    const ProductTerm *terms;
    ProductSum *sums;
} ProductArguments;

#endif
