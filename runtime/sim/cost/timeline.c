#include "sim/cost/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* One warp alone issues about this often: most units take two cycles over its 32 lanes. */
static const double WARP_ISSUE_CYCLES = 1.5;

void cost_timeline_init(cost_timeline *timeline, const sim_code *code, const cost_gpu *gpu,
                        unsigned warp_count)
{
    *timeline = (cost_timeline){.code = code, .gpu = gpu, .warp_count = warp_count};
    timeline->warps = kb_alloc(warp_count, sizeof *timeline->warps);
    for (unsigned w = 0; w < warp_count; w++)
        timeline->warps[w].ready = kb_alloc(code->register_count + 1, sizeof(double));
}

void cost_timeline_free(cost_timeline *timeline)
{
    for (unsigned w = 0; w < timeline->warp_count; w++)
        free(timeline->warps[w].ready);
    free(timeline->warps);
}

void cost_timeline_begin_group(cost_timeline *timeline)
{
    for (unsigned w = 0; w < timeline->warp_count; w++) {
        double *ready = timeline->warps[w].ready;
        memset(ready, 0, timeline->code->register_count * sizeof *ready);
        timeline->warps[w] = (cost_warp_clock){.ready = ready};
    }
    timeline->phase = timeline->phase_slots = timeline->phase_pipe = 0;
}

static double warp_now(const cost_warp_clock *clock)
{
    return KB_MAX(clock->horizon, clock->stretch + clock->issued * WARP_ISSUE_CYCLES);
}

static void begin_stretch(cost_warp_clock *clock, double time)
{
    clock->stretch = clock->horizon = time;
    clock->issued = clock->guarded_loads = 0;
}

double cost_timeline_delay(cost_warp_clock *clock, double time)
{
    clock->start = KB_MAX(clock->start, time);
    double wait = KB_MAX(0, clock->start - clock->horizon);
    clock->horizon += wait;
    return wait;
}

double cost_timeline_issue(cost_timeline *timeline, unsigned warp, const sim_instruction *in,
                           const cost_price *price)
{
    cost_warp_clock *clock = &timeline->warps[warp];
    double *ready = clock->ready;
    double start = KB_MAX(KB_MAX(ready[in->a], ready[in->b]), KB_MAX(ready[in->c], clock->stretch));
    for (unsigned i = 0; sim_has(in, SIM_HAS_SOURCES) && i < in->count; i++) {
        uint32_t reg = timeline->code->lists[in->list + i];
        if (reg != SIM_SKIP)
            start = KB_MAX(start, ready[reg]);
    }
    clock->start = start;
    double wait = cost_timeline_delay(clock, start);
    clock->has_left = in->op == SIM_RETURN;
    clock->issued += price->issues;
    timeline->phase_slots += price->issues;
    if (in->dst)
        ready[in->dst] = start + price->latency;
    if (price->unrolled && ++clock->rounds >= price->unrolled) {
        clock->rounds = 0;
        begin_stretch(clock, warp_now(clock) + timeline->gpu->branch_latency);
        wait += timeline->gpu->branch_latency;
    }
    if (in->op == SIM_WARP && in->mode == KB_WARP_SYNC)
        begin_stretch(clock, warp_now(clock));
    return wait;
}

/* Each guarded load ties up one of a few predicate registers, so a long row of them goes in pairs.
 */
double cost_timeline_room_for_load(cost_warp_clock *clock, bool is_guarded)
{
    enum { PREDICATES = 4, PAIR = 2 };
    unsigned depth =
        is_guarded && ++clock->guarded_loads > PREDICATES ? PAIR : COST_LOADS_IN_FLIGHT;
    return clock->arrivals[(clock->loads - depth) % COST_LOADS_IN_FLIGHT];
}

void cost_timeline_deliver(cost_timeline *timeline, unsigned warp, const sim_instruction *in,
                           double time)
{
    double *ready = timeline->warps[warp].ready;
    for (unsigned i = 0; sim_has(in, SIM_HAS_RESULTS) && i < in->count; i++)
        ready[timeline->code->lists[in->list + i]] = time;
    timeline->warps[warp].delivered = ready[in->dst] = time;
    ready[0] = 0;
}

void cost_timeline_block(cost_timeline *timeline, unsigned warp, double time)
{
    cost_warp_clock *clock = &timeline->warps[warp];
    double now = warp_now(clock);
    begin_stretch(clock, KB_MAX(now, time));
}

void cost_timeline_edge(cost_timeline *timeline, unsigned warp, const sim_edge *edge)
{
    double *ready = timeline->warps[warp].ready;
    for (uint32_t i = 0; i < edge->move_count; i++) {
        const uint32_t *move = &timeline->code->lists[edge->first_move + 3 * i];
        ready[move[0]] = ready[move[1]];
    }
}

double cost_timeline_warp_cycles(const cost_timeline *timeline)
{
    double sum = 0, slowest = 0;
    for (unsigned w = 0; w < timeline->warp_count; w++) {
        double warp = warp_now(&timeline->warps[w]);
        sum += warp;
        slowest = KB_MAX(slowest, warp);
    }
    /* If the warps queued for a pipe, all of them were slowed alike. */
    return slowest > 0 ? sum * cost_timeline_now(timeline) / slowest : 0;
}

double cost_timeline_now(const cost_timeline *timeline)
{
    double issuing = timeline->phase_slots * timeline->gpu->issue_cycles;
    double now = timeline->phase + KB_MAX(issuing, timeline->phase_pipe);
    for (unsigned w = 0; w < timeline->warp_count; w++) {
        double warp = warp_now(&timeline->warps[w]);
        now = KB_MAX(now, KB_MAX(warp, timeline->warps[w].drained));
    }
    return now;
}

void cost_timeline_barrier(cost_timeline *timeline)
{
    const cost_gpu *gpu = timeline->gpu;
    timeline->phase = cost_timeline_now(timeline) + gpu->barrier_latency +
                      gpu->barrier_warp_latency * (timeline->warp_count - 1);
    timeline->phase_slots = timeline->phase_pipe = 0;
    for (unsigned w = 0; w < timeline->warp_count; w++)
        if (!timeline->warps[w].has_left)
            begin_stretch(&timeline->warps[w], timeline->phase);
}
