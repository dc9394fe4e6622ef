#include "base/meter.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/base.h"

/* In seconds. The gaps between a log's lines grow from the shortest to the longest. */
enum { FIRST_LINE = 5, SHORTEST_GAP = 15, LONGEST_GAP = 60 };
static const double QUIET = 0.6, REDRAW = 0.125;

static pthread_mutex_t label_lock = PTHREAD_MUTEX_INITIALIZER;
static char label[128];
static double started, next_draw;     /* of this piece; `started` is 0 between pieces */
static double earlier;                /* the time that all earlier pieces took */
static double next_line = FIRST_LINE; /* on the same count */
static unsigned frames;               /* drawn since the line was last erased */
static pthread_t spinner;
static int spinner_stop = -1; /* an eventfd, while that thread runs */

static bool can_redraw(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static kb_phrase describe(double elapsed, uint64_t done, uint64_t total)
{
    if (done == 0 || done >= total || elapsed < QUIET)
        return kb_say("%s (%.0f s)", label, total ? earlier + elapsed : elapsed);
    double share = (double)done / (double)total, left = elapsed / share - elapsed;
    return kb_say("%s: %d%%, about %.0f %s left", label, (int)(100 * share),
                  left < 90 ? left : left / 60, left < 90 ? "s" : "min");
}

/* A line that wrapped could not be erased. */
static void draw(kb_phrase line)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    fprintf(stderr, "\r%c %.*s\033[K", "|/-\\"[frames++ % 4], size.ws_col - 3, line.text);
}

bool kb_meter_show(uint64_t done, uint64_t total)
{
    double elapsed = kb_now() - started, spent = earlier + elapsed;
    if (elapsed >= next_draw) {
        next_draw = elapsed + REDRAW;
        if (can_redraw()) {
            draw(describe(elapsed, done, total));
            next_line = spent + FIRST_LINE;
        }
    }
    if (frames > 0 || spent < next_line)
        return false;
    fprintf(stderr, "%s\n", describe(elapsed, done, total).text);
    next_line = spent + KB_MIN(KB_MAX(spent, SHORTEST_GAP), LONGEST_GAP);
    return true;
}

/* Frees the text. */
static void begin(char *text)
{
    pthread_mutex_lock(&label_lock);
    snprintf(label, sizeof label, "%s", text);
    free(text);
    if (started == 0) {
        started = kb_now();
        next_draw = QUIET;
    }
    pthread_mutex_unlock(&label_lock);
}

void kb_meter_begin(const char *format, ...)
{
    begin(KB_FORMAT_ARGUMENTS(format));
}

static void *spin(void *unused)
{
    while (poll(&(struct pollfd){spinner_stop, POLLIN, 0}, 1, (int)(1000 * REDRAW)) <= 0) {
        pthread_mutex_lock(&label_lock);
        if (kb_now() - started >= QUIET)
            draw(describe(kb_now() - started, 0, 0));
        pthread_mutex_unlock(&label_lock);
    }
    return unused;
}

void kb_meter_spin(const char *format, ...)
{
    begin(KB_FORMAT_ARGUMENTS(format));
    if (spinner_stop >= 0 || !can_redraw() || tcgetpgrp(STDERR_FILENO) != getpgrp())
        return;
    fflush(stdout);
    spinner_stop = eventfd(0, EFD_CLOEXEC);
    if (spinner_stop >= 0 && pthread_create(&spinner, NULL, spin, NULL) != 0) {
        close(spinner_stop);
        spinner_stop = -1;
    }
}

void kb_meter_erase(void)
{
    if (frames > 0)
        fputs("\r\033[K", stderr);
    frames = 0;
}

void kb_meter_end(void)
{
    if (spinner_stop >= 0) {
        eventfd_write(spinner_stop, 1);
        pthread_join(spinner, NULL);
        close(spinner_stop);
        spinner_stop = -1;
    }
    kb_meter_erase();
    earlier += started > 0 ? kb_now() - started : 0;
    started = 0;
}
