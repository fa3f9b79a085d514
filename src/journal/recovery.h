/* Saves a count's units again after its journal has been deleted, replaced or overwritten. */
#ifndef NQ_JOURNAL_RECOVERY_H
#define NQ_JOURNAL_RECOVERY_H

#include "journal/file.h"
#include "journal/unit_results.h"

/* Closes `file`, and reopens it as a journal that has every unit of `results`, which keeps their
 * times. Changes no file but a journal of the same job and shard. If any unit was missing, writes a
 * line for the user to `note`. Fails with NQ_IO_ERROR, and leaves `file` closed, if no file can be
 * created. */
bool recover_journal(JournalFile *file, const UnitResults *results, char note[NQ_MESSAGE_SIZE],
                     Error *error);

#endif
