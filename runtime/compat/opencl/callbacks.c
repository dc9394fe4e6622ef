/* A driver calls back from a thread of its own, and programs rely on that when they hold a lock. */
#include <dirent.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "compat/opencl/icd.h"

enum { PATIENCE_SECONDS = 2 };

static icd_callback *posted;
static size_t posted_count, done_count;
static bool has_thread;
static _Thread_local bool is_ours;

/* Finishes the previous callback, if there was one, and waits for the next. */
static icd_callback take_next(const icd_callback *previous)
{
    ICD_ENTER;
    if (previous) {
        if (++done_count == posted_count)
            done_count = posted_count = 0;
        icd_drop(previous->holds_object ? previous->object : NULL);
        icd_wake();
    }
    while (done_count == posted_count)
        icd_sleep();
    return posted[done_count];
}

static void *serve(void *unused)
{
    is_ours = true;
    for (icd_callback next = take_next(NULL);; next = take_next(&next)) {
        if (next.on_event)
            next.on_event(next.object, next.status, next.data);
        else if (next.on_buffer)
            next.on_buffer(next.object, next.data);
        else
            next.on_program(next.object, next.data);
    }
    return unused;
}

void icd_post(icd_callback callback)
{
    pthread_t thread;
    if (!has_thread && pthread_create(&thread, NULL, serve, NULL) != 0) {
        icd_unsupported(CL_SUCCESS, "callbacks where no thread can be started");
        return;
    }
    has_thread = true;
    if (callback.holds_object)
        icd_hold(icd_lend(callback.object));
    *KB_PUSH(posted, posted_count) = callback;
    icd_wake();
}

void icd_await_callbacks(void)
{
    time_t start = posted_count > 0 ? time(NULL) : 0;
    while (!is_ours && posted_count > 0 && time(NULL) - start < PATIENCE_SECONDS)
        icd_sleep();
}

bool icd_is_alone(void)
{
    DIR *threads = posted_count == 0 ? opendir("/proc/self/task") : NULL;
    if (!threads)
        return false;
    size_t count = 0;
    for (struct dirent *entry; (entry = readdir(threads));)
        count += entry->d_name[0] != '.';
    closedir(threads);
    return count == 1U + has_thread;
}
