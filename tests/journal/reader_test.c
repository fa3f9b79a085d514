/* Signals that interrupt a wait on a FIFO. */
#include "nqueens.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static const char *const paths[] = {"fifo"};

static void ignore_signal(int /*signal_number*/) {}

static void set_timer(suseconds_t microseconds) {
    const struct timeval interval = {.tv_usec = microseconds};
    cr_assert_eq(setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, nullptr), 0);
}

static void start_signals() {
    enter_temp_directory();
    cr_assert_eq(mkfifo(*paths, S_IRUSR | S_IWUSR), 0);
    cr_assert_eq(sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore_signal}, nullptr), 0);
    set_timer(5000);
}

static void stop_signals() {
    set_timer(0);
    remove_temp_directory();
}

TestSuite(journal_reader, .init = start_signals, .fini = stop_signals, .timeout = 60);

static bool request_cancellation(const nq_progress * /*progress*/, void * /*context*/) {
    return false;
}

Test(journal_reader, an_interrupted_open_or_read_can_be_cancelled) {
    const nq_options options = {.progress = request_cancellation};
    nq_merged merged;
    cr_expect_eq(nq_merge(paths, 1, &options, &merged, &(nq_result){}), NQ_CANCELLED);
    const int writer = open(*paths, O_RDWR | O_CLOEXEC);
    cr_assert_geq(writer, 0);
    cr_expect_eq(nq_merge(paths, 1, &options, &merged, &(nq_result){}), NQ_CANCELLED);
    close(writer);
}

typedef struct {
    int source;
    int fifo; /* -1 until the first interruption */
} Feeder;

/* Writes a few bytes of a journal at each interruption, and closes the FIFO after the last. */
static bool feed_fifo(const nq_progress * /*progress*/, void *context) {
    Feeder *feeder = context;
    if (feeder->source < 0)
        return true;
    if (feeder->fifo < 0)
        feeder->fifo = open(*paths, O_RDWR | O_CLOEXEC);
    char bytes[25];
    const ssize_t byte_count = read(feeder->source, bytes, sizeof bytes);
    if (byte_count > 0)
        return feeder->fifo >= 0 && write(feeder->fifo, bytes, (size_t)byte_count) == byte_count;
    close(feeder->source);
    feeder->source = -1;
    return feeder->fifo >= 0 && close(feeder->fifo) == 0;
}

Test(journal_reader, an_interrupted_open_or_read_otherwise_continues) {
    Feeder feeder = {.source = open("fixtures/complete.log", O_RDONLY | O_CLOEXEC), .fifo = -1};
    const nq_options options = {.progress = feed_fifo, .context = &feeder};
    nq_merged merged;
    nq_result result;
    cr_expect_eq(nq_merge(paths, 1, &options, &merged, &result), NQ_OK, "%s", result.message);
    cr_expect_eq(result.count.low, 92);
}
