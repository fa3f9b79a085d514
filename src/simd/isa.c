#include "simd/isa.h"

#ifdef __x86_64__
/* These test the features in the Makefile's ISA_FLAGS. The builtin also checks that the operating
 * system saves the wide registers. */
static bool has_avx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

static bool has_avx512() {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vpopcntdq");
}
#endif

bool nq_isa_available(nq_isa isa) {
#ifdef __x86_64__
    if (isa == NQ_ISA_AVX512)
        return has_avx512();
    if (isa == NQ_ISA_AVX2)
        return has_avx2();
#elifdef __aarch64__
    if (isa == NQ_ISA_NEON)
        return true;
#endif
    return isa == NQ_ISA_AUTO || isa == NQ_ISA_PORTABLE;
}

nq_isa detect_best_isa() {
    nq_isa isa = NQ_ISA_AVX512;
    while (!nq_isa_available(isa))
        isa++;
    return isa;
}

const char *nq_isa_name(nq_isa isa) {
    static const char *const names[] = {"auto", "avx512", "avx2", "neon", "portable"};
    return (size_t)isa < sizeof names / sizeof *names ? names[isa] : nullptr;
}
