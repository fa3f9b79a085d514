/* The lookup tables of one slice. Each table covers up to three columns of the probe list. Its
 * entry for a placement on them is the mask of the slice's placements that are disjoint from it. */
#ifndef NQ_SPLIT_CPU_KERNEL_LOOKUP_TABLES_H
#define NQ_SPLIT_CPU_KERNEL_LOOKUP_TABLES_H

#include "engines/split/cpu/kernel/internal.h"

typedef struct {
    uint8_t main_diagonal;
    uint8_t anti_diagonal;
} SquareDiagonals;

typedef struct {
    const ProbeList *probe;
    Vec *entries;                      /* of all tables */
    const uint64_t *words[MAX_TABLES]; /* the start of each table */
    size_t square_count;
    SquareDiagonals squares[MAX_LINES * MAX_LINES]; /* from square index 1 on */
    uint64_t *active_descriptors;                   /* of the entries that are built */
    size_t active_count;
} LookupTables;

#define init_lookup_tables VEC_NAME(init_lookup_tables)
#define select_active_entries VEC_NAME(select_active_entries)
#define build_lookup_tables VEC_NAME(build_lookup_tables)

bool init_lookup_tables(LookupTables *tables, const JoinArguments *join, KernelScratch *scratch);

/* Selects the entries that a placement can look up after apply_filter with `occupied_diagonals`.
 * Building only those keeps the tables in or near the L1 cache. */
void select_active_entries(LookupTables *tables, uint64_t occupied_diagonals);

void build_lookup_tables(const LookupTables *tables, const Slice *slice);

#endif
