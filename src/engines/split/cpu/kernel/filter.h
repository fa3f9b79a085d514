/* Selects the probe placements that avoid the diagonals which a group of slices shares. */
#ifndef NQ_SPLIT_CPU_KERNEL_FILTER_H
#define NQ_SPLIT_CPU_KERNEL_FILTER_H

#include "engines/split/cpu/kernel/internal.h"

/* The placements that passed. Each segment is padded to whole chunks. */
typedef struct {
    const uint32_t *offset_pairs;  /* as in the ProbeList, and with its stride */
    const uint32_t *bucket_starts; /* if dense */
    size_t placement_count;        /* if sparse */
    const uint16_t *chunk_offsets; /* if sparse: the offset of each chunk in the last table */
} FilteredList;

typedef struct {
    const JoinArguments *join;
    size_t range_count;
    uint64_t *ranges;          /* FilterRange values, which cover the probe list */
    uint64_t *range_diagonals; /* if sparse: those that the segment of each range shares */
    uint64_t *active_ranges;   /* if sparse: the ranges whose segment has no conflict */
    uint64_t *pass_mask;       /* a bit for each placement */

    /* The storage of the FilteredList. */
    uint32_t *offset_pairs;
    uint32_t *bucket_starts;
    uint16_t *chunk_offsets;
} Filter;

#define init_filter VEC_NAME(init_filter)
#define apply_filter VEC_NAME(apply_filter)

bool init_filter(Filter *filter, const JoinArguments *join, KernelScratch *scratch);

/* `occupied_diagonals` is a subset of the probe list's filter_mask, in unshifted coordinates. The
 * result is valid until the next call. */
FilteredList apply_filter(const Filter *filter, uint64_t occupied_diagonals);

#endif
