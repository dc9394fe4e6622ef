#include "tests/probe.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/harness.h"

static kb_status launch(kb_device *dev, const probe_desc *desc, probe_result *result)
{
    uint64_t inputs[PROBE_INPUTS];
    for (size_t i = 0; i < PROBE_INPUTS; i++)
        inputs[i] = kb_mix(desc->seed, i);
    kb_buffer_desc in_desc = {
        .size = sizeof inputs, .flags = KB_COPY_HOST | KB_READ_ONLY, .host = inputs, .label = "in"};
    kb_buffer_desc out_desc = {.size = desc->output_count * sizeof(uint64_t),
                               .flags = KB_COPY_HOST,
                               .host = result->outputs,
                               .label = "out"};

    kb_program *program = NULL;
    kb_kernel *kernel = NULL;
    kb_buffer *in = NULL;
    kb_buffer *out = NULL;
    kb_event *event = NULL;
    KB_TRY(kb_program_build(dev, &desc->program, &program));
    KB_TRY(kb_program_kernel(program, desc->kernel ? desc->kernel : "probe", &kernel));
    KB_TRY(kb_buffer_create(dev, &in_desc, &in));
    KB_TRY(kb_buffer_create(dev, &out_desc, &out));
    kb_launch_desc grid = {.groups = {PROBE_GROUPS},
                           .threads = {PROBE_GROUP_THREADS},
                           .args = {kb_buf(in), kb_buf(out)},
                           .event = &event};
    if (desc->dynamic_local)
        grid.args[2] = kb_local(desc->dynamic_local);
    KB_TRY(kb_launch(kernel, &grid));
    KB_TRY(kb_event_microseconds(event, &result->microseconds));
    return kb_buffer_read(out, result->outputs, out_desc.size);
}

probe_result probe_run(const probe_desc *desc)
{
    kb_device *dev = NULL;
    ck_assert_msg(kb_device_open(desc->device ? desc->device : "sim", &dev) == KB_OK, "%s",
                  kb_last_error());
    probe_result result = {.outputs = kb_alloc(desc->output_count, sizeof(uint64_t))};
    result.status = launch(dev, desc, &result);
    if (result.status != KB_OK)
        snprintf(result.error, sizeof result.error, "%s", kb_last_error());
    if (!desc->device && kb_sim_last_report(dev)->finding_count > 0)
        result.finding = kb_sim_last_report(dev)->findings[0];
    kb_device_close(dev);
    return result;
}

uint64_t *probe_outputs(const probe_desc *desc, const char *what)
{
    probe_result result = probe_run(desc);
    ck_assert_msg(result.status == KB_OK, "%s on %s: %s", what, desc->device ? desc->device : "sim",
                  result.error);
    ck_assert_msg(desc->device || result.microseconds > 0, "%s has no cost", what);
    return result.outputs;
}

char *probe_source(const char *header, const char *text)
{
    char folder[PATH_MAX];
    ck_assert_ptr_nonnull(realpath(PROBE_FOLDER, folder));
    return kb_format("#include \"%s/%s\"\n%s", folder, header, text);
}

const char *probe_pocl(void)
{
    static kb_device_info infos[16];
    /* These kernels take far longer to optimise than to run. */
    setenv("POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable", 1);
    size_t count = kb_device_list(infos, KB_COUNT(infos));
    for (size_t i = 0; i < count && i < KB_COUNT(infos); i++)
        if (strstr(infos[i].platform, "Portable Computing Language"))
            return infos[i].id;
    return NULL;
}
