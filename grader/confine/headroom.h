/* A child that fails cannot be trusted to say that the machine was short of something. These find
 * out by asking for the same things, and note a shortage as base/shortage.h does. */
#ifndef KB_CONFINE_HEADROOM_H
#define KB_CONFINE_HEADROOM_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the folder can take a new file of that size. */
bool confine_has_disk(const char *folder, size_t bytes);

/* Whether a compiler or a host program could have its files, memory and processes there now. */
bool confine_has_headroom(const char *folder);

#endif
