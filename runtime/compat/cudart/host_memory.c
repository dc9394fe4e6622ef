/* Ordinary host memory, through the address sanitizer that the program is built with. */
#include <dlfcn.h>
#include <execinfo.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "compat/cudart/cudart.h"

enum { MAX_FRAMES = 32 };

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define WEAK __attribute__((weak))
WEAK void *__asan_region_is_poisoned(const void *start, size_t size);
WEAK void __asan_poison_memory_region(const void *start, size_t size);
WEAK void __asan_unpoison_memory_region(const void *start, size_t size);
WEAK const char *__asan_locate_address(const void *address, char *name, size_t name_size,
                                       char **start, size_t *size);
WEAK size_t __asan_get_free_stack(const void *address, void **trace, size_t size, int *thread);
WEAK const char *__asan_get_report_description(void);
WEAK char *__asan_get_report_address(void);
WEAK int __asan_get_report_access_type(void);
WEAK size_t __asan_get_report_access_size(void);
WEAK void __asan_set_error_report_callback(void (*callback)(const char *report));
WEAK void __sanitizer_set_report_fd(void *descriptor);
WEAK const char *__asan_default_options(void);
void __asan_on_error(void);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* It reports only what can spoil a result, and leaves fresh memory as malloc() would. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0:symbolize=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
           "allocator_may_return_null=1:max_malloc_fill_size=0:detect_odr_violation=0:"
           "quarantine_size_mb=64:malloc_context_size=2:detect_stack_use_after_return=0:"
           "handle_sigfpe=0:check_printf=0:intercept_memcmp=0:" KB_COMPAT_SANITIZER_OPTIONS;
}

void cudart_poison(const void *start, size_t size, bool is_poisoned)
{
    if (__asan_poison_memory_region)
        (is_poisoned ? __asan_poison_memory_region : __asan_unpoison_memory_region)(start, size);
}

static bool is_in_program(const void *instruction)
{
    static const char ours = 0;
    Dl_info found, own;
    return dladdr(instruction, &found) && dladdr(&ours, &own) && found.dli_fbase == own.dli_fbase;
}

/* This library is linked without debug information, so the first line that is found is the
 * program's. The frame after a signal's holds the instruction itself, and not a return address. */
kb_compat_site cudart_faulting_site(const void *instruction)
{
    void *frames[MAX_FRAMES];
    int count = kb_compat_is_local() ? backtrace(frames, MAX_FRAMES) : 0;
    int first = count;
    while (first > 0 && frames[first - 1] != instruction)
        first--;
    kb_compat_site site = {0};
    for (int i = KB_MAX(first - 1, 0); i < count && !site.file; i++)
        if (is_in_program(frames[i]))
            site = kb_compat_site_of((char *)frames[i] - (frames[i] != instruction));
    return site;
}

typedef struct {
    kb_memory_object object;
    char *start;
    bool is_freed;
} host_block;

static host_block block_around(const char *address)
{
    host_block block = {.object.space = KB_IN_HOST};
    size_t size = 0;
    void *freed_at = NULL;
    int thread = 0;
    const char *region = __asan_locate_address(address, block.object.name, sizeof block.object.name,
                                               &block.start, &size);
    block.is_freed =
        strcmp(region, "heap") == 0 && __asan_get_free_stack(address, &freed_at, 1, &thread) > 0;
    block.object.size = size;
    return block;
}

cudaError_t cudart_check_host_range(const char *start, size_t size, kb_verb verb)
{
    const cudart_allocation *allocation = cudart_find(start);
    if (allocation && !cudart_host_may_touch(allocation))
        return CUDART_MISTAKE(cudaErrorInvalidValue, KB_CAUSE_RESULT_ON_DEVICE, .verb = verb,
                              .object = cudart_describe(allocation));
    size_t checked = KB_MIN(size, kb_compat_device()->info.max_buffer_size);
    if (!__asan_region_is_poisoned || !__asan_region_is_poisoned(start, checked))
        return cudaSuccess;
    host_block block = block_around(start);
    kb_cause cause = block.is_freed ? KB_CAUSE_HOST_BLOCK_FREED : KB_CAUSE_COPY_OUTSIDE_HOST;
    return CUDART_MISTAKE(cudaErrorInvalidValue, cause, .verb = verb, .size = size,
                          .object = block.object);
}

static void report_access(kb_compat_site site, const char *address)
{
    kb_verb verb = __asan_get_report_access_type() ? KB_WRITES : KB_READS;
    const cudart_allocation *allocation = cudart_find(address);
    host_block block = allocation ? (host_block){cudart_describe(allocation), allocation->start}
                                  : block_around(address);
    KB_COMPAT_REPORT(site, block.is_freed ? KB_CAUSE_HOST_BLOCK_FREED : KB_CAUSE_HOST_BLOCK_OVERRUN,
                     .verb = verb, .object = block.object, .offset = address - block.start);
}

static bool is_a_trap; /* the error that the sanitizer is reporting; it takes one at a time */

static void after_report(const char *report)
{
    (void)report;
    if (!is_a_trap)
        _exit(1);
}

/* It begins a report before we can tell a trap from an error, so until then it writes to a
 * descriptor that cannot be open. */
static void silence(void)
{
    __sanitizer_set_report_fd((void *)INT_MAX);
}

/* Only a program that we have built and started has traps. */
__attribute__((constructor(102))) static void take_errors(void)
{
    if (!__asan_set_error_report_callback)
        return;
    __asan_set_error_report_callback(after_report);
    if (!getenv(KB_COMPAT_RECORD))
        return;
    kb_traps_enable();
    silence();
    pthread_atfork(NULL, NULL, silence);
}

/* Under the judge, the sanitizer's own report is what gets read. */
void __asan_on_error(void)
{
    const char *error = __asan_get_report_description();
    size_t size = __asan_get_report_access_size();
    is_a_trap = size > 0 &&
                kb_traps_spring(__asan_get_report_address(), size, __asan_get_report_access_type());
    if (is_a_trap)
        return;
    __sanitizer_set_report_fd((void *)STDERR_FILENO);
    if (!kb_compat_is_local())
        return;
    kb_compat_site site = cudart_faulting_site(NULL);
    cudart_report_unchecked();
    if (strstr(error, "buffer-") || strstr(error, "after-free") || strstr(error, "after-poison"))
        report_access(site, __asan_get_report_address());
    else if (strstr(error, "-free"))
        KB_COMPAT_REPORT(site, KB_CAUSE_HOST_BAD_FREE, 0);
    else
        KB_COMPAT_REPORT(site, KB_CAUSE_HOST_MISUSE, .quoted = kb_quote("%s", error));
    fflush(NULL);
    _exit(1);
}
