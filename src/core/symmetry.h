/* The rotations and reflections of a solution with n <= NQ_MAX_N. */
#ifndef NQ_CORE_SYMMETRY_H
#define NQ_CORE_SYMMETRY_H

#include "core/board.h"

/* Whether `columns` is the lexicographic minimum of its images. */
bool is_least_image(const uint8_t *columns, uint32_t n);

/* Replaces `columns` by that minimum. */
void replace_by_least_image(uint8_t *columns, uint32_t n);

#endif
