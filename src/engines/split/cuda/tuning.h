/* Chooses how GPUs compute each partition. No choice changes the value of a unit. */
#ifndef NQ_SPLIT_CUDA_TUNING_H
#define NQ_SPLIT_CUDA_TUNING_H

#include "engines/split/cpu/context.h"
#include "engines/split/cuda/gpu.h"

/* A probe list is divided into at most this many parts: more would make its segments too short. */
constexpr uint32_t MAX_LIST_PARTS = 8;

typedef struct {
    uint32_t list_slot_count; /* lists of each side and color that a pipeline holds at once */
    size_t matrix_bytes;      /* for all matrices of a pipeline */
    size_t max_part_bytes;    /* of a matrix that one join adds to, so that it stays in L2 */
    uint32_t count_shift;     /* with which to start; see MatrixFormat */
    double capacity_margin;   /* initial capacity of a probe list over its modelled size */
    double host_bytes;        /* modelled, for all threads */
} DeviceConfig;

/* The read-only state that all threads of a job share. */
typedef struct {
    SplitContext lists; /* how the host builds and caches the build lists */
    DeviceConfig configs[MAX_PARTITIONS];
} CudaContext;

/* limits.free_bytes is what one pipeline may use. Fails with NQ_NO_MEMORY or NQ_DEVICE_ERROR if a
 * partition fits neither the host nor the GPU in any configuration. */
bool init_cuda_context(CudaContext *context, const SplitPlan *plan, const JobOptions *options,
                       GpuLimits limits, Error *error);

/* The modelled number of valid prefixes of a sparse probe list. */
double estimate_prefix_count(ListSizeEstimate probe);

#endif
