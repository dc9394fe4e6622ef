#include "sim/exec/observer.h"

#include <stdio.h>

static void on_group_begin(void *context, uint64_t group)
{
    sim_callbacks *c = context;
    c->group = (unsigned)group;
    c->barriers = 0;
}

static void on_group_end(void *context)
{
    ((sim_callbacks *)context)->options->on_progress(true);
}

static void on_progress(void *context)
{
    ((sim_callbacks *)context)->options->on_progress(false);
}

static void on_barrier(void *context)
{
    ((sim_callbacks *)context)->barriers++;
}

static void on_access(void *context, const sim_access *access)
{
    sim_callbacks *c = context;
    if (access->space == SIM_PRIVATE)
        return;
    kb_sim_access one = {
        .size = access->size,
        .line = access->line,
        .group = c->group,
        .barriers = c->barriers,
        .request = c->request++,
        .is_local = access->space == SIM_LOCAL,
        .is_write = access->is_write,
        .is_atomic = access->instruction->op == SIM_ATOMIC,
    };
    snprintf(one.name, sizeof one.name, "%s", access->name);
    for (unsigned lane = 0; lane < SIM_LANES; lane++) {
        if (!(access->mask >> lane & 1))
            continue;
        one.index = access->offsets[lane] / KB_MAX(access->element_size, 1);
        one.byte = access->offsets[lane] + (one.is_local ? (long)access->base : 0);
        one.thread = access->warp * SIM_LANES + lane;
        c->options->on_access(c->options->context, &one);
    }
}

const sim_observer *sim_callbacks_observer(sim_callbacks *callbacks)
{
    const kb_sim_options *options = callbacks->options;
    callbacks->observer = (sim_observer){
        .context = callbacks,
        .group_begin = on_group_begin,
        .group_end = options->on_progress ? on_group_end : NULL,
        .progress = options->on_progress ? on_progress : NULL,
        .access = options->on_access ? on_access : NULL,
        .barrier_passed = on_barrier,
    };
    return options->on_progress || options->on_access ? &callbacks->observer : NULL;
}
