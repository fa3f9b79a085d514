/* Formats an nq_result, for the commands that count. */
#ifndef NQ_CLI_OUTPUT_RESULT_H
#define NQ_CLI_OUTPUT_RESULT_H

#include "cli/output/json.h"
#include "nqueens.h"

/* In these two, `classes` is nullptr without --unique. */

/* Prints the count on one line, after `n` if `is_range`. */
void print_count(uint32_t n, bool is_range, const nq_result *result, const nq_classes *classes);

/* Prints a "column count" line for each of the n columns, after `n` if `is_range`. */
void print_column_counts(uint32_t n, bool is_range, const nq_number *counts);

/* Writes the members "n" and "count", and the symmetry counts. */
void write_count_members(JsonWriter *json, uint32_t n, const nq_result *result,
                         const nq_classes *classes);

/* Writes the members "checks", "queens" and "blocked". `is_recounted` is for --check. */
void write_checks_and_board(JsonWriter *json, const nq_board *board, const nq_result *result,
                            bool is_recounted);

/* Writes the members "engine", "isa", "threads" and "seconds". */
void write_execution_members(JsonWriter *json, const nq_result *result);

/* Prints result->message, if any, on stderr after the buffered output. */
void print_result_message(const nq_result *result);

/* Says on stderr that the board has no solution, with the reason in result->message, if any. */
void print_no_solution(uint32_t n, const nq_result *result);

/* Prints the message of --time. */
void print_timing(uint32_t n, const nq_result *result);

#endif
