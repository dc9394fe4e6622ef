/* What the simulator knows of order and time between commands.
 *
 * A command is carried out as soon as it is queued, but stays pending until the host has waited for
 * it, directly or through a chain of kb_queue_wait(). Anything that meets a pending command on the
 * same bytes, without such a chain, is a hazard. Times only feed the timeline. */
#ifndef KB_SIM_QUEUES_QUEUES_H
#define KB_SIM_QUEUES_QUEUES_H

#include "core/core.h"
#include "sim/exec/faults.h"
#include "sim/memory.h"
#include "sim/ranges.h"

enum { SIM_VERBS = SIM_UPDATES + 1 };

/* A kb_buffer's impl. Its map is a cache that nothing writes back but a flush. */
typedef struct {
    sim_memory memory;   /* first, so that the impl is one too */
    char *agreed;        /* the map as it was last flushed or invalidated */
    const void *program; /* whose variable it is, if any; only for comparing */
    uint64_t symbol;
} sim_buffer;

typedef struct {
    uint64_t serial;               /* the buffer's, which may have been destroyed since */
    const kb_buffer *buffer;       /* only while a launch is being queued */
    const kb_buffer *mapped;       /* set if it is host-visible, and so outlives the command */
    sim_ranges touched[SIM_VERBS]; /* by sim_verb */
} sim_footprint;

typedef struct {
    uint64_t serial;
    kb_site site;
    char name[80]; /* "the copy", `kernel "add"` */
    size_t use_count;
    sim_footprint *uses;

    /* Ordinary host memory: a write's source, or a read's destination. */
    const char *source;
    uint64_t hash;
    char *destination, *undelivered;
    size_t host_size;
    bool is_read, is_launch, has_printed;
    bool has_system_atomics; /* so the host may share the words that it updates */
} sim_command;

/* A vector clock: for each queue, by its index, the last command known to have ended. */
typedef struct {
    size_t count;
    uint64_t *ended;
    double time;
} sim_moment;

typedef struct {
    size_t index;
    sim_moment tail; /* when its next command may start */
    size_t pending_count;
    sim_command *pending; /* oldest first */
} sim_queue;

typedef struct {
    sim_moment end;
    double microseconds; /* negative if it could not be modelled */
} sim_event;

typedef struct {
    uint64_t serial; /* the last that a command or a buffer was given */
    kb_sim_timeline timeline;
    bool is_recording, has_unknown_time;
    double origin;
    size_t span_count;
    kb_span *spans;
} sim_schedule;

sim_schedule *sim_schedule_of(const kb_device *dev);

/* ---- order.c ---- */

kb_status sim_queue_create(kb_queue *queue);
kb_status sim_queue_finish(kb_queue *queue);
kb_status sim_queue_wait(kb_queue *queue, kb_event *event);
kb_status sim_queue_mark(kb_queue *queue, kb_event *event);
void sim_queue_destroy(kb_queue *queue);
kb_status sim_event_wait(kb_event *event);
kb_status sim_event_microseconds(kb_event *event, double *out);
kb_status sim_event_end(kb_event *event, double *out);
void sim_event_destroy(kb_event *event);

/* The command's entry for a buffer. It is valid until the next one is made. */
sim_footprint *sim_footprint_of(sim_command *command, const kb_buffer *buffer);
void sim_command_free(sim_command *command);

/* Makes the command pending, and takes it over. */
void sim_enqueue(kb_queue *queue, sim_command *command, kb_lane engine, double microseconds,
                 kb_event *event);

/* Whether whatever comes after `moment` is ordered after that command of that queue. */
bool sim_has_ended(const sim_moment *moment, const sim_queue *queue, const sim_command *command);

/* ---- hazards.c: each fails with KB_HAZARD, and leaves a finding ---- */

/* A command that is about to be queued, for one of its buffers. */
kb_status sim_check_command(const kb_queue *queue, sim_command *command, const kb_buffer *buffer);

/* A command that the host has just waited for: its sources must be as they were. */
kb_status sim_check_sources(const kb_device *dev, const sim_command *command);

kb_status sim_check_flush(const kb_buffer *buffer, kb_sim_range range);
kb_status sim_check_invalidate(const kb_buffer *buffer, kb_sim_range range);

/* ---- outputs.c: what is amiss in bytes that reach the host ---- */

/* They are being copied to `host`. It fails for garbage, unless the options go on. */
kb_status sim_check_output(const kb_buffer *buffer, kb_sim_range range, const void *host);

/* They are being copied to another buffer, which needs to know why any is garbage. */
void sim_pass_on_garbage(const kb_buffer *from, kb_sim_range range, kb_buffer *to);

/* A launch has written them, in the host's own memory. */
void sim_check_shared_output(const kb_buffer *buffer, const sim_ranges *written);

/* ---- timeline.c ---- */

double sim_host_time(const kb_device *dev);

/* Keeps an engine busy, from no earlier than `ready` and than the host; returns the end. */
double sim_occupy(const kb_device *dev, kb_lane engine, double ready, double microseconds);

/* The host's time to move bytes between ordinary and pinned memory. */
double sim_host_copy_microseconds(size_t size);

void sim_timeline_start(kb_device *dev);
kb_status sim_timeline_stop(kb_device *dev, kb_timeline *out);

/* ---- buffers.c and commands.c: the back end's functions of those names ---- */

kb_status sim_buffer_create(kb_buffer *buffer, const void *host);
void sim_buffer_destroy(kb_buffer *buffer);
kb_status sim_flush(kb_buffer *buffer, size_t offset, size_t size);
kb_status sim_exchange(kb_buffer *buffer, void *host, size_t size, bool is_upload);
kb_status sim_find_pending(kb_buffer *buffer, size_t offset, bool is_store, kb_pending *out);
kb_status sim_invalidate(kb_buffer *buffer, size_t offset, size_t size);

kb_status sim_queue_write(kb_queue *queue, kb_buffer *buffer, size_t offset, const void *source,
                          size_t size, kb_event *event);
kb_status sim_queue_read(kb_queue *queue, kb_buffer *buffer, size_t offset, void *destination,
                         size_t size, kb_event *event);
kb_status sim_write_now(kb_buffer *buffer, const void *source, size_t size);
kb_status sim_read_now(kb_buffer *buffer, void *destination, size_t size);
kb_status sim_queue_copy(kb_queue *queue, kb_buffer *destination, size_t offset, kb_buffer *source,
                         size_t source_offset, size_t size, kb_event *event);
kb_status sim_queue_zero(kb_queue *queue, kb_buffer *buffer);
kb_status sim_queue_fill(kb_queue *queue, kb_buffer *buffer, size_t offset, size_t size,
                         const void *pattern, size_t pattern_size, kb_event *event);
kb_status sim_queue_launch(kb_queue *queue, kb_kernel *kernel, const kb_launch_plan *plan,
                           kb_event *event);

#endif
