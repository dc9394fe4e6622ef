/* Entering and leaving an OpenCL call, and the program's exit. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "compat/opencl/commands.h"

enum { NAP_NANOSECONDS = 100000000, NANOSECONDS = 1000000000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t change = PTHREAD_COND_INITIALIZER;
static uint64_t call_count;
static pid_t first_caller;
static int exit_status;

static _Thread_local struct {
    const char *function;
    const void *return_address;
    icd_site *site;
} call;

static struct timespec time_after(long nanoseconds)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    nanoseconds += time.tv_nsec;
    return (struct timespec){time.tv_sec + nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS};
}

static void note_exit(int status, void *unused)
{
    (void)unused;
    exit_status = status;
}

bool icd_enter(const char *function, const void *return_address)
{
    pthread_mutex_lock(&lock);
    if (call_count++ == 0) {
        first_caller = getpid();
        on_exit(note_exit, NULL);
    }
    call.function = function;
    call.return_address = return_address;
    call.site = NULL;
    kb_compat_enter();
    icd_lift_guards();
    return true;
}

void icd_leave(const bool *entered)
{
    (void)entered;
    icd_set_guards();
    kb_compat_leave(KB_API_OPENCL);
    pthread_mutex_unlock(&lock);
}

/* This comes after the destructors of a C++ program's globals, which release what they own. A
 * program that has given up is not blamed for what it left undone. */
__attribute__((destructor)) static void review_at_exit(void)
{
    kb_compat_enter();
    struct timespec limit = time_after(NANOSECONDS); /* another thread may be in a long launch */
    if (first_caller != getpid() || pthread_mutex_timedlock(&lock, &limit) != 0)
        return;
    icd_lift_guards();
    icd_await_callbacks();
    if (exit_status == 0) {
        icd_report_lost_launches();
        icd_report_unseen_reads();
        icd_report_unfetched_arrays();
    }
    kb_compat_review(KB_API_OPENCL, icd_path_of);
    if (exit_status == 0)
        icd_report_leaks();
    pthread_mutex_unlock(&lock);
}

const char *icd_function(void)
{
    return call.function;
}

icd_site *icd_here(void)
{
    if (!call.site)
        call.site = icd_site_from(call.return_address);
    return call.site;
}

uint64_t icd_call_number(void)
{
    return call_count;
}

void icd_sleep(void)
{
    struct timespec until = time_after(NAP_NANOSECONDS);
    icd_set_guards();
    pthread_cond_timedwait(&change, &lock, &until);
    kb_compat_enter();
    icd_lift_guards();
}

void icd_wake(void)
{
    pthread_cond_broadcast(&change);
}

void *icd_result(cl_int code, const void *made, cl_int *code_out)
{
    void *object = NULL;
    if (code_out)
        *code_out = code;
    if (code == CL_SUCCESS)
        memcpy(&object, made, sizeof object);
    return object;
}

cl_int icd_answer(const icd_query *query, const void *bytes, size_t size)
{
    if (query->value && query->capacity < size)
        return icd_refuse(CL_INVALID_VALUE,
                          "the answer takes %zu bytes, but there is space for %zu", size,
                          query->capacity);
    if (query->value && size > 0)
        memcpy(query->value, bytes, size);
    if (query->size_out)
        *query->size_out = size;
    return CL_SUCCESS;
}

cl_int icd_answer_text(const icd_query *query, const char *text)
{
    return icd_answer(query, text ? text : "", text ? strlen(text) + 1 : 1);
}
