/* Runs a group's warps as coroutines.
 *
 * A warp is usually one. When some of its lanes must pause while others have yet to run, the frame
 * is copied and they go on as two. What the code takes to be uniform then still is, in each. */
#include <string.h>

#include "sim/native/runtime.h"

enum { IDLE_ROUNDS = 16, INSTRUCTIONS_BETWEEN_TICKS = 1 << 22, READY = NATIVE_STOPPED + 1 };

typedef struct {
    native_frame *frame;
    uint32_t state; /* READY, or a native_pause */
    uint32_t polls;
} coroutine;

typedef struct native_warp {
    unsigned count;
    coroutine coroutines[SIM_LANES]; /* frames stay allocated beyond the count */
} native_warp;

static void raise_timeout(native_group *g, uint32_t pc, uint32_t mask)
{
    sim_launch *launch = g->worker->launch;
    launch->stop = SIM_STOP_LIMIT;
    sim_raise_in_lanes(g->running, KB_FINDING_TIMEOUT, &launch->code->instructions[pc], mask);
}

static void set_next_tick(native_context *context, const sim_launch *launch)
{
    context->next_tick =
        KB_MIN(launch->instruction_limit, context->instructions + INSTRUCTIONS_BETWEEN_TICKS);
}

static uint32_t tick(native_context *context, uint32_t pc, uint32_t mask)
{
    native_group *g = context->runtime;
    sim_launch *launch = g->worker->launch;
    if (context->instructions > launch->instruction_limit) {
        raise_timeout(g, pc, mask);
        return false;
    }
    set_next_tick(context, launch);
    if (g->worker->team)
        return native_team_tick(g->worker);
    if (launch->options->on_progress)
        launch->options->on_progress(false);
    return true;
}

uint32_t native_interpret(native_context *context, uint32_t pc, uint32_t mask)
{
    native_group *g = context->runtime;
    sim_launch *launch = g->worker->launch;
    const sim_instruction *in = &launch->code->instructions[pc];
    if (in->op == SIM_MATH && in->bits == 32 &&
        native_math(in->imm, sim_register(g->running, in->a)->f32,
                    sim_register(g->running, in->b)->f32, mask,
                    sim_register(g->running, in->dst)->f32))
        return true;
    bool locks = g->worker->team && sim_class_of(in) != SIM_CLASS_ARITHMETIC && in->op != SIM_WARP;
    if (locks)
        pthread_mutex_lock(&native_memory_lock);
    launch->instructions = context->instructions;
    sim_run_instruction(g->running, in, mask);
    context->instructions = launch->instructions;
    if (locks)
        pthread_mutex_unlock(&native_memory_lock);
    return launch->stop == SIM_RUNNING;
}

static native_group *create(native_worker *worker, sim_group *group)
{
    const sim_launch *launch = worker->launch;
    size_t windows = worker->image->header.window_count;
    native_group *g = kb_alloc(1, sizeof *g);
    native_context *context = kb_alloc(1, sizeof *context + windows * sizeof(native_window));
    *g = (native_group){
        .worker = worker,
        .group = group,
        .context = context,
        .window_states = kb_alloc(windows + 1, sizeof *g->window_states),
        .warps = kb_alloc(launch->warp_count, sizeof *g->warps),
        .older = worker->newest_group,
    };
    *context = (native_context){.interpret = native_interpret,
                                .access = native_access,
                                .tick = tick,
                                .runtime = g,
                                .dimensions = launch->plan->dimensions};
    for (int d = 0; d < 3; d++)
        context->groups[d] = (uint32_t)launch->plan->groups[d];
    for (size_t i = 0; i < launch->code->variables_count; i++) {
        const sim_object *object = &launch->objects[i + 1];
        context->windows[i].to_host =
            (uintptr_t)group->local_bytes + object->base - object->pointer;
    }
    worker->newest_group = g;
    kb_map_put(&worker->groups, (uintptr_t)group, (uintptr_t)g);
    return g;
}

void native_groups_free(native_worker *worker)
{
    while (worker->newest_group) {
        native_group *g = worker->newest_group;
        worker->newest_group = g->older;
        for (unsigned w = 0; w < worker->launch->warp_count; w++)
            for (unsigned i = 0; i < SIM_LANES; i++)
                free(g->warps[w].coroutines[i].frame);
        for (size_t i = 0; i < worker->image->header.window_count; i++)
            free(g->window_states[i].scratch);
        free(g->window_states);
        free(g->warps);
        free(g->context);
        free(g);
    }
    kb_map_free(&worker->groups);
}

static coroutine *add_coroutine(const native_group *g, native_warp *warp)
{
    coroutine *added = &warp->coroutines[warp->count++];
    if (!added->frame) {
        size_t size = (g->worker->image->header.frame_size | (NATIVE_FRAME_ALIGNMENT - 1)) + 1;
        added->frame = aligned_alloc(NATIVE_FRAME_ALIGNMENT, size);
        if (!added->frame)
            abort();
        memset(added->frame, 0, size);
    }
    added->state = READY;
    added->polls = 0;
    return added;
}

static coroutine *copy_coroutine(const native_group *g, native_warp *warp, const coroutine *from)
{
    coroutine *copy = add_coroutine(g, warp);
    memcpy(copy->frame, from->frame, g->worker->image->header.frame_size);
    return copy;
}

/* Takes over the one path that sim_group_start() has given each warp. */
static void start(native_group *g)
{
    memcpy(g->context->group, g->group->id, sizeof g->context->group);
    g->context->votes = 0;
    g->to_wake = READY;
    for (unsigned w = 0; w < g->worker->launch->warp_count; w++) {
        sim_warp *warp = &g->group->warps[w];
        warp->path_count = g->warps[w].count = 0;
        *add_coroutine(g, &g->warps[w])->frame =
            (native_frame){.rows = warp->rows,
                           .live = &warp->live,
                           .thread_id = warp->thread_id[0],
                           .private_bytes = warp->private_bytes,
                           .mask = warp->lanes};
    }
}

static void let_others_go_on(const native_group *g, native_warp *warp, coroutine *paused)
{
    const native_header *header = &g->worker->image->header;
    copy_coroutine(g, warp, paused)->frame->resume++;
    paused->frame->others = 0;
    memset((char *)paused->frame + header->masks_offset, 0,
           header->frame_size - header->masks_offset);
}

/* The interpreter makes a path ready once its lanes' warp operation is done. */
static void wake_finished_lanes(const native_group *g, native_warp *warp)
{
    sim_warp *paths = g->running;
    uint32_t finished = 0;
    for (unsigned i = paths->path_count; i-- > 0;)
        if (paths->paths[i].state == SIM_READY) {
            finished |= paths->paths[i].mask;
            paths->paths[i] = paths->paths[--paths->path_count];
        }
    for (unsigned i = 0, count = warp->count; i < count; i++) {
        coroutine *c = &warp->coroutines[i];
        if (c->state != NATIVE_AT_WARP_OP)
            continue;
        if ((c->frame->mask & ~finished) == 0) {
            c->state = READY;
            continue;
        }
        if (c->frame->others)
            let_others_go_on(g, warp, c);
        if (c->frame->mask & finished)
            copy_coroutine(g, warp, c)->frame->mask &= finished;
        c->frame->mask &= ~finished;
    }
}

SIM_INLINE void resume(native_entry *entry, native_context *context, coroutine *c)
{
    context->polls = c->polls;
    c->state = entry(context, c->frame);
    c->polls = c->state == NATIVE_ASLEEP ? 0 : context->polls;
}

static void handle_pause(native_group *g, native_warp *warp, coroutine *c)
{
    if (c->state == NATIVE_RETURNED) {
        coroutine ended = *c;
        *c = warp->coroutines[--warp->count];
        warp->coroutines[warp->count] = ended;
    } else if (c->state == NATIVE_AT_WARP_OP) {
        native_interpret(g->context, c->frame->pc, c->frame->mask);
        wake_finished_lanes(g, warp);
    } else if (c->state == NATIVE_STOPPED) {
        if (g->worker->launch->stop == SIM_RUNNING)
            g->worker->launch->stop = SIM_STOP_INCOMPLETE;
    } else if (c->frame->others) {
        let_others_go_on(g, warp, c);
    }
}

/* Runs until no lane is ready. Returns the states that they are left in, as bits. */
static unsigned run_warp(native_group *g, native_warp *warp)
{
    while (g->worker->launch->stop == SIM_RUNNING) {
        unsigned states = 0, i = 0;
        for (; i < warp->count && warp->coroutines[i].state != READY; i++)
            states |= 1U << warp->coroutines[i].state;
        if (i < warp->count) {
            resume(g->worker->image->entry, g->context, &warp->coroutines[i]);
            handle_pause(g, warp, &warp->coroutines[i]);
        } else if ((states & 1U << NATIVE_AT_WARP_OP) && sim_finish_warp_ops(g->running)) {
            wake_finished_lanes(g, warp);
        } else {
            return states;
        }
    }
    return 1U << NATIVE_STOPPED;
}

/* Wakes the lanes in that state, and runs each warp in turn. Most go as one to a barrier or to
 * their end, so that way is kept short. */
static unsigned run_round(native_group *g, uint32_t woken)
{
    native_entry *entry = g->worker->image->entry;
    native_context *context = g->context;
    native_warp *warp = g->warps, *end = warp + g->worker->launch->warp_count;
    unsigned states = 0;
    for (sim_warp *running = g->group->warps; warp < end; warp++, running++) {
        coroutine *c = warp->coroutines;
        g->running = running;
        if (warp->count == 1 && c->state == woken) {
            resume(entry, context, c);
            if (c->state == NATIVE_RETURNED) {
                warp->count = 0;
                continue;
            }
            if (c->state == NATIVE_AT_BARRIER && !c->frame->others) {
                states |= 1U << NATIVE_AT_BARRIER;
                continue;
            }
            handle_pause(g, warp, c);
        } else {
            for (; c < warp->coroutines + warp->count; c++)
                c->state = c->state == woken ? READY : c->state;
        }
        states |= run_warp(g, warp);
        if (states & 1U << NATIVE_STOPPED)
            break;
    }
    return states;
}

/* A warp operation names lanes that wait at a barrier. The interpreter tells how. */
static void raise_divergence(native_group *g)
{
    sim_launch *launch = g->worker->launch;
    for (unsigned w = 0; w < launch->warp_count; w++)
        for (const coroutine *c = g->warps[w].coroutines;
             c < g->warps[w].coroutines + g->warps[w].count; c++)
            if (c->state == NATIVE_AT_BARRIER)
                g->group->warps[w].paths[g->group->warps[w].path_count++] =
                    (sim_path){.pc = c->frame->pc, .mask = c->frame->mask, .state = SIM_AT_BARRIER};
    sim_group_run(launch, g->group);
}

/* As in the interpreter's unchecked runs, a barrier waits for no thread that has returned. */
static void run_rounds(native_group *g)
{
    sim_launch *launch = g->worker->launch;
    native_context *context = g->context;
    for (unsigned idle = 0; g->group->is_running && idle < IDLE_ROUNDS;) {
        uint64_t changes = launch->changes + context->changes;
        unsigned states = run_round(g, g->to_wake);
        if (launch->stop != SIM_RUNNING)
            return;
        if (states & 1U << NATIVE_ASLEEP) {
            idle = changes == launch->changes + context->changes ? idle + 1 : 0;
            g->to_wake = NATIVE_ASLEEP;
        } else if (states & 1U << NATIVE_AT_WARP_OP) {
            raise_divergence(g);
        } else if (states) {
            context->passed_votes = context->votes;
            context->votes = 0;
            g->to_wake = NATIVE_AT_BARRIER;
        } else {
            g->group->is_running = false;
        }
    }
}

void native_group_run(sim_launch *launch, sim_group *group)
{
    native_worker *worker = launch->engine;
    native_group *g = worker->newest_group;
    if (!g || g->group != group)
        g = (native_group *)(uintptr_t)kb_map_get(&worker->groups, (uintptr_t)group);
    if (!g)
        g = create(worker, group);
    if (group->warps[0].path_count > 0 && group->warps[0].paths[0].state == SIM_READY)
        start(g);

    g->context->instructions = launch->instructions;
    g->context->changes = 0;
    set_next_tick(g->context, launch);
    run_rounds(g);
    launch->instructions = g->context->instructions;
    launch->changes += g->context->changes;
    if (!group->is_running && launch->stop == SIM_RUNNING &&
        launch->instructions > launch->instruction_limit)
        raise_timeout(g, (uint32_t)launch->code->instructions_count - 1, g->running->lanes);
}
