/* A directory for the files of one test. */
#ifndef NQ_TESTS_TEMP_DIRECTORY_H
#define NQ_TESTS_TEMP_DIRECTORY_H

/* For a suite's .init and .fini. The directory becomes the working directory, and has a symbolic
 * link "fixtures" to tests/data/journals. */
void enter_temp_directory();
void remove_temp_directory();

/* Creates or overwrites a file, and creates the directories in the relative `path`. */
void write_file(const char *path, const char *text);

#endif
