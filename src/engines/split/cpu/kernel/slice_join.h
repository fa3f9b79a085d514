/* The two ways to add the disjoint pairs of one slice and a filtered probe list to a matrix. */
#ifndef NQ_SPLIT_CPU_KERNEL_SLICE_JOIN_H
#define NQ_SPLIT_CPU_KERNEL_SLICE_JOIN_H

#include "engines/split/cpu/kernel/filter.h"
#include "engines/split/cpu/kernel/lookup_tables.h"

typedef struct {
    CountMatrix *matrix;
    const JoinArguments *arguments;
    FilteredList filtered;
    const LookupTables *tables; /* built from `slice` */
    const Slice *slice;
} SliceJoin;

#define join_dense VEC_NAME(join_dense)
#define join_sparse VEC_NAME(join_sparse)

bool join_dense(const SliceJoin *join);
bool join_sparse(const SliceJoin *join);

#endif
