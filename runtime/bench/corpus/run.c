/* Runs the corpus's kernels through kb.h, on a GPU or on the simulator. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "bench/corpus/corpus.h"
#include "bench/timing.h"
#include "sim/sim.h"

enum { CHECKED_ELEMENTS = 1024 };
static const double TOLERANCE = 1e-5;
static const char *const FOLDERS[CORPUS_SETS] = {"", "", "", "blind/"};

static void list_variant(corpus_kernel *kernel, const corpus_problem *problem,
                         const corpus_variant *variant, corpus_set set)
{
    *kernel = (corpus_kernel){.problem = problem,
                              .variant = variant,
                              .language = strstr(variant->name, ".cl") ? KB_OPENCL : KB_CUDA,
                              .set = set};
    snprintf(kernel->name, sizeof kernel->name, "%s/%s", problem->name, variant->name);
}

corpus_kernel *corpus_list(size_t *count)
{
    corpus_kernel *kernels = NULL;
    *count = 0;
    for (size_t p = 0; p < corpus_problem_count; p++) {
        const corpus_problem *problem = &corpus_problems[p];
        /* The halves alternate in the order of listing, which was fixed before any timing. */
        for (size_t i = 0; i < CORPUS_MAX_VARIANTS && problem->variants[i].name; i++)
            list_variant(KB_PUSH(kernels, *count), problem, &problem->variants[i],
                         i % 2 ? CORPUS_HELD_OUT : CORPUS_FIT);
        for (size_t i = 0; i < CORPUS_MAX_VARIANTS && problem->later[i].name; i++)
            list_variant(KB_PUSH(kernels, *count), problem, &problem->later[i], CORPUS_LATER);
        for (size_t i = 0; i < CORPUS_MAX_VARIANTS && problem->blind[i].name; i++)
            list_variant(KB_PUSH(kernels, *count), problem, &problem->blind[i], CORPUS_BLIND);
    }
    return kernels;
}

static kb_status fill_buffer(kb_device *device, kb_buffer *buffer, const kb_fill *fill)
{
    if (kb_device_describe(device)->type == KB_DEVICE_SIMULATOR) {
        kb_sim_fill(buffer, fill);
        return KB_OK;
    }
    size_t size = kb_buffer_size(buffer);
    void *bytes = kb_alloc(size, 1);
    kb_fill_bytes(fill, 0, size, bytes);
    kb_status status = kb_buffer_write(buffer, bytes, size);
    free(bytes);
    return status;
}

static kb_status switch_problem(corpus_bench *bench, const corpus_problem *problem)
{
    kb_device *device = bench->device;
    kb_buffer_destroy(bench->inputs[0]);
    kb_buffer_destroy(bench->inputs[1]);
    kb_buffer_destroy(bench->output);
    kb_program_destroy(bench->program);
    *bench = (corpus_bench){.device = device};
    for (size_t i = 0; i < KB_COUNT(problem->inputs) && problem->inputs[i].count; i++) {
        const corpus_array *array = &problem->inputs[i];
        kb_buffer_desc desc = {.size = array->count * kb_element_size(array->fill.element)};
        KB_TRY(kb_buffer_create(device, &desc, &bench->inputs[i]));
        KB_TRY(fill_buffer(device, bench->inputs[i], &array->fill));
    }
    kb_buffer_desc desc = {.size = problem->outputs * kb_element_size(problem->element)};
    KB_TRY(kb_buffer_create(device, &desc, &bench->output));
    bench->problem = problem;
    return KB_OK;
}

static kb_status find_kernel(corpus_bench *bench, const corpus_kernel *kernel, kb_kernel **out)
{
    const corpus_problem *problem = kernel->problem;
    char text[sizeof bench->program_path];
    snprintf(text, sizeof text, "runtime/bench/corpus/kernels/%s%s.%s", FOLDERS[kernel->set],
             problem->file ? problem->file : problem->name,
             kernel->language == KB_CUDA ? "cu" : "cl");
    if (!bench->program || strcmp(text, bench->program_path) != 0) {
        kb_program_destroy(bench->program);
        bench->program = NULL;
        memcpy(bench->program_path, text, sizeof text);
        KB_TRY(kb_program_build(bench->device, &(kb_program_desc){.path = text}, &bench->program));
    }
    const char *name = kernel->variant->name;
    snprintf(text, sizeof text, "%.*s", (int)strcspn(name, "."), name);
    return kb_program_kernel(bench->program, text, out);
}

/* Leaves the output as the kernel expects to find it. */
static kb_status prepare(corpus_bench *bench, const corpus_kernel *kernel, kb_kernel **code,
                         kb_launch_desc *launch)
{
    const corpus_problem *problem = kernel->problem;
    if (bench->problem != problem)
        KB_TRY(switch_problem(bench, problem));
    KB_TRY(find_kernel(bench, kernel, code));

    const corpus_variant *variant = kernel->variant;
    *launch = (kb_launch_desc){0};
    for (int axis = 0; axis < 2; axis++) {
        launch->threads[axis] = (variant->threads[0] ? variant->threads : problem->threads)[axis];
        launch->groups[axis] = (variant->groups[0] ? variant->groups : problem->groups)[axis];
    }
    kb_arg *arg = launch->args;
    for (size_t i = 0; i < KB_COUNT(bench->inputs) && bench->inputs[i]; i++)
        *arg++ = kb_buf(bench->inputs[i]);
    *arg++ = kb_buf(bench->output);
    for (size_t i = 0; i < KB_COUNT(problem->sizes) && problem->sizes[i]; i++)
        *arg++ = kb_int(problem->sizes[i]);

    if (problem->starts_at_zero)
        return kb_buffer_zero(bench->output);
    return fill_buffer(bench->device, bench->output, &(kb_fill){.element = problem->element});
}

static kb_status check_element(const corpus_bench *bench, size_t index)
{
    const corpus_problem *problem = bench->problem;
    union {
        float f32;
        int32_t i32;
        uint32_t u32;
    } got;
    kb_copy_desc copy = {.size = sizeof got, .offset = index * sizeof got};
    KB_TRY(kb_buffer_read_async(bench->output, &got, &copy));
    KB_TRY(kb_device_finish(bench->device));
    double scale = 0, expected = problem->expect(problem, index, &scale), value = got.f32;
    if (problem->element != KB_F32) {
        value = problem->element == KB_I32 ? (double)got.i32 : (double)got.u32;
        scale = 0;
    }
    if (fabs(value - expected) <= TOLERANCE * scale)
        return KB_OK;
    return kb_fail(KB_KERNEL_FAULT, "output %zu is %g, not %g", index, value, expected);
}

static kb_status check_output(const corpus_bench *bench)
{
    size_t outputs = bench->problem->outputs;
    if (outputs > CHECKED_ELEMENTS)
        KB_TRY(check_element(bench, outputs - 1));
    for (size_t i = 0; i < KB_MIN(outputs, CHECKED_ELEMENTS); i++)
        KB_TRY(check_element(bench, outputs > CHECKED_ELEMENTS && i ? kb_mix(0, i) % outputs : i));
    return KB_OK;
}

kb_status corpus_time(corpus_bench *bench, const corpus_kernel *kernel, double *microseconds)
{
    kb_kernel *code;
    kb_launch_desc launch;
    KB_TRY(prepare(bench, kernel, &code, &launch));
    KB_TRY(kb_launch(code, &launch));
    KB_TRY(check_output(bench));
    return bench_time_launch(code, &launch, microseconds);
}

kb_status corpus_model(corpus_bench *bench, const corpus_kernel *kernel, const kb_launch_cost **out)
{
    kb_kernel *code;
    kb_launch_desc launch;
    kb_sim_reset(bench->device, &(kb_sim_options){.sample = true, .costing = KB_SIM_COST_SAMPLE});
    KB_TRY(prepare(bench, kernel, &code, &launch));
    KB_TRY(kb_launch(code, &launch));
    const kb_sim_report *report = kb_sim_last_report(bench->device);
    *out = report->cost_count == 1 ? report->costs : NULL;
    return KB_OK;
}
