#include "backends/remote/protocol.h"

#include <errno.h>
#include <sys/socket.h>

#include "base/base.h"

bool kb_send(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool kb_receive(int socket, void *bytes, size_t size)
{
    char discarded[1 << 14];
    for (size_t done = 0; done < size;) {
        ssize_t got = bytes ? recv(socket, (char *)bytes + done, size - done, 0)
                            : recv(socket, discarded, KB_MIN(size - done, sizeof discarded), 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}
