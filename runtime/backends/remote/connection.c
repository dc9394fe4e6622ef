#include "backends/remote/connection.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

static _Thread_local bool calling;

void kb_connection_start(kb_connection *connection, int socket)
{
    *connection = (kb_connection){.socket = socket, .lock = PTHREAD_MUTEX_INITIALIZER};
}

static bool send_request(const kb_connection *connection, kb_request request, const void *payload)
{
    request.protocol = KB_PROTOCOL;
    request.site = kb_current_site();
    return kb_send(connection->socket, &request, sizeof request) &&
           kb_send(connection->socket, payload, request.payload_size);
}

static bool receive_text(int socket, size_t size, kb_text *text)
{
    char chunk[4096];
    for (size_t part = 0; size > 0; size -= part) {
        part = KB_MIN(size, sizeof chunk);
        if (!kb_receive(socket, chunk, part))
            return false;
        kb_text_append(text, chunk, part);
    }
    return true;
}

static bool receive_finding(int socket, const kb_reply *reply)
{
    kb_finding *finding = kb_last_finding();
    finding->kind = KB_FINDING_NONE;
    return !reply->has_finding ||
           (kb_receive(socket, finding, sizeof *finding) && kb_finding_accept(finding));
}

static bool receive_reply(int socket, kb_exchange *exchange, kb_text *failure)
{
    kb_reply *reply = &exchange->reply;
    if (!kb_receive(socket, reply, sizeof *reply))
        return false;
    kb_text *text = reply->status != KB_OK ? failure : exchange->text;
    if (text)
        return receive_text(socket, reply->payload_size, text) && receive_finding(socket, reply);
    return reply->payload_size == exchange->into_size &&
           kb_receive(socket, exchange->into, exchange->into_size);
}

static bool complete_transfer(kb_connection *connection, kb_text *hazard)
{
    kb_completion done;
    if (!kb_receive(connection->socket, &done, sizeof done))
        return false;
    size_t at = 0;
    while (at < connection->transfer_count && connection->transfers[at].id != done.transfer)
        at++;
    if (at == connection->transfer_count)
        return false;
    kb_transfer transfer = connection->transfers[at];
    connection->transfers[at] = connection->transfers[--connection->transfer_count];

    if (transfer.destination)
        return done.size == transfer.size &&
               kb_receive(connection->socket, transfer.destination, transfer.size);
    if (!hazard->length && kb_hash(transfer.source, transfer.size) != transfer.hash)
        kb_text_printf(hazard,
                       "%s: the %zu bytes given to kb_buffer_write_async changed before the copy "
                       "was waited for; wait for its event or queue before reusing that memory",
                       transfer.buffer, transfer.size);
    return done.size == 0;
}

static bool send_note(const kb_connection *connection, kb_call_kind kind, kb_status status,
                      const char *message)
{
    kb_request request = {
        .kind = kind, .number = status, .payload_size = strnlen(message, KB_MAX_NOTE)};
    kb_exchange ignored = {0};
    kb_text echo = {0};
    bool sent = send_request(connection, request, message) &&
                receive_reply(connection->socket, &ignored, &echo);
    kb_text_free(&echo);
    return sent;
}

static bool converse(kb_connection *connection, kb_exchange *exchange, kb_text *failure,
                     kb_text *hazard)
{
    if (!send_request(connection, exchange->request, exchange->payload) ||
        !receive_reply(connection->socket, exchange, failure))
        return false;
    if (exchange->transfer && exchange->reply.status == KB_OK) {
        exchange->transfer->id = exchange->reply.transfer;
        *KB_PUSH(connection->transfers, connection->transfer_count) = *exchange->transfer;
    }
    for (uint32_t i = 0; i < exchange->reply.completion_count; i++)
        if (!complete_transfer(connection, hazard))
            return false;
    return !hazard->length ||
           send_note(connection, KB_CALL_SOURCE_CHANGED, KB_INVALID, hazard->data);
}

kb_status kb_connection_call(kb_connection *connection, kb_exchange *exchange)
{
    kb_text failure = {0};
    kb_text hazard = {0};
    kb_status status = KB_OK;
    pthread_mutex_lock(&connection->lock);
    calling = true;
    connection->ended = connection->ended || !converse(connection, exchange, &failure, &hazard);
    if (connection->ended)
        status = kb_fail(KB_DEVICE_ERROR, "the remote device on descriptor %d is not answering",
                         connection->socket);
    else if (exchange->reply.status != KB_OK)
        status = kb_fail((kb_status)exchange->reply.status, "%s", kb_text_string(&failure));
    else if (hazard.length)
        status = kb_fail(KB_INVALID, "%s", hazard.data);
    calling = false;
    pthread_mutex_unlock(&connection->lock);
    kb_text_free(&failure);
    kb_text_free(&hazard);
    return status;
}

void kb_connection_report(kb_connection *connection, kb_status status)
{
    if (calling)
        return;
    pthread_mutex_lock(&connection->lock);
    connection->ended =
        connection->ended || !send_note(connection, KB_CALL_REFUSED, status, kb_last_error());
    pthread_mutex_unlock(&connection->lock);
}

void kb_connection_end(kb_connection *connection)
{
    if (!connection->ended)
        send_request(connection, (kb_request){.kind = KB_REQUEST_GOODBYE}, NULL);
    connection->ended = true;
    free(connection->transfers);
    connection->transfers = NULL;
    connection->transfer_count = 0;
}
