/* SIGINT and SIGTERM terminate the program: immediately, unless they are deferred. The process is
 * always terminated by the signal itself, since a shell continues a loop after any exit status. */
#ifndef NQ_CLI_SIGNALS_H
#define NQ_CLI_SIGNALS_H

/* A signal that the parent ignores, as a shell does for a background job, stays ignored. */
void install_signal_handlers();

/* While `deferred`, the first signal is only recorded, so that a library call can be cancelled
 * cleanly, and blocking system calls fail with EINTR. A second signal terminates the program. */
void defer_signals(bool deferred);

/* The number of the recorded signal, or 0. */
int get_pending_signal();

/* Terminates by the recorded signal if there is one, and otherwise exits with `exit_status`. */
[[noreturn]] void exit_program(int exit_status);

#endif
