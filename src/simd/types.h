/* Views of one vector of VEC_BYTES bytes, which the including header defines. */
#ifndef NQ_SIMD_TYPES_H
#define NQ_SIMD_TYPES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the kernels require a little-endian CPU");

typedef uint64_t Vec [[gnu::vector_size(VEC_BYTES), gnu::may_alias]];
typedef uint32_t VecU32 [[gnu::vector_size(VEC_BYTES), gnu::may_alias]];
typedef int32_t VecI32 [[gnu::vector_size(VEC_BYTES), gnu::may_alias]];
typedef uint16_t VecU16 [[gnu::vector_size(VEC_BYTES), gnu::may_alias]];
typedef uint8_t VecU8 [[gnu::vector_size(VEC_BYTES), gnu::may_alias]];

#define VEC_INLINE [[gnu::always_inline]] static inline

/* Given a count, clang unrolls before inlining has made a loop's bounds constant. */
#ifdef __clang__
#define VEC_UNROLL _Pragma("clang loop unroll(full)")
#else
#define VEC_UNROLL _Pragma("GCC unroll 16")
#endif

/* Defines vec_zip_low_LANES and vec_zip_high_LANES from two intrinsics on Native vectors. */
#define VEC_DEFINE_ZIP(LANES, Native, low, high) \
    VEC_INLINE Vec vec_zip_low_##LANES(Vec a, Vec b) { return (Vec)low((Native)a, (Native)b); } \
    VEC_INLINE Vec vec_zip_high_##LANES(Vec a, Vec b) { return (Vec)high((Native)a, (Native)b); }

#endif
