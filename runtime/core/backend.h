/* What a back end implements, and the objects that it shares with the core.
 *
 * The core allocates every object, validates every call, and owns the lists. A back end keeps its
 * own state in `impl`, and fails by returning kb_fail(). */
#ifndef KB_CORE_BACKEND_H
#define KB_CORE_BACKEND_H

#include "base/base.h"
#include "core/extras.h"
#include "kb.h"
#include "kb_extension.h"

typedef struct kb_backend kb_backend;

struct kb_queue {
    kb_device *device;
    void *impl;
    kb_queue *next;
};

struct kb_device {
    const kb_backend *backend;
    kb_device_info info;   /* the core validates against this */
    kb_language language;  /* overrides KB_LANG, unless 0 */
    bool closing;          /* what is destroyed from now on, the program left behind */
    double timeline_start; /* by the wall clock; 0 unless a timeline is running */
    size_t allocated;      /* bytes in its buffers */
    void *impl;
    kb_queue *own_queue;
    kb_queue *queues;
    kb_buffer *buffers;
    kb_program *programs;
    kb_event *events;
    void *state; /* from kb_device_state(); NULL until then */
    void (*release_state)(void *state);
};

struct kb_event {
    kb_device *device;
    void *impl;
    kb_event *next;
};

struct kb_buffer {
    kb_device *device;
    size_t size;
    unsigned flags;
    unsigned memory, usage;
    unsigned properties; /* from the core; the back end may add KB_HOST_COHERENT */
    char *mapped;        /* the back end sets it if the buffer is KB_HOST_VISIBLE */
    void *mapped_impl;
    char label[64];
    /* A back end that cannot work in KB_USE_HOST memory in place sets this to it. The core then
     * copies it in before each command, and out after each that may change it. */
    void *mirror;
    uint64_t address, margin; /* from kb_buffer_place(); else 0 */
    void *impl;
    kb_buffer *next;
};

struct kb_program {
    kb_device *device;
    kb_language language;
    char *name;         /* the file, as messages show it */
    char *log;          /* malloc'd by the back end, or NULL */
    char *kernel_names; /* likewise; each ends with ";". NULL if the back end does not say */
    bool loaded;        /* by kb_kernel_load() or with .keep, so that only its device frees it */
    char *kept_as;      /* with .keep, all that its descriptor said */
    kb_kernel *kernels;
    void *impl;
    kb_program *next;
};

typedef struct {
    kb_arg_kind kind; /* KB_ARG_BYTES for a struct or vector; KB_ARG_NONE if the driver won't say */
    size_t size;      /* of a value; 0 if unknown */
    char name[48];    /* "" if unknown */
    char type[48];    /* as OpenCL names it: "float*"; "" if unknown */
    bool is_constant; /* it points to constant memory */
    bool is_const, is_restrict, is_volatile;
} kb_param;

struct kb_kernel {
    kb_program *program;
    char *name;
    size_t param_count;
    kb_param params[KB_MAX_ARGS];
    size_t local_memory;        /* bytes that it declares itself */
    size_t max_group_threads;   /* its own limit; 0 if it has none */
    size_t required_threads[3]; /* reqd_work_group_size; zeros if it has none */
    void *impl;
    kb_kernel *next;
};

/* A program's text, already read and checked. */
typedef struct {
    const char *text; /* NULL if program->name is a path for the back end to resolve or load */
    const char *include_dir;    /* where #include "..." looks; NULL for nowhere */
    const char *const *defines; /* ends with NULL */
} kb_source;

/* A validated launch: no dimension is 0, and `args` match the kernel's parameters one to one. */
typedef struct {
    unsigned dimensions;
    size_t groups[3], threads[3];
    kb_arg args[KB_MAX_ARGS];
    size_t dynamic_shared;   /* CUDA's, taken out of the arguments */
    size_t placed_bytes;     /* in the buffers that it can reach by their addresses */
    kb_launch_extras extras; /* zeros if there were none */
} kb_launch_plan;

/* The bytes of an INTEGER, FLOAT or BYTES argument. */
static inline const void *kb_arg_value(const kb_arg *arg)
{
    return arg->kind == KB_ARG_BYTES ? arg->as.bytes : (const void *)&arg->as;
}

/* The second half of extras.h. */
typedef struct {
    kb_status (*place)(kb_buffer *buffer, uint64_t address, uint64_t margin); /* optional */
    kb_status (*bind)(kb_program *program, const char *symbol, kb_buffer *buffer);
    kb_status (*fill)(kb_queue *queue, kb_buffer *buffer, size_t offset, size_t size,
                      const void *pattern, size_t pattern_size, kb_event *event);
    kb_status (*event_end)(kb_event *event, double *out);
    kb_status (*exchange)(kb_buffer *buffer, void *host, size_t size, bool is_upload);
    kb_status (*pending)(kb_buffer *buffer, size_t offset, bool is_store, kb_pending *out);
} kb_backend_extras;

/* Commands may return before they are done. `event` is NULL unless the caller wants one. */
struct kb_backend {
    const char *name;
    bool resolves_paths; /* the core reads no file for it; it settles program->language */
    size_t (*list)(kb_device_info *infos, size_t capacity);
    /* Fills dev->info. `selector` is what follows "name:" in the id, or "". */
    kb_status (*open)(kb_device *dev, const char *selector);
    void (*close)(kb_device *dev);

    kb_status (*queue_create)(kb_queue *queue);
    kb_status (*queue_finish)(kb_queue *queue);
    void (*queue_destroy)(kb_queue *queue);
    kb_status (*queue_wait)(kb_queue *queue, kb_event *event);
    kb_status (*queue_mark)(kb_queue *queue, kb_event *event);
    kb_status (*event_wait)(kb_event *event);
    kb_status (*event_microseconds)(kb_event *event, double *out);
    void (*event_destroy)(kb_event *event);

    kb_status (*buffer_create)(kb_buffer *buffer, const void *host);
    void (*buffer_destroy)(kb_buffer *buffer);
    kb_status (*write)(kb_queue *queue, kb_buffer *buffer, size_t offset, const void *source,
                       size_t size, kb_event *event);
    kb_status (*read)(kb_queue *queue, kb_buffer *buffer, size_t offset, void *destination,
                      size_t size, kb_event *event);
    kb_status (*copy)(kb_queue *queue, kb_buffer *destination, size_t offset, kb_buffer *source,
                      size_t source_offset, size_t size, kb_event *event);
    kb_status (*zero)(kb_queue *queue, kb_buffer *buffer);
    /* Optional: a write or read at offset 0 on the device's own queue, and the wait for it. */
    kb_status (*write_now)(kb_buffer *buffer, const void *source, size_t size);
    kb_status (*read_now)(kb_buffer *buffer, void *destination, size_t size);
    /* Not called for KB_HOST_COHERENT memory. */
    kb_status (*flush)(kb_buffer *buffer, size_t offset, size_t size);
    kb_status (*invalidate)(kb_buffer *buffer, size_t offset, size_t size);
    /* Optional: a model in place of the wall clock. The device is idle at both. */
    void (*timeline_start)(kb_device *dev);
    kb_status (*timeline_stop)(kb_device *dev, kb_timeline *out);

    kb_status (*program_build)(kb_program *program, const kb_source *source);
    void (*program_destroy)(kb_program *program);
    /* Finds kernel->name, and fills in the parameters and limits. */
    kb_status (*kernel_create)(kb_kernel *kernel);
    void (*kernel_destroy)(kb_kernel *kernel); /* optional, where it goes with its program */
    kb_status (*launch)(kb_queue *queue, kb_kernel *kernel, const kb_launch_plan *plan,
                        kb_event *event);
    const kb_backend_extras *extras; /* optional */
};

/* Finds the first GPU, else the first device, whose id is `id` or continues it after a colon. */
kb_status kb_choose_device(const kb_device_info *infos, size_t count, const char *id,
                           size_t *index);

/* For open(): chooses among the devices that the back end lists. */
kb_status kb_pick_device(const kb_backend *backend, const char *selector, size_t *index,
                         kb_device_info *info);

/* Makes `backend` the only one, given whole ids as its selectors; NULL undoes it. */
void kb_redirect_devices(const kb_backend *backend);

/* A handle on a buffer that the back end already has. */
kb_buffer *kb_buffer_adopt(kb_device *dev, const kb_buffer_desc *desc, void *impl);

/* `buffer "x"`, or `the 64-byte buffer` if it has no label. */
kb_phrase kb_buffer_name(const kb_buffer *buffer);

/* `verb` completes "... 16 bytes". */
kb_status kb_check_range(const kb_buffer *buffer, const char *verb, size_t offset, size_t size);

/* Checks a source's bytes, and appends them without a byte order mark and with plain newlines. */
kb_status kb_source_clean(const char *name, const char *bytes, size_t size, kb_text *out);

/* Appends a directive that makes the next line the first of this file. */
void kb_source_name_lines(kb_text *text, const char *name);

/* The malloc'd text for a compiler: the defines, then the source under the program's own name. */
char *kb_source_expand(const kb_program *program, const kb_source *source);

/* Failures that every compiler has. `names` lists the kernels that the program does have. */
kb_status kb_fail_build(const kb_program *program, const char *log);
kb_status kb_fail_no_kernel(const kb_kernel *kernel, const char *names);
kb_status kb_fail_parameter_count(const kb_kernel *kernel, size_t count);

extern const kb_backend kb_sim_backend, kb_opencl_backend, kb_cuda_backend, kb_remote_backend;

#endif
