/* The host function's C prototype, from exercise.ini: how each argument is passed, and the code
 * that calls it. */
#ifndef GRADER_JUDGE_BUILD_PROTOTYPE_H
#define GRADER_JUDGE_BUILD_PROTOTYPE_H

#include "base/base.h"

enum { PROTOTYPE_MAX_PARAMS = 16, PROTOTYPE_MAX_RETURN = 4096 };

typedef enum { PASS_DEVICE, PASS_KERNEL, PASS_BUFFER, PASS_MEMORY, PASS_NUMBER } param_passing;

typedef struct {
    char type[96];
    char name[48];
    param_passing passing;
    bool by_value; /* a struct, passed from memory */
} prototype_param;

typedef enum { RETURNS_NOTHING, RETURNS_STATUS, RETURNS_NUMBER, RETURNS_BYTES } return_kind;

typedef struct {
    const char *text;
    prototype_param function; /* its name and return type */
    return_kind returns;
    kb_element return_element; /* of a number */
    size_t count;
    prototype_param params[PROTOTYPE_MAX_PARAMS];
} prototype;

/* The file name that the compiler gives the generated code. */
#define PROTOTYPE_CALLER_FILE "kernelbook-caller"

/* `text` must outlive the result. */
kb_status prototype_parse(const char *text, prototype *out);

/* Appends a source that includes `host_file` and defines kb_host_call(). */
void prototype_write_caller(const prototype *p, const char *host_file, kb_text *out);

#endif
