#include "trace.h"

#include <stdio.h>

#include "base/base.h"
#include "sim/exec/observer.h"
#include "sim/sim.h"
#include "svg.h"

typedef struct {
    trace result;
    unsigned group, barriers, request;
} recorder;

void trace_require(kb_status status)
{
    if (status != KB_OK)
        figure_fail(kb_last_error());
}

kb_device *trace_device(void)
{
    static kb_device *device;
    if (!device)
        trace_require(kb_device_open("sim", &device));
    return device;
}

kb_buffer *trace_buffer(size_t size, const void *contents)
{
    kb_buffer *buffer = NULL;
    trace_require(kb_buffer_create(trace_device(), &(kb_buffer_desc){.size = size}, &buffer));
    trace_require(contents ? kb_buffer_write(buffer, contents, size) : kb_buffer_zero(buffer));
    return buffer;
}

static void on_group(void *context, uint64_t group)
{
    recorder *r = context;
    r->group = (unsigned)group;
    r->barriers = 0;
}

static void on_barrier(void *context)
{
    ((recorder *)context)->barriers++;
}

static void on_access(void *context, const sim_access *access)
{
    recorder *r = context;
    if (access->space == SIM_PRIVATE)
        return;
    for (unsigned lane = 0; lane < SIM_LANES; lane++) {
        if (!(access->mask >> lane & 1))
            continue;
        bool is_local = access->space == SIM_LOCAL;
        trace_access *kept = KB_PUSH(r->result.accesses, r->result.count);
        *kept = (trace_access){
            .index = access->offsets[lane] / access->element_size,
            .byte = access->offsets[lane] + (is_local ? (long)access->base : 0),
            .size = access->size,
            .line = access->line,
            .group = r->group,
            .thread = access->warp * SIM_LANES + lane,
            .barriers = r->barriers,
            .request = r->request,
            .is_local = is_local,
            .is_write = access->is_write,
            .is_atomic = access->instruction->op == SIM_ATOMIC,
        };
        snprintf(kept->name, sizeof kept->name, "%s", access->name);
    }
    r->request++;
}

trace trace_launch(const kb_program_desc *program, const char *kernel, const kb_launch_desc *launch)
{
    recorder r = {0};
    sim_observer observer = {
        .context = &r, .group_begin = on_group, .access = on_access, .barrier_passed = on_barrier};
    kb_program *built = NULL;
    kb_kernel *found = NULL;

    trace_require(kb_program_build(trace_device(), program, &built));
    trace_require(kb_program_kernel(built, kernel, &found));
    kb_sim_reset(trace_device(), &(kb_sim_options){.observer = &observer});
    r.result.status = kb_launch(found, launch);
    if (r.result.status != KB_KERNEL_FAULT)
        trace_require(r.result.status);
    kb_sim_reset(trace_device(), &(kb_sim_options){0});
    kb_program_destroy(built);
    return r.result;
}
