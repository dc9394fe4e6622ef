/* Our OpenCL platform: what its files share. docs/run.md says what a user sees.
 *
 * Each entry point starts with ICD_ENTER, which holds the one lock until it returns. Everything
 * else here expects that lock. A check that fails has told the user, and returns OpenCL's code. */
#ifndef KB_COMPAT_OPENCL_ICD_H
#define KB_COMPAT_OPENCL_ICD_H

/* A program may make the calls of any version, so the driver declares them all. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>

#include "base/base.h"
#include "compat/common/common.h"
#include "core/core.h"

/* How every query ends, and every command; then the same as values. */
#define ICD_QUERY cl_uint name, size_t capacity, void *value, size_t *size_out
#define ICD_EVENTS cl_uint wait_count, const cl_event *wait_list, cl_event *event
#define ICD_THIS_QUERY (&(icd_query){name, capacity, value, size_out})
#define ICD_THESE_EVENTS (&(icd_events){wait_count, wait_list, event})

#define ICD_DEVICES cl_uint device_count, const cl_device_id *devices

#define ICD_TRY(call)                                                                              \
    do {                                                                                           \
        cl_int icd_tried = (call);                                                                 \
        if (icd_tried != CL_SUCCESS)                                                               \
            return icd_tried;                                                                      \
    } while (0)

/* KB_PUSH() for an array of handles. */
#define ICD_APPEND(handles, count, handle)                                                         \
    ((handles) = kb_grow(handles, count, sizeof(void *)), (handles)[(count)++] = (handle))

/* ---- sites.c: where in the program a call was made. Sites are never freed. ---- */

typedef struct icd_site icd_site;

/* The calling stack, from the frame that returns to `first` outwards. */
icd_site *icd_site_from(const void *first);
icd_site *icd_site_of_frames(void *const *frames, size_t count);

/* Slow the first time. Line 0 if the program has no debug information. */
kb_compat_site icd_line_of(icd_site *site);
kb_source_line icd_source_line(icd_site *site);

/* After a report: if the site has no line, says once how to get one. */
void icd_advise_on_lines(icd_site *site);

/* The source files that the stack passes through, innermost first; NULL past the last. */
const char *icd_file_on_stack(icd_site *site, size_t index);

/* Gives back the folders of a file that the runtime knows only by its last name. */
const char *icd_path_of(const char *file, unsigned line);

/* ---- calls.c ---- */

#define ICD_ENTER ICD_ENTER_AS(__func__)
#define ICD_ENTER_AS(name)                                                                         \
    __attribute__((cleanup(icd_leave), unused)) bool entered =                                     \
        icd_enter(name, __builtin_return_address(0))

bool icd_enter(const char *function, const void *return_address);
void icd_leave(const bool *entered);

const char *icd_function(void);
icd_site *icd_here(void);

/* Counts the calls from 1. */
uint64_t icd_call_number(void);

/* Lets other threads in, until one calls icd_wake() or a tenth of a second has passed. */
void icd_sleep(void);
void icd_wake(void);

/* Ends a call that makes an object: stores the code if asked to, and gives *made or NULL. */
void *icd_result(cl_int code, const void *made, cl_int *code_out);

typedef struct {
    cl_uint name;
    size_t capacity;
    void *value;
    size_t *size_out;
} icd_query;

cl_int icd_answer(const icd_query *query, const void *bytes, size_t size);
cl_int icd_answer_text(const icd_query *query, const char *text);
#define ICD_ANSWER(query, type, ...) icd_answer(query, &(type){__VA_ARGS__}, sizeof(type))

/* ---- failures.c ---- */

#define ICD_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

/* The call fails. That is only a warning, since the program may check for it. */
cl_int icd_refuse(cl_int code, const char *format, ...) ICD_PRINTF(2);

/* The call fails, from a mistake that is a finding whatever the program does next. */
cl_int icd_fault(cl_int code, kb_cause cause, kb_facts facts);
#define ICD_FAULT(code, cause, ...) icd_fault(code, cause, (kb_facts){__VA_ARGS__})

cl_int icd_unsupported(cl_int code, const char *what);

/* The runtime has failed a call. Its findings are reported, and are no failure in OpenCL's terms:
 * a GPU would carry on. */
cl_int icd_from_runtime(kb_status status);

/* The latest failure of a call, on any thread. */
typedef struct {
    const char *function;
    icd_site *site;
    uint64_t call_number;
    kb_phrase outcome; /* "CL_INVALID_VALUE (-30)" */
    kb_phrase reason;  /* of a warning; else "" */
} icd_failure;

const icd_failure *icd_last_failure(void);

/* ---- objects.c ---- */

typedef enum {
    ICD_CONTEXT,
    ICD_QUEUE,
    ICD_BUFFER,
    ICD_PROGRAM,
    ICD_KERNEL,
    ICD_EVENT,
    ICD_TYPES,
} icd_type;

/* The start of every object. It stays in memory for long after it is destroyed, since the loader
 * reads .dispatch before we can refuse the handle. */
typedef struct icd_object {
    const void *dispatch;
    icd_type type;
    unsigned references; /* the program's */
    unsigned holds;      /* other objects' */
    bool is_lent;        /* a query or a callback gave it out, so it needs no reference */
    uint64_t serial;
    cl_context context; /* held; a context's is itself */
    icd_site *made, *released;
    void (*destroy)(void *object);
    struct icd_object *previous, *next;
} icd_object;

extern const cl_icd_dispatch icd_dispatch;

/* A zeroed object with one reference. */
void *icd_new(icd_type type, size_t size, cl_context context, void (*destroy)(void *object));

/* The object that any value is the handle of, even if released; else NULL. */
icd_object *icd_lookup(const void *handle);

cl_int icd_check(icd_type type, const void *handle);

/* It must also belong to the context. */
cl_int icd_check_in(cl_context context, icd_type type, const void *handle);

cl_int icd_retain(icd_type type, void *handle);
cl_int icd_release(icd_type type, void *handle);

/* These take NULL. */
void *icd_hold(void *object);
void icd_drop(void *object);
void *icd_lend(void *object);

void icd_report_leaks(void);

/* ---- platform.c and context.c ---- */

struct _cl_device_id {
    const void *dispatch;
    cl_ulong type;
};

enum { ICD_MAX_DEVICES = 2, ICD_ALIGNMENT = 128, ICD_WARP = 32 };

struct _cl_context {
    icd_object object;
    cl_uint device_count;
    cl_device_id devices[ICD_MAX_DEVICES];
    size_t property_count;
    intptr_t properties[5];
};

/* NULL if the runtime's device cannot be opened. */
const kb_device_info *icd_limits(void);

cl_int icd_check_platform(cl_platform_id handle);
cl_int icd_check_device(cl_device_id device);
cl_int icd_find_device(cl_ulong type, cl_device_id *out);
cl_int icd_check_devices_in(cl_context context, ICD_DEVICES);

/* ---- callbacks.c: the program's callbacks run on a thread of ours, in order ---- */

typedef void (*icd_program_callback)(cl_program program, void *data);
typedef void (*icd_buffer_callback)(cl_mem buffer, void *data);
typedef void (*icd_event_callback)(cl_event event, cl_int status, void *data);

typedef struct {
    icd_program_callback on_program; /* one of these three */
    icd_buffer_callback on_buffer;
    icd_event_callback on_event;
    void *object, *data;
    cl_int status;
    bool holds_object;
} icd_callback;

void icd_post(icd_callback callback);

/* Waits for the posted callbacks, though not for long: one may need a lock that the caller has. */
void icd_await_callbacks(void);

/* Whether no other thread, and no callback, could call us while this thread waits. */
bool icd_is_alone(void);

#endif
