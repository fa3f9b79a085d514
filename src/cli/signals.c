#include "cli/signals.h"

#include "cli/exit_status.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>
#include <unistd.h>

/* timeout(1) signals its child and then its process group, so one request can arrive twice. The
 * same signal within this interval is not a second signal; two key presses are further apart. */
constexpr int64_t DUPLICATE_INTERVAL_MILLISECONDS = 100;

/* Atomic, since the handlers may run on any thread. */
static atomic_bool is_deferred;
static atomic_int pending_signal;
static _Atomic int64_t first_signal_milliseconds;

/* Without SA_RESTART, so that the signal interrupts a blocking call, such as opening a FIFO. */
static void set_signal_handler(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, nullptr);
}

[[noreturn]] static void terminate_by_signal(int signal_number) {
    set_signal_handler(signal_number, SIG_DFL);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, signal_number);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr); /* it is blocked inside its handler */
    raise(signal_number);
    _Exit(EXIT_SIGNAL_BASE + signal_number); /* process 1 of a container has no default action */
}

/* A signal does not interrupt a call that blocks only after the handler has returned, so SIGALRM
 * repeats the interruption every second until the program terminates. */
static void schedule_alarm(int /*signal_number*/) { alarm(1); }

static int64_t get_monotonic_milliseconds() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

static void handle_signal(int signal_number) {
    const int64_t now = get_monotonic_milliseconds();
    int64_t unset = 0;
    atomic_compare_exchange_strong(&first_signal_milliseconds, &unset, now);
    const int previous_signal = atomic_exchange(&pending_signal, signal_number);
    if (previous_signal == signal_number &&
        now - first_signal_milliseconds < DUPLICATE_INTERVAL_MILLISECONDS)
        return;
    if (previous_signal || !is_deferred)
        terminate_by_signal(signal_number);
    set_signal_handler(SIGALRM, schedule_alarm);
    schedule_alarm(SIGALRM);
}

static void handle_unless_ignored(int signal_number) {
    struct sigaction inherited;
    if (sigaction(signal_number, nullptr, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        set_signal_handler(signal_number, handle_signal);
}

void install_signal_handlers() {
    handle_unless_ignored(SIGINT);
    handle_unless_ignored(SIGTERM);
    /* A write beyond `ulimit -f` then fails with EFBIG, and is reported like a full disk. */
    set_signal_handler(SIGXFSZ, SIG_IGN);
}

void defer_signals(bool deferred) { is_deferred = deferred; }

int get_pending_signal() { return pending_signal; }

void exit_program(int exit_status) {
    if (pending_signal)
        terminate_by_signal(pending_signal);
    exit(exit_status);
}
