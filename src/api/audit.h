/* The size of an audit. */
#ifndef NQ_API_AUDIT_H
#define NQ_API_AUDIT_H

#include "api/journals.h"

/* About a minute of one core. The count may exceed results->record_count. Fails with NQ_CANCELLED.
 */
bool compute_default_sample_count(Call *call, const UnitResults *results, uint64_t *sample_count);

#endif
