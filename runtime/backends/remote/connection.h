/* The client's end of a socket: one request at a time, and the transfers that are not yet done. */
#ifndef KB_BACKENDS_REMOTE_CONNECTION_H
#define KB_BACKENDS_REMOTE_CONNECTION_H

#include <pthread.h>

#include "backends/remote/protocol.h"
#include "base/base.h"

typedef struct {
    uint32_t id;
    const void *source; /* of a write */
    void *destination;  /* of a read */
    size_t size;
    uint64_t hash; /* of the source, when it was queued */
    char buffer[96];
} kb_transfer;

typedef struct {
    int socket;
    bool ended; /* by a goodbye, or by losing the server */
    pthread_mutex_t lock;
    kb_transfer *transfers;
    size_t transfer_count;
} kb_connection;

typedef struct {
    kb_request request;
    const void *payload;
    kb_transfer *transfer; /* is remembered if the request succeeds */
    void *into;            /* takes the reply's payload, which must have into_size bytes */
    size_t into_size;
    kb_text *text; /* or this takes it, whatever its size */
    kb_reply reply;
} kb_exchange;

void kb_connection_start(kb_connection *connection, int socket);

/* Returns the server's status, after finishing the transfers that the reply completes. */
kb_status kb_connection_call(kb_connection *connection, kb_exchange *exchange);

/* Tells the server of kb_last_error(), unless that came from this file. */
void kb_connection_report(kb_connection *connection, kb_status status);

/* Says goodbye, and forgets unfinished transfers without touching their memory. */
void kb_connection_end(kb_connection *connection);

#endif
