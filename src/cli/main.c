/* The tests link every other file of the program, and have their own main. */
#include "cli/dispatch.h"

int main(int argc, char **argv) { return run_program(argc, argv); }
