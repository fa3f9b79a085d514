/* What libFuzzer calls, and what its targets share. */
#ifndef NQ_TESTS_FUZZ_H
#define NQ_TESTS_FUZZ_H

#include <assert.h>
#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A stream that reads the input. The caller closes it. */
static inline FILE *input_stream(const uint8_t *data, size_t size) {
    FILE *stream = fmemopen((void *)data, size, "r");
    assert(stream);
    return stream;
}

#endif
