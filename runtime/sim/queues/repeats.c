/* A launch is checked only if that could find something new. One that repeats an earlier launch's
 * kernel, shape and arguments will make the same accesses if it reads the same bytes, or if its
 * kernel is oblivious. It then runs unchecked, or not at all if its results are there already. */
#include <string.h>

#include "sim/device.h"
#include "sim/exec/nans.h"
#include "sim/ir/oblivious.h"
#include "sim/program.h"

enum {
    MAX_RECORDS = 256,
    FEW_BYTES = 16 << 10,
    MAX_SAVED = 128 << 20,
    /* Bytes to hash for each instruction: what nobody notices, and what could still pay. */
    CHEAP = 4,
    AFFORDABLE = 512,
    /* Bytes that keep changing are compared only in two launches of so many. */
    PATIENCE = 8,
};

enum { INPUTS = 1 << SIM_READS | 1 << SIM_UPDATES, OUTPUTS = 1 << SIM_WRITES | 1 << SIM_UPDATES };

typedef struct {
    uint64_t serial;
    sim_memory *memory; /* valid during a launch, once it has been found again */
    sim_verb verb;
    kb_sim_range range;
} span;

typedef struct sim_repeat {
    struct sim_repeat *older;
    const void *program;
    kb_text key;
    size_t span_count;
    span *spans;
    size_t bytes;
    uint64_t instructions;
    bool is_in_place; /* it overwrites some of its inputs */
    bool has_verdict, is_oblivious, makes_nans;
    uint64_t inputs, outputs; /* the hashes before and after its last run; 0 if not taken */
    unsigned misses;          /* in a row */
    kb_launch_cost *cost;
} sim_repeat;

static void discard(sim_repeat *record)
{
    kb_text_free(&record->key);
    free(record->spans);
    free(record->cost);
    free(record);
}

void sim_forget_launches(sim_device *device, const void *program)
{
    for (sim_repeat **link = &device->repeats, *record; (record = *link);) {
        if (record->program != program) {
            link = &record->older;
            continue;
        }
        *link = record->older;
        discard(record);
    }
}

static kb_text key_of(const kb_kernel *kernel, const kb_launch_plan *plan)
{
    kb_text key = {0};
    bool is_exact = kernel->program->device->queues->next; /* how footprints are kept */
#define ADD(field) kb_text_append(&key, &(field), sizeof(field))
    ADD(kernel->impl);
    ADD(is_exact);
    ADD(plan->dimensions);
    ADD(plan->groups);
    ADD(plan->threads);
    ADD(plan->dynamic_shared);
    ADD(plan->extras.global_offset);
    for (size_t i = 0; i < kernel->param_count; i++) {
        const kb_arg *arg = &plan->args[i];
        uint64_t serial =
            arg->kind == KB_ARG_BUFFER && arg->as.buffer ? kb_sim_buffer_serial(arg->as.buffer) : 0;
        ADD(serial);
        ADD(arg->size);
        ADD(plan->extras.windows[i].offset);
        ADD(plan->extras.windows[i].size);
        ADD(plan->extras.windows[i].flags);
        if (arg->kind == KB_ARG_ADDRESS)
            ADD(arg->as.i64);
        else if (arg->kind != KB_ARG_BUFFER && arg->kind != KB_ARG_LOCAL)
            kb_text_append(&key, kb_arg_value(arg), arg->size);
    }
#undef ADD
    return key;
}

/* The launch's record, or an empty one. The least recently used one may go. */
static sim_repeat *record_of(sim_device *device, const kb_kernel *kernel,
                             const kb_launch_plan *plan)
{
    kb_text key = key_of(kernel, plan);
    sim_repeat **link = &device->repeats, *record = NULL;
    for (size_t count = 1; *link && !record; count++) {
        sim_repeat *next = *link;
        if (next->key.length == key.length && memcmp(next->key.data, key.data, key.length) == 0)
            record = next;
        if (record || count == MAX_RECORDS)
            *link = next->older;
        else
            link = &next->older;
        if (!record && count == MAX_RECORDS)
            discard(next);
    }
    record = record ? record : kb_alloc(1, sizeof *record);
    kb_text_free(&record->key);
    record->key = key;
    record->program = kernel->program->impl;
    record->older = device->repeats;
    return device->repeats = record;
}

/* False if one has been destroyed. */
static bool find_buffers(sim_repeat *record, const sim_command *command)
{
    size_t use = 0;
    for (span *s = record->spans; s < record->spans + record->span_count; s++) {
        while (use < command->use_count && command->uses[use].serial != s->serial)
            use++;
        if (use == command->use_count)
            return false;
        s->memory = command->uses[use].buffer->impl;
    }
    return true;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `s` is declared here
#define EACH_SPAN(s, record, verbs)                                                                \
    for (const span *s = (record)->spans; s < (record)->spans + (record)->span_count; s++)         \
        if ((verbs) >> s->verb & 1)
// NOLINTEND(bugprone-macro-parentheses)

static size_t size_of(const span *s)
{
    return s->range.end - s->range.start;
}

static char *bytes_of(const span *s)
{
    sim_memory_touch(s->memory, s->range.start, size_of(s));
    return s->memory->bytes + s->range.start;
}

static bool is_defined(const span *s)
{
    size_t start = s->range.start, end = s->range.end;
    return sim_memory_find(s->memory, start, end, SIM_NEVER_WRITTEN) == end &&
           sim_memory_find(s->memory, start, end, SIM_GARBAGE) == end;
}

static uint64_t hash_of(const sim_repeat *record, unsigned verbs)
{
    uint64_t hash = 0;
    EACH_SPAN (s, record, verbs) {
        hash = kb_scramble(hash ^ kb_hash(bytes_of(s), size_of(s)));
        if (!is_defined(s))
            hash = kb_scramble(hash ^ kb_hash(s->memory->marks + s->range.start, size_of(s)));
    }
    return hash | 1;
}

/* An unchecked run neither follows garbage nor marks what it writes. */
static bool may_run_unchecked(const sim_repeat *record)
{
    size_t written = 0;
    EACH_SPAN (s, record, INPUTS | OUTPUTS) {
        written += s->verb == SIM_READS ? 0 : size_of(s);
        if (!is_defined(s))
            return false;
    }
    return !record->makes_nans && (!record->is_in_place || written <= MAX_SAVED);
}

/* Only a checked run can tell where a NaN arose, so one that appears undoes the launch. */
static kb_status run_unchecked(kb_kernel *kernel, const kb_launch_plan *plan, sim_repeat *record)
{
    kb_text saved = {0};
    EACH_SPAN (s, record, record->is_in_place ? OUTPUTS : 0)
        kb_text_append(&saved, bytes_of(s), size_of(s));
    kb_status status = sim_rerun_kernel(kernel, plan);
    EACH_SPAN (s, record, status == KB_OK ? OUTPUTS : 0)
        record->makes_nans |= sim_has_untagged_nan(bytes_of(s), size_of(s));
    size_t at = 0;
    EACH_SPAN (s, record, record->is_in_place && record->makes_nans ? OUTPUTS : 0) {
        memcpy(bytes_of(s), saved.data + at, size_of(s));
        at += size_of(s);
    }
    kb_text_free(&saved);
    return status;
}

/* The caller frees the earlier spans. */
static void keep_footprint(sim_repeat *record, sim_command *command)
{
    record->spans = NULL;
    record->span_count = record->bytes = 0;
    record->is_in_place = false;
    for (sim_footprint *use = command->uses; use < command->uses + command->use_count; use++) {
        kb_sim_range both;
        for (int verb = 0; verb < SIM_VERBS; verb++) {
            sim_ranges *ranges = &use->touched[verb];
            sim_ranges_tidy(ranges);
            record->bytes += sim_ranges_bytes(ranges);
            for (size_t i = 0; i < ranges->count; i++)
                *KB_PUSH(record->spans, record->span_count) =
                    (span){use->serial, use->buffer->impl, verb, ranges->items[i]};
        }
        record->is_in_place |=
            use->touched[SIM_UPDATES].count > 0 ||
            sim_ranges_meet(&use->touched[SIM_READS], &use->touched[SIM_WRITES], &both);
    }
}

static void repeat_footprint(const sim_repeat *record)
{
    EACH_SPAN (s, record, INPUTS | OUTPUTS)
        sim_ranges_add(&s->memory->touched[s->verb], s->range.start, s->range.end);
}

/* No footprint shows what is done to a variable that has no buffer. */
static bool has_hidden_state(const kb_kernel *kernel)
{
    const sim_code *code = &((const sim_kernel *)kernel->impl)->checked;
    for (const sim_variable *v = code->variables; v < code->variables + code->variables_count;
         v++) {
        const sim_memory *memory = v->space == SIM_GLOBAL && v->size > 0
                                       ? sim_program_variable(kernel->program->impl, code, v)
                                       : NULL;
        if (memory && !memory->touched)
            return true;
    }
    return false;
}

static bool has_same_spans(const sim_repeat *record, const span *spans, size_t count)
{
    bool is_same = count == record->span_count;
    for (size_t i = 0; is_same && i < count; i++)
        is_same = spans[i].serial == record->spans[i].serial &&
                  spans[i].verb == record->spans[i].verb &&
                  spans[i].range.start == record->spans[i].range.start &&
                  spans[i].range.end == record->spans[i].range.end;
    return is_same;
}

/* `inputs` is the hash, taken just now, of what the record's last run read; or 0. */
static kb_status run_checked(kb_kernel *kernel, const kb_launch_plan *plan, sim_command *command,
                             sim_repeat *record, uint64_t inputs, bool is_timed,
                             double *microseconds)
{
    const sim_device *device = kernel->program->device->impl;
    const kb_sim_report *report = &device->report;
    size_t printed = device->printed, cost_count = report->cost_count;
    uint64_t instructions = report->instructions;
    kb_status status = sim_launch_kernel(kernel, plan, is_timed, microseconds);

    free(record->cost);
    record->cost = report->cost_count > cost_count ? kb_alloc(1, sizeof *record->cost) : NULL;
    if (record->cost)
        *record->cost = report->costs[cost_count];
    span *earlier = record->spans;
    size_t earlier_count = record->span_count;
    keep_footprint(record, command);
    record->inputs = has_same_spans(record, earlier, earlier_count) ? inputs : 0;
    record->outputs = 0;
    free(earlier);

    instructions = report->instructions - instructions;
    bool is_repeatable = status == KB_OK && device->printed == printed &&
                         record->bytes / AFFORDABLE <= instructions && !has_hidden_state(kernel);
    record->instructions = is_repeatable ? instructions : 0;
    if (is_repeatable && (inputs || record->bytes <= FEW_BYTES + CHEAP * instructions)) {
        if (!record->inputs && !record->is_in_place)
            record->inputs = hash_of(record, INPUTS);
        record->outputs = record->inputs ? hash_of(record, OUTPUTS) : 0;
    }
    return status;
}

static bool is_oblivious(sim_repeat *record, const kb_kernel *kernel)
{
    if (!record->has_verdict)
        record->is_oblivious = sim_is_oblivious(&((const sim_kernel *)kernel->impl)->checked);
    record->has_verdict = true;
    return record->is_oblivious;
}

/* False if it cannot be had without a checked run. */
static bool find_cost(kb_kernel *kernel, const kb_launch_plan *plan, sim_repeat *record)
{
    kb_launch_cost cost = {0};
    if (!record->cost && sim_cost_kernel(kernel, plan, &cost))
        *(record->cost = kb_alloc(1, sizeof cost)) = cost;
    return record->cost;
}

kb_status sim_launch_or_repeat(kb_kernel *kernel, const kb_launch_plan *plan, sim_command *command,
                               bool is_timed, double *microseconds)
{
    sim_device *device = kernel->program->device->impl;
    const kb_sim_options *options = &device->options;
    if (!options->checks_repeats_once || options->unchecked)
        return sim_launch_kernel(kernel, plan, is_timed, microseconds);

    sim_repeat *record = record_of(device, kernel, plan);
    bool wants_cost = is_timed || options->costing != KB_SIM_COST_FOR_EVENTS;
    bool is_known = record->instructions > 0 && find_buffers(record, command);
    uint64_t inputs = is_known && record->misses % PATIENCE < 3 ? hash_of(record, INPUTS) : 0;
    bool is_same = inputs && inputs == record->inputs;
    bool is_done = is_same && record->outputs == hash_of(record, OUTPUTS);
    record->misses = is_same || !is_known ? 0 : record->misses + 1;

    bool repeats = is_done || (is_known && (is_same || is_oblivious(record, kernel)) &&
                               may_run_unchecked(record));
    repeats = repeats && (!wants_cost || find_cost(kernel, plan, record));
    if (repeats && !is_done) {
        record->inputs = 0;
        KB_TRY(run_unchecked(kernel, plan, record));
        repeats = !record->makes_nans;
        record->inputs = repeats ? inputs : 0;
        record->outputs = record->inputs ? hash_of(record, OUTPUTS) : 0;
    }
    if (!repeats)
        return run_checked(kernel, plan, command, record, inputs, is_timed, microseconds);

    repeat_footprint(record);
    *microseconds = wants_cost ? record->cost->microseconds : -1;
    if (wants_cost)
        *KB_PUSH(device->report.costs, device->report.cost_count) = *record->cost;
    return KB_OK;
}
