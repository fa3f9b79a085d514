#include "temp_directory.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr int MAX_OPEN_DIRECTORIES = 8;

static char directory[] = "/tmp/nqueens-test-XXXXXX";

void enter_temp_directory() {
    char fixtures[PATH_MAX];
    cr_assert(realpath("tests/data/journals", fixtures) && mkdtemp(directory));
    cr_assert(chdir(directory) == 0 && symlink(fixtures, "fixtures") == 0);
}

static int remove_entry(const char *path, const struct stat * /*metadata*/, int /*type*/,
                        struct FTW * /*position*/) {
    return remove(path);
}

void remove_temp_directory() {
    cr_assert_eq(nftw(directory, remove_entry, MAX_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS), 0);
}

void write_file(const char *path, const char *text) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char parent[PATH_MAX];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, S_IRWXU);
    }
    FILE *stream = fopen(path, "w");
    cr_assert(stream && fputs(text, stream) >= 0 && fclose(stream) == 0, "cannot write %s", path);
}
