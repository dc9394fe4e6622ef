/* Moves all of the bytes, however many system calls that takes, or returns false. */
#ifndef KB_BASE_IO_H
#define KB_BASE_IO_H

#include <stdbool.h>
#include <stddef.h>

/* On a socket. A peer that has gone raises no SIGPIPE. Receiving into NULL discards the bytes. */
bool kb_send(int socket, const void *bytes, size_t size);
bool kb_receive(int socket, void *bytes, size_t size);

/* To a file, a pipe or a terminal. */
bool kb_write_all(int fd, const void *bytes, size_t size);

#endif
