/* Which columns of a probe list go into which lookup table of a GPU join. */
#ifndef NQ_SPLIT_CUDA_PROBE_TABLES_H
#define NQ_SPLIT_CUDA_PROBE_TABLES_H

#include "engines/split/cuda/kernel_arguments.h"

#include <stddef.h>

/* Sets list->tables and list->table_count from its row_count, queen_count and is_sparse. A dense
 * list has at most 2 * MAX_RECORD_TABLES queens. */
void assign_probe_tables(DeviceProbeList *list);

/* The shared memory of a block that joins `list`. */
size_t get_join_shared_bytes(const DeviceProbeList *list);

#endif
