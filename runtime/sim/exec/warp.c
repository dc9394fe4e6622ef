/* Runs one warp. Lanes that branch apart become separate paths; the path with the lowest pc runs
 * first, and paths that reach the same pc merge. */
#include <stdio.h>

#include "sim/exec/quick.h"
#include "sim/exec/target.h"

enum { INSTRUCTIONS_BETWEEN_REPORTS = 1 << 19 };

static void add_path(sim_warp *warp, sim_path path)
{
    for (unsigned i = 0; i < warp->path_count; i++)
        if (warp->paths[i].pc == path.pc && warp->paths[i].state == path.state) {
            warp->paths[i].mask |= path.mask;
            return;
        }
    warp->paths[warp->path_count++] = path;
}

/* Its mask is 0 if no path is ready. */
static sim_path take_lowest_path(sim_warp *warp)
{
    sim_path lowest = {.pc = UINT32_MAX};
    for (unsigned i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state == SIM_READY)
            lowest.pc = KB_MIN(lowest.pc, warp->paths[i].pc);
    for (unsigned i = warp->path_count; i-- > 0;)
        if (warp->paths[i].state == SIM_READY && warp->paths[i].pc == lowest.pc) {
            lowest.mask |= warp->paths[i].mask;
            warp->paths[i] = warp->paths[--warp->path_count];
        }
    return lowest;
}

static void raise_timeout(sim_warp *warp, const sim_instruction *in, uint32_t mask, bool is_endless)
{
    sim_launch *launch = warp->launch;
    if (launch->stop != SIM_RUNNING)
        return;
    launch->stop = SIM_STOP_LIMIT;
    if (!launch->faults.is_ending)
        sim_raise_in_lanes(warp, KB_FINDING_TIMEOUT, in, mask)->as.timeout.is_endless = is_endless;
}

static void report_progress(sim_launch *launch)
{
    bool has_begun = launch->next_progress > 0;
    launch->next_progress = launch->instructions + INSTRUCTIONS_BETWEEN_REPORTS;
    if (has_begun && launch->observer && launch->observer->progress)
        launch->observer->progress(launch->observer->context);
}

static void take_edge(sim_warp *warp, uint32_t pc, uint32_t index, uint32_t mask)
{
    const sim_edge *edge = &warp->launch->code->edges[index];
    const sim_observer *observer = warp->launch->observer;
    sim_path path = {edge->target, mask, SIM_READY};
    if (mask == 0)
        return;
    if (observer && observer->edge)
        observer->edge(observer->context, warp->index, edge, mask);
    if (warp->launch->instructions >= warp->launch->next_progress)
        report_progress(warp->launch);
    if (edge->move_count > 0)
        sim_take_moves(warp, edge, mask);
    if (edge->target <= pc && sim_watch_repeats(warp, path))
        raise_timeout(warp, &warp->launch->code->instructions[pc], mask, true);
    if (edge->target <= pc && warp->polls >= SIM_POLLS_BEFORE_SLEEP) {
        warp->polls = 0;
        warp->launch->private_changes++; /* it may be waiting for a group that has had no turn */
        warp->group->sleeper = sim_actor_at(warp, &warp->launch->code->instructions[pc],
                                            (unsigned)__builtin_ctz(mask));
        path.state = SIM_ASLEEP;
    }
    add_path(warp, path);
}

static void branch(sim_warp *warp, const sim_instruction *in, uint32_t pc, uint32_t mask)
{
    uint32_t taken = sim_true_lanes(warp, in->a) & mask;
    if (warp->garbage[in->a] & mask)
        sim_use_value(warp, in, in->a, mask, KB_AS_BRANCH);
    take_edge(warp, pc, in->list, taken);
    take_edge(warp, pc, in->list + 1, mask & ~taken);
}

static void trap(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    unsigned lane = (unsigned)__builtin_ctz(mask);
    if (in->mode == SIM_TRAP_TOO_DEEP) {
        sim_raise_unsupported(warp->launch, sim_actor_at(warp, in, lane),
                              "recursion this deep, which may overflow a thread's 1 KiB of stack");
        return;
    }
    if (in->mode == SIM_TRAP_WILD_CALL) {
        sim_break_rule(warp, KB_CAUSE_WILD_CALL, in, mask);
        return;
    }
    sim_fault *fault = sim_raise_in_lanes(warp, KB_FINDING_TRAP, in, mask);
    size_t size = sizeof fault->as.text - 1;
    const char *text = sim_peek(warp, lane, sim_register(warp, in->a)->u64[lane], &size);
    if (fault && text)
        snprintf(fault->as.text, sizeof fault->as.text, "%.*s", (int)size, text);
}

static void end_run_of_code(sim_warp *warp, const sim_instruction *in, uint32_t pc, uint32_t mask)
{
    switch (in->op) {
    case SIM_JUMP:
        take_edge(warp, pc, in->list, mask);
        break;
    case SIM_BRANCH:
        branch(warp, in, pc, mask);
        break;
    case SIM_BARRIER:
        add_path(warp, (sim_path){pc, mask, SIM_AT_BARRIER});
        break;
    case SIM_WARP:
        if (warp->launch->is_quick && sim_shuffle_quickly(warp, in, mask)) {
            add_path(warp, (sim_path){pc + 1, mask, SIM_READY});
            break;
        }
        if (warp->launch->is_checked)
            sim_check_warp_op(warp, in, mask);
        add_path(warp, (sim_path){pc, mask, SIM_AT_WARP_OP});
        sim_finish_warp_ops(warp);
        break;
    case SIM_RETURN:
        warp->live &= ~mask;
        if (warp->order.threads)
            sim_note_return(warp, mask);
        break;
    default:
        trap(warp, in, mask);
    }
}

static void access_memory(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    switch (in->op) {
    case SIM_LOAD:
        sim_load(warp, in, mask);
        break;
    case SIM_STORE:
        sim_store(warp, in, mask);
        break;
    case SIM_ATOMIC:
        sim_atomic(warp, in, mask);
        break;
    case SIM_FORGET:
        sim_forget(warp, in, mask);
        break;
    case SIM_FENCE:
        if (warp->launch->is_checked)
            sim_order_fence(warp, in, mask);
        break;
    case SIM_PRINTF:
        sim_printf(warp, in, mask);
        break;
    default:
        if (!sim_is(in, SIM_CHECKS))
            sim_copy_or_set(warp, in, mask);
        else if (warp->launch->is_checked)
            sim_check_rule(warp, in, mask);
    }
}

/* The limit is only tested inside loops, so that a finding can name one. */
static void count_instructions(sim_warp *warp, const sim_instruction *in, sim_path path,
                               uint32_t pc)
{
    sim_launch *launch = warp->launch;
    launch->instructions += pc - path.pc + 1;
    warp->age += pc - path.pc + 1;
    if (launch->instructions <= launch->instruction_limit)
        return;
    if (in->op != SIM_RETURN && launch->code->sites[in->site].loop_line == 0 &&
        launch->instructions - launch->instruction_limit < launch->code->instructions_count)
        return;
    raise_timeout(warp, in, path.mask, false);
}

static void park(sim_warp *warp, sim_path path, uint32_t pc)
{
    warp->parked |= path.mask;
    warp->launch->private_changes++;
    warp->launch->instructions += pc - path.pc;
    add_path(warp, (sim_path){pc, path.mask, SIM_ASLEEP});
}

static void run_path(sim_warp *warp, sim_path path)
{
    const sim_instruction *code = warp->launch->code->instructions, *in = code + path.pc;
    for (;; in++) {
        if (warp->launch->is_quick && !warp->parked)
            in = sim_run_quickly(warp, &path, in);
        if (sim_class_of(in) == SIM_CLASS_ARITHMETIC) {
            in = sim_run_arithmetic(warp, in, path.mask) - 1;
            continue;
        }
        if (in->op == SIM_ATOMIC && warp->group->is_hostile &&
            sim_yields_before(warp, in, path.mask)) {
            park(warp, path, (uint32_t)(in - code));
            return;
        }
        sim_observe(warp, in, path.mask);
        if (sim_class_of(in) != SIM_CLASS_MEMORY)
            break;
        access_memory(warp, in, path.mask);
    }
    end_run_of_code(warp, in, (uint32_t)(in - code), path.mask);
    count_instructions(warp, in, path, (uint32_t)(in - code));
}

void sim_run_instruction(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    if (sim_class_of(in) == SIM_CLASS_ARITHMETIC)
        sim_run_arithmetic(warp, (const sim_instruction[]){*in, {.op = SIM_RETURN}}, mask);
    else if (sim_class_of(in) == SIM_CLASS_MEMORY)
        access_memory(warp, in, mask);
    else
        end_run_of_code(warp, in, (uint32_t)(in - warp->launch->code->instructions), mask);
}

void sim_run_warp(sim_warp *warp)
{
    while (warp->launch->stop == SIM_RUNNING) {
        sim_path path = take_lowest_path(warp);
        if (path.mask)
            run_path(warp, path);
        else if (!sim_finish_warp_ops(warp))
            return;
    }
}
