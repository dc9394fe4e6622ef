/* Writes a class's outputs, and removes those of an earlier run that this one did not write, so
 * that nothing outdated gets uploaded. A file that someone has edited is set aside, never lost. */
#ifndef GRADER_CLASS_PUBLISHER_H
#define GRADER_CLASS_PUBLISHER_H

#include <jansson.h>

#include "base/base.h"
#include "kb.h"
#include "term/term.h"

typedef struct {
    const char *folder;
    json_t *before, *now; /* each file's hash, by name */
    printer *messages;
} publisher;

publisher publisher_open(const char *folder, printer *messages);

/* `name` is relative to the folder. */
kb_status publish(publisher *p, const char *name, const kb_text *bytes);
kb_status publish_copy(publisher *p, const char *name, const char *path);

/* Pass how the publishing went; only after KB_OK is anything removed. */
kb_status publisher_close(publisher *p, kb_status status);

#endif
