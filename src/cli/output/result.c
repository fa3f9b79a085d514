#include "cli/output/result.h"

#include "cli/output/message.h"

#include <inttypes.h>

static nq_number select_count(const nq_result *result, const nq_classes *classes) {
    return classes ? classes->unique : result->count;
}

void print_count(uint32_t n, bool is_range, const nq_result *result, const nq_classes *classes) {
    char digits[NQ_NUMBER_SIZE];
    if (is_range)
        print_text("%" PRIu32 " ", n);
    print_text("%s\n", nq_format(select_count(result, classes), digits));
}

void print_column_counts(uint32_t n, bool is_range, const nq_number *counts) {
    char digits[NQ_NUMBER_SIZE];
    for (uint32_t column = 0; column < n; column++) {
        if (is_range)
            print_text("%" PRIu32 " ", n);
        print_text("%" PRIu32 " %s\n", column, nq_format(counts[column], digits));
    }
}

void write_count_members(JsonWriter *json, uint32_t n, const nq_result *result,
                         const nq_classes *classes) {
    write_json_integer(json, "n", n);
    write_json_uint128(json, "count", select_count(result, classes));
    if (classes) {
        write_json_uint128(json, "total", result->count);
        write_json_uint128(json, "unique", classes->unique);
        write_json_uint128(json, "half_turn", classes->half_turn);
        write_json_uint128(json, "quarter_turn", classes->quarter_turn);
    }
}

static void write_squares(JsonWriter *json, const char *key, uint32_t n,
                          const uint32_t row_masks[NQ_MAX_N]) {
    char name[NQ_SQUARE_SIZE];
    begin_json_array(json, key);
    for (uint32_t column = 0; column < n; column++)
        for (uint32_t row = n; row-- > 0;)
            if (row_masks[row] >> column & 1)
                write_json_string(json, nullptr, nq_square_name(n, row, column, name));
    end_json_array(json);
}

void write_checks_and_board(JsonWriter *json, const nq_board *board, const nq_result *result,
                            bool is_recounted) {
    begin_json_array(json, "checks");
    if (result->published)
        write_json_string(json, nullptr, "published");
    if (result->checked_modulo_8)
        write_json_string(json, nullptr, "modulo_8");
    if (is_recounted)
        write_json_string(json, nullptr, "second_engine");
    end_json_array(json);
    write_squares(json, "queens", board->n, board->queens);
    write_squares(json, "blocked", board->n, board->blocked);
}

void write_execution_members(JsonWriter *json, const nq_result *result) {
    write_json_string(json, "engine", nq_engine_name(result->engine));
    write_json_string(json, "isa", nq_isa_name(result->isa));
    write_json_integer(json, "threads", result->threads);
    if (result->gpus) {
        write_json_integer(json, "gpus", result->gpus);
        write_json_string(json, "gpu_name", result->gpu_name);
    }
    write_json_double(json, "seconds", result->seconds);
}

void print_result_message(const nq_result *result) {
    flush_output();
    if (*result->message)
        print_message("%s", result->message);
}

void print_no_solution(uint32_t n, const nq_result *result) {
    print_message("n = %" PRIu32 ": there is no solution%s%s", n, *result->message ? ": " : "",
                  result->message);
}

void print_timing(uint32_t n, const nq_result *result) {
    print_message("n = %" PRIu32 ": %.6f s, %s, %s, %" PRIu32 " thread%s", n, result->seconds,
                  nq_engine_name(result->engine), nq_isa_name(result->isa), result->threads,
                  result->threads == 1 ? "" : "s");
    if (result->gpus)
        print_message("n = %" PRIu32 ": on %" PRIu32 " x %s", n, result->gpus, result->gpu_name);
}
