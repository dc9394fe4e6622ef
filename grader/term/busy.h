/* Shows on standard error that work is going on, if that is a terminal and the work takes more
 * than a moment. The line is erased at the end, so print nothing in between. */
#ifndef GRADER_TERM_BUSY_H
#define GRADER_TERM_BUSY_H

/* Calling it again changes the text. */
void busy_begin(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* May be called when nothing has begun. */
void busy_end(void);

#endif
