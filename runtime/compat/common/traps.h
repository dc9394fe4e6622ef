/* Sees the program's own loads and stores of single bytes, where whole pages (pages.h) would be too
 * coarse. It borrows the address sanitizer, so it works only in a program that we have built.
 *
 * A trap is armed while the program's own code runs. The first access to its bytes removes it, and
 * calls its handler; the access then goes ahead. */
#ifndef KB_COMPAT_COMMON_TRAPS_H
#define KB_COMPAT_COMMON_TRAPS_H

#include <stdbool.h>
#include <stddef.h>

/* `address` is the first of the trap's bytes that is touched. It must not set or clear a trap. */
typedef void kb_trap_handler(void *context, const char *address, bool is_store);

bool kb_traps_work(void);

/* Call these two only while the traps are lifted. They do nothing where traps do not work. */
void kb_trap_set(const char *start, size_t size, kb_trap_handler *handler, void *context);
void kb_traps_clear(const void *context);

/* Traps the parts of a range that lie outside its whole pages. */
void kb_trap_edges(const char *start, size_t size, kb_trap_handler *handler, void *context);

void kb_traps_lift(void);
void kb_traps_arm(void);

/* For whoever takes the sanitizer's errors: it enables traps, and asks whether each is one. */
void kb_traps_enable(void);
bool kb_traps_spring(const char *address, size_t size, bool is_store);

/* Whether the program may read all of it, as far as can be told. */
bool kb_is_host_memory(const void *start, size_t size);

#endif
