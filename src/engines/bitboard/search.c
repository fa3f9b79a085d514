#include "engines/bitboard/search.h"

#include "simd/isa.h"

DEFINE_DISPATCH(SearchKernel, search_kernel)
