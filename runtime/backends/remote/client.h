/* The host process's side of remote/server.h, beyond kb_device_open("remote:FD").
 *
 * The bytes of an asynchronous read arrive only when it is waited for. An asynchronous write's
 * source is hashed when it is queued and when it is waited for; if it has changed, the wait fails
 * and the server's log says so. */
#ifndef KB_BACKENDS_REMOTE_CLIENT_H
#define KB_BACKENDS_REMOTE_CLIENT_H

#include "kb.h"

/* From now on kb_device_list() and kb_device_open() know only the server's devices, and the calls
 * that this process's runtime refuses are logged there too. kb_device_open(NULL) opens its first.
 */
void kb_remote_attach(int socket);

/* Says goodbye, which ends kb_server_run(), and frees any of its devices that are still open. */
void kb_remote_detach(void);

/* Gives a handle on the server's lent[index]. Destroying it is optional, and harms nothing. */
kb_status kb_remote_borrow(kb_device *dev, size_t index, kb_buffer **out);

#endif
