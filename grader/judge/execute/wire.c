#include "judge/execute/wire.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/base.h"

bool wire_send(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += (size_t)KB_MAX(sent, 0);
    }
    return true;
}

bool wire_receive(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = recv(socket, (char *)bytes + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += (size_t)KB_MAX(got, 0);
    }
    return true;
}

bool wire_send_text(int socket, const char *text)
{
    size_t size = strnlen(text, WIRE_MAX_TEXT);
    return wire_send(socket, &size, sizeof size) && wire_send(socket, text, size);
}

bool wire_receive_text(int socket, kb_text *text)
{
    size_t size = 0;
    if (!wire_receive(socket, &size, sizeof size) || size > WIRE_MAX_TEXT)
        return false;
    char *bytes = kb_alloc(size + 1, 1);
    bool received = wire_receive(socket, bytes, size);
    kb_text_append(text, bytes, strlen(bytes));
    free(bytes);
    return received;
}
