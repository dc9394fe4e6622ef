/* The compiler's side of tiles: the <kb_views.h> header, and errors about an array's shape. */
#ifndef KB_CORE_SHAPES_H
#define KB_CORE_SHAPES_H

#include "base/base.h"
#include "core/backend.h"

/* If the source includes <kb_views.h>, puts the header itself in, and keeps the line numbers.
 * No driver then needs to find a file. */
void kb_source_add_views(const kb_program *program, kb_text *source);

/* After a failed build: rewords kb_last_error()'s errors about shapes, and adds the advice. */
void kb_explain_shapes(void);

/* The advice for one error's message, if it is one of those reworded; else NULL. */
const char *kb_shape_advice(const char *message);

#endif
