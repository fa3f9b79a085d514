#include "parse/count_reader.h"
#include "parse/fixtures.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    ReadStatus status;
    ParseError error;
    char text[200]; /* as in "8=92 12=14200 " */
} Outcome;

static Outcome read_all(const char *text, bool is_unique) {
    FILE *stream = open_text(text);
    Outcome outcome = {};
    CountReader reader;
    cr_assert(init_count_reader(&reader, stream, is_unique, &outcome.error));
    for (CountRecord record; (outcome.status = read_count(&reader, &record)) == READ_RECORD;) {
        char digits[NQ_NUMBER_SIZE];
        const size_t length = strlen(outcome.text);
        snprintf(outcome.text + length, sizeof outcome.text - length, "%" PRIu32 "=%s ", record.n,
                 record.has_count ? nq_format(record.count, digits) : "");
    }
    free(reader.window.source.buffer);
    fclose(stream);
    return outcome;
}

static void expect_counts(const char *text, bool is_unique, const char *expected) {
    const Outcome outcome = read_all(text, is_unique);
    cr_expect(outcome.status == READ_END && strcmp(outcome.text, expected) == 0, "%s\ngave '%s' %s",
              text, outcome.text, outcome.error.message);
}

Test(count_reader, forms) {
    static const char *const forms[] = {
        "# A000170\n8 92\n\n12 14200 # checked\n",
        "\uFEFFResults 2024\r\nn,count\r\n8,92\r\n,\r\n12,\"14,200\"",
        "N;Anzahl\n8;92,0\n12;14.200\n",
        "   8\t92\n  12\t14 200\n",
        "n = 8: 92\nn=12: 14,200\n",
        "8 92 0.001\n12 14200 0.5s\n",
        "| n | solutions |\n|---|---|\n| 8 | 92 |\n| 12 | 14200 |\n",
        "threads,n,unique solutions,total solutions\n2,8,12,92\n2,12,1787,14200\n",
        "Solutions for each n\n8 92\n12 14200\n",
    };
    for (size_t i = 0; i < ARRAY_LENGTH(forms); i++)
        expect_counts(forms[i], false, "8=92 12=14200 ");
    expect_counts("29 28898919943828158328", false, "29=28898919943828158328 ");
    expect_counts("n,total,unique\n8,92,12\n30,1,\n", true, "8=12 30= ");
}

Test(count_reader, errors) {
    static const ErrorCase cases[] = {
        {"n,count\n", 0, 0, "no line has n and a count"},
        {"8 92\nmean 46\n", 2, 1, "expected n"},
        {"NaN,92\n9,352\n", 1, 1, "expected n"},
        {"n,count\n#VALUE!,92\n9,352\n", 2, 1, "expected n"},
        {"-8 92\n", 1, 1, "expected n"},
        {"8\n", 1, 2, "expected a count"},
        {"n,count\n8,\n", 2, 3, "expected a count"},
        {"12 1.42E+04\n", 1, 4, "all its digits"},
        {"8 340282366920938463463374607431768211456\n", 1, 3, "expected a count"},
        {"12,14,200\n", 1, 7, "a third integer"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const Outcome outcome = read_all(cases[i].text, false);
        cr_expect_eq(outcome.status, READ_FAILED, "%s", cases[i].text);
        expect_parse_error(&outcome.error, &cases[i]);
    }
}
