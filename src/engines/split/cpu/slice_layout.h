/* Where the members of one instruction set's Slice are, so that a GPU kernel can read it. */
#ifndef NQ_SPLIT_CPU_SLICE_LAYOUT_H
#define NQ_SPLIT_CPU_SLICE_LAYOUT_H

#include <stdint.h>

/* The bit planes are at offset 0. */
typedef struct {
    uint32_t vector_bytes;
    uint32_t slice_bytes;
    uint32_t valid_mask_offset;
    uint32_t bucket_offsets_offset;
    uint32_t words_per_bucket; /* the factor between a bucket and its offset */
} SliceLayout;

#endif
