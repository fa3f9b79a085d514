/* Any input, read as a board, a maze, solutions and counts, gives a valid result or an error with a
 * message. If the input begins with "--symbols ", the rest of that line is the option's value. */
#include "fuzz.h"
#include "parse/board_reader.h"
#include "parse/count_reader.h"
#include "parse/maze_file.h"
#include "parse/solution_reader.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
    const char *symbols;
} Input;

static void check_error(const ParseError *error, Input input) {
    assert(error->type == PARSE_INVALID_TEXT || error->type == PARSE_NOT_A_SOLUTION ||
           (error->type == PARSE_INVALID_OPTION && input.symbols));
    assert(*error->message && error->line <= input.size + 1 && error->column <= input.size + 1);
}

static void check_board(Input input) {
    FILE *stream = input_stream(input.data, input.size);
    nq_board board;
    ParseError error;
    if (read_board(&board, stream, input.symbols, &error)) {
        assert(board.n <= NQ_MAX_N);
        for (uint32_t row = 0; row < NQ_MAX_N; row++) {
            const uint64_t marked = board.queens[row] | board.blocked[row];
            assert(marked >> (row < board.n ? board.n : 0) == 0);
        }
    } else {
        check_error(&error, input);
    }
    fclose(stream);
}

/* Below the first row, the reader skips no wall: only the lines of a header may have others. */
static void check_walls_kept(const MazeFile *file, Input input) {
    size_t stored_count = 0;
    for (size_t cell = 0; cell < file->maze.row_count * file->maze.column_count; cell++)
        stored_count += file->maze.states[cell] == CELL_WALL;
    const uint8_t wall = file->is_matrix ? '1' : '#';
    size_t written_count = 0;
    bool may_have_header = input.symbols != nullptr;
    for (size_t i = 0; i < input.size; i++) {
        written_count += input.data[i] == wall;
        may_have_header |= !strchr(file->is_matrix ? "01\r\n" : "#.SG \t,;\r\n", input.data[i]);
    }
    /* A matrix may begin with its size, such as 10. */
    assert(may_have_header || stored_count == written_count ||
           (file->is_matrix && stored_count < written_count && written_count <= stored_count + 8));
}

static void check_maze(Input input) {
    FILE *stream = input_stream(input.data, input.size);
    MazeFile file;
    ParseError error;
    const bool is_valid =
        read_maze(&file, stream, &(MazeOptions){.symbols = input.symbols}, &error);
    fclose(stream);
    if (!is_valid) {
        check_error(&error, input);
        return;
    }
    check_walls_kept(&file, input);
    Maze *maze = &file.maze;
    assert(maze->states[maze->start] == CELL_OPEN && maze->states[maze->goal] == CELL_OPEN);

    const size_t cell_count = maze->row_count * maze->column_count;
    Maze copy = *maze;
    copy.states = malloc(cell_count);
    assert(copy.states);
    memcpy(copy.states, maze->states, cell_count);
    const MoveOrder order = {{DOWN, RIGHT, UP, LEFT}};
    const MazePath first = find_first_path(maze, order);
    MazePath shortest = {};
    find_shortest_path(&copy, order, &shortest);
    assert(first.is_found == shortest.is_found && shortest.step_count <= first.step_count);
    for (size_t cell = 0; cell < cell_count; cell++)
        assert(maze->states[cell] <= CELL_DEAD_END && copy.states[cell] <= CELL_DEAD_END);
    free(copy.states);
    destroy_maze_file(&file);
}

static void check_solutions(Input input) {
    FILE *stream = input_stream(input.data, input.size);
    SolutionReader reader;
    ParseError error;
    ReadStatus status = READ_FAILED;
    if (init_solution_reader(&reader, stream, input.symbols, &error)) {
        uint64_t previous_line = 1;
        for (nq_candidate candidate; (status = read_solution(&reader, &candidate)) == READ_RECORD;
             previous_line = candidate.line) {
            assert(candidate.n <= input.size && previous_line <= candidate.line &&
                   candidate.line <= input.size);
            nq_result result;
            assert(!candidate.n ||
                   nq_check_solution(candidate.columns, candidate.n, &result) != NQ_BAD_INPUT);
        }
    }
    if (status == READ_FAILED)
        check_error(&error, input);
    destroy_solution_reader(&reader);
    fclose(stream);
}

static void check_counts(Input input) {
    FILE *stream = input_stream(input.data, input.size);
    CountReader reader;
    ParseError error;
    ReadStatus status = READ_FAILED;
    if (init_count_reader(&reader, stream, input.size % 2, &error))
        for (CountRecord record; (status = read_count(&reader, &record)) == READ_RECORD;)
            assert(reader.record_count <= record.line && record.line <= input.size);
    if (status == READ_FAILED)
        check_error(&error, input);
    free(reader.window.source.buffer);
    fclose(stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char prefix[] = "--symbols ";
    const size_t prefix_length = strlen(prefix);
    Input input = {data, size, nullptr};
    char *symbols = nullptr;
    const uint8_t *newline = memchr(data, '\n', size);
    if (newline && size > prefix_length && memcmp(data, prefix, prefix_length) == 0) {
        const size_t line_length = (size_t)(newline - data);
        symbols = strndup((const char *)data + prefix_length, line_length - prefix_length);
        input = (Input){newline + 1, size - line_length - 1, symbols};
    }
    check_board(input);
    check_maze(input);
    check_solutions(input);
    check_counts(input);
    free(symbols);
    return 0;
}
