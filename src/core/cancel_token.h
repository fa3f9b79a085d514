/* Cooperative cancellation of a long computation. Each thread has its own token. */
#ifndef NQ_CORE_CANCEL_TOKEN_H
#define NQ_CORE_CANCEL_TOKEN_H

#include <stdint.h>

/* Polling reads the clock, so is_cancelled polls once in this many calls. */
constexpr uint32_t CALLS_PER_POLL = 16;

/* A zeroed token is never cancelled. */
typedef struct {
    bool (*poll)(void *context); /* returns true to cancel */
    void *context;
    uint32_t call_count;
    bool was_cancelled; /* the result of the last poll */
} CancelToken;

/* Whether the computation must stop. For steps that take about a millisecond or longer. */
static inline bool poll_cancellation(CancelToken *token) {
    token->was_cancelled = token->poll && token->poll(token->context);
    return token->was_cancelled;
}

/* The same for shorter steps: most calls cost one increment. */
static inline bool is_cancelled(CancelToken *token) {
    return ++token->call_count % CALLS_PER_POLL == 0 && poll_cancellation(token);
}

#endif
