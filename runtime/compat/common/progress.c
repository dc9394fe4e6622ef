/* Drives the progress meter from inside a simulated launch. */
#include "compat/common/progress.h"

#include <stdio.h>

#include "base/base.h"
#include "compat/common/common.h"

/* A group that waits for another is counted each time that it gives way, so it can overshoot. */
static uint64_t group_count, groups_done;

static void show(void)
{
    static bool has_advised;
    if (kb_meter_show(groups_done, group_count) && !has_advised && kb_compat_checks()) {
        fputs("kernelbook: --no-checks is faster\n", stderr);
        has_advised = true;
    }
}

void kb_progress_tick(bool group_ended)
{
    show();
    if (group_ended && ++groups_done == group_count) /* the kernel's printf comes next */
        kb_meter_erase();
}

void kb_progress_begin(const char *kernel, uint64_t groups)
{
    static unsigned long long launches;
    group_count = groups;
    groups_done = 0;
    kb_meter_begin("kernelbook: launch %llu, %.24s", ++launches, kernel);
}
