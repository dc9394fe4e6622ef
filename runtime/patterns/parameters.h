/* Reads a pattern's parameter list, such as "float a, const float *x". */
#ifndef KB_PATTERNS_PARAMETERS_H
#define KB_PATTERNS_PARAMETERS_H

#include "base/base.h"
#include "kb.h"

/* The kernels add up to four parameters of their own. */
enum { KB_MAX_PATTERN_PARAMETERS = KB_MAX_ARGS - 4 };

/* In each list, every entry is followed by a comma. */
typedef struct {
    size_t count;
    kb_text declarations; /* in OpenCL, a pointer is made __global */
    kb_text restricted;   /* the same, with a pointer made `restrict` too */
    kb_text names;
} kb_parameters;

/* Free the result either way. Reading .declarations again gives the same. */
kb_status kb_parameters_read(const char *text, kb_language language, kb_parameters *out);
void kb_parameters_free(kb_parameters *parameters);

#endif
