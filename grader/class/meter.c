#include "class/meter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"

enum { BAR_WIDTH = 24, LOG_LINES = 10, LOG_SECONDS = 60 };

static kb_phrase time_left(const meter *m)
{
    double spent = difftime(time(NULL), m->started);
    if (spent < 3 || m->done == 0 || m->done == m->total)
        return (kb_phrase){""};
    double left = spent * (double)(m->total - m->done) / (double)m->done;
    return left < 90 ? kb_say(", about %.0f s left", left)
                     : kb_say(", about %.0f min left", left / 60);
}

static void show(meter *m)
{
    int full = (int)(BAR_WIDTH * m->done / m->total);
    if (m->is_terminal)
        fprintf(stderr, "\r\x1b[K[%-*.*s] %zu/%zu%s", BAR_WIDTH, full, "########################",
                m->done, m->total, time_left(m).text);
    else if (m->done > 0)
        fprintf(stderr, "%zu/%zu%s\n", m->done, m->total, time_left(m).text);
    m->shown = time(NULL);
}

meter meter_start(size_t total, size_t kept, unsigned jobs)
{
    const char *terminal = getenv("TERM");
    meter m = {.total = total,
               .started = time(NULL),
               .is_terminal = isatty(STDERR_FILENO) && !(terminal && !strcmp(terminal, "dumb"))};
    if (total == 0)
        return m;
    fprintf(stderr, "%zu check%s to run, %u at a time%s.\n", total, total == 1 ? "" : "s", jobs,
            kept ? kb_say("; %zu already done", kept).text : "");
    show(&m);
    return m;
}

void meter_step(meter *m)
{
    size_t tenth = LOG_LINES * m->done++ / m->total;
    if (m->is_terminal || LOG_LINES * m->done / m->total > tenth ||
        difftime(time(NULL), m->shown) >= LOG_SECONDS)
        show(m);
}

void meter_end(const meter *m)
{
    if (m->is_terminal && m->total > 0)
        fputs("\r\x1b[K", stderr);
}
