/* Shows on standard error that long work is getting somewhere; short work shows nothing.
 *
 * A terminal gets one line that is redrawn, and erased at the end, so print nothing in between.
 * A log, or a long series of short pieces of work, gets a plain line now and then. */
#ifndef KB_BASE_METER_H
#define KB_BASE_METER_H

#include <stdbool.h>
#include <stdint.h>

/* Starts a piece of work that reports on itself with kb_meter_show(). */
void kb_meter_begin(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Cheap while nothing is due. `total` is 0 if unknown. True if it wrote a line that stays. */
bool kb_meter_show(uint64_t done, uint64_t total);

/* Starts work that cannot report: a thread shows the time that it takes, on a terminal only.
 * Calling it again changes the text. */
void kb_meter_spin(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Erases the line, so that something else can be printed. It comes back when it is next due. */
void kb_meter_erase(void);

/* May be called when nothing has begun. */
void kb_meter_end(void);

#endif
