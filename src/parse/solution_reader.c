/* Each step parses one record or skips one line, on a copy of the window's iterator. A step that
 * reaches the end of the window is repeated with more text. */
#include "parse/solution_reader.h"

#include "parse/board_columns.h"
#include "parse/board_drawing.h"
#include "parse/solution_columns.h"
#include "parse/solution_drawing.h"
#include "parse/solution_lines.h"
#include "parse/tokenizer.h"

#include <stdlib.h>

/* What `list 0` prints: a drawing with no rows, and its terminator. */
#define EMPTY_DRAWING "-----------\n"

typedef enum { STEP_SOLUTION, STEP_SKIPPED, STEP_TRUNCATED, STEP_END, STEP_FAILED } StepResult;

typedef struct {
    RowIterator rows;
    Span line; /* the first of the step */
} Step;

static StepResult to_step_result(bool is_valid) { return is_valid ? STEP_SOLUTION : STEP_FAILED; }

static StepResult read_list(SolutionReader *reader, Span list) {
    reader->has_lists = true;
    return to_step_result(parse_column_list(&reader->columns, &reader->window.source, list));
}

/* Consumes the text before an object, which may be an element of an array. */
static bool skip_to_object(Span *text) {
    Span rest = *text;
    skip_any(&rest, " \t,");
    if (!is_empty(rest) && *rest.begin == '[') {
        rest.begin++;
        skip_any(&rest, WHITESPACE);
    }
    if (is_empty(rest) || *rest.begin != '{')
        return false;
    *text = rest;
    return true;
}

static StepResult read_object(SolutionReader *reader, Step *step) {
    Span rest = step->line = step->rows.rest;
    rest.begin = memchr(rest.begin, '}', get_length(rest));
    if (!rest.begin && !feof(reader->window.stream))
        return STEP_TRUNCATED;
    Span list;
    return take_columns_object(&reader->window.source, &step->rows.rest, &list)
               ? read_list(reader, list)
               : STEP_FAILED;
}

/* A lone 0 or 1 is the solution of n = 1. Other integers number the solutions or give their size.
 */
static StepResult read_number(SolutionReader *reader, Span line) {
    Span digits = line;
    take_until(&digits, "0123456789");
    uint32_t value;
    accept_integer(&digits, &value);
    if (value <= 1 && reader->n <= 1 && count_integers(line))
        return read_list(reader, line);
    if (!reader->solution_count || value == reader->n || value == reader->solution_count ||
        value == reader->solution_count + 1)
        return STEP_SKIPPED;
    return to_step_result(set_parse_error(
        &reader->window.source, line.begin,
        "this integer is neither a list of columns, nor n, nor the number of a solution"));
}

static StepResult read_drawing(SolutionReader *reader, Step *step) {
    const Window *window = &reader->window;
    RowIterator next;
    const Span last_row = take_drawing(&step->rows, step->line, &next);
    if (needs_more_text(window, &next))
        return STEP_TRUNCATED;
    return to_step_result(
        parse_solution_drawing(&reader->columns, &window->source, window->rows, last_row.end));
}

/* A line of 0s and 1s starts a matrix if the next line is as wide, and has no other digit. */
static bool starts_matrix(const SolutionReader *reader, Span line, RowIterator *rows) {
    const size_t width = measure_row(&reader->table, line).width;
    Span next;
    return width > 1 && take_nonblank_row(rows, &next) &&
           (is_horizontal_rule(next) ? count_integers(line) == width
                                     : !has_role(&reader->table, next, ROLE_UNKNOWN) &&
                                           measure_row(&reader->table, next).width == width);
}

static StepResult read_line(SolutionReader *reader, Step *step) {
    const Span line = step->line;
    LineType type = classify_line(&reader->table, line);
    if (type != LINE_LAYOUT && is_binary_line(line) &&
        !has_role(&reader->table, line, ROLE_UNKNOWN)) {
        RowIterator next = step->rows;
        if (starts_matrix(reader, line, &next) && (!reader->has_lists || type == LINE_NUMBER))
            type = LINE_DRAWING;
        else if (type == LINE_DRAWING)
            type = LINE_LIST;
        if (needs_more_text(&reader->window, &next))
            return STEP_TRUNCATED;
    }
    switch (type) {
    case LINE_NUMBER:
        return read_number(reader, line);
    case LINE_LIST:
        return read_list(reader, line);
    case LINE_DRAWING:
        return read_drawing(reader, step);
    case LINE_HEADER:
        return reader->solution_count ? read_drawing(reader, step) : STEP_SKIPPED;
    default:
        return STEP_SKIPPED;
    }
}

/* Whether `line` starts like a list, so that it needs no classification unless it is malformed. */
static bool has_leading_column(Span line) {
    skip_any(&line, "01 \t,");
    return !is_empty(line) && *line.begin >= '2' && *line.begin <= '9';
}

static StepResult take_step(SolutionReader *reader, Step *step) {
    const Window *window = &reader->window;
    if (!step->rows.depth && skip_to_object(&step->rows.rest))
        return read_object(reader, step);
    const bool has_line = take_row(&step->rows, &step->line);
    if (needs_more_text(window, &step->rows))
        return STEP_TRUNCATED;
    if (!has_line)
        return check_arrays_closed(&window->source, &step->rows) ? STEP_END : STEP_FAILED;
    if (has_leading_column(step->line) && try_parse_column_list(&reader->columns, step->line)) {
        reader->has_lists = true;
        return STEP_SOLUTION;
    }
    const Span list = step->rows.depth ? (Span){} : skip_label(step->line);
    if (is_empty(list))
        return read_line(reader, step);
    step->rows.rest.begin = list.begin;
    return STEP_SKIPPED;
}

ReadStatus read_solution(SolutionReader *reader, nq_candidate *candidate) {
    Window *window = &reader->window;
    for (;;) {
        Step step = {.rows = window->rows};
        StepResult result = take_step(reader, &step);
        if (result == STEP_END && !reader->solution_count) {
            step.line = window->source.text;
            result = to_step_result(
                (!window->source.discarded_lines && equals_string(step.line, EMPTY_DRAWING)) ||
                set_parse_error(&window->source, nullptr,
                                "no solution found: expected drawings or lists of columns"));
        }
        if (result == STEP_END)
            return READ_END;
        if (result == STEP_FAILED || (result == STEP_TRUNCATED && !advance_window(window)))
            return READ_FAILED;
        if (result != STEP_TRUNCATED)
            window->rows = step.rows;
        if (result == STEP_SOLUTION) {
            reader->solution_count++;
            reader->n = (uint32_t)reader->columns.count;
            *candidate = (nq_candidate){reader->columns.items, reader->n,
                                        discard_text(window, step.line.begin)};
            return READ_RECORD;
        }
    }
}

bool init_solution_reader(SolutionReader *reader, FILE *stream, const char *symbols,
                          ParseError *error) {
    *reader = (SolutionReader){
        .window = {.stream = stream, .source.error = error, .rows.table = &reader->table}};
    return init_symbol_table(&reader->table, &board_alphabet, symbols, error) &&
           advance_window(&reader->window);
}

void destroy_solution_reader(SolutionReader *reader) {
    free(reader->window.source.buffer);
    free_array(&reader->columns);
}
