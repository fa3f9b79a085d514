/* Selects the command and validates its usage. */
#ifndef NQ_CLI_DISPATCH_H
#define NQ_CLI_DISPATCH_H

/* Runs the command line `argv`, and returns the exit status. */
int run_program(int argc, char **argv);

#endif
