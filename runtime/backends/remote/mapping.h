/* The client's maps. Each is a private mirror: its bytes travel when they are flushed or
 * invalidated, and the server hears of other stores before each command and wait, so that `sim` can
 * judge them. */
#ifndef KB_BACKENDS_REMOTE_MAPPING_H
#define KB_BACKENDS_REMOTE_MAPPING_H

#include "backends/remote/connection.h"

/* client.c: one request about an open device. */
kb_status kb_remote_call(const kb_device *dev, kb_exchange *exchange);

/* `host` is the initial contents; NULL for garbage. */
kb_status kb_remote_map(kb_buffer *buffer, const void *host);
void kb_remote_unmap(kb_buffer *buffer);

kb_status kb_remote_flush(kb_buffer *buffer, size_t offset, size_t size);
kb_status kb_remote_invalidate(kb_buffer *buffer, size_t offset, size_t size);
kb_status kb_remote_send_stores(const kb_device *dev);

#endif
