#include "cli/output/solution.h"

#include "cli/output/json.h"
#include "cli/output/text.h"

#include <inttypes.h>
#include <stdio.h>

static const char BOARD_TERMINATOR[] = "-----------\n";

/* Appends `row_count` rows without a queen, and returns the advanced cursor. */
static inline char *append_empty_rows(char *cursor, uint32_t n, uint32_t row_count) {
    const size_t line_length = 2 * (size_t)n;
    for (size_t i = 0; i < line_length * row_count; i += 2) {
        cursor[i] = '*';
        cursor[i + 1] = ' ';
    }
    for (uint32_t row = 0; row < row_count; row++, cursor += line_length)
        cursor[line_length - 1] = '\n';
    return cursor;
}

static void print_solution_board(const uint8_t *columns, uint32_t n) {
    char *grid = reserve_output(2 * (size_t)n * n + strlen(BOARD_TERMINATOR));
    commit_output(append_string(append_empty_rows(grid, n, n), BOARD_TERMINATOR));
    for (size_t row = 0; row < n; row++)
        grid[2 * (row * n + columns[row])] = 'Q';
}

static void print_solution_columns(const uint8_t *columns, uint32_t n) {
    char *cursor = reserve_output(n * strlen("31\t") + 1);
    commit_output(append_string(append_two_digit_numbers(cursor, columns, n, "\t"), "\n"));
}

static void print_solution_json(const uint8_t *columns, uint32_t n) {
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    write_json_columns(&json, "columns", columns, n);
    end_json_object(&json);
}

SolutionFormatter *get_solution_formatter(SolutionFormat format) {
    static SolutionFormatter *const formatters[] = {[FORMAT_BOARD] = print_solution_board,
                                                    [FORMAT_COLUMNS] = print_solution_columns,
                                                    [FORMAT_JSON] = print_solution_json};
    return formatters[format];
}

static void print_large_board(const uint32_t *columns, uint32_t n) {
    for (uint32_t row = 0; row < n; row++) {
        char *line = reserve_output(2 * (size_t)n);
        commit_output(append_empty_rows(line, n, 1));
        line[2 * (size_t)columns[row]] = 'Q';
    }
    print_text("%s", BOARD_TERMINATOR);
}

static void print_large_columns(const uint32_t *columns, uint32_t n) {
    constexpr size_t FIELD_SIZE = sizeof "\t4294967295";
    for (uint32_t row = 0; row < n; row++) {
        char *cursor = reserve_output(FIELD_SIZE);
        commit_output(cursor +
                      snprintf(cursor, FIELD_SIZE, "%s%" PRIu32, row ? "\t" : "", columns[row]));
    }
    print_text("\n");
}

static void print_large_json(const uint32_t *columns, uint32_t n) {
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    begin_json_array(&json, "columns");
    for (uint32_t row = 0; row < n; row++)
        write_json_integer(&json, nullptr, columns[row]);
    end_json_array(&json);
    end_json_object(&json);
}

void print_large_solution(SolutionFormat format, const uint32_t *columns, uint32_t n) {
    if (format == FORMAT_BOARD)
        print_large_board(columns, n);
    else if (format == FORMAT_COLUMNS)
        print_large_columns(columns, n);
    else
        print_large_json(columns, n);
}
