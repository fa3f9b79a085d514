#include "engines/enumerator.h"

#include "core/symmetry.h"

bool is_solution_selected(const EnumerationOptions *options, const uint8_t *columns) {
    return !options->is_unique || is_least_image(columns, options->board.n);
}
