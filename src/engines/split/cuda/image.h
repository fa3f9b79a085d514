/* The fat binary that nvcc compiles from device/kernels.cu. */
#ifndef NQ_SPLIT_CUDA_IMAGE_H
#define NQ_SPLIT_CUDA_IMAGE_H

#include <stdint.h>

extern const uint8_t kernel_image[];

#endif
