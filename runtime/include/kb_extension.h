/* What the patterns need of a device beyond kb.h. A program has no use for it, so kb.h does not
 * include it. The device must be open: these calls do not check it. */
#ifndef KB_EXTENSION_H
#define KB_EXTENSION_H

#include "kb.h"

/* The queue that a descriptor's NULL .queue names. */
kb_queue *kb_device_queue(const kb_device *dev);

/* Whether another process does the device's work, as under the judge. */
bool kb_device_is_remote(const kb_device *dev);

/* The device's one block of state, zeroed at the first call. Closing the device calls `release`,
 * and then frees the block. */
void *kb_device_state(kb_device *dev, size_t size, void (*release)(void *state));

/* ".cl" or ".cu". */
const char *kb_language_extension(kb_language language);

#endif
