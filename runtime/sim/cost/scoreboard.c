#include "sim/cost/scoreboard.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* One warp alone issues about this often: most units take two cycles over its 32 lanes. */
static const double WARP_ISSUE_CYCLES = 1.5;

void cost_scoreboard_init(cost_scoreboard *scoreboard, const sim_code *code, const kb_gpu *gpu,
                          unsigned warp_count)
{
    *scoreboard = (cost_scoreboard){.code = code, .gpu = gpu, .warp_count = warp_count};
    scoreboard->warps = kb_alloc(warp_count, sizeof *scoreboard->warps);
    for (unsigned w = 0; w < warp_count; w++)
        scoreboard->warps[w].ready = kb_alloc(code->register_count + 1, sizeof(double));
}

void cost_scoreboard_free(cost_scoreboard *scoreboard)
{
    for (unsigned w = 0; w < scoreboard->warp_count; w++)
        free(scoreboard->warps[w].ready);
    free(scoreboard->warps);
}

void cost_scoreboard_begin_group(cost_scoreboard *scoreboard)
{
    for (unsigned w = 0; w < scoreboard->warp_count; w++) {
        double *ready = scoreboard->warps[w].ready;
        memset(ready, 0, scoreboard->code->register_count * sizeof *ready);
        scoreboard->warps[w] = (cost_warp_clock){.ready = ready};
    }
    scoreboard->phase = scoreboard->phase_slots = scoreboard->phase_pipe = 0;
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

double cost_scoreboard_delay(cost_warp_clock *clock, double time)
{
    clock->start = KB_MAX(clock->start, time);
    double wait = KB_MAX(0, clock->start - clock->horizon);
    clock->horizon += wait;
    return wait;
}

double cost_scoreboard_issue(cost_scoreboard *scoreboard, unsigned warp, const sim_instruction *in,
                             const cost_price *price)
{
    cost_warp_clock *clock = &scoreboard->warps[warp];
    double *ready = clock->ready;
    double start = KB_MAX(KB_MAX(ready[in->a], ready[in->b]), KB_MAX(ready[in->c], clock->stretch));
    for (unsigned i = 0; sim_has(in, SIM_HAS_SOURCES) && i < in->count; i++) {
        uint32_t reg = scoreboard->code->lists[in->list + i];
        if (reg != SIM_SKIP)
            start = KB_MAX(start, ready[reg]);
    }
    clock->start = start;
    double wait = cost_scoreboard_delay(clock, start);
    clock->has_left = in->op == SIM_RETURN;
    clock->issued += price->issues;
    scoreboard->phase_slots += price->issues;
    if (in->dst)
        ready[in->dst] = start + price->latency;
    if (price->unrolled && ++clock->rounds >= price->unrolled) {
        clock->rounds = 0;
        begin_stretch(clock, warp_now(clock) + scoreboard->gpu->branch_latency);
        wait += scoreboard->gpu->branch_latency;
    }
    if (in->op == SIM_WARP && in->mode == KB_WARP_SYNC)
        begin_stretch(clock, warp_now(clock));
    return wait;
}

/* Each guarded load ties up one of a few predicate registers, so a long row of them goes in pairs.
 */
double cost_scoreboard_room_for_load(cost_warp_clock *clock, bool is_guarded)
{
    enum { PREDICATES = 4, PAIR = 2 };
    unsigned depth =
        is_guarded && ++clock->guarded_loads > PREDICATES ? PAIR : COST_LOADS_IN_FLIGHT;
    return clock->arrivals[(clock->loads - depth) % COST_LOADS_IN_FLIGHT];
}

void cost_scoreboard_deliver(cost_scoreboard *scoreboard, unsigned warp, const sim_instruction *in,
                             double time)
{
    double *ready = scoreboard->warps[warp].ready;
    for (unsigned i = 0; sim_has(in, SIM_HAS_RESULTS) && i < in->count; i++)
        ready[scoreboard->code->lists[in->list + i]] = time;
    scoreboard->warps[warp].delivered = ready[in->dst] = time;
    ready[0] = 0;
}

void cost_scoreboard_block(cost_scoreboard *scoreboard, unsigned warp, double time)
{
    cost_warp_clock *clock = &scoreboard->warps[warp];
    double now = warp_now(clock);
    begin_stretch(clock, KB_MAX(now, time));
}

void cost_scoreboard_edge(cost_scoreboard *scoreboard, unsigned warp, const sim_edge *edge)
{
    double *ready = scoreboard->warps[warp].ready;
    for (uint32_t i = 0; i < edge->move_count; i++) {
        const uint32_t *move = &scoreboard->code->lists[edge->first_move + 3 * i];
        ready[move[0]] = ready[move[1]];
    }
}

double cost_scoreboard_warp_cycles(const cost_scoreboard *scoreboard)
{
    double sum = 0, slowest = 0;
    for (unsigned w = 0; w < scoreboard->warp_count; w++) {
        double warp = warp_now(&scoreboard->warps[w]);
        sum += warp;
        slowest = KB_MAX(slowest, warp);
    }
    /* If the warps queued for a pipe, all of them were slowed alike. */
    return slowest > 0 ? sum * cost_scoreboard_now(scoreboard) / slowest : 0;
}

double cost_scoreboard_now(const cost_scoreboard *scoreboard)
{
    double issuing = scoreboard->phase_slots * scoreboard->gpu->issue_cycles;
    double now = scoreboard->phase + KB_MAX(issuing, scoreboard->phase_pipe);
    for (unsigned w = 0; w < scoreboard->warp_count; w++) {
        double warp = warp_now(&scoreboard->warps[w]);
        now = KB_MAX(now, KB_MAX(warp, scoreboard->warps[w].drained));
    }
    return now;
}

void cost_scoreboard_barrier(cost_scoreboard *scoreboard)
{
    const kb_gpu *gpu = scoreboard->gpu;
    scoreboard->phase = cost_scoreboard_now(scoreboard) + gpu->barrier_latency +
                        gpu->barrier_warp_latency * (scoreboard->warp_count - 1);
    scoreboard->phase_slots = scoreboard->phase_pipe = 0;
    for (unsigned w = 0; w < scoreboard->warp_count; w++)
        if (!scoreboard->warps[w].has_left)
            begin_stretch(&scoreboard->warps[w], scoreboard->phase);
}
