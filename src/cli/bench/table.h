/* The table of `nqueens bench`, as text, CSV or JSON. */
#ifndef NQ_CLI_BENCH_TABLE_H
#define NQ_CLI_BENCH_TABLE_H

#include "core/array.h"
#include "nqueens.h"

typedef enum { TABLE_TEXT, TABLE_CSV, TABLE_JSON } TableFormat;

typedef struct {
    uint32_t n;
    nq_engine requested_engine; /* may be NQ_ENGINE_AUTO, unlike result.engine */
    nq_result result;           /* with the threads and seconds of `timing` */
    nq_timing timing;
} BenchRow;

typedef ARRAY(BenchRow) BenchRowArray;

void print_table_header(TableFormat format);
void print_table_row(TableFormat format, const BenchRow *row);

#endif
