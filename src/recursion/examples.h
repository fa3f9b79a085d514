/* Three introductory examples of recursion, which can trace their calls and returns. */
#ifndef NQ_RECURSION_EXAMPLES_H
#define NQ_RECURSION_EXAMPLES_H

#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *stream;    /* for the result and the trace */
    bool is_enabled; /* false prints only the result */
    uint32_t depth;  /* initially 0 */
} Tracer;

typedef struct {
    const char *name;
    uint32_t max_n;
    const char *limit_reason; /* completes "a larger n would ..." */
    void (*run)(Tracer *tracer, uint32_t n);
} Example;

constexpr uint32_t EXAMPLE_COUNT = 3;

extern const Example examples[EXAMPLE_COUNT];

#endif
