/* One launch on the simulator: a trial of the optimised code for its cost, which leaves memory as
 * it was, and then the checked run of the code as written. */
#include "sim/exec/launch.h"

#include <stdio.h>

#include "sim/aliases.h"
#include "sim/cost/meter.h"
#include "sim/device.h"
#include "sim/program.h"

#define DEFAULT_INSTRUCTION_LIMIT ((uint64_t)1 << 32)
enum { DEFAULT_OUTPUT_LIMIT = 1 << 20, SAMPLE_INSTRUCTION_LIMIT = 40000000 };

typedef struct {
    sim_device *device;
    kb_program *program;
    const sim_kernel *kernel;
    const kb_launch_plan *plan;
    sim_trial_outcome outcome; /* of the last trial */
    uint64_t resident_limit;
    bool is_rerun; /* see sim_rerun_kernel() */
} request;

static uint64_t instructions_left(const sim_device *device)
{
    uint64_t limit = device->options.instruction_limit;
    return limit ? limit - KB_MIN(limit, device->report.instructions) : DEFAULT_INSTRUCTION_LIMIT;
}

static sim_bindings bindings_of(const request *r)
{
    return (sim_bindings){r->program->impl, sim_program_variable, r->program->device->buffers};
}

static bool bind(const request *r, sim_launch *launch)
{
    sim_bindings bindings = bindings_of(r);
    launch->code = launch->is_checked || r->is_rerun ? &r->kernel->checked : &r->kernel->costed;
    launch->plan = r->plan;
    launch->options = &r->device->options;
    launch->language = r->program->language;
    launch->resident_limit = r->resident_limit;
    return sim_launch_bind(launch, &bindings);
}

static sim_trial_outcome run_trial(void *context, const uint64_t *groups, size_t group_count,
                                   uint64_t instruction_limit, const sim_observer *observer)
{
    request *r = context;
    sim_launch launch = {
        .is_trial = true,
        .observer = observer,
        .instruction_limit = KB_MIN(instruction_limit, instructions_left(r->device)),
    };
    sim_trial_outcome outcome = SIM_TRIAL_STUCK;
    if (bind(r, &launch)) {
        sim_run_listed(&launch, groups, group_count);
        outcome = launch.stop == SIM_RUNNING      ? SIM_TRIAL_DONE
                  : launch.stop == SIM_STOP_LIMIT ? SIM_TRIAL_TOO_LONG
                                                  : SIM_TRIAL_STUCK;
    }
    sim_launch_free(&launch);
    r->outcome = outcome;
    return outcome;
}

static bool measure(request *r, bool whole, kb_launch_cost *cost)
{
    bool has_cost =
        cost_measure_launch(r->kernel, r->plan, whole, &(sim_trial){r, run_trial}, cost);
    cost->is_cuda = r->program->language == KB_CUDA;
    cost->widest_local_access = r->kernel->info.widest_local_access;
    return has_cost;
}

static kb_status fail_with(sim_device *device, const kb_finding *findings, size_t count)
{
    kb_sim_report *report = &device->report;
    for (size_t i = 0; report->finding_count == i && i < count; i++)
        report->findings[report->finding_count++] = findings[i];

    const kb_finding *first = &findings[0];
    kb_status status = first->kind == KB_FINDING_UNSUPPORTED ? KB_UNSUPPORTED
                       : first->kind == KB_FINDING_TIMEOUT || first->kind == KB_FINDING_DEADLOCK
                           ? KB_TIMEOUT
                           : KB_KERNEL_FAULT;
    return kb_fail_with_finding(status, first);
}

static kb_status refuse(const request *r)
{
    const sim_kernel_info *info = &r->kernel->info;
    kb_finding finding = {.facts.quoted = kb_quote("%s", info->unsupported)};
    kb_finding_set_cause(&finding, KB_CAUSE_UNSUPPORTED);
    kb_finding_add_line(&finding, info->unsupported_file, info->unsupported_line);
    return fail_with(r->device, &finding, 1);
}

static void run_sample(kb_sim_report *report, sim_launch *launch)
{
    const sim_fault *timeout = &launch->faults.of_kind[KB_FINDING_TIMEOUT];
    report->sampled_share = sim_run_sample(launch, &report->least_instructions);
    if (launch->stop == SIM_STOP_INCOMPLETE || (timeout->rank && !timeout->as.timeout.is_endless)) {
        report->sample_failed = true;
        launch->faults.count = 0;
    }
    for (size_t i = 0; report->sampled_share < 1 && i < launch->object_count; i++)
        if (launch->objects[i].memory && launch->objects[i].was_written)
            launch->objects[i].memory->is_partial = true;
}

static kb_status report_faults(sim_device *device, const sim_launch *launch)
{
    kb_finding findings[KB_SIM_MAX_FINDINGS], warning;
    size_t count = launch->faults.count > 0 ? sim_explain(launch, findings) : 0;
    bool warns = sim_leave_notes(launch, &warning);
    kb_finding doubt;
    bool has_doubt = count == 0 && sim_explain_doubt(launch, &doubt);
    if (has_doubt && device->options.goes_on)
        sim_report_add(device, &doubt);
    else if (has_doubt && !device->report.doubt.kind)
        device->report.doubt = doubt;
    if (count > 0 && (!device->options.goes_on || launch->stop != SIM_RUNNING))
        return fail_with(device, findings, count);
    for (size_t i = 0; i < count; i++)
        sim_report_add(device, &findings[i]);
    if (warns && device->options.goes_on)
        sim_report_add(device, &warning);
    return KB_OK;
}

static kb_status run_whole(const request *r, sim_launch *launch)
{
    sim_bindings bindings = bindings_of(r);
    bool has_run = false;
    KB_TRY(sim_native_run(&r->device->native, launch, &bindings, &has_run));
    if (!has_run)
        sim_run_all(launch);
    return KB_OK;
}

static void count_instructions(sim_device *device, const sim_launch *launch)
{
    kb_sim_report *report = &device->report;
    uint64_t longest = launch->longest_group, limit = device->options.group_limit;
    report->instructions += launch->instructions;
    report->longest_group = KB_MAX(report->longest_group, longest ? longest : launch->instructions);
    report->passed_group_limit |= limit && longest > limit;
}

static kb_status run_checked(const request *r)
{
    sim_device *device = r->device;
    const kb_sim_options *options = &device->options;
    sim_callbacks callbacks = {.options = options};
    sim_launch launch = {
        .is_checked = !options->unchecked && !r->is_rerun,
        .observer = sim_callbacks_observer(&callbacks),
        .is_sample = options->sample,
        .instruction_limit = KB_MIN(instructions_left(device),
                                    options->sample ? SAMPLE_INSTRUCTION_LIMIT : UINT64_MAX),
        .output_limit =
            options->output_limit ? options->output_limit - device->printed : DEFAULT_OUTPUT_LIMIT,
    };
    kb_status status = bind(r, &launch) ? KB_OK : KB_NO_MEMORY;

    device->report.sampled_share = 1;
    if (status == KB_OK && options->sample)
        run_sample(&device->report, &launch);
    else if (status == KB_OK)
        status = run_whole(r, &launch);

    count_instructions(device, &launch);
    device->printed += launch.output.length;
    if (launch.output.length > 0) {
        fwrite(launch.output.data, 1, launch.output.length, stdout);
        fflush(stdout);
    }
    if (status == KB_OK)
        status = report_faults(device, &launch);
    sim_launch_free(&launch);
    return status;
}

static kb_status check_constant_buffers(const kb_kernel *kernel, const request *r)
{
    const sim_code *code = &r->kernel->checked;
    size_t capacity = kernel->program->device->info.constant_memory;
    for (size_t i = 0; i < code->params_count; i++) {
        const kb_buffer *buffer =
            code->params[i].space == SIM_CONSTANT ? r->plan->args[i].as.buffer : NULL;
        size_t window = r->plan->extras.windows[i].size;
        size_t size = window || !buffer ? window : buffer->size;
        if (buffer && size > capacity)
            return kb_fail(KB_INVALID,
                           "kernel \"%s\": %s points to __constant memory, which holds %zu bytes, "
                           "but its buffer has %zu; declare it `__global const`",
                           kernel->name, code->params[i].name, capacity, size);
    }
    return KB_OK;
}

bool kb_sim_is_function(uint64_t address)
{
    return address >= SIM_FIRST_FUNCTION && address < SIM_FIRST_POINTER;
}

unsigned kb_sim_kernel_registers(const kb_kernel *kernel, unsigned threads)
{
    return cost_kernel_registers(kernel->impl, threads);
}

static request repeat_of(kb_kernel *kernel, const kb_launch_plan *plan)
{
    return (request){kernel->program->device->impl, kernel->program, kernel->impl, plan,
                     .resident_limit = cost_resident_limit(kernel->impl, plan)};
}

bool sim_cost_kernel(kb_kernel *kernel, const kb_launch_plan *plan, kb_launch_cost *out)
{
    request r = repeat_of(kernel, plan);
    return measure(&r, false, out) || measure(&r, true, out);
}

kb_status sim_rerun_kernel(kb_kernel *kernel, const kb_launch_plan *plan)
{
    request r = repeat_of(kernel, plan);
    r.is_rerun = true;
    return run_checked(&r);
}

kb_status sim_launch_kernel(kb_kernel *kernel, const kb_launch_plan *plan, bool is_timed,
                            double *microseconds)
{
    request r = {kernel->program->device->impl, kernel->program, kernel->impl, plan,
                 SIM_TRIAL_DONE};
    kb_sim_report *report = &r.device->report;
    const kb_sim_options *options = &r.device->options;
    *microseconds = -1;
    if (r.kernel->info.unsupported[0])
        return refuse(&r);
    KB_TRY(check_constant_buffers(kernel, &r));
    if (report->sample_failed)
        return KB_OK;

    r.resident_limit = cost_resident_limit(r.kernel, plan);
    kb_finding warning;
    if (options->goes_on && !options->unchecked &&
        sim_find_aliases(&r.kernel->costed, plan, &(sim_trial){&r, run_trial}, &warning))
        sim_report_add(r.device, &warning);

    kb_launch_cost cost = {0};
    bool wants_cost = is_timed || options->costing != KB_SIM_COST_FOR_EVENTS;
    bool has_cost = wants_cost && measure(&r, options->costing == KB_SIM_COST_WHOLE, &cost);
    bool may_retry =
        wants_cost && !has_cost && !options->sample && options->costing != KB_SIM_COST_WHOLE;

    /* Groups that wait for one another need memory as it is now. Groups that were only too long
     * may be endless, so they are tried whole once the checked run has shown that they end. */
    if (may_retry && r.outcome == SIM_TRIAL_STUCK)
        has_cost = measure(&r, true, &cost);
    kb_status status = run_checked(&r);
    if (may_retry && r.outcome == SIM_TRIAL_TOO_LONG && status == KB_OK)
        has_cost = measure(&r, true, &cost);

    if (has_cost && status == KB_OK) {
        *microseconds = cost.microseconds;
        *KB_PUSH(report->costs, report->cost_count) = cost;
    } else if (wants_cost && status == KB_OK && options->sample) {
        report->sample_failed = true;
    }
    return status;
}
