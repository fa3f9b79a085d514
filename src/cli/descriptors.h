/* The standard file descriptors. */
#ifndef NQ_CLI_DESCRIPTORS_H
#define NQ_CLI_DESCRIPTORS_H

/* Occupies each of descriptors 0 to 2 that is closed. Otherwise the next file opened, such as a
 * journal, would get that number and receive the program's output. Reading stdin and writing
 * stdout or stderr still fail with EBADF. */
void reserve_standard_descriptors();

#endif
