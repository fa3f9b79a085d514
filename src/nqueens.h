/* Exact, fast counts of N-Queens solutions. docs/library.md is the guide.
 *
 * The library never prints, exits, installs a signal handler or keeps a setting between calls. Any
 * function may be called from several threads at once, and in the child of a fork. A zeroed struct
 * selects the defaults. A null pointer is NQ_BAD_INPUT, except where it is said to be allowed. */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h> /* for callers whose compiler does not default to C23 */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

#define NQ_VERSION "2.0.0"

#define NQ_MAX_N 32
#define NQ_MAX_SOLUTION_N 10000000 /* for one solution of an empty board */
#define NQ_NO_QUEEN UINT32_MAX     /* as the column of a row */
#define NQ_MAX_THREADS 4096
#define NQ_MAX_GPUS 64
#define NQ_MAX_SHARDS 65536
#define NQ_MAX_ESTIMATE_SECONDS 86400
#define NQ_MAX_REPEAT 10000
#define NQ_NUMBER_SIZE 40 /* 39 digits and the terminator */
#define NQ_SQUARE_SIZE 5  /* "af32" and the terminator */
#define NQ_MESSAGE_SIZE 512
#define NQ_GPU_NAME_SIZE 64

typedef enum {
    NQ_OK = 0,
    NQ_BAD_INPUT,    /* an argument is out of range, or cannot be used with another */
    NQ_NO_MEMORY,    /* the call does not fit in options->memory_bytes, or an allocation failed */
    NQ_CHECK_FAILED, /* a count differs from the published one, or from another */
    NQ_CANCELLED,    /* the progress callback returned false */
    NQ_IO_ERROR,     /* a journal could not be opened, read or written */
    NQ_INCOMPLETE,   /* some units are missing from the journals */
    NQ_DEVICE_ERROR, /* there is no usable GPU, it has too little memory, or it failed */
} nq_status;

typedef enum {
    NQ_ENGINE_AUTO = 0, /* the fastest for the board */
    NQ_ENGINE_SPLIT,
    NQ_ENGINE_BITBOARD,
    NQ_ENGINE_REFERENCE, /* scalar and serial: seconds at n = 13, times 6 for each larger n */
    NQ_ENGINE_SCALAR,    /* bitboard's method in separate, scalar code; for checking a count */
    NQ_ENGINE_BITMASK,   /* the classic solver: scalar bitmasks, row by row; seconds at n = 16 */
} nq_engine;

typedef enum {
    NQ_ISA_AUTO = 0, /* the best that the CPU supports */
    NQ_ISA_AVX512,   /* with BITALG and VBMI2 */
    NQ_ISA_AVX2,
    NQ_ISA_NEON,
    NQ_ISA_PORTABLE,
} nq_isa;

typedef enum {
    NQ_DEVICE_CPU = 0,
    NQ_DEVICE_CUDA, /* NVIDIA GPUs, for the split engine; so far checked only under emulation */
} nq_device;

typedef struct {
    char name[NQ_GPU_NAME_SIZE];
    uint64_t memory_bytes;
} nq_gpu;

/* An unsigned 128-bit number. */
typedef struct {
    uint64_t high;
    uint64_t low;
} nq_number;

/* Row 0 is the top, and bit c of a row is column c from the left. `{.n = 8}` is an empty board. */
typedef struct {
    uint32_t n;
    uint32_t queens[NQ_MAX_N];  /* every solution has these */
    uint32_t blocked[NQ_MAX_N]; /* no solution has a queen here */
} nq_board;

typedef struct {
    double fraction;     /* of the work that is done, from 0 to 1 */
    double seconds;      /* since the call began */
    double seconds_left; /* projected; negative while unknown */
} nq_progress;

/* Called about ten times a second, from any of the call's threads but never from two at once;
 * also when a signal interrupts a wait on a FIFO. Returning false cancels the call. */
typedef bool (*nq_progress_fn)(const nq_progress *progress, void *context);

/* Receives one line for the user that is not an error, such as the position of a corrupt journal
 * record. It runs on the calling thread. */
typedef void (*nq_note_fn)(const char *text, void *context);

typedef struct {
    nq_engine engine;
    nq_isa isa;
    uint32_t threads; /* up to NQ_MAX_THREADS; 0 for the usable CPUs, or 1 for a short count */
    nq_progress_fn progress; /* may be nullptr */
    void *context;           /* passed to the callbacks */
    nq_note_fn note;         /* may be nullptr */

    /* Only for nq_count. With any of these, NQ_ENGINE_AUTO selects the same on every machine. */
    const char *journal; /* a file to resume from and to append each unit to, or nullptr */
    uint32_t shard;      /* index of the only shard to count, below `shards` */
    uint32_t shards;     /* number of shards, up to NQ_MAX_SHARDS; 0 for the whole count */

    /* The most memory that the call may hold; 0 for 90% of the machine's or the cgroup's limit. If
     * `threads` is 0, a call uses as many threads as fit. */
    uint64_t memory_bytes;

    /* Only for nq_count, nq_count_by_column, nq_count_even_rows and nq_estimate. With
     * NQ_DEVICE_CUDA they also fail with NQ_DEVICE_ERROR. */
    nq_device device;
    uint64_t gpu_mask; /* bit i selects GPU i of nq_list_gpus; 0 selects all */
} nq_options;

typedef struct {
    nq_number count;  /* 0 unless the status is NQ_OK or NQ_CHECK_FAILED */
    bool published;   /* whether there was a published value to compare the count with */
    nq_engine engine; /* with `isa` and `threads`, the options that were used */
    nq_isa isa;
    uint32_t threads;
    double seconds;
    char message[NQ_MESSAGE_SIZE]; /* the cause of a failure, or a note on the count; else empty */
    bool checked_modulo_8; /* whether it was compared with the half-turn solutions, modulo 8 */
    uint32_t gpus;         /* the number of GPUs that were used */
    char gpu_name[NQ_GPU_NAME_SIZE]; /* of the first, or empty */
} nq_result;

/* Counts the solutions of a board with n from 0 to NQ_MAX_N. `options` may be nullptr. If queens
 * attack each other or are on blocked squares, or a row or column has no allowed square, the count
 * is 0 at once and the message says why.
 *
 * Fails with NQ_BAD_INPUT, NQ_NO_MEMORY, NQ_CANCELLED, or NQ_CHECK_FAILED if the board is empty and
 * its count is not the published one or is impossible modulo 8. An empty board takes seconds of one
 * core at n = 20, and about six times as long for each larger n.
 *
 * A journal also fails with NQ_IO_ERROR; with NQ_CHECK_FAILED if it has two values for a unit; and
 * with NQ_BAD_INPUT, unmodified, if it belongs to another job or shard or is locked. A complete one
 * may be read-only. If it is deleted or replaced during the count, its units are saved again, and a
 * note says where. */
[[nodiscard]] nq_status nq_count(const nq_board *board, const nq_options *options,
                                 nq_result *result);

/* The fastest engine for `board` that shares no search code with `first`, to check its count with.
 * Takes milliseconds. Returns NQ_ENGINE_AUTO if `board` is nullptr or invalid. */
nq_engine nq_select_check_engine(const nq_board *board, nq_engine first);

/* Counts the solutions of the empty board of size n whose queens on even squares, where row +
 * column is even, fill exactly `rows`: bit r is row r. `options` may be nullptr; its engine is
 * NQ_ENGINE_AUTO or NQ_ENGINE_SPLIT.
 *
 * Fails with NQ_BAD_INPUT, NQ_NO_MEMORY or NQ_CANCELLED. One core takes under a second up to n =
 * 25, and seconds at n = 29. */
[[nodiscard]] nq_status nq_count_even_rows(uint32_t n, uint32_t rows, const nq_options *options,
                                           nq_result *result);

/* Sets counts[c] to the number of solutions whose top row has its queen in column c, and
 * result->count to the total, which is checked as by nq_count. The result names the engine of the
 * last column. `options` may be nullptr; it has no journal or shard.
 *
 * Fails as nq_count does. It runs a count with one more queen for each column, or for half of them
 * on a board that is its own mirror image. */
[[nodiscard]] nq_status nq_count_by_column(const nq_board *board, const nq_options *options,
                                           nq_number counts[NQ_MAX_N], nq_result *result);

/* A 95% confidence interval: `value` plus or minus `error`. */
typedef struct {
    double value;
    double error;
} nq_interval;

typedef struct {
    nq_interval count;
    nq_interval seconds; /* of nq_count on this machine, with the same options */
    uint64_t bytes;      /* its approximate peak memory */
    uint64_t samples;
    bool exact;     /* the board was counted, so result->count is set and the errors are 0 */
    bool rough;     /* too few samples to trust the errors; result->message suggests a time */
    uint32_t cores; /* that `seconds` is for: result->threads, or the usable CPUs if fewer */
    nq_interval core_seconds; /* `seconds` times `cores` */
    uint32_t shards;          /* that take `cores` about an hour each; 1 to NQ_MAX_SHARDS */
} nq_projection;

/* Projects the count of the empty board of size n from samples of its work, taken for about
 * `seconds`: above 0, and up to NQ_MAX_ESTIMATE_SECONDS. Samples that are running then may add
 * `seconds` / 2 + 1. `options` may be nullptr; its engine is NQ_ENGINE_AUTO or
 * NQ_ENGINE_SPLIT.
 *
 * Fails as nq_count does, and with NQ_BAD_INPUT if `seconds` is too short for any estimate. */
[[nodiscard]] nq_status nq_estimate(uint32_t n, double seconds, const nq_options *options,
                                    nq_projection *projection, nq_result *result);

/* Receives one solution: the queen of row r is in column columns[r]. Returning false ends the list
 * with NQ_OK. */
typedef bool (*nq_solution_fn)(const uint8_t *columns, uint32_t n, void *context);

/* Passes a board's solutions to `solution` in lexicographic order of their columns, on the calling
 * thread, and counts them in result->count. With `unique`, it lists only the first of each
 * class under rotation and reflection, and the board must be empty. `options` may be nullptr; its
 * engine is not NQ_ENGINE_SPLIT, and it uses at most 16 threads.
 *
 * Fails with NQ_BAD_INPUT, NQ_NO_MEMORY or NQ_CANCELLED. A core finds millions of solutions a
 * second, in 30 MiB at most, however many there are. */
[[nodiscard]] nq_status nq_list(const nq_board *board, bool unique, nq_solution_fn solution,
                                const nq_options *options, nq_result *result);

/* Writes any one solution to `columns`, which has board->n elements, and sets result->count to 1;
 * or to 0 if there is none, with the reason in the message if no search was needed. A board with no
 * queen or blocked square may have n up to NQ_MAX_SOLUTION_N, and takes linear time. Any other is
 * searched, with a result that does not depend on the threads. `options` may be nullptr; its engine
 * is NQ_ENGINE_AUTO or NQ_ENGINE_BITBOARD.
 *
 * Fails with NQ_BAD_INPUT, NQ_NO_MEMORY or NQ_CANCELLED. */
[[nodiscard]] nq_status nq_solve(const nq_board *board, const nq_options *options,
                                 uint32_t *columns, nq_result *result);

/* Checks in linear time that `columns`, from 0, is a solution for n <= NQ_MAX_SOLUTION_N.
 *
 * Fails with NQ_BAD_INPUT, NQ_NO_MEMORY, or NQ_CHECK_FAILED and a message that names the two queens
 * or the row, counting from 1. */
[[nodiscard]] nq_status nq_check_solution(const uint32_t *columns, uint32_t n, nq_result *result);

typedef struct {
    const uint32_t *columns; /* as for nq_check_solution */
    uint32_t n;
    uint64_t line; /* of the input, for messages; 0 if there is none */
} nq_candidate;

/* Sets the next candidate, which must stay valid until the next call; or returns false at the end.
 */
typedef bool (*nq_candidate_fn)(nq_candidate *candidate, void *context);

typedef enum {
    NQ_COVERAGE_ANY = 0, /* any solutions, of any sizes */
    NQ_COVERAGE_ALL,     /* every solution of one n <= NQ_MAX_N exactly once */
    NQ_COVERAGE_CLASSES, /* likewise, any one of each class under rotation and reflection */
} nq_coverage;

/* Checks each candidate from `next`, on the calling thread, until one fails. result->count is the
 * number that passed. `options` may be nullptr. A coverage other than NQ_COVERAGE_ANY takes up to
 * 2n + 48 bytes for each solution.
 *
 * Fails with NQ_NO_MEMORY, NQ_CANCELLED, NQ_BAD_INPUT, also if there is no candidate, or
 * NQ_CHECK_FAILED and a message that names an invalid, a duplicate or a missing solution. */
[[nodiscard]] nq_status nq_check_solutions(nq_candidate_fn next, nq_coverage coverage,
                                           const nq_options *options, nq_result *result);

/* Compares `count` with the published total of size n, or with `unique` its number of classes. If
 * there is none, it passes, and result->published is false.
 *
 * Fails with NQ_CHECK_FAILED and a message that has both values. */
[[nodiscard]] nq_status nq_check_count(uint32_t n, nq_number count, bool unique, nq_result *result);

typedef struct {
    nq_number unique;       /* classes of solutions under rotation and reflection */
    nq_number half_turn;    /* solutions that are invariant under a half turn */
    nq_number quarter_turn; /* those that are also invariant under a quarter turn */
} nq_classes;

/* Counts the classes of the `total` solutions of the empty board of size n, by searching for the
 * symmetric ones. `options` may be nullptr; only its threads and callback matter. result->count is
 * the number of classes.
 *
 * Fails with NQ_BAD_INPUT, NQ_NO_MEMORY, NQ_CANCELLED, or NQ_CHECK_FAILED if no whole number of
 * classes gives that total or the symmetric counts are not the published ones. From n = 18 it takes
 * a few percent of the time of the total, or less. */
[[nodiscard]] nq_status nq_count_classes(uint32_t n, nq_number total, const nq_options *options,
                                         nq_classes *classes, nq_result *result);

typedef struct {
    nq_board board;      /* the squares that a queen excludes are given as blocked */
    uint64_t units;      /* of the job */
    double core_seconds; /* of the recorded units, each counted once */
    uint32_t shards;     /* the largest shard count among the journals */
    uint64_t unfinished[NQ_MAX_SHARDS / 64]; /* bit i % 64 of word i / 64: shard i lacks a unit */
    uint64_t units_done;                     /* that the journals record */
    double fraction;          /* of the modelled work that those units are, from 0 to 1 */
    double core_seconds_left; /* projected from the recorded times; negative while there are none */
} nq_merged;

/* Adds up `count` journals of one job, and checks an empty board's total as nq_count
 * does. If no total is published, result->message says so. `options` may be nullptr; only its
 * memory limit and callbacks matter.
 *
 * Fails with NQ_INCOMPLETE, NQ_IO_ERROR, NQ_NO_MEMORY, NQ_CANCELLED, NQ_BAD_INPUT if a file is not
 * a journal of the same job, or NQ_CHECK_FAILED if a unit has two values or the total is wrong. It
 * reads millions of lines a second, and takes 8 bytes for each unit. */
[[nodiscard]] nq_status nq_merge(const char *const *paths, size_t count, const nq_options *options,
                                 nq_merged *merged, nq_result *result);

/* Reports how far a job is, from journals that may be complete, partial or still growing. It sets
 * `merged` as nq_merge does, but computes no total. Until a journal has its header, merged->shards
 * is 0 and the job is unknown.
 *
 * Fails and costs as nq_merge does, except that it never returns NQ_INCOMPLETE. */
[[nodiscard]] nq_status nq_summarize(const char *const *paths, size_t count,
                                     const nq_options *options, nq_merged *merged,
                                     nq_result *result);

typedef struct {
    uint32_t n;
    uint64_t units; /* in the journals */
    uint64_t checked;
    uint64_t wrong; /* each is reported to options->note */
} nq_audited;

/* Recounts `sample` units of the journals, or all if they have fewer, by a scalar search.
 * `seed` selects them. A sample of 0 is about a minute of one core, or one unit if that takes
 * longer. result->count is their sum. `options` may be nullptr; only its threads, memory limit and
 * callbacks matter.
 *
 * Fails as nq_merge does, though one unit is enough, or with NQ_CHECK_FAILED if any is wrong. */
[[nodiscard]] nq_status nq_audit(const char *const *paths, size_t count, uint64_t sample,
                                 uint64_t seed, const nq_options *options, nq_audited *audited,
                                 nq_result *result);

typedef struct {
    uint32_t threads; /* set by the caller, from 1; replaced by the number that ran */
    uint32_t runs;
    double seconds;    /* the median of the runs */
    double spread;     /* their interquartile range divided by the median; 0 for one run */
    double speedup;    /* the median on one thread divided by `seconds` */
    double efficiency; /* speedup / threads */
} nq_timing;

/* Times nq_count on the thread count of each of `count` timings, and on one thread if none has
 * that. The thread counts take turns, `repeat` times, up to NQ_MAX_REPEAT. With a `repeat` of 0
 * they do so 3 to 99 times, to fill half a second, or once if that takes over 20 seconds. `options`
 * may be nullptr; its threads are ignored, and it has no journal or shard. `result` has the count,
 * and the engine and instruction set that ran.
 *
 * Fails as nq_count does, and with NQ_CHECK_FAILED if two runs give different counts. */
[[nodiscard]] nq_status nq_bench(const nq_board *board, uint32_t repeat, const nq_options *options,
                                 nq_timing *timings, size_t count, nq_result *result);

/* The CPUs that the affinity mask and the cgroup's quota allow, from 1 to NQ_MAX_THREADS. */
uint32_t nq_cpu_count();

/* Sets the first result->gpus entries of `gpus`. Fails with NQ_DEVICE_ERROR if there is none, no
 * driver, or no CUDA kernel in this build. */
[[nodiscard]] nq_status nq_list_gpus(nq_gpu gpus[NQ_MAX_GPUS], nq_result *result);

/* Writes a number in decimal, and returns `text`. Does nothing if that is nullptr. */
char *nq_format(nq_number number, char text[NQ_NUMBER_SIZE]);

/* Writes a square's chess name, and returns `text`; or nullptr if that is, or if the square is off
 * the board. a1 is the bottom left, and the files after z are aa, ab and so on. */
char *nq_square_name(uint32_t n, uint32_t row, uint32_t column, char text[NQ_SQUARE_SIZE]);

/* The names that the command line uses, or nullptr for a value past the last. */
const char *nq_engine_name(nq_engine engine);
const char *nq_isa_name(nq_isa isa);
const char *nq_device_name(nq_device device);

/* Whether this build has a kernel for the instruction set, and this CPU can run it. */
bool nq_isa_available(nq_isa isa);

/* The NQ_VERSION that the library was built with. */
const char *nq_version();

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
