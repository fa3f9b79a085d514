#include "api/options.h"

#include "api/device.h"
#include "api/engine_selection.h"
#include "core/arithmetic.h"
#include "core/resource_limits.h"
#include "scheduler/affinity.h"
#include "simd/isa.h"

#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>

/* A shorter count uses one thread by default: starting an OpenMP team can take milliseconds, while
 * its threads spin on one core until the kernel migrates them. It also holds too little memory
 * to be worth reading the resource limits. */
constexpr double MIN_PARALLEL_SECONDS = 2e-3;

/* The rest of the process's memory limit is for its code, stacks, allocator and page cache. */
constexpr size_t DEFAULT_MEMORY_PERCENT = 90;

static bool validate_options(const nq_options *options, Error *error) {
    if (!nq_engine_name(options->engine))
        return set_error(error, NQ_BAD_INPUT, "engine is %d, which is not an nq_engine",
                         (int)options->engine);
    if (!nq_isa_name(options->isa))
        return set_error(error, NQ_BAD_INPUT, "isa is %d, which is not an nq_isa",
                         (int)options->isa);
    if (!nq_isa_available(options->isa))
        return set_error(error, NQ_BAD_INPUT,
                         "this CPU cannot run the %s kernels; its best instruction set is %s",
                         nq_isa_name(options->isa), nq_isa_name(detect_best_isa()));
    if (options->threads > NQ_MAX_THREADS)
        return set_error(error, NQ_BAD_INPUT, "threads is %" PRIu32 "; the maximum is %d",
                         options->threads, NQ_MAX_THREADS);
    return true;
}

static uint32_t get_default_thread_count(ResourceLimits limits) {
    const size_t max_count = getenv("OMP_NUM_THREADS") ? SIZE_MAX : limits.cpu_count;
    return (uint32_t)min_size(min_size((size_t)omp_get_max_threads(), max_count), NQ_MAX_THREADS);
}

static ResourceLimits read_own_limits() { return read_resource_limits("/proc/self"); }

uint32_t nq_cpu_count() { return (uint32_t)min_size(count_usable_cpus(), NQ_MAX_THREADS); }

static size_t get_default_memory_bytes(ResourceLimits limits) {
    return limits.memory_bytes / 100 * DEFAULT_MEMORY_PERCENT;
}

void resolve_memory_limit(Call *call) {
    if (!call->options.memory_bytes)
        call->options.memory_bytes = get_default_memory_bytes(read_own_limits());
}

/* For work of `seconds` on one core. */
static void resolve_resources(Call *call, double seconds) {
    nq_options *options = &call->options;
    const bool needs_limits =
        seconds > MIN_PARALLEL_SECONDS && (!options->threads || !options->memory_bytes);
    const ResourceLimits limits = needs_limits
                                      ? read_own_limits()
                                      : (ResourceLimits){.cpu_count = 1, .memory_bytes = SIZE_MAX};
    if (!options->memory_bytes)
        options->memory_bytes = get_default_memory_bytes(limits);
    set_thread_count(call, options->threads ? options->threads : get_default_thread_count(limits));
}

/* For validated options. The default thread count depends on the cost, so this takes its maximum.
 */
static JobOptions get_cost_options(const nq_options *options) {
    return (JobOptions){.isa = options->isa == NQ_ISA_AUTO ? detect_best_isa() : options->isa,
                        .thread_count =
                            options->threads ? options->threads : (uint32_t)omp_get_max_threads()};
}

typedef EngineSelection EngineSelector(nq_engine requested, const Board *board,
                                       const JobOptions *options);

/* Sets `*board` to the board that `select` returns. */
static bool resolve_selection(Call *call, Board *board, EngineSelector *select) {
    nq_options *options = &call->options;
    if (!validate_options(options, &call->error))
        return false;
    if (options->engine == NQ_ENGINE_REFERENCE)
        options->threads = 1;
    const JobOptions cost_options = get_cost_options(options);
    const EngineSelection selection = select(options->engine, board, &cost_options);
    const bool is_scalar =
        selection.engine != NQ_ENGINE_SPLIT && selection.engine != NQ_ENGINE_BITBOARD;
    call->result->engine = options->engine = selection.engine;
    call->result->isa = options->isa = is_scalar ? NQ_ISA_PORTABLE : cost_options.isa;
    resolve_resources(call, convert_to_seconds(selection.cost));
    *board = selection.board;
    return true;
}

bool resolve_options(Call *call, const Board *board) {
    Board copy = *board;
    return resolve_selection(call, &copy, select_engine);
}

bool resolve_count_options(Call *call, Board *board) {
    return resolve_device(call) && resolve_selection(call, board, select_count_engine);
}

bool resolve_split_options(Call *call, uint32_t n, const char *operation, Board *board) {
    if (!init_board(board, &(nq_board){.n = n}, &call->error))
        return false;
    if (call->options.engine != NQ_ENGINE_AUTO && call->options.engine != NQ_ENGINE_SPLIT)
        return set_error(&call->error, NQ_BAD_INPUT, "%s needs the split engine", operation);
    call->options.engine = NQ_ENGINE_SPLIT;
    return reject_journal_and_shard(call, operation) && resolve_device(call) &&
           resolve_options(call, board);
}

bool uses_journal_or_shard(const nq_options *options) {
    return options->journal || options->shard || options->shards;
}

bool reject_journal_and_shard(Call *call, const char *operation) {
    return !uses_journal_or_shard(&call->options) ||
           set_error(&call->error, NQ_BAD_INPUT, "%s takes no journal and no shard", operation);
}
