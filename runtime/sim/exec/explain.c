/* Turns a launch's faults into findings, the cause first and its echoes dropped. The interpreter
 * knows objects, sites and threads by number; a finding's facts must outlive the launch. */
#include <stdio.h>
#include <string.h>

#include "sim/exec/machine.h"

static const sim_site *site_of(const sim_launch *launch, sim_actor who)
{
    return &launch->code->sites[who.site];
}

static void locate(uint32_t at[3], uint64_t index, const size_t extents[3])
{
    at[0] = (uint32_t)(index % extents[0]);
    at[1] = (uint32_t)(index / extents[0] % extents[1]);
    at[2] = (uint32_t)(index / extents[0] / extents[1]);
}

static void add_place(const sim_launch *launch, sim_actor who, kb_finding *out)
{
    static const kb_verb verbs[] = {
        [SIM_READS] = KB_READS, [SIM_WRITES] = KB_WRITES, [SIM_UPDATES] = KB_UPDATES};
    const sim_site *site = site_of(launch, who);
    kb_finding_place *place = &out->places[out->place_count];
    *(out->place_count == 0 ? &out->facts.verb : &out->facts.verb2) = verbs[who.verb];
    kb_finding_add_line(out, launch->code->data + site->file, site->line);
    place->column = site->column;
    locate(place->thread, who.thread, launch->plan->threads);
    locate(place->group, who.group, launch->plan->groups);
}

static kb_memory_object describe(const sim_launch *launch, uint32_t object)
{
    static const kb_space spaces[] = {[SIM_PRIVATE] = KB_IN_PRIVATE,
                                      [SIM_LOCAL] = KB_IN_SHARED,
                                      [SIM_GLOBAL] = KB_IN_GLOBAL,
                                      [SIM_CONSTANT] = KB_IN_CONSTANT};
    const sim_variable *variable = &launch->objects[object].variable;
    kb_memory_object out = {.space = spaces[variable->space],
                            .size = variable->size,
                            .element_size = variable->element_size,
                            .align = variable->align,
                            .rank = variable->rank};
    if (launch->objects[object].memory)
        out.serial = launch->objects[object].memory->serial;
    snprintf(out.name, sizeof out.name, "%s", variable->name);
    memcpy(out.extents, variable->extents, sizeof out.extents);
    return out;
}

/* The cause, the thread that met it, and how many of its group did the same. */
static void begin(const sim_launch *launch, const sim_fault *fault, kb_cause cause, kb_finding *out)
{
    kb_finding_set_cause(out, cause);
    add_place(launch, fault->who, out);
    for (size_t w = 0; w < SIM_MAX_WARPS; w++)
        out->facts.count += (unsigned)__builtin_popcount(fault->threads[w]);
}

static void note_access(const sim_launch *launch, const sim_fault *fault, kb_facts *facts)
{
    const sim_object *object = &launch->objects[fault->object];
    facts->object = describe(launch, fault->object);
    facts->offset = fault->offset;
    facts->size = fault->size;
    if (object->is_parameter)
        facts->flags |= KB_IS_PARAMETER;
    if (object->variable.is_dynamic ||
        (object->variable.space == SIM_LOCAL && object->is_parameter))
        facts->flags |= KB_SIZED_BY_LAUNCH;
}

/* Whether an integer argument of the launch, or the product of two, is that number. */
static bool is_an_argument(const sim_launch *launch, uint64_t number)
{
    uint64_t values[KB_MAX_ARGS + 1] = {1};
    size_t count = 1;
    for (size_t i = 0; i < launch->code->params_count; i++) {
        const sim_param *param = &launch->code->params[i];
        if (param->kind == KB_ARG_INTEGER && param->size <= sizeof *values)
            memcpy(&values[count++], kb_arg_value(&launch->plan->args[i]), param->size);
    }
    for (size_t a = 1; a < count; a++)
        for (size_t b = 0; b <= a; b++)
            if (values[a] * values[b] == number)
                return true;
    return false;
}

static bool points_to_triples(const sim_code *code, const char *name)
{
    for (size_t i = 0; i < code->params_count; i++)
        if (strcmp(code->params[i].name, name) == 0)
            return kb_ends_with(code->params[i].type, "3*");
    return false;
}

/* The patterns that an index past a buffer's end may fit. */
static unsigned classify_overrun(const sim_launch *launch, const sim_fault *fault,
                                 const kb_memory_object *object)
{
    const kb_launch_plan *plan = launch->plan;
    uint64_t step = KB_MAX(object->element_size, 1), size = object->size;
    uint64_t thread = fault->who.group * launch->thread_count + fault->who.thread;
    uint64_t index = (uint64_t)fault->offset / step - plan->extras.global_offset[0];
    bool holds_a_count = size % step == 0 && is_an_argument(launch, size / step);
    bool is_packed = step >= 4 && size % (step / 4 * 3) == 0 && !holds_a_count &&
                     points_to_triples(launch->code, object->name);
    return (index % (plan->groups[0] * launch->thread_count) == thread ? KB_INDEX_IS_THREAD : 0) |
           (step > 1 && !holds_a_count && is_an_argument(launch, size) ? KB_SIZE_IS_COUNT : 0) |
           (is_packed ? KB_TRIPLES_PACKED : 0);
}

/* The count among the arguments that the buffer would hold, were its elements smaller; else 0. */
static uint64_t count_of_smaller(const sim_launch *launch, const sim_fault *fault,
                                 const kb_memory_object *object)
{
    uint64_t step = object->element_size, size = object->size;
    if (step < sizeof(double) || (size % step == 0 && is_an_argument(launch, size / step)))
        return 0;
    for (uint64_t smaller = step - 1; smaller >= step / 2; smaller--)
        if (size % smaller == 0 && (uint64_t)fault->offset / step < size / smaller &&
            is_an_argument(launch, size / smaller))
            return size / smaller;
    return 0;
}

static void explain_bounds(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    begin(launch, fault, fault->object ? KB_CAUSE_OUTSIDE_OBJECT : KB_CAUSE_WILD_POINTER, out);
    note_access(launch, fault, &out->facts);
    if (launch->objects[fault->object].memory) {
        out->facts.flags |= classify_overrun(launch, fault, &out->facts.object);
        out->facts.limit = count_of_smaller(launch, fault, &out->facts.object);
    }
    uint64_t address = launch->objects[0].pointer + (uint64_t)fault->offset;
    bool has_addresses =
        launch->first_placed < launch->object_count ||
        (launch->language == KB_CUDA && launch->options->goes_on); /* all may have been freed */
    bool may_be_the_hosts = has_addresses && address > UINT16_MAX && address < KB_ADDRESS_LIMIT;
    if (fault->object == 0 && may_be_the_hosts)
        out->facts.address = address;
}

static void explain_misaligned(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    bool is_on_grid = fault->offset % fault->as.align == 0;
    begin(launch, fault, is_on_grid ? KB_CAUSE_UNDERALIGNED : KB_CAUSE_MISALIGNED, out);
    note_access(launch, fault, &out->facts);
    out->facts.limit = fault->as.align;
}

static void explain_rule(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    begin(launch, fault, fault->cause, out);
    if (fault->as.rule.has_other)
        add_place(launch, fault->other, out);
    note_access(launch, fault, &out->facts);
    out->facts.index = fault->as.rule.index;
    out->facts.limit = fault->as.rule.limit;
    out->facts.subject = kb_say("%s", fault->as.rule.subject);
    out->facts.other_call = kb_say("%s", fault->as.rule.other);
}

static void explain_permission(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    bool is_read = fault == &launch->faults.of_kind[KB_FINDING_WRITE_ONLY_READ];
    begin(launch, fault, is_read ? KB_CAUSE_WRITE_ONLY_READ : KB_CAUSE_READ_ONLY_WRITTEN, out);
    note_access(launch, fault, &out->facts);
}

/* In the program's order, whichever the interpreter happened to run first. Groups have no order,
 * and there the write is told first. Code above the last barrier is reached by a loop, so its
 * distance from that barrier wraps round to a large one. */
static bool comes_first(const sim_launch *launch, const sim_fault *fault, sim_actor a, sim_actor b)
{
    uint32_t barrier = fault->as.race.barrier_pc;
    if (a.group != b.group)
        return b.verb == SIM_READS;
    return !fault->as.race.only_flag_is_wrong &&
           site_of(launch, a)->pc - barrier < site_of(launch, b)->pc - barrier;
}

static bool loop_has_barrier(const sim_code *code, unsigned loop_line)
{
    for (size_t pc = 0; pc < code->instructions_count; pc++)
        if (code->instructions[pc].op == SIM_BARRIER &&
            code->sites[code->instructions[pc].site].loop_line == loop_line)
            return true;
    return false;
}

static void explain_lost_update(const sim_launch *launch, const sim_lost_update *lost,
                                kb_finding *out)
{
    sim_actor reader = lost->who;
    reader.site = lost->read_site;
    kb_finding_set_cause(out, lost->how);
    add_place(launch, lost->who, out);
    add_place(launch, reader, out);
    out->facts.object = describe(launch, lost->object);
    out->facts.offset = lost->offset;
    out->facts.between.line = site_of(launch, lost->between)->line;
    locate(out->facts.between.thread, lost->between.thread, launch->plan->threads);
    locate(out->facts.between.group, lost->between.group, launch->plan->groups);
}

bool sim_explain_doubt(const sim_launch *launch, kb_finding *out)
{
    const sim_lost_update *doubt = &launch->faults.doubt;
    if (!doubt->how || sim_is_allowed(launch, KB_FINDING_RACE,
                                      &(sim_fault){.who = doubt->who, .other = doubt->who}))
        return false;
    *out = (kb_finding){.language = launch->language, .facts.dimensions = launch->plan->dimensions};
    explain_lost_update(launch, doubt, out);
    return true;
}

/* Whether each of the two reads the element, changes the value and writes it back. */
static bool is_counter(const sim_launch *launch, sim_actor a, sim_actor b)
{
    if (a.verb == SIM_WRITES && b.verb == SIM_READS)
        return sim_writes_back(launch->code, b.site, a.site);
    return a.verb == SIM_READS && b.verb == SIM_WRITES &&
           sim_writes_back(launch->code, a.site, b.site);
}

static bool is_racer(const sim_fault *race, sim_actor who)
{
    return (who.group == race->who.group && who.thread == race->who.thread) ||
           (who.group == race->other.group && who.thread == race->other.thread);
}

static void explain_race(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    sim_lost_update lost = fault->as.race.lost, doubt = launch->faults.doubt;
    if (!lost.how && doubt.how == KB_CAUSE_TEST_THEN_EXCHANGE && is_racer(fault, doubt.who) &&
        is_racer(fault, doubt.between) && fault->who.verb != SIM_UPDATES) {
        lost = doubt;
        lost.how = KB_CAUSE_LOCK_TAKEN_TWICE;
    }
    if (lost.how) {
        explain_lost_update(launch, &lost, out);
        return;
    }
    /* Advice about a fence needs the two in the order that the atomics gave them. */
    kb_cause cause = fault->as.race.how;
    bool is_swapped = cause == KB_CAUSE_RACE ? comes_first(launch, fault, fault->who, fault->other)
                                             : cause == KB_CAUSE_FIRST_HOLDER_UNFENCED;
    sim_actor first = is_swapped ? fault->who : fault->other;
    sim_actor second = is_swapped ? fault->other : fault->who;
    const sim_site *from = site_of(launch, first), *to = site_of(launch, second);
    kb_finding_set_cause(out, cause);
    add_place(launch, second, out);
    add_place(launch, first, out);
    note_access(launch, fault, &out->facts);
    out->facts.loop_line = from->loop_line;
    out->facts.flags |=
        (first.group == second.group && first.thread / SIM_LANES == second.thread / SIM_LANES
             ? KB_SAME_WARP
             : 0) |
        (from == to ? KB_SAME_ACCESS : 0) | (is_counter(launch, first, second) ? KB_COUNTER : 0) |
        (fault->as.race.follows_atomic ? KB_AFTER_ATOMIC : 0) |
        (fault->as.race.only_flag_is_wrong ? KB_WRONG_FENCE : 0) |
        (to->pc < from->pc && (to->loop_line || from->loop_line) ? KB_NEXT_ROUND : 0) |
        (from->loop_line && loop_has_barrier(launch->code, from->loop_line) ? KB_LOOP_HAS_BARRIER
                                                                            : 0);
}

static void explain_divergence(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    kb_cause cause = fault->as.split.how;
    begin(launch, fault, cause, out);
    if (cause != KB_CAUSE_NOT_IN_MASK && cause != KB_CAUSE_ODD_WIDTH)
        add_place(launch, fault->other, out);
    if (cause == KB_CAUSE_BARRIER_SKIPPED) /* the other thread has ended, so it has no line */
        out->place_count = 1;
    out->facts.limit = launch->thread_count;
    out->facts.mask = fault->as.split.mask;
    out->facts.mask2 = fault->as.split.other_mask;
    out->facts.lane = fault->who.thread % SIM_LANES;
}

static void explain_garbage(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    const sim_origin *origin = &fault->as.garbage.origin;
    kb_facts *facts = &out->facts;
    add_place(launch, origin->who, out);
    add_place(launch, fault->who, out);
    facts->use = fault->as.garbage.use;
    if (facts->use == KB_AS_OUTPUT) {
        facts->target = describe(launch, fault->object);
        facts->target_offset = fault->offset;
    }
    const kb_finding *earlier =
        origin->kind == SIM_FROM_EARLIER ? launch->objects[origin->object].memory->garbage : NULL;
    if (earlier) {
        kb_finding_set_cause(out, earlier->cause);
        out->places[0] = earlier->places[0];
        facts->object = earlier->facts.object;
        facts->offset = earlier->facts.offset;
        facts->lane = earlier->facts.lane;
        facts->dimensions = KB_MAX(facts->dimensions, earlier->facts.dimensions);
    } else if (origin->kind == SIM_FROM_OVERFLOW) {
        kb_finding_set_cause(out, KB_CAUSE_OVERFLOW);
        memcpy(facts->operands, origin->operands, sizeof facts->operands);
        facts->operation = origin->op == SIM_ADD ? '+' : origin->op == SIM_SUB ? '-' : '*';
    } else if (origin->kind == SIM_FROM_SHIFT) {
        kb_finding_set_cause(out, KB_CAUSE_SHIFT_TOO_FAR);
        facts->index = origin->offset;
        facts->limit = (uint64_t)origin->operands[0];
    } else if (origin->kind == SIM_FROM_SHUFFLE) {
        kb_finding_set_cause(out, KB_CAUSE_IDLE_LANE_READ);
        facts->lane = (uint32_t)origin->offset;
    } else {
        facts->object = describe(launch, origin->object);
        facts->offset = origin->offset;
        bool is_result = strcmp(facts->object.name, "retval") == 0; /* clang's name for it */
        bool is_copy = strcmp(facts->object.name, KB_UNARRIVED_NAME) == 0;
        kb_finding_set_cause(out, is_result ? KB_CAUSE_NO_RESULT
                                  : is_copy ? KB_CAUSE_COPY_UNARRIVED
                                            : KB_CAUSE_UNSET_READ);
    }
}

static void explain_unsupported(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    begin(launch, fault, KB_CAUSE_UNSUPPORTED, out);
    out->facts.quoted = kb_quote("%s", fault->as.text);
}

static void explain_division(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    begin(launch, fault, KB_CAUSE_DIVISION_BY_ZERO, out);
}

static void explain_trap(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    begin(launch, fault, fault->as.text[0] ? KB_CAUSE_ASSERTION : KB_CAUSE_TRAP, out);
    out->facts.quoted = kb_quote("%s", fault->as.text);
}

static void explain_output(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    begin(launch, fault, KB_CAUSE_PRINTS_TOO_MUCH, out);
    out->facts.limit = launch->output_limit;
}

static void explain_timeout(const sim_launch *launch, const sim_fault *fault, kb_finding *out)
{
    unsigned loop = site_of(launch, fault->who)->loop_line;
    begin(launch, fault,
          fault->as.timeout.wait         ? fault->as.timeout.wait
          : !loop                        ? KB_CAUSE_LONG_LAUNCH
          : fault->as.timeout.is_endless ? KB_CAUSE_ENDLESS_LOOP
                                         : KB_CAUSE_LONG_LOOP,
          out);
    out->facts.limit = launch->instruction_limit;
    if (out->cause == KB_CAUSE_TOO_MANY_WAIT) {
        const size_t *groups = launch->plan->groups;
        out->facts.count = groups[0] * groups[1] * groups[2];
        out->facts.limit = launch->resident_limit;
    }
    if (loop && loop != out->places[0].line) {
        out->places[0].line = loop;
        out->places[0].column = 0;
    }
}

typedef void explainer(const sim_launch *launch, const sim_fault *fault, kb_finding *out);
static explainer *const explainers[KB_FINDING_KERNEL_KINDS] = {
    [KB_FINDING_UNSUPPORTED] = explain_unsupported,
    [KB_FINDING_BARRIER_DIVERGENCE] = explain_divergence,
    [KB_FINDING_SIGNED_OVERFLOW] = explain_garbage,
    [KB_FINDING_OUT_OF_BOUNDS] = explain_bounds,
    [KB_FINDING_MISALIGNED] = explain_misaligned,
    [KB_FINDING_INPUT_MODIFIED] = explain_permission,
    [KB_FINDING_WRITE_ONLY_READ] = explain_permission,
    [KB_FINDING_RACE] = explain_race,
    [KB_FINDING_UNINITIALIZED] = explain_garbage,
    [KB_FINDING_UNDEFINED_BEHAVIOR] = explain_garbage,
    [KB_FINDING_DIVISION_BY_ZERO] = explain_division,
    [KB_FINDING_TRAP] = explain_trap,
    [KB_FINDING_OUTPUT_LIMIT] = explain_output,
    [KB_FINDING_TIMEOUT] = explain_timeout,
};

/* Whether garbage, or a made-up value, had already been let loose when this fault was met. */
static bool follows_bad_value(const sim_fault *faults, kb_finding_kind kind)
{
    static const kb_finding_kind sources[] = {KB_FINDING_OUT_OF_BOUNDS, KB_FINDING_MISALIGNED,
                                              KB_FINDING_UNINITIALIZED,
                                              KB_FINDING_DIVISION_BY_ZERO};
    for (size_t i = 0; i < KB_COUNT(sources); i++)
        if (faults[sources[i]].rank && faults[sources[i]].rank < faults[kind].rank)
            return true;
    return false;
}

static bool is_echo(const sim_fault *faults, kb_finding_kind kind)
{
    const sim_fault *race = &faults[KB_FINDING_RACE];
    const sim_fault *outside = &faults[KB_FINDING_OUT_OF_BOUNDS];
    switch (kind) {
    case KB_FINDING_RACE: /* an index that left its row met the next row's thread */
        return outside->cause && outside->rank < race->rank && outside->object == race->object;
    case KB_FINDING_UNDEFINED_BEHAVIOR:
        return faults[kind].cause == KB_CAUSE_ASYNC_NEVER_AWAITED
                   ? race->cause == KB_CAUSE_ASYNC_UNDER_WAY
                   : follows_bad_value(faults, kind);
    case KB_FINDING_UNINITIALIZED: /* the write came too late, or was refused */
        return (race->rank && race->object == faults[kind].as.garbage.origin.object) ||
               follows_bad_value(faults, kind);
    case KB_FINDING_DIVISION_BY_ZERO:
    case KB_FINDING_TRAP:
    case KB_FINDING_UNSUPPORTED:
        return follows_bad_value(faults, kind);
    default:
        return false;
    }
}

/* A fault that is allowed excuses no other. */
static void copy_unallowed(const sim_launch *launch, sim_fault out[KB_FINDING_KERNEL_KINDS])
{
    for (kb_finding_kind kind = 0; kind < KB_FINDING_KERNEL_KINDS; kind++) {
        out[kind] = launch->faults.of_kind[kind];
        if (out[kind].rank && sim_is_allowed(launch, kind, &out[kind]))
            out[kind].rank = 0;
    }
}

bool sim_explain_suspect(const sim_launch *launch, const sim_suspect *suspect, kb_finding *out)
{
    sim_fault faults[KB_FINDING_KERNEL_KINDS], *unset = &faults[KB_FINDING_UNINITIALIZED];
    copy_unallowed(launch, faults);
    if (unset->rank)
        return false;
    *unset = (sim_fault){.rank = launch->faults.count + 1,
                         .who = suspect->who,
                         .object = suspect->object,
                         .offset = suspect->offset,
                         .as.garbage = {KB_AS_OUTPUT, launch->faults.origins[suspect->origin - 1]}};
    *out = (kb_finding){.language = launch->language, .facts.dimensions = launch->plan->dimensions};
    explain_garbage(launch, unset, out);
    return !is_echo(faults, KB_FINDING_UNINITIALIZED);
}

size_t sim_explain(const sim_launch *launch, kb_finding findings[KB_SIM_MAX_FINDINGS])
{
    const sim_fault *faults = launch->faults.of_kind;
    const sim_fault *unset = &faults[KB_FINDING_UNINITIALIZED];
    size_t count = 0;
    sim_fault causes[KB_FINDING_KERNEL_KINDS];
    copy_unallowed(launch, causes);

    /* Threads that skip a barrier go wrong before the others are seen to be waiting at it, unless
     * it was garbage that sent them apart. */
    bool split_by_garbage =
        unset->rank == 1 && unset->as.garbage.use == KB_AS_BRANCH &&
        launch->objects[unset->as.garbage.origin.object].variable.space == SIM_PRIVATE;
    for (unsigned rank = 0; rank <= launch->faults.count; rank++)
        for (kb_finding_kind kind = 0;
             kind < KB_FINDING_KERNEL_KINDS && count < KB_SIM_MAX_FINDINGS; kind++) {
            bool leads = kind == KB_FINDING_BARRIER_DIVERGENCE && !split_by_garbage;
            if (faults[kind].rank == 0 || (leads ? 0 : faults[kind].rank) != rank ||
                is_echo(causes, kind))
                continue;
            findings[count] = (kb_finding){.language = launch->language,
                                           .facts.dimensions = launch->plan->dimensions};
            (faults[kind].cause ? explain_rule : explainers[kind])(launch, &faults[kind],
                                                                   &findings[count++]);
        }
    return count;
}
