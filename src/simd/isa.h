/* Which instruction sets this build has kernels for, and which of them this CPU can run. */
#ifndef NQ_SIMD_ISA_H
#define NQ_SIMD_ISA_H

#include "nqueens.h"

/* The Makefile compiles every kernel/ directory for the same instruction sets. */
#ifdef __x86_64__
#define FOR_EACH_ISA(DO, name) \
    DO(name, avx512, NQ_ISA_AVX512) DO(name, avx2, NQ_ISA_AVX2) DO(name, portable, NQ_ISA_PORTABLE)
#elifdef __aarch64__
#define FOR_EACH_ISA(DO, name) DO(name, neon, NQ_ISA_NEON) DO(name, portable, NQ_ISA_PORTABLE)
#else
#define FOR_EACH_ISA(DO, name) DO(name, portable, NQ_ISA_PORTABLE)
#endif

#define ISA_DECLARE(name, suffix, isa) name##_##suffix,
#define ISA_ENTRY(name, suffix, isa) [isa] = &name##_##suffix,

/* Defines `const Type *get_NAME(nq_isa isa)`, which returns the object that the kernel for `isa`
 * defines as VEC_NAME(name). */
#define DEFINE_DISPATCH(Type, name) \
    extern const Type FOR_EACH_ISA(ISA_DECLARE, name) name##_portable; \
    const Type *get_##name(nq_isa isa) { \
        static const Type *const kernels[] = {FOR_EACH_ISA(ISA_ENTRY, name)}; \
        return kernels[isa]; \
    }

/* The fastest instruction set for which nq_isa_available is true. */
nq_isa detect_best_isa();

#endif
