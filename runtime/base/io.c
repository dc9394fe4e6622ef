#include "base/io.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/alloc.h"

static bool put_all(int fd, bool is_socket, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t put = is_socket ? send(fd, bytes + done, size - done, MSG_NOSIGNAL)
                                : write(fd, bytes + done, size - done);
        if (put < 0 && errno != EINTR)
            return false;
        done += (size_t)KB_MAX(put, 0);
    }
    return true;
}

bool kb_send(int socket, const void *bytes, size_t size)
{
    return put_all(socket, true, bytes, size);
}

bool kb_write_all(int fd, const void *bytes, size_t size)
{
    return put_all(fd, false, bytes, size);
}

bool kb_receive(int socket, void *bytes, size_t size)
{
    char discarded[1 << 14];
    for (size_t done = 0; done < size;) {
        ssize_t got = bytes ? recv(socket, (char *)bytes + done, size - done, 0)
                            : recv(socket, discarded, KB_MIN(size - done, sizeof discarded), 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += (size_t)KB_MAX(got, 0);
    }
    return true;
}
