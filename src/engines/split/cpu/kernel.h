/* The vector code of the CPU back end, compiled from kernel/ once for each instruction set.
 * A function returns false if its token is cancelled or an allocation fails. */
#ifndef NQ_SPLIT_CPU_KERNEL_H
#define NQ_SPLIT_CPU_KERNEL_H

#include "core/cancel_token.h"
#include "engines/split/cpu/count_matrix.h"
#include "engines/split/cpu/join_data.h"
#include "engines/split/cpu/slice_layout.h"

typedef struct {
    const BuildList *build;
    const ProbeList *probe;
    uint32_t probe_bucket_count; /* only this many leading buckets of `probe` are joined */
    bool is_shifted;             /* whether the columns of `probe` are two further left */
} JoinArguments;

typedef struct {
    bool (*make_build_list)(BuildList *list, const Quadrant *quadrant, BucketKeys keys,
                            const JoinConfig *config, KernelScratch *scratch, CancelToken *token);

    bool (*make_probe_list)(ProbeList *list, const Quadrant *quadrant, BucketKeys keys,
                            const JoinConfig *config, KernelScratch *scratch, CancelToken *token);

    /* Adds the number of disjoint pairs of each two buckets to `matrix`. */
    bool (*join_lists)(CountMatrix *matrix, const JoinArguments *join, KernelScratch *scratch,
                       CancelToken *token);

    /* Transposes the low counts of `source`. `target` has been resized to fit. */
    void (*transpose_matrix)(CountMatrix *target, const CountMatrix *source);

    /* Sums the products of the low counts of two matrices of one size, each times the minimum of
     * its two weights. Weights are 1, 2 or 4, and are padded like the matrices. */
    uint64_t (*sum_products)(const CountMatrix *a, const CountMatrix *b,
                             const uint16_t *build_weights, const uint16_t *probe_weights);

    SliceLayout slice_layout;
} SplitKernel;

const SplitKernel *get_split_kernel(nq_isa isa);

#endif
