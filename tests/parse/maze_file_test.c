#include "parse/maze_file.h"

#include "parse/fixtures.h"

static bool read_text(MazeFile *file, const char *text, const char *symbols, ParseError *error) {
    FILE *stream = open_text(text);
    const bool is_valid = read_maze(file, stream, &(MazeOptions){.symbols = symbols}, error);
    fclose(stream);
    return is_valid;
}

static void expect_solution(const char *text, const char *symbols, const char *expected) {
    MazeFile file;
    ParseError error;
    cr_assert(read_text(&file, text, symbols, &error), "%s\ngave %s", text, error.message);
    find_first_path(&file.maze, (MoveOrder){{DOWN, RIGHT, UP, LEFT}});
    char solution[256];
    FILE *stream = fmemopen(solution, sizeof solution, "w");
    write_maze(&file, stream);
    fclose(stream);
    cr_expect_str_eq(solution, expected, "%s\ngave\n%s", text, solution);
    destroy_maze_file(&file);
}

Test(maze_file, reads_each_layout_of_a_matrix) {
    const char *const texts[] = {
        "0\t0\t0\t\n0\t1\t0\t\n",
        "000\n010",
        "\uFEFF# Maze 1\r\n\r\n0, 0, 0\r\n\r\n0, 1, 0\r\n",
        "        A centered title\n0;0;0\n;;\n0;1;0\n",
        "Лабиринт 1\n==========\n2 3\n0 0 0\n0 1 0\n",
        "height 2\nwidth 3\n000\n010\n",
        "[[0, 0, 0],\n [0, 1, 0]]\n",
    };
    for (size_t i = 0; i < ARRAY_LENGTH(texts); i++)
        expect_solution(texts[i], nullptr, "2\t2\t2\n3\t1\t2\n");
}

Test(maze_file, reads_a_size_line_that_has_only_zeros_and_ones) {
    expect_solution("10 1\n0111111110\n", nullptr, "3\t1\t1\t1\t1\t1\t1\t1\t1\t0\n");
    expect_solution("1 1\n0 0\n", nullptr, "1\t1\n2\t2\n");
}

Test(maze_file, reads_each_layout_of_a_drawing) {
    const char *const dotted[] = {
        "G#S\n...\n",
        "Maze 101\r\ng#s\r\n...",
        "G # S\n. . .\n",
        "G,#,S,\n.,.,.,\n",
        "  G#S \n  ...   \n",
        "G\t#\tS\n\n.\t.\t.\n",
        "G; #; S\n.; .; .\n",
        "\"G\",\"#\",\"S\"\n.,.,.\n",
        "3x2\nG#S\n...\n",
        "[\"G#S\", \"...\"]",
        "Saved 2026-10-17 12:00\nG#S\n...\n",
    };
    for (size_t i = 0; i < ARRAY_LENGTH(dotted); i++)
        expect_solution(dotted[i], nullptr, "G#S\n***\n");

    const char *const walled[] = {
        "# ##\n#   \n####\n",          "# ##\n#\n####\n",
        "#,,#,#\n  \n#,,,\n#,#,#,#\n", "  # ## \n  #    \n  #### \n",
        "# ##\n#     \n####\n",        "Title,,,\n,,,\n#,,#,#\n#,, ,\n#,#,#,#\n,,,\n",
    };
    for (size_t i = 0; i < ARRAY_LENGTH(walled); i++)
        expect_solution(walled[i], nullptr, "#*##\n#***\n####\n");
}

Test(maze_file, keeps_blank_rows_and_columns_without_a_border) {
    expect_solution("S#G\n   \n", nullptr, "S#G\n***\n");
    expect_solution(" # \n # \n   ", nullptr, "*# \n*# \n***\n");
    expect_solution("S G\n", nullptr, "S*G\n");
    expect_solution("S,#,G\n,,\n#,#,#\n", nullptr, "S#G\n***\n###\n");
}

Test(maze_file, writes_the_symbols_that_it_read) {
    expect_solution("A█B\n   \n", "wall=█,start=A,goal=B", "A█B\n***\n");
    expect_solution("S*G\n...\n", "wall=*", "S*G\nooo\n");
    expect_solution("+-+\n|S\n+ +\n", "wall=+-|", "+-+\n|S \n+*+\n");
    expect_solution("1 0 1\n1 1 1\n", "open=1,wall=0", "2\t0\t1\n2\t2\t2\n");
    expect_solution("S 1 G\n0 0 0\n", "start=S,goal=G", "S\t1\tG\n2\t2\t2\n");
    expect_solution("S[G\n...\n", "wall=[", "S[G\n***\n");
}

Test(maze_file, refuses_an_invalid_or_ambiguous_maze) {
    const ErrorCase cases[] = {
        {"1 l 1\n0 0 0\n", 1, 3, "unknown symbol 'l'"},
        {"#VALUE!,1,1\n0,0,0\n", 1, 1, "unknown symbol '#'"},
        {"1.0,0.0\n0.0,0.0\n", 1, 2, "unknown symbol '.'"},
        {"S,.,note\n.,G,note\n", 1, 5, "unknown symbol 'n'"},
        {"101\n1#1\n", 2, 2, "unknown symbol '#'"},
        {" x  \nS..G\n", 1, 2, "unknown symbol 'x'"},
        {"S--\n#### \nG\n", 1, 2, "unknown symbol '-'"},
        {"WWWW\nS..G\n", 1, 1, "unknown symbol 'W'"},
        {"SabcG\n.....\n", 1, 2, "unknown symbol 'a'"},
        {"start: (1, 2)\n...\n", 1, 1, "more than a title"},
        {"Title\ngoal_row=1\n...\n", 2, 1, "name cells with --start and --goal"},
        {"From 1,1 to 1,2\n...\n", 1, 1, "more than a title"},
        {"2 3\n...\n", 1, 1, "nor the size of the grid, 1 x 3"},
        {"1 3\n1 3\n...\n", 2, 1, "neither a row nor the size"},
        {"S..\n\n.sG\n", 3, 2, "'S' is a second start; the first is on line 1"},
        {"SGG\n", 1, 3, "'G' is a second goal"},
        {"####\n.SG\n####\n", 2, 1, "this row has 3 cells, and those above have 4"},
        {"0,0\n0,\n", 1, 1, "row 2, column 2 of this matrix is an empty field"},
        {"S,#,G\n,,\n", 1, 1, "an outer row or column has only empty fields"},
        {"S#G\n \n# #\n", 2, 1, "this blank line could be a row"},
        {"[[0, 0],\n", 2, 1, "expected ']'"},
        {"11\n11\n", 0, 0, "no open cell"},
        {"\n \n", 0, 0, "no line is a row"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        MazeFile file;
        ParseError error;
        cr_assert_not(read_text(&file, cases[i].text, nullptr, &error), "%s", cases[i].text);
        expect_parse_error(&error, &cases[i]);
    }
}

/* Every row but the first is padded, so the file is small. */
static bool read_padded_maze(size_t row_count, ParseError *error) {
    constexpr size_t WIDTH = 8000;
    static char text[4 * WIDTH];
    char *end = (char *)memset(text, '#', WIDTH) + WIDTH;
    for (size_t row = 1; row < row_count; row++)
        end = stpcpy(end, "\n#");
    MazeFile file;
    const bool is_valid = read_text(&file, text, nullptr, error);
    if (is_valid)
        destroy_maze_file(&file);
    return is_valid;
}

Test(maze_file, reads_the_largest_maze_and_no_larger) {
    ParseError error;
    cr_expect(read_padded_maze(8000, &error), "%s", error.message);
    cr_assert_not(read_padded_maze(8001, &error));
    expect_parse_error(&error, &(ErrorCase){"8001 rows", 8001, 1, "the limit of 64000000 cells"});
}
