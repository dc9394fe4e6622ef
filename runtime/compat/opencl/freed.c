/* free() unmaps a large array. A small one stays, and the runtime sees that its bytes changed. */
#include <stdio.h>
#include <unistd.h>

#include "compat/opencl/commands.h"

enum { LARGE = 32 << 10, MAX_WATCHED = 64 };

static struct {
    cl_event copy;
    const char *host;
    size_t size;
} watched[MAX_WATCHED];
static size_t watched_count;

/* There in a program that was built with the address sanitizer, which knows each array's end. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
__attribute__((weak)) void *__asan_region_is_poisoned(void *start, size_t size);

void icd_watch_memory(cl_event copy)
{
    if ((copy->work->host_size < LARGE && !__asan_region_is_poisoned) ||
        watched_count == MAX_WATCHED)
        return;
    watched[watched_count].copy = copy;
    watched[watched_count].host = copy->work->host;
    watched[watched_count++].size = copy->work->host_size;
}

void icd_unwatch_memory(cl_event copy)
{
    for (size_t i = 0; i < watched_count; i++)
        if (watched[i].copy == copy)
            watched[i] = watched[--watched_count];
}

void icd_check_watched_memory(void)
{
    for (size_t i = 0; i < watched_count; i++) {
        if (kb_is_host_memory(watched[i].host, watched[i].size))
            continue;
        KB_COMPAT_REPORT(icd_line_of(watched[i].copy->object.made), KB_CAUSE_FREED_DURING_COPY, 0);
        fflush(NULL);
        _exit(1);
    }
}
