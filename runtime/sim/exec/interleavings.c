/* Atomics never race, but an update that takes two of them can be lost. So a hostile schedule stops
 * a thread between its steps on one word, until its rivals have taken theirs; and each thread
 * remembers those steps, to tell when it has stored what it computed from a value since replaced.
 */
#include "sim/exec/target.h"

/* Threads that retry in step take quadratic time, so each instruction yields only so often. */
enum { YIELDING_LANES = 8192, REMEMBERED_WORDS = 1 << 16 };

static size_t pc_of(const sim_launch *launch, const sim_instruction *in)
{
    return (size_t)(in - launch->code->instructions);
}

static uint64_t bit_of(const sim_launch *launch, const sim_instruction *in)
{
    return in ? launch->survey.read_bits[pc_of(launch, in)] : 0;
}

/* Whoever else wants a lock that was properly taken can only spin meanwhile. */
static bool unlocks(const sim_launch *launch, const sim_visit *visit, const sim_instruction *in)
{
    return in->mode == KB_ATOMIC_EXCHANGE && launch->survey.inputs[pc_of(launch, in)].b == 0 &&
           visit->last.changed_it && sim_is_swap(visit->last.instruction) &&
           (bit_of(launch, visit->last.instruction) & launch->survey.used);
}

bool sim_yields_before(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_launch *launch = warp->launch;
    uint32_t *yields = &launch->order.yields[pc_of(launch, in)];
    bool yields_now = false;
    SIM_EACH_LANE (lane, *yields < YIELDING_LANES ? mask & ~warp->parked : 0) {
        const sim_visit *visit = &warp->order.threads[lane].visit;
        uint64_t pointer = sim_register(warp, in->a)->u64[lane] + (uint64_t)in->imm;
        size_t size = 1;
        if (!visit->address || sim_peek(warp, lane, pointer, &size) != visit->address ||
            (visit->is_polling && visit->last.instruction == in) || unlocks(launch, visit, in))
            continue;
        yields_now = true;
        warp->group->is_paused |= visit->is_global;
    }
    if (yields_now)
        *yields += (unsigned)__builtin_popcount(mask);
    return yields_now;
}

static void report(sim_launch *launch, const sim_lost_update *lost)
{
    kb_finding kind;
    kb_finding_set_cause(&kind, lost->how);
    if (kind.is_warning) {
        if (!launch->faults.doubt.how)
            launch->faults.doubt = *lost;
        return;
    }
    sim_fault *fault = sim_raise(launch, KB_FINDING_RACE, lost->who);
    if (fault) {
        fault->other = lost->between;
        fault->object = lost->object;
        fault->as.race.lost = *lost;
    }
}

static void leave_word(sim_launch *launch, sim_visit *visit)
{
    if (visit->unless_retried.how)
        report(launch, &visit->unless_retried);
    *visit = (sim_visit){0};
}

void sim_note_return(sim_warp *warp, uint32_t mask)
{
    SIM_EACH_LANE (lane, mask)
        leave_word(warp->launch, &warp->order.threads[lane].visit);
}

static uint64_t pack_actor(const sim_warp *warp, sim_actor who)
{
    return ((uint64_t)warp->group->order.serial + 1) << 32 | (uint32_t)who.thread << 16 | who.site;
}

/* Its `how` is 0 unless another thread has changed the word since that look. */
static sim_lost_update lost_since(const sim_step *step, const sim_look *look, kb_cause how)
{
    const sim_warp *warp = step->touch->warp;
    const sim_launch_order *order = &warp->launch->order;
    sim_actor who = sim_actor_at(warp, step->touch->instruction, step->lane);
    uint64_t other = kb_map_get(&order->last_change, (uintptr_t)step->address);
    if (step->before == look->left || other == 0)
        return (sim_lost_update){0};
    return (sim_lost_update){
        .how = how,
        .who = who,
        .between = {order->group_indices[(other >> 32) - 1], (uint16_t)(other >> 16),
                    (uint16_t)other, SIM_UPDATES},
        .read_site = look->instruction->site,
        .object = step->touch->object,
        .offset = step->offset,
    };
}

/* The latest look that the value to be stored is computed from, if there is one. */
static const sim_look *basis_of(const sim_launch *launch, const sim_visit *visit, uint64_t sources)
{
    const sim_look *looks[] = {&visit->last, &visit->earlier};
    for (size_t i = 0; i < KB_COUNT(looks); i++) {
        uint64_t bit = bit_of(launch, looks[i]->instruction);
        if (bit & sources)
            return bit == SIM_OTHER_READS ? NULL : looks[i];
    }
    return NULL;
}

static void judge_swap(const sim_step *step, sim_visit *visit)
{
    sim_warp *warp = step->touch->warp;
    sim_launch *launch = warp->launch;
    const sim_instruction *in = step->touch->instruction;
    const sim_inputs *inputs = &launch->survey.inputs[pc_of(launch, in)];
    bool is_exchange = in->mode == KB_ATOMIC_EXCHANGE;
    bool is_heeded = bit_of(launch, in) & launch->survey.used;
    const sim_look *basis = basis_of(launch, visit, is_exchange ? inputs->b : inputs->c);
    sim_lost_update lost = {0};

    if (is_exchange) {
        if (is_heeded)
            return;
        if (basis)
            lost = lost_since(step, basis, KB_CAUSE_UPDATE_OVERWRITTEN);
        else if (visit->last.instruction && !visit->last.changed_it &&
                 !sim_is_swap(visit->last.instruction))
            lost = lost_since(step, &visit->last, KB_CAUSE_TEST_THEN_EXCHANGE);
    } else if (!basis) {
        return;
    } else if (step->before == sim_lane_value(warp, in->b, in->bits == 64, step->lane)) {
        if (basis != &visit->last)
            lost = lost_since(step, basis, KB_CAUSE_STALE_RETRY);
    } else if (!is_heeded) {
        visit->unless_retried = lost_since(step, basis, KB_CAUSE_SWAP_NOT_RETRIED);
    } else if (!(bit_of(launch, in) & launch->survey.judged)) {
        visit->unless_retried = lost_since(step, basis, KB_CAUSE_SWAP_GIVEN_UP);
    }
    if (lost.how)
        report(launch, &lost);
}

/* A load that goes only into a swap's new value, such as the amount to add. */
static bool is_ingredient(const sim_launch *launch, const sim_instruction *in)
{
    return in->op == SIM_LOAD && !(bit_of(launch, in) & launch->survey.guessed);
}

void sim_note_step(const sim_step *step)
{
    sim_warp *warp = step->touch->warp;
    sim_launch *launch = warp->launch;
    const sim_instruction *in = step->touch->instruction;
    sim_visit *visit = &warp->order.threads[step->lane].visit;
    kb_map *changes = &launch->order.last_change;
    bool changed_it = step->before != step->after;

    if (visit->address && visit->address != step->address) {
        if (is_ingredient(launch, in) && !is_ingredient(launch, visit->last.instruction))
            return;
        leave_word(launch, visit);
    }
    visit->address = step->address;
    visit->is_global = launch->objects[step->touch->object].memory != NULL;
    visit->unless_retried.how = 0;
    if (sim_is_swap(in))
        judge_swap(step, visit);

    visit->is_polling = visit->last.instruction == in && visit->last.left == step->after;
    if (visit->last.instruction != in)
        visit->earlier = visit->last;
    visit->last = (sim_look){in, step->after, changed_it};
    if (changed_it && launch->survey.has_swaps &&
        (changes->count < REMEMBERED_WORDS || kb_map_get(changes, (uintptr_t)step->address)))
        kb_map_put(changes, (uintptr_t)step->address,
                   pack_actor(warp, sim_actor_at(warp, in, step->lane)));
}
