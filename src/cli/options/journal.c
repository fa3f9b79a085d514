#include "cli/options/journal.h"

#include "cli/options/values.h"
#include "cli/output/message.h"

#include <string.h>

static void parse_shard(nq_options *options, const char *text) {
    uint64_t shard_index = 0;
    uint64_t shard_count = 0;
    const char *slash = scan_integer(text, UINT32_MAX, &shard_index);
    const char *suffix =
        slash && *slash == '/' ? scan_integer(slash + 1, NQ_MAX_SHARDS, &shard_count) : nullptr;
    if (!suffix || *suffix || shard_index >= shard_count)
        die_usage("--shard must be I/M with 0 <= I < M <= %d, not '%s'", NQ_MAX_SHARDS, text);
    options->shard = (uint32_t)shard_index;
    options->shards = (uint32_t)shard_count;
}

nq_options add_journal_options(nq_options options, const Arguments *arguments, bool is_range) {
    options.journal = get_option_value(arguments, OPTION_JOURNAL);
    if (options.journal && (!*options.journal || strcmp(options.journal, "-") == 0))
        die_usage("--journal must be a file name, not '%s'", options.journal);
    if (options.journal && is_range)
        die_usage("--journal requires one board size, not a range");
    const char *shard_text = get_option_value(arguments, OPTION_SHARD);
    if (!shard_text)
        return options;
    parse_shard(&options, shard_text);
    if (has_option(arguments, OPTION_UNIQUE))
        die_usage("--shard cannot be combined with --unique, which requires the total; pass "
                  "--unique to '" PROGRAM_NAME " merge'");
    if (has_option(arguments, OPTION_CHECK))
        die_usage("--shard cannot be combined with --check, since shards differ between engines; "
                  "use '" PROGRAM_NAME " audit'");
    return options;
}
