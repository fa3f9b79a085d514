/* Formats how far the job of some journals is, for `status` and `merge`. */
#ifndef NQ_CLI_OUTPUT_SUMMARY_H
#define NQ_CLI_OUTPUT_SUMMARY_H

#include "cli/output/json.h"
#include "nqueens.h"

/* Lists the shards in the syntax of `sbatch --array`, as in "0,2-4". The text is empty if there are
 * none, and valid until the next call. */
const char *format_incomplete_shards(const nq_merged *merged);

/* Writes the members from "units" to "incomplete_shards". */
void write_summary_members(JsonWriter *json, const nq_merged *merged);

/* Prints the object of a job that may be incomplete. */
void print_summary_json(const nq_merged *merged, const nq_result *result);

#endif
