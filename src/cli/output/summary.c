#include "cli/output/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static bool is_shard_incomplete(const nq_merged *merged, uint32_t shard) {
    return shard < merged->shards && merged->unfinished[shard / 64] >> shard % 64 & 1;
}

const char *format_incomplete_shards(const nq_merged *merged) {
    static char text[NQ_MAX_SHARDS * sizeof "65535"];
    char *cursor = text;
    *cursor = '\0';
    for (uint32_t shard = 0; shard < merged->shards; shard++) {
        if (!is_shard_incomplete(merged, shard))
            continue;
        cursor += sprintf(cursor, "%s%" PRIu32, cursor > text ? "," : "", shard);
        const uint32_t first_shard = shard;
        while (is_shard_incomplete(merged, shard + 1))
            shard++;
        if (shard > first_shard)
            cursor += sprintf(cursor, "-%" PRIu32, shard);
    }
    return text;
}

/* The job is unknown until a journal has its header. */
static void write_job_member(JsonWriter *json, const nq_merged *merged, const char *key,
                             uint64_t value) {
    if (merged->shards)
        write_json_integer(json, key, value);
    else
        write_json_double(json, key, (double)NAN);
}

void write_summary_members(JsonWriter *json, const nq_merged *merged) {
    write_job_member(json, merged, "units", merged->units);
    write_json_double(json, "core_seconds", merged->core_seconds);
    write_json_integer(json, "units_done", merged->units_done);
    write_json_double(json, "fraction", merged->fraction);
    write_json_double(json, "core_seconds_left",
                      merged->core_seconds_left < 0 ? (double)NAN : merged->core_seconds_left);
    write_job_member(json, merged, "shards", merged->shards);
    begin_json_array(json, "incomplete_shards");
    for (uint32_t shard = 0; shard < merged->shards; shard++)
        if (is_shard_incomplete(merged, shard))
            write_json_integer(json, nullptr, shard);
    end_json_array(json);
}

void print_summary_json(const nq_merged *merged, const nq_result *result) {
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    write_job_member(&json, merged, "n", merged->board.n);
    if (merged->shards)
        write_json_string(&json, "engine", nq_engine_name(result->engine));
    write_summary_members(&json, merged);
    end_json_object(&json);
}
