/* What the files of our CUDA runtime share. */
#ifndef KB_COMPAT_CUDART_CUDART_H
#define KB_COMPAT_CUDART_CUDART_H

#include "base/base.h"
#include "compat/common/common.h"
#include "compat/cudart/include/cuda_runtime_api.h"
#include "core/core.h"

/* ---- calls.c: every entry point takes the lock, and leaves its error for cudaGetLastError() ----
 */

typedef struct {
    const char *name;
    kb_compat_site site;
} cudart_call;

void cudart_lock(void);
void cudart_unlock(void);
cudart_call cudart_enter(const char *name, kb_cuda_site at);
void cudart_leave(const cudart_call *outer);
const cudart_call *cudart_current_call(void);

/* CUDART_CALL also fails once a kernel's fault has shown; the other is for what works even then. */
#define CUDART_CALL_ALWAYS(at)                                                                     \
    __attribute__((cleanup(cudart_leave), unused)) const cudart_call outer =                       \
        cudart_enter(__func__, at);                                                                \
    CUDART_TRY(kb_compat_device() ? cudaSuccess : cudart_fail(cudaErrorNoDevice))
#define CUDART_CALL(at)                                                                            \
    CUDART_CALL_ALWAYS(at);                                                                        \
    CUDART_TRY(cudart_sticky_error())

#define CUDART_TRY(call)                                                                           \
    do {                                                                                           \
        cudaError_t tried = (call);                                                                \
        if (tried != cudaSuccess)                                                                  \
            return tried;                                                                          \
    } while (0)

/* Each returns `error`. A mistake is a finding at the current call; a refusal is a warning. */
cudaError_t cudart_fail(cudaError_t error);
cudaError_t cudart_mistake(cudaError_t error, kb_cause cause, kb_facts facts);
#define CUDART_MISTAKE(error, cause, ...) cudart_mistake(error, cause, (kb_facts){__VA_ARGS__})
cudaError_t cudart_refuse(cudaError_t error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
cudaError_t cudart_unsupported(const char *what);

/* Refuses a null pointer for a result. */
cudaError_t cudart_check_out(const void *out);

/* For the status of a runtime call whose arguments this library has checked. */
cudaError_t cudart_settle(kb_status status);

/* Adds to one of the runtime's findings what only this layer knows. */
void cudart_complete(kb_finding *finding);

/* A kernel's fault stops the device at once, but only shows at the next wait, and then for good. */
void cudart_fault(cudaError_t error);
bool cudart_has_fault(void);
cudaError_t cudart_show_fault(void);
cudaError_t cudart_sticky_error(void);
void cudart_forget_errors(void);

/* A launch that never started is a finding unless the program asks for its error. */
cudaError_t cudart_refuse_launch(cudaError_t error, const char *why);
void cudart_report_unchecked(void);

/* ---- allocations.c ---- */

typedef enum {
    CUDART_DEVICE,
    CUDART_VARIABLE, /* __device__ or __constant__ */
    CUDART_MANAGED,
    CUDART_PINNED,
    CUDART_REGISTERED,       /* the program's own memory */
    CUDART_MANAGED_VARIABLE, /* likewise */
} cudart_memory;

typedef struct {
    cudart_memory memory;
    char *start;
    size_t size;
    size_t margin;     /* addresses on either side that are kept free */
    kb_buffer *buffer; /* NULL once it is freed */
    char name[48];
    kb_compat_site made, freed;
    const char *allocator;  /* the call */
    kb_sim_range guarded;   /* covers its pages that are closed */
    bool was_reported;      /* the host has used it too early since the last call */
    size_t pitch, row_size; /* 0 unless its rows are padded */
    size_t writes;          /* copies and fills that it has been given */
    size_t uploaded;        /* by the first, if that began at its start */
    kb_compat_site upload;
    cudaMemPool_t pool; /* or NULL */
} cudart_allocation;

/* `host` is for the last two kinds; `name` is NULL to take it from the call's line. */
cudaError_t cudart_allocate(cudart_memory memory, size_t size, void *host, const char *name,
                            cudart_allocation **out);
void cudart_release(cudart_allocation *allocation);

/* The allocation, perhaps freed, that a pointer is in or near; NULL for ordinary memory. */
cudart_allocation *cudart_find(const void *pointer);

/* In the order of their addresses; NULL past the last. */
cudart_allocation *cudart_allocation_at(size_t index);

static inline bool cudart_host_may_touch(const cudart_allocation *allocation)
{
    return allocation->memory >= CUDART_MANAGED;
}

/* For a finding. NULL gives ordinary host memory. */
kb_memory_object cudart_describe(const cudart_allocation *allocation);

/* Adds what is known of the allocation to a finding about its buffer. */
void cudart_add_history(kb_facts *facts);

/* The allocation that the host's variable at that address points to, if any. */
const cudart_allocation *cudart_pointed_to_by(const void *variable);

/* A finding: `subject`, such as "cudaMemcpy's source", has been freed. */
cudaError_t cudart_use_after_free(const cudart_allocation *allocation, const char *subject);

void cudart_release_all(void);
void cudart_report_leaks(void);

/* ---- memory.c ---- */

/* As cudaMalloc(), within the current call. */
cudaError_t cudart_allocate_into(cudart_memory memory, void **out, size_t size);

/* ---- pools.c ---- */

void cudart_leave_pool(const cudart_allocation *allocation);

/* After a wait, each pool gives back what it holds beyond its threshold. */
void cudart_trim_pools(void);

/* ---- host_faults.c: what the host's own loads and stores do wrong ---- */

/* Pages that unfinished commands are using are closed while the program's own code runs. */
void cudart_guard_pages(void);
void cudart_open_pages(void);

/* ---- host_memory.c: what the address sanitizer knows, where the program was built with it ---- */

/* A finding unless the current call may touch these bytes of ordinary memory. */
cudaError_t cudart_check_host_range(const char *start, size_t size, kb_verb verb);
void cudart_poison(const void *start, size_t size, bool is_poisoned);

/* The innermost line of the program's own code on this stack; from `instruction` on, if given. */
kb_compat_site cudart_faulting_site(const void *instruction);

/* ---- handles.c ---- */

typedef enum {
    CUDART_STREAM,
    CUDART_EVENT,
    CUDART_GRAPH,
    CUDART_NODE,
    CUDART_EXECUTABLE,
    CUDART_POOL
} cudart_handle_type;

/* The first member of each of those. */
typedef struct {
    kb_compat_site destroyed;
} cudart_handle;

void *cudart_new_handle(cudart_handle_type type, size_t size);
void cudart_destroy_handle(cudart_handle *handle);

/* A finding unless it is a live one of that type. */
cudaError_t cudart_check_handle(cudart_handle_type type, const void *handle);

/* ---- streams.c ---- */

/* Gives a stream's queue, having made it wait as the default stream's rules demand. */
cudaError_t cudart_begin_command(cudaStream_t handle, kb_queue **out);
cudaError_t cudart_finish_stream(cudaStream_t handle);
cudaError_t cudart_finish_device(void);

/* A copy of the bytes that lasts until the next wait for the device; NULL if there are too many. */
const char *cudart_stage(const char *bytes, size_t size);

/* Whether anything has been queued since the last wait for the whole device. */
bool cudart_is_busy(void);

/* ---- events.c ---- */

/* Whether the program may ask how long a launch took. */
bool cudart_wants_times(void);

/* ---- modules.c: the kernels and variables that the compiler's code registers ---- */

/* For a kernel's stub on the host. */
cudaError_t cudart_find_kernel(const void *stub, kb_kernel **out);
const char *cudart_kernel_name(const void *stub);

/* For a variable's stand-in on the host. */
cudaError_t cudart_find_variable(const void *symbol, cudart_allocation **out);

/* The variable's name if the pointer is into such a stand-in; else NULL. */
const char *cudart_variable_named_by(const void *pointer);
void cudart_reset_variables(void);

/* The bytes that a launch gives for it. */
static inline size_t cudart_argument_size(const kb_param *param)
{
    return param->kind == KB_ARG_BUFFER ? sizeof(void *) : param->size;
}

/* ---- devices.c ---- */

cudaError_t cudart_check_device(int device);

#endif
