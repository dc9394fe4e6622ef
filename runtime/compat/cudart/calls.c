/* Entering and leaving the API, and its errors. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "compat/cudart/cudart.h"

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static cudart_call current;
static _Thread_local cudaError_t last_error;
static cudaError_t fault;
static bool fault_has_shown;
static const char *paths[64]; /* of the files that have made calls */
static size_t path_count;

static struct {
    cudaError_t error;
    kb_compat_site site;
    kb_phrase why;
} unchecked;

void cudart_lock(void)
{
    pthread_mutex_lock(&lock);
}

void cudart_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

/* The runtime knows a call's file without its folders. */
static const char *path_of(const char *file, unsigned line)
{
    (void)line;
    for (size_t i = 0; i < path_count; i++)
        if (strcmp(basename(paths[i]), file) == 0)
            return paths[i];
    return file;
}

static void remember_path(const char *path)
{
    size_t i = 0;
    while (i < path_count && paths[i] != path)
        i++;
    if (path && i == path_count && i < KB_COUNT(paths))
        paths[path_count++] = path;
}

/* Only for the message: a compiler keeps no line for an extern array. */
static void point_at_declaration(kb_finding *finding)
{
    kb_finding_place *place = &finding->places[0];
    for (unsigned line = place->line; line > 0; line--) {
        char *text = kb_compat_source_line((kb_compat_site){place->file, line});
        const char *rest = text ? strstr(text, "__shared__") : NULL;
        bool is_it = rest && (strstr(rest, kb_say("%s[]", finding->facts.object.name).text) ||
                              strstr(rest, kb_say("%s[]", finding->facts.subject.text).text));
        free(text);
        if (is_it) {
            place->line = line;
            return;
        }
    }
}

void cudart_complete(kb_finding *finding)
{
    finding->api = KB_API_CUDA;
    if (finding->kind >= KB_FINDING_KERNEL_KINDS)
        finding->language = KB_CUDA;
    cudart_add_history(&finding->facts);
    if (current.name && kb_starts_with(current.name, "cudaGraphAdd"))
        finding->facts.flags |= KB_IN_GRAPH;
    /* To the simulator, a pointer that came in a struct or from memory is only an address. */
    if (finding->cause == KB_CAUSE_WILD_POINTER && finding->facts.address) {
        const cudart_allocation *freed =
            cudart_find((const void *)(uintptr_t)finding->facts.address);
        finding->facts.object = cudart_describe(freed);
        kb_finding_set_cause(finding,
                             freed ? KB_CAUSE_KERNEL_REACHES_FREED : KB_CAUSE_KERNEL_REACHES_HOST);
    }
    for (kb_finding_place *place = finding->places; place < finding->places + finding->place_count;
         place++) {
        kb_source_line at = kb_line_at(path_of(place->file, place->line), place->line);
        memcpy(place->file, at.file, sizeof place->file);
    }
    if (finding->cause == KB_CAUSE_SHARED_ARRAYS_ALIAS)
        point_at_declaration(finding);
}

cudart_call cudart_enter(const char *name, kb_cuda_site at)
{
    cudart_lock();
    cudart_call outer = current;
    current = (cudart_call){name, {at.file, at.line}};
    kb_site_enter(at.file, at.line);
    remember_path(at.file);
    kb_compat_enter();
    cudart_open_pages();
    return outer;
}

void cudart_leave(const cudart_call *outer)
{
    current = *outer;
    kb_site_enter(current.site.file, current.site.line);
    if (!current.name) {
        cudart_guard_pages();
        kb_compat_leave(KB_API_CUDA);
    }
    cudart_unlock();
}

const cudart_call *cudart_current_call(void)
{
    return &current;
}

cudaError_t cudart_fail(cudaError_t error)
{
    return last_error = error;
}

cudaError_t cudart_mistake(cudaError_t error, kb_cause cause, kb_facts facts)
{
    facts.call = kb_say("%s", current.name);
    kb_compat_report(current.site, cause, &facts);
    return error == cudaSuccess ? error : cudart_fail(error);
}

cudaError_t cudart_refuse(cudaError_t error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    kb_quotation why = kb_vquote(format, args);
    va_end(args);
    return CUDART_MISTAKE(error, KB_CAUSE_CALL_REFUSED,
                          .error = kb_say("%s", cudaGetErrorName(error)), .quoted = why);
}

cudaError_t cudart_unsupported(const char *what)
{
    return CUDART_MISTAKE(cudaErrorNotSupported, KB_CAUSE_UNSUPPORTED,
                          .quoted = kb_quote("%s", what));
}

cudaError_t cudart_check_out(const void *out)
{
    return out ? cudaSuccess
               : cudart_refuse(cudaErrorInvalidValue, "the pointer for its result is null");
}

cudaError_t cudart_settle(kb_status status)
{
    if (status == KB_OK) {
        kb_compat_settle(status, cudart_complete);
        return cudaSuccess;
    }
    if (status == KB_NO_MEMORY)
        return cudart_refuse(cudaErrorMemoryAllocation, "%s", kb_last_error());
    if (status < KB_KERNEL_FAULT)
        KB_COMPAT_REPORT(current.site, KB_CAUSE_QUOTED,
                         .quoted = kb_quote("%s failed: %s", current.name, kb_last_error()));
    else
        kb_compat_settle(status, cudart_complete);
    return status == KB_HAZARD ? cudaSuccess : cudart_fail(cudaErrorUnknown);
}

void cudart_fault(cudaError_t error)
{
    kb_compat_note_lost_launch();
    fault = fault ? fault : error;
}

bool cudart_has_fault(void)
{
    return fault != cudaSuccess;
}

cudaError_t cudart_show_fault(void)
{
    fault_has_shown = cudart_has_fault();
    return cudart_sticky_error();
}

cudaError_t cudart_sticky_error(void)
{
    return fault_has_shown ? cudart_fail(fault) : cudaSuccess;
}

void cudart_forget_errors(void)
{
    cudart_report_unchecked();
    fault = last_error = cudaSuccess;
    fault_has_shown = false;
}

cudaError_t cudart_refuse_launch(cudaError_t error, const char *why)
{
    kb_compat_note_lost_launch();
    bool is_another = unchecked.site.line != current.site.line;
    if (is_another && last_error != error)
        cudart_report_unchecked();
    if (unchecked.error == cudaSuccess) {
        unchecked.error = error;
        unchecked.site = current.site;
        unchecked.why = kb_say("%s", why);
    }
    return cudart_fail(error);
}

static void report_refused_launch(kb_cause cause)
{
    if (unchecked.error != cudaSuccess)
        KB_COMPAT_REPORT(unchecked.site, cause,
                         .error = kb_say("%s", cudaGetErrorName(unchecked.error)),
                         .quoted = kb_quote("%s", unchecked.why.text));
    unchecked.error = cudaSuccess;
}

void cudart_report_unchecked(void)
{
    report_refused_launch(KB_CAUSE_LAUNCH_UNCHECKED);
}

cudaError_t cudaPeekAtLastError(void)
{
    cudart_lock();
    if (last_error != cudaSuccess)
        report_refused_launch(KB_CAUSE_LAUNCH_REFUSED);
    cudart_unlock();
    return last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

#define DESCRIBE(name, value, text) {name, #name, text},
static const struct known_error {
    cudaError_t error;
    const char *name, *text;
} errors[] = {KB_CUDA_ERRORS(DESCRIBE)},
  unknown = {cudaErrorUnknown, "unrecognized error code", "unrecognized error code"};

static const struct known_error *look_up(cudaError_t error)
{
    for (size_t i = 0; i < KB_COUNT(errors); i++)
        if (errors[i].error == error)
            return &errors[i];
    return &unknown;
}

const char *cudaGetErrorName(cudaError_t error)
{
    return look_up(error)->name;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return look_up(error)->text;
}

/* After the program's own destructors, which may still free memory. */
__attribute__((destructor(102))) static void report_at_exit(void)
{
    kb_compat_enter();
    cudart_report_unchecked();
    kb_compat_review(KB_API_CUDA, path_of);
    if (!cudart_has_fault())
        cudart_report_leaks();
}
