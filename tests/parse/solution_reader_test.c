#include "parse/fixtures.h"
#include "parse/solution_reader.h"

typedef struct {
    ReadStatus status;
    ParseError error;
    uint64_t last_line;
    char text[200]; /* the first solutions, as in "1302 2031 "; '-' is a row without a queen */
} Outcome;

static Outcome read_all(const char *text, const char *symbols) {
    FILE *stream = open_text(text);
    Outcome outcome = {};
    SolutionReader reader;
    cr_assert(init_solution_reader(&reader, stream, symbols, &outcome.error));
    size_t length = 0;
    for (nq_candidate candidate;
         (outcome.status = read_solution(&reader, &candidate)) == READ_RECORD;) {
        outcome.last_line = candidate.line;
        if (length + candidate.n + 1 >= sizeof outcome.text)
            continue;
        for (uint32_t row = 0; row < candidate.n; row++)
            outcome.text[length++] =
                (char)(candidate.columns[row] == NQ_NO_QUEEN ? '-' : '0' + candidate.columns[row]);
        outcome.text[length++] = ' ';
    }
    destroy_solution_reader(&reader);
    fclose(stream);
    return outcome;
}

static void expect_solutions(const char *text, const char *symbols, const char *expected) {
    const Outcome outcome = read_all(text, symbols);
    cr_expect(outcome.status == READ_END && strcmp(outcome.text, expected) == 0, "%s\ngave '%s' %s",
              text, outcome.text, outcome.error.message);
}

/* Each holds the two solutions of n = 4. */
static const char *const forms[] = {
    "1 3 0 2\n2 0 3 1\n",
    "2,4,1,3,\r\n\r\n3,1,4,2,\r\n",
    "\"1\";\"3\";\"0\";\"2\"\r2;0;3;1\r",
    "| 1 | 3 | 0 | 2 |\n|---|---|---|---|\n| 2 | 0 | 3 | 1 |\n",
    "(1, 3, 0, 2)\n[2.0, 0.0, 3.0, 1.0]\n",
    "Solution 1: [1, 3, 0, 2]\n2) 2 0 3 1\nTotal: 2\n",
    "solutions = [[1, 3, 0, 2], [2, 0, 3, 1]]\n",
    "[\n  [\n    1,\n    3,\n    0,\n    2\n  ],\n  [2, 0, 3, 1]\n]\n",
    "{\"columns\": [1, 3, 0, 2]}\n{\n \"columns\": [2, 0, 3, 1]\n}\n",
    "[\n{\"columns\": [1, 3, 0, 2]},{\"columns\": [2, 0, 3, 1]}]\n",
    "* Q * *\n* * * Q\nQ * * *\n* * Q *\n-----------\n* * Q *\nQ * * *\n* * * Q\n* Q * *\n----\n",
    ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..\n",
    "Solution 1:\n-Q--\n\n---Q\n\nQ---\n\n--Q-\n----\nSolution 2:\n--Q-\nQ---\n---Q\n-Q--\n",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0010\n1000\n0001\n0100\n",
    ",Q,,\n,,,Q\nQ,,,\n,,Q,\n\n,,1,\n1,,,\n,,,1\n,1,,\n",
    "+-+-+-+-+\n| |♛| | |\n+-+-+-+-+\n| | | |♛|\n|♛| | | |\n| | |♛| |\n+-+-+-+-+\n2 0 3 1\n",
    "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]\n",
    "[[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]],[[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]]]\n",
};

Test(solution_reader, forms) {
    for (size_t i = 0; i < ARRAY_LENGTH(forms); i++)
        expect_solutions(forms[i], nullptr, "1302 2031 ");
    expect_solutions("\uFEFFMy results, 2024-01-05\nn = 4\nq1,q2,q3,q4\n1,3,0,2", nullptr, "1302 ");
    expect_solutions("4\n#1\n1 3 0 2\n2.\n2 0 3 1\n2\n", nullptr, "1302 2031 ");
    expect_solutions("OXOO\nOOOX\nXOOO\nOOXO\n", "queen=X,empty=O", "1302 ");
    expect_solutions(" Q\n   Q\nQ\n  Q\n\n  Q\nQ\n   Q\n Q\n", "empty= ", "1302 2031 ");
}

Test(solution_reader, the_smallest_boards) {
    expect_solutions("0\n1\nQ\n[0]\n", nullptr, "0 0 0 0 ");
    expect_solutions("{\"columns\": []}\n", nullptr, " ");
    expect_solutions("-----------\n", nullptr, " ");
}

Test(solution_reader, wrong_solutions_are_read) {
    expect_solutions("0 0 0 0\n0 0 0 2\n0 1 0 1\n", nullptr, "0000 0002 0101 ");
    expect_solutions("1 3 -1 2\n0 4 1 3\n", nullptr, "13-2 0413 ");
    expect_solutions("....\n...Q\nQ...\n..Q.\n", nullptr, "-302 ");
    expect_solutions("-Q--\n----\nQ---\n--Q-\n,Q,,\n,,,\nQ,,,\n,,Q,\n", nullptr, "1-02 1-02 ");
}

Test(solution_reader, errors) {
    static const ErrorCase cases[] = {
        {"", 0, 0, "no solution found"},
        {"\n", 0, 0, "no solution found"},
        {"Solutions: none\n92\n", 0, 0, "no solution found"},
        {"1 3 0 2\n2 0 three 1\n", 2, 5, "expected a column number"},
        {"1 3 0 2\n2 0 3.5 1\n", 2, 6, "expected a column number"},
        {"1 3 0 2\n2031\n", 2, 1, "neither a list"},
        {"[(1, 3, 0, 2), (2, 0, 3, 1)]", 1, 13, "one list of columns"},
        {"[[1, 3, 0, 2], [2, 0", 1, 21, "expected ']'"},
        {"{\"rows\": [0]}", 1, 2, "\"columns\""},
        {"1 3 0 2\n.Q..\n...Q\nQ...\n", 2, 1, "not square"},
        {".Q..\n...Q\nQ..\n..Q.\n", 3, 1, "ragged"},
        {".K..\n...Q\nQ...\n..Q.\n", 1, 2, "unknown symbol 'K'"},
        {" Q  \n   Q\nQ   \n  Q \n", 1, 1, "could be an empty square"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const Outcome outcome = read_all(cases[i].text, nullptr);
        cr_expect_eq(outcome.status, READ_FAILED, "%s", cases[i].text);
        expect_parse_error(&outcome.error, &cases[i]);
    }
}

constexpr size_t WINDOW_BYTES = 65536;

/* The end of the first window falls on each byte of each form. */
Test(solution_reader, window_boundaries) {
    static char text[WINDOW_BYTES + 200];
    for (size_t i = 0; i < ARRAY_LENGTH(forms); i++) {
        const uint64_t expected_line = read_all(forms[i], nullptr).last_line + 1;
        for (size_t offset = 0; offset <= strlen(forms[i]); offset += 1 + i % 2) {
            snprintf(text, sizeof text, "%*s\n%s", (int)(WINDOW_BYTES - offset - 1), "", forms[i]);
            const Outcome outcome = read_all(text, nullptr);
            cr_assert(outcome.status == READ_END && strcmp(outcome.text, "1302 2031 ") == 0 &&
                          outcome.last_line == expected_line,
                      "form %zu, offset %zu: '%s' %s", i, offset, outcome.text,
                      outcome.error.message);
        }
    }
}

Test(solution_reader, a_long_line_of_arrays_keeps_the_window_small) {
    constexpr size_t SOLUTION_COUNT = 50'000;
    FILE *stream = open_text("");
    fputs("[", stream);
    for (size_t i = 0; i < SOLUTION_COUNT; i++)
        fputs("[1,3,0,2],", stream);
    fputs("[2,0,?,1]]", stream);
    cr_assert_eq(fseek(stream, 0, SEEK_SET), 0);
    SolutionReader reader;
    ParseError error;
    cr_assert(init_solution_reader(&reader, stream, nullptr, &error));
    while (read_solution(&reader, &(nq_candidate){}) == READ_RECORD)
        continue;
    cr_expect_eq(reader.solution_count, SOLUTION_COUNT);
    cr_expect_eq(reader.window.capacity, WINDOW_BYTES);
    expect_parse_error(&error, &(ErrorCase){"", 1, 10 * SOLUTION_COUNT + 7, "column number"});
    destroy_solution_reader(&reader);
    fclose(stream);
}
