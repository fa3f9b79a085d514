#include "cli/descriptors.h"

#include "cli/output/message.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void reserve_standard_descriptors() {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) != -1)
            continue;
        /* open returns the lowest free number. The access mode is the opposite of the stream's. */
        if (open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) != descriptor)
            die(EXIT_FAILURE, "cannot open /dev/null for the closed file descriptor %d: %s",
                descriptor, strerror(errno));
    }
}
