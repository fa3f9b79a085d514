/* docs/library.md promises that 64 KiB of stack suffice. `make check-stack` covers the instruction
 * sets that this CPU lacks. */
#include "nqueens.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

TestSuite(stack, .init = enter_temp_directory, .fini = remove_temp_directory, .timeout = 120);

/* The other 8 KiB are for the caller's own frames and the thread's control block. */
constexpr size_t MAX_USED_BYTES = 56 << 10;

constexpr size_t STACK_BYTES = 1 << 20;
constexpr uint8_t UNUSED_BYTE = 0xa5;

typedef struct {
    nq_isa isa;
    uintptr_t first_frame;
    bool succeeded;
} StackTrial;

static bool accept_solution(const uint8_t * /*columns*/, uint32_t /*n*/, void * /*context*/) {
    return true;
}

/* n = 16 has dense and sparse joins. */
static void *call_every_function(void *context) {
    StackTrial *trial = context;
    trial->first_frame = (uintptr_t)__builtin_frame_address(0);
    static nq_merged merged;
    static nq_result result;
    const nq_options options = {.isa = trial->isa, .threads = 1};
    const nq_options journal_options = {
        .isa = trial->isa, .threads = 1, .journal = nq_isa_name(trial->isa)};
    const char *const *paths = &journal_options.journal;
    trial->succeeded =
        nq_count(&(nq_board){.n = 16}, &journal_options, &result) == NQ_OK &&
        nq_merge(paths, 1, &options, &merged, &result) == NQ_OK &&
        nq_audit(paths, 1, 2, 0, &options, &(nq_audited){}, &result) == NQ_OK &&
        nq_count_even_rows(22, 0x1ffd3, &options, &result) == NQ_OK &&
        nq_estimate(16, 600, &options, &(nq_projection){}, &result) == NQ_OK &&
        nq_list(&(nq_board){.n = 11}, true, accept_solution, &options, &result) == NQ_OK &&
        nq_count_classes(12, (nq_number){0, 14200}, &options, &(nq_classes){}, &result) == NQ_OK;
    return nullptr;
}

static size_t measure_stack_bytes(nq_isa isa) {
    alignas(4096) static uint8_t stack[STACK_BYTES];
    memset(stack, UNUSED_BYTE, sizeof stack);
    pthread_attr_t attributes;
    pthread_t thread;
    StackTrial trial = {.isa = isa};
    cr_assert(pthread_attr_init(&attributes) == 0 &&
              pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
              pthread_create(&thread, &attributes, call_every_function, &trial) == 0 &&
              pthread_join(thread, nullptr) == 0 && trial.succeeded);
    pthread_attr_destroy(&attributes);
    const uint8_t *last_used = stack;
    while (*last_used == UNUSED_BYTE)
        last_used++;
    return trial.first_frame - (uintptr_t)last_used;
}

Test(stack, every_function_fits_in_the_documented_size) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("the sanitizer enlarges every frame");
#endif
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++) {
        const size_t used_bytes = nq_isa_available(isa) ? measure_stack_bytes(isa) : 0;
        cr_expect_leq(used_bytes, MAX_USED_BYTES, "%s: %zu bytes", nq_isa_name(isa), used_bytes);
    }
}
