/* A terminal gets one line that is rewritten during a long launch, and wiped before the program
 * can print again. A log, or a run of short launches, gets a plain line now and then. */
#include "compat/common/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "compat/common/common.h"

static const double quiet_seconds = 1, redraw_seconds = 0.2, first_line_seconds = 5;
static const double line_seconds = 15;

static struct {
    const char *kernel;
    uint64_t launches, groups, groups_done;
    bool is_terminal, is_drawn, has_advised;
    double launch_start, next_draw;
    double busy, next_line; /* seconds spent in earlier launches, and when a line is due */
} run;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void wipe(void)
{
    if (run.is_drawn)
        fputs("\r\033[K", stderr);
    run.is_drawn = false;
}

/* A group that waits for another is counted each time that it gives way, so it can overshoot. */
static void describe(double elapsed)
{
    double share = (double)run.groups_done / (double)run.groups;
    fprintf(stderr, "kernelbook: launch %llu, %.24s", (unsigned long long)run.launches, run.kernel);
    if (elapsed >= quiet_seconds && share > 0 && share < 1)
        fprintf(stderr, ": %.0f%%, about %.0f s left", 100 * share, elapsed / share - elapsed);
    else
        fprintf(stderr, ": %.0f s of simulating so far", run.busy + elapsed);
}

static void show(void)
{
    double elapsed = now() - run.launch_start;
    if (run.is_terminal && elapsed >= run.next_draw) {
        wipe();
        describe(elapsed);
        run.is_drawn = true;
        run.next_draw = elapsed + redraw_seconds;
        run.next_line = run.busy + elapsed + first_line_seconds;
    } else if (run.busy + elapsed >= run.next_line && !run.is_drawn) {
        describe(elapsed);
        fputs(run.has_advised || !kb_compat_checks() ? "\n" : " (--no-checks is faster)\n", stderr);
        run.has_advised = true;
        run.next_line = run.busy + elapsed + line_seconds;
    }
}

static void group_end(void *context)
{
    (void)context;
    show();
    if (++run.groups_done == run.groups) /* the kernel's printf comes next */
        wipe();
}

/* One group may take as long as a whole launch. */
static void edge(void *context, unsigned warp, const sim_edge *taken, uint32_t mask)
{
    static uint16_t edges;
    (void)context, (void)warp, (void)taken, (void)mask;
    if (++edges == 0)
        show();
}

const sim_observer kb_progress_observer = {.group_end = group_end, .edge = edge};

void kb_progress_begin(const char *kernel, uint64_t groups)
{
    if (run.launches++ == 0) {
        run.is_terminal = isatty(STDERR_FILENO);
        run.next_line = first_line_seconds;
    }
    run.kernel = kernel;
    run.groups = groups;
    run.groups_done = 0;
    run.launch_start = now();
    run.next_draw = quiet_seconds;
}

void kb_progress_end(void)
{
    wipe();
    run.busy += now() - run.launch_start;
}
