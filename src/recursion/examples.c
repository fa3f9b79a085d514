#include "recursion/examples.h"

#include <inttypes.h>
#include <stdarg.h>

constexpr uint32_t MAX_DEPTH = 10000;    /* far below an 8 MB stack, even unoptimized */
constexpr uint32_t MAX_FACTORIAL_N = 20; /* 21! exceeds 2^64 */
constexpr int INDENT_WIDTH = 2;

[[gnu::format(printf, 2, 3)]] static void print_indented(const Tracer *tracer, const char *format,
                                                         ...) {
    fprintf(tracer->stream, "%*s", tracer->is_enabled ? (int)tracer->depth * INDENT_WIDTH : 0, "");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(tracer->stream, format, arguments);
    va_end(arguments);
}

static void trace_call(Tracer *tracer, const char *name, uint32_t n) {
    if (tracer->is_enabled)
        print_indented(tracer, "%s(%" PRIu32 ")\n", name, n);
    tracer->depth++;
}

/* `value` is nullptr for a function that returns void. */
static void trace_return(Tracer *tracer, const uint64_t *value) {
    tracer->depth--;
    if (tracer->is_enabled && value)
        print_indented(tracer, "return %" PRIu64 "\n", *value);
    else if (tracer->is_enabled)
        print_indented(tracer, "return\n");
}

/* Each call prints after its recursive call returns, so the numbers ascend. */
static void count_down(Tracer *tracer, uint32_t n) {
    trace_call(tracer, "countdown", n);
    if (n > 2)
        count_down(tracer, n - 1);
    print_indented(tracer, "n-->%" PRIu32 "\n", n);
    trace_return(tracer, nullptr);
}

/* Only the innermost call prints. */
static void count_down_else(Tracer *tracer, uint32_t n) {
    trace_call(tracer, "countdown-else", n);
    if (n > 2)
        count_down_else(tracer, n - 1);
    else
        print_indented(tracer, "n-->%" PRIu32 "\n", n);
    trace_return(tracer, nullptr);
}

static uint64_t compute_factorial(Tracer *tracer, uint32_t n) {
    trace_call(tracer, "factorial", n);
    const uint64_t product = n <= 1 ? 1 : n * compute_factorial(tracer, n - 1);
    trace_return(tracer, &product);
    return product;
}

static void print_factorial(Tracer *tracer, uint32_t n) {
    print_indented(tracer, "%" PRIu64 "\n", compute_factorial(tracer, n));
}

const Example examples[EXAMPLE_COUNT] = {
    {"countdown", MAX_DEPTH, "exceed the recursion limit", count_down},
    {"countdown-else", MAX_DEPTH, "exceed the recursion limit", count_down_else},
    {"factorial", MAX_FACTORIAL_N, "overflow 64 bits", print_factorial},
};
