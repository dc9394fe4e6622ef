/* Threads that share a large memcpy. */
#ifndef KB_BASE_COPIERS_H
#define KB_BASE_COPIERS_H

#include <stddef.h>

enum { KB_WORTH_SHARING = 2 << 20 }; /* bytes */

typedef struct kb_copiers kb_copiers;

/* One for each spare core, up to a dozen; fewer, or none, if threads cannot be started. */
kb_copiers *kb_copiers_start(void);

/* Returns when the copy is whole. The caller copies too, and alone if `copiers` is NULL. */
void kb_copiers_copy(kb_copiers *copiers, void *to, const void *from, size_t size);

/* Accepts NULL. */
void kb_copiers_stop(kb_copiers *copiers);

#endif
