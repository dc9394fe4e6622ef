/* Buffers, queues, and the commands that go through them.
 *
 * A command is handed to the runtime as soon as all that it follows have been, which only a user
 * event can delay. It is then "done", but not "seen" until the host has waited for it or for
 * something that follows it. The runtime finds the hazards between commands that are not seen. */
#ifndef KB_COMPAT_OPENCL_COMMANDS_H
#define KB_COMPAT_OPENCL_COMMANDS_H

#include "compat/opencl/icd.h"

/* ---- buffers.c and maps.c ---- */

typedef struct {
    char *address;
    size_t offset, size; /* in the root */
    bool is_for_writing;
    cl_mem through; /* the root itself, or a sub-buffer */
    icd_site *site;
} icd_mapping;

struct _cl_mem {
    icd_object object;
    cl_mem root; /* itself, unless it is a sub-buffer */
    size_t origin, size;
    cl_ulong flags;
    size_t callback_count;
    icd_callback *callbacks;

    /* Only a root has these. */
    kb_buffer *buffer;
    char *host;   /* CL_MEM_USE_HOST_PTR's memory, in which kernels work */
    char *mirror; /* otherwise, what a map points into */
    bool has_contents;
    bool is_cached;      /* `host` has been copied to the device */
    icd_site *unfetched; /* the launch whose result only the device has, and nothing has used */
    bool is_spoiled;     /* a launch that writes it was stopped or skipped */
    size_t writes;       /* copies, fills and maps that it has been given */
    size_t uploaded;     /* by the first, if that was a write to its start */
    icd_site *upload;
    size_t mapping_count;
    icd_mapping *mappings;
};

/* KB_READ_ONLY, KB_WRITE_ONLY or neither. */
unsigned icd_kernel_access(cl_ulong flags);

/* Adds what is known of the buffer to a finding about it. */
void icd_add_history(kb_facts *facts);

/* `verb` completes "... 16 bytes". */
cl_int icd_check_range(cl_mem buffer, kb_verb verb, size_t offset, size_t size);
cl_int icd_check_host_access(cl_mem buffer, bool reads, bool writes);

/* Reports a command that uses bytes which the host has mapped for writing. */
void icd_report_if_mapped(cl_mem buffer, size_t offset, size_t size);

/* Whether the current call maps bytes that the host may mean only to overwrite. */
bool icd_is_mapping_to_write(void);

/* The buffer whose map the host memory is, or NULL. */
cl_mem icd_mirror_owner(const void *host);
void icd_free_mirror(cl_mem root);

/* ---- order.c ---- */

enum { ICD_MAX_SUBQUEUES = 32 };

/* An in-order queue is one of the runtime's queues. An out-of-order queue spreads its commands over
 * several, so that those which nothing orders are not ordered there either. */
typedef struct {
    kb_queue *queue;
    cl_event last; /* NULL once it is seen */
} icd_subqueue;

struct _cl_command_queue {
    icd_object object;
    cl_device_id device;
    cl_ulong properties;
    size_t subqueue_count;
    icd_subqueue subqueues[ICD_MAX_SUBQUEUES];
    size_t host_copies; /* commands that use the program's own memory, and are not seen */

    /* Commands that are not seen: the one that all new ones follow, and those since. */
    cl_event barrier;
    size_t loose_count;
    cl_event *loose;
};

typedef struct icd_work {
    /* It sets *timer, unless that is NULL or .microseconds tells its time. */
    kb_status (*run)(const struct icd_work *work, kb_queue *queue, kb_event **timer);
    kb_lane engine; /* KB_LANE_HOST if it takes no time */
    double microseconds;
    bool is_needed_until_seen;
    bool uses_program_memory;
    char *host; /* that memory; its first row, if it is in several */
    size_t host_size;
    size_t held_count;
    void *held[KB_MAX_ARGS + 1];
} icd_work;

struct _cl_event {
    icd_object object;
    cl_command_queue queue; /* NULL for a user event */
    cl_uint command;
    cl_int status; /* CL_COMPLETE, or negative, once it is done */
    bool is_seen, needs_mark, lacks_time;
    uint64_t waits; /* of a blocking write: icd_wait_count() when its call returned */
    icd_work *work;
    kb_lane engine;
    bool uses_program_memory;

    size_t after_count, listed_count; /* its wait list comes first */
    cl_event *after;

    icd_subqueue *subqueue;
    kb_event *mark, *timer;
    uint64_t turn; /* in the order in which commands were done */
    double microseconds, queued, start, end;

    size_t callback_count;
    icd_callback *callbacks;
};

typedef struct {
    cl_uint count;
    const cl_event *list;
    cl_event *out;
} icd_events;

/* The queue has been checked. `work` is NULL if the command only orders others. */
cl_int icd_enqueue(cl_command_queue queue, cl_uint command, icd_work *work,
                   const icd_events *events, bool blocks);

/* Keeps the object alive for as long as the work. */
void icd_work_holds(icd_work *work, void *object);

/* Does the commands that a user event was holding back. */
void icd_advance(void);

/* Blocks until the event is done, and makes it seen. Fails if its command did. */
cl_int icd_wait(cl_event event);

/* How often the program has waited, or has asked whether a command is complete. */
uint64_t icd_wait_count(void);
void icd_count_wait(void);

/* Makes an event that is done, and all that it follows, seen. */
void icd_see(cl_event event);

/* ---- events.c ---- */

cl_event icd_new_event(cl_context context, cl_command_queue queue, cl_uint command);
void icd_post_callbacks(cl_event event);

/* Gives a newly seen event its times, after all that it follows have theirs. */
void icd_place_in_time(cl_event event);

/* ---- transfers.c ---- */

/* One end of a copy: a buffer, or else host memory. */
typedef struct {
    cl_mem buffer;
    char *host;
    size_t offset, row_pitch, slice_pitch;
} icd_side;

/* Fails if not all of it is memory. */
cl_int icd_check_host_memory(const void *host, size_t size);

/* Copies `size` bytes. NULL if the two sides are the same bytes. */
icd_work *icd_copy_work(icd_side from, icd_side to, size_t size);

/* ---- early.c: catches the host at a read's result before it has waited ---- */

void icd_watch_read(cl_event read);
void icd_unwatch_read(cl_event read);

/* The guards are down while a thread is in an OpenCL call. Lifting them reports any that were hit.
 */
void icd_lift_guards(void);
void icd_set_guards(void);
void icd_report_unseen_reads(void);

/* ---- host_arrays.c: CL_MEM_USE_HOST_PTR ---- */

void icd_watch_host_array(cl_mem root);
void icd_unwatch_host_array(cl_mem root);

/* Call it before any command on a buffer is queued. */
void icd_use_host_array(cl_mem buffer, bool is_a_kernels_output);
void icd_report_unfetched_arrays(void);

/* ---- freed.c: catches host memory that is given back to the system under a copy ---- */

void icd_watch_memory(cl_event copy);
void icd_unwatch_memory(cl_event copy);

/* Ends the program if any has gone, since the runtime is about to touch it. */
void icd_check_watched_memory(void);

/* ---- lost.c: catches a program that goes on as if a failed command had run ---- */

/* The buffers that a command would write, and those that it would only read. */
typedef struct {
    const char *kernel; /* its name; NULL for another command, or if the handle is bad */
    bool is_launch;
    bool is_incomplete; /* it may write others */
    size_t output_count, input_count;
    cl_mem outputs[KB_MAX_ARGS], inputs[KB_MAX_ARGS];
} icd_footprint;

/* A command is about to be queued. */
void icd_note_use(const icd_footprint *footprint);

/* Remembers the command if `code`, which it returns, says that it failed. */
cl_int icd_note_outcome(cl_int code, const icd_footprint *footprint);

/* The program asks to wait for its commands. */
void icd_note_wait(void);
void icd_report_lost_launches(void);

#endif
