/* One line of the terminal on stderr that is redrawn in place. */
#ifndef NQ_CLI_OUTPUT_STATUS_LINE_H
#define NQ_CLI_OUTPUT_STATUS_LINE_H

/* The maximum length of the line, from the terminal's current width. */
int get_status_line_width();

/* Replaces the line with `text`, truncated to that width. */
void draw_status_line(const char *text);

/* Does nothing unless the line is visible. */
void erase_status_line();

#endif
