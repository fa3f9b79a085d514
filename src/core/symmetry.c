#include "core/symmetry.h"

#include <string.h>

/* Each of the eight symmetries of a square is a combination of these flags. */
enum { IDENTITY = 0, FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4 };

typedef struct {
    uint32_t n;
    const uint8_t *columns;
    uint8_t rows[NQ_MAX_N]; /* the inverse of `columns` */
} Permutation;

static Permutation make_permutation(const uint8_t *columns, uint32_t n) {
    Permutation permutation = {.n = n, .columns = columns};
    for (uint32_t row = 0; row < n; row++)
        permutation.rows[columns[row]] = (uint8_t)row;
    return permutation;
}

static uint8_t get_image_column(const Permutation *permutation, uint32_t symmetry, uint32_t row) {
    const uint32_t last = permutation->n - 1;
    const uint8_t *source = symmetry & TRANSPOSE ? permutation->rows : permutation->columns;
    const uint8_t column = source[symmetry & FLIP_ROWS ? last - row : row];
    return symmetry & FLIP_COLUMNS ? (uint8_t)(last - column) : column;
}

static bool is_image_less(const Permutation *permutation, uint32_t symmetry,
                          const uint8_t *columns) {
    for (uint32_t row = 0; row < permutation->n; row++) {
        const uint8_t column = get_image_column(permutation, symmetry, row);
        if (column != columns[row])
            return column < columns[row];
    }
    return false;
}

bool is_least_image(const uint8_t *columns, uint32_t n) {
    const Permutation permutation = make_permutation(columns, n);
    for (uint32_t symmetry = IDENTITY + 1; symmetry < SYMMETRY_COUNT; symmetry++)
        if (is_image_less(&permutation, symmetry, columns))
            return false;
    return true;
}

void replace_by_least_image(uint8_t *columns, uint32_t n) {
    uint8_t original[NQ_MAX_N];
    const Permutation permutation = make_permutation(memcpy(original, columns, n), n);
    for (uint32_t symmetry = IDENTITY + 1; symmetry < SYMMETRY_COUNT; symmetry++)
        if (is_image_less(&permutation, symmetry, columns))
            for (uint32_t row = 0; row < n; row++)
                columns[row] = get_image_column(&permutation, symmetry, row);
}
