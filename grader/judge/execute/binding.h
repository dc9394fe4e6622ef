/* Binds the host function's parameters, by name, to a case's arrays and numbers. */
#ifndef GRADER_JUDGE_EXECUTE_BINDING_H
#define GRADER_JUDGE_EXECUTE_BINDING_H

#include "judge/execute/wire.h"

typedef struct {
    wire_call call;
    case_array *arrays[PROTOTYPE_MAX_PARAMS]; /* by parameter; NULL if it is no array */
} binding;

/* Adds the buffers and devices to `request`. What does not fit is a misuse of the case. */
void bind_arguments(const prototype *function, const char *exercise_name, spec_case *c,
                    binding *out, wire_request *request);

#endif
