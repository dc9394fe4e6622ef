/* Shows progress on standard error: one line that changes on a terminal, and a few in a log. */
#ifndef GRADER_CLASS_METER_H
#define GRADER_CLASS_METER_H

#include <stdbool.h>
#include <time.h>

typedef struct {
    size_t done, total;
    time_t started, shown;
    bool is_terminal;
} meter;

meter meter_start(size_t total, size_t kept, unsigned jobs);
void meter_step(meter *m);
void meter_end(const meter *m);

#endif
