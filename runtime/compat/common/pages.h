/* Sees the program's own loads and stores. Protect the pages that it should leave alone, and watch
 * SIGSEGV: each access to them then calls a handler, which can open them and let it go on. */
#ifndef KB_COMPAT_COMMON_PAGES_H
#define KB_COMPAT_COMMON_PAGES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { KB_PAGES_CLOSED, KB_PAGES_READABLE, KB_PAGES_OPEN } kb_page_access;

size_t kb_page_size(void);

/* Applies to every page that holds one of the bytes. False if there are none, or it fails. */
bool kb_pages_protect(const void *start, size_t size, kb_page_access access);

typedef enum {
    KB_SIGNAL_PASS_ON, /* to the other handlers, and then to whoever had the signal before */
    KB_SIGNAL_RESUME,  /* the instruction is tried again */
    KB_SIGNAL_FATAL,   /* the process dies of it */
} kb_signal_outcome;

/* `instruction` is NULL on a processor where we cannot tell. */
typedef kb_signal_outcome kb_signal_handler(int number, char *address, const void *instruction);

/* From now on the handler sees this signal, and any other that is watched. Call it again to take
 * the signal back from a program that has set a handler of its own since. */
void kb_watch_signal(int number, kb_signal_handler *handler);

#endif
