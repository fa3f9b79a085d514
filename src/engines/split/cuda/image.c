#include "engines/split/cuda/image.h"

/* The driver reads its header as 64-bit words. */
alignas(uint64_t) const uint8_t kernel_image[] = {
#embed KERNEL_IMAGE_PATH
};
