/* Nothing shows whether a program tests a call's result. But one that uses what a failed command
 * would have written has not acted on it, unless it has tried again. */
#include <stdlib.h>
#include <string.h>

#include "compat/opencl/commands.h"

enum { MAX_LOST = 64 };

typedef struct {
    icd_failure failure;
    kb_phrase kernel;
    bool is_launch, is_incomplete, was_awaited;
    size_t output_count;
    uint64_t outputs[KB_MAX_ARGS]; /* their roots' serials; 0 once overwritten */
} lost_command;

static lost_command lost[MAX_LOST];
static size_t lost_count;

cl_int icd_note_outcome(cl_int code, const icd_footprint *footprint)
{
    if (code == CL_SUCCESS || !icd_last_failure()->reason.text[0] ||
        icd_last_failure()->call_number != icd_call_number() || lost_count == MAX_LOST)
        return code;
    lost_command *command = &lost[lost_count++];
    *command = (lost_command){.failure = *icd_last_failure(),
                              .kernel = kb_say("%s", footprint->kernel ? footprint->kernel : ""),
                              .is_launch = footprint->is_launch,
                              .is_incomplete = footprint->is_incomplete,
                              .output_count = footprint->output_count};
    for (size_t i = 0; i < footprint->output_count; i++)
        command->outputs[i] = footprint->outputs[i]->root->object.serial;
    return code;
}

static uint64_t *find_output(lost_command *command, cl_mem buffer)
{
    for (size_t i = 0; i < command->output_count; i++)
        if (command->outputs[i] == buffer->root->object.serial)
            return &command->outputs[i];
    return NULL;
}

/* The same kernel again, or another in its place. */
static bool is_retried_by(lost_command *command, const icd_footprint *next)
{
    if (!command->is_launch || !next->is_launch)
        return false;
    if (!command->kernel.text[0] || strcmp(command->kernel.text, next->kernel) == 0)
        return true;
    bool has_same_outputs = next->output_count == command->output_count;
    for (size_t i = 0; i < next->output_count; i++)
        has_same_outputs &= find_output(command, next->outputs[i]) != NULL;
    return has_same_outputs;
}

static bool is_used_by(lost_command *command, const icd_footprint *next)
{
    for (size_t i = 0; i < next->input_count; i++)
        if (find_output(command, next->inputs[i]) || (command->is_incomplete && !next->is_launch))
            return true;
    for (size_t i = 0; i < next->output_count; i++) {
        uint64_t *output = find_output(command, next->outputs[i]);
        if (output && next->is_launch && !next->outputs[i]->root->has_contents)
            return true;
        if (output && (!next->is_launch || !command->is_launch))
            *output = 0;
    }
    return false;
}

static void report(const lost_command *command, kb_cause cause, const char *user, icd_site *use)
{
    const icd_failure *failure = &command->failure;
    KB_COMPAT_REPORT(icd_line_of(failure->site), cause,
                     .subject = command->kernel.text[0] ? kb_say("kernel %s", command->kernel.text)
                                                        : kb_say("a command"),
                     .call = kb_say("%s", failure->function), .error = failure->outcome,
                     .quoted = kb_quote("%s", failure->reason.text),
                     .other_line = icd_source_line(use), .other_call = kb_say("%s", user));
}

void icd_note_use(const icd_footprint *footprint)
{
    size_t kept = 0;
    for (size_t i = 0; i < lost_count; i++) {
        if (is_retried_by(&lost[i], footprint))
            continue;
        if (is_used_by(&lost[i], footprint))
            report(&lost[i], KB_CAUSE_LOST_RESULT_USED, icd_function(), icd_here());
        else
            lost[kept++] = lost[i];
    }
    lost_count = kept;
    for (size_t i = 0; i < footprint->input_count; i++)
        icd_use_host_array(footprint->inputs[i], false);
    for (size_t i = 0; i < footprint->output_count; i++)
        icd_use_host_array(footprint->outputs[i], footprint->is_launch);
    for (size_t i = 0; i < footprint->output_count; i++) {
        cl_mem output = footprint->outputs[i]->root;
        output->has_contents = true;
        output->writes += !footprint->is_launch;
        if (!footprint->is_launch)
            output->is_spoiled =
                footprint->input_count > 0 && footprint->inputs[0]->root->is_spoiled;
    }
}

void icd_note_wait(void)
{
    if (lost_count > 0 && lost[lost_count - 1].failure.call_number + 1 == icd_call_number())
        lost[lost_count - 1].was_awaited = true;
}

void icd_report_lost_launches(void)
{
    for (size_t i = 0; i < lost_count; i++)
        if (lost[i].is_launch && lost[i].was_awaited)
            report(&lost[i], KB_CAUSE_LOST_LAUNCH_AWAITED, "", NULL);
}
