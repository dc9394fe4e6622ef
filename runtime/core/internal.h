/* What the core's files share. */
#ifndef KB_CORE_INTERNAL_H
#define KB_CORE_INTERNAL_H

#include "core/core.h"

/* Allocates a zeroed object, which is alive until it is freed. */
void *kb_handle_new(kb_handle_type type, size_t size) __attribute__((returns_nonnull));
void kb_handle_free(void *object);

bool kb_handle_alive(kb_handle_type type, const void *object);

/* Whether a destroy function has anything to do. A stale handle is explained in kb_last_error(). */
bool kb_handle_destroyable(kb_handle_type type, const void *object, const char *where);

/* Checks a descriptor's .memory and .usage, and says what memory it gets. */
kb_status kb_check_memory(const kb_buffer_desc *desc, const char *name);
unsigned kb_properties_for(const kb_device *dev, const kb_buffer_desc *desc);

/* Fails unless the buffer was created for that one KB_USAGE_ flag. */
kb_status kb_check_usage(const kb_buffer *buffer, unsigned usage);

/* One command on its way to a queue. */
typedef struct {
    kb_queue *queue;
    kb_event *event; /* NULL unless the caller wants one */
    kb_event **out;
} kb_command;

/* Resolves the queue and makes the event. After KB_OK, kb_command_end() must follow. */
kb_status kb_command_begin(kb_device *dev, kb_queue *queue, kb_event **event, const char *where,
                           kb_command *command);

/* Hands over the event if `status`, which it returns, is KB_OK. */
kb_status kb_command_end(kb_command *command, kb_status status);

/* Frees a finished queue; the device's own too. */
void kb_queue_free(kb_queue *queue);

/* These do nothing unless the buffer has a mirror. */
kb_status kb_mirror_push(kb_buffer *buffer);
kb_status kb_mirror_pull(kb_buffer *buffer, kb_queue *after);

kb_status kb_check_defines(const char *name, const char *const *defines);

/* Each fills in its part of the plan. */
kb_status kb_plan_geometry(const kb_kernel *kernel, const kb_launch_desc *desc,
                           kb_launch_plan *plan);
kb_status kb_plan_arguments(const kb_kernel *kernel, const kb_launch_desc *desc,
                            kb_launch_plan *plan);

#endif
